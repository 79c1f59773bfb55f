"""Lists what was changed, added, removed, moved and renumbered, the gravest first."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from docmile.comparison.lines import ComparedLine, lines_of
from docmile.comparison.pairing import pair_lines
from docmile.document import Document, fold
from docmile.edits.sequences import Pair, common, gaps
from docmile.edits.step import DiffText
from docmile.messages import Language
from docmile.text.facts import DecimalMark, decimal_mark
from docmile.text.meaning import Difference, differences

RevisionKind = Literal["changed", "removed", "added", "moved", "renumbered"]

_WORD = re.compile(r"\d+(?:[.,:/]\d+)*|[\w·]+|\s+|.")
"""A figure is one word, so that it is never shown as half changed."""


@dataclass(frozen=True)
class Revision:
    """One line that differs, or several neighbours that moved or were renumbered together."""

    kind: RevisionKind
    old: tuple[ComparedLine, ...]
    new: tuple[ComparedLine, ...]
    diff: Sequence[DiffText]
    differences: Sequence[Difference] = ()
    """Of fact or meaning, as far as rules can tell."""

    @property
    def of_substance(self) -> bool:
        return bool(self.differences) or self.kind in ("added", "removed")

    @property
    def in_brief(self) -> str:
        """What differs, on one line."""
        sides = ((each.old, each.new) for each in self.differences)
        pairs = (" → ".join(side.text if side else "∅" for side in pair) for pair in sides)
        return "; ".join(pairs) or _whole((self.new or self.old)[0])


def redline(old: Document, new: Document, language: Language) -> list[Revision]:
    """Changes of fact or meaning, then what came or went, then the rest; each in reading order."""
    before, after = lines_of(old), lines_of(new)
    pairs = pair_lines([line.key for line in before], [line.key for line in after])
    in_new_order = sorted(pairs, key=lambda pair: pair[1])
    kept = [pairs[place] for place, _ in common(pairs, in_new_order)]
    mark = decimal_mark((line.text for line in before), language)
    staying = set(kept)
    now_at = {before[i].paragraph_id: after[j].paragraph_id for i, j in pairs}
    revisions = [
        *_moves([pair for pair in in_new_order if pair not in staying], before, after),
        *_renumberings([(before[i], after[j]) for i, j in kept]),
        *(
            _change(before[i], after[j], now_at, language, mark)
            for i, j in in_new_order
            if before[i].key != after[j].key
        ),
    ]
    for line in _left(before, {i for i, _ in pairs}):
        revisions.append(Revision("removed", (line,), (), [("delete", _whole(line))]))
    for line in _left(after, {j for _, j in pairs}):
        revisions.append(Revision("added", (), (line,), [("insert", _whole(line))]))
    return sorted(revisions, key=_gravity)


def _gravity(revision: Revision) -> tuple[bool, bool, bool, bool]:
    kind = revision.kind
    return (
        not revision.differences,
        not revision.of_substance,
        kind == "renumbered",
        kind != "moved",
    )


def _left(lines: Sequence[ComparedLine], paired: set[int]) -> Iterator[ComparedLine]:
    return (line for place, line in enumerate(lines) if place not in paired)


def _whole(line: ComparedLine) -> str:
    return f"{line.label} {line.text}".strip()


def _change(
    old: ComparedLine,
    new: ComparedLine,
    now_at: Mapping[int, int],
    language: Language,
    mark: DecimalMark,
) -> Revision:
    found = differences(
        _with_references_following(old, new, now_at), new.text, language, decimal_mark=mark
    )
    return Revision("changed", (old,), (new,), _word_diff(_whole(old), _whole(new)), found)


def _with_references_following(
    old: ComparedLine, new: ComparedLine, now_at: Mapping[int, int]
) -> str:
    """The old text, citing its clauses by their new numbers: that is no change of meaning."""
    followed = {
        words: new_words
        for (words, cited), (new_words, new_cited) in zip(old.cites, new.cites, strict=False)
        if now_at.get(cited) == new_cited
    }
    if not followed:
        return old.text
    either = "|".join(map(re.escape, sorted(followed, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{either})(?![.,]?\w)", lambda found: followed[found[0]], old.text)


def _moves(
    pairs: Sequence[Pair], before: Sequence[ComparedLine], after: Sequence[ComparedLine]
) -> Iterator[Revision]:
    """The moves. A clause that moved is one, however many lines it has."""
    runs: list[list[Pair]] = []
    for i, j in pairs:
        if runs and 0 < i - runs[-1][-1][0] <= 2 and j - runs[-1][-1][1] <= 2:
            runs[-1].append((i, j))
        else:
            runs.append([(i, j)])
    for run in runs:
        old, new = tuple(before[i] for i, _ in run), tuple(after[j] for _, j in run)
        yield Revision("moved", old, new, [("keep", "\n".join(map(_whole, new)))])


def _renumberings(pairs: Sequence[tuple[ComparedLine, ComparedLine]]) -> Iterator[Revision]:
    numbered = [(old, new) for old, new in pairs if old.label or new.label]
    for differs, run in groupby(numbered, lambda pair: pair[0].label != pair[1].label):
        if differs:
            old, new = zip(*run, strict=True)
            diff: list[DiffText] = []
            for one, other in zip(old, new, strict=True):
                diff += [("keep", "  "), ("delete", one.label), ("insert", other.label)]
            yield Revision("renumbered", old, new, [part for part in diff[1:] if part[1]])


def _word_diff(old: str, new: str) -> list[DiffText]:
    before, after = _WORD.findall(old), _WORD.findall(new)
    pairs = common([fold(word) for word in before], [fold(word) for word in after])
    # A space that is all two changes have in common would chop a phrase into single words.
    kept = set(pairs)
    pairs = [
        (i, j) for i, j in pairs if before[i].strip() or {(i - 1, j - 1), (i + 1, j + 1)} & kept
    ]
    parts: list[DiffText] = []
    done = 0
    for removed, added in gaps(pairs, len(before), len(after)):
        parts += [
            ("keep", "".join(after[done : added.start])),
            ("delete", "".join(before[removed])),
            ("insert", "".join(after[added])),
        ]
        done = added.stop
    parts.append(("keep", "".join(after[done:])))
    return [part for part in parts if part[1]]
