"""Makes numbers and references follow the changes that add, move or remove clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from docmile.document import Document, Paragraph
from docmile.edits import Change, Range, Splice, Step, apply_steps, invert, replace_span
from docmile.edits.block_splice import BlockSplice
from docmile.edits.build.retyping import retype_new
from docmile.edits.build.rewrites import range_of
from docmile.edits.rebase.places import Advance
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.text.clauses import Clause, read_clauses
from docmile.tools.numbering.retyping import (
    Retyping,
    follow_references,
    language_of,
    notice_on,
    retyped,
)
from docmile.tools.numbering.series import Series, counted, find_series, is_regular, with_prefixes


def with_numbering(document: Document, changes: Sequence[Change]) -> list[Change]:
    """Changes that can be written together, with the numbers and references that must follow.

    Those join the last change that adds, moves or removes a clause.
    """
    if not any(_moves_paragraphs(step) for change in changes for step in change.steps):
        return list(changes)
    if not read_clauses(document).all:
        return list(changes)
    outcome = _Outcome(document, changes)
    if (owner := outcome.owner()) is None:
        return list(changes)
    try:
        return outcome.mended(owner)
    except Refused:
        own = changes[owner]
        warned = replace(own, warnings=(*own.warnings, Notice("NUMBERS_LEFT")))
        return [warned if change is own else change for change in changes]


def _moves_paragraphs(step: Step) -> bool:
    return isinstance(step, Splice | BlockSplice) and (
        step.old_text.count("\n") != step.new_text.count("\n")
    )


def _holds(place: Range, paragraph: Paragraph) -> bool:
    return place.segment == paragraph.segment and place.start <= paragraph.start < place.end


class _Outcome:
    """The document after some changes, and what has become of each paragraph and clause."""

    def __init__(self, document: Document, changes: Sequence[Change]) -> None:
        self._document, self._changes = document, changes
        self._steps = [step for change in changes for step in change.steps]
        self._past = Advance({}, self._steps)
        self._after = apply_steps(document, self._steps)
        pairs = zip(self._steps, invert(self._steps), strict=True)
        self._sides = [
            (step, Range(*step.replacements[0][:3]), Range(*inverse.replacements[0][:3]))
            for step, inverse in pairs
            if _moves_paragraphs(step)
        ]
        self._gone = {p: s for s, old, _ in self._sides for p in _inside(document, old)}
        self._come = {p: s for s, _, new in self._sides for p in _inside(self._after, new)}
        twins: dict[str, list[Paragraph]] = {}
        for twin in reversed(self._come):
            twins.setdefault(twin.text, []).append(twin)
        self._moved = {p: twins[p.text].pop() for p in self._gone if twins.get(p.text)}
        self._old, self._new = read_clauses(document), read_clauses(self._after)
        self._now = {
            clause: now
            for clause in self._old
            if (paragraph := self._paragraph_now(document[clause.paragraph_id]))
            and (now := self._new.at(paragraph.id))
        }
        self._was = {now: clause for clause, now in self._now.items()}
        self._retyped: dict[int, list[tuple[Range, str]]] = {}
        self._parts: list[Change] = []

    def _paragraph_now(self, paragraph: Paragraph) -> Paragraph | None:
        if paragraph in self._gone:
            return self._moved.get(paragraph)
        place = self._past.range(Range(paragraph.segment, paragraph.start, paragraph.start + 1))
        return self._after.paragraph_at(paragraph.segment, place.start)

    def owner(self) -> int | None:
        """The position of the last change that adds or removes a clause."""
        causes = {id(step) for p, step in self._gone.items() if self._old.at(p.id)}
        causes |= {id(step) for p, step in self._come.items() if self._new.at(p.id)}
        owners = (n for n, c in enumerate(self._changes) if causes & set(map(id, c.steps)))
        return max(owners, default=None)

    def mended(self, owner: int) -> list[Change]:
        """Raises ``Refused`` if a label cannot be typed again."""
        values = with_prefixes(self._new.all, dict(self._recounted()), mend=False)
        language, numbers, references, warnings = language_of(self._document), 0, 0, []
        for clause in self._new:
            if label := retyped(clause.paragraph_id, clause.numerals, values[clause], language):
                self._retype_label(clause, label)
                numbers += 1
        for reference, outcome in follow_references(self._document, self._now, values):
            paragraph = self._document[reference.span.paragraph_id]
            if paragraph not in self._moved and self._is_edited(
                range_of(self._document, [reference.span])
            ):
                continue
            try:
                if isinstance(outcome, Notice):
                    warnings.append(outcome)
                else:
                    self._retype(paragraph, outcome)
                    references += 1
            except Refused:
                warnings.append(notice_on(self._document, reference, "REFERENCE_UNSURE"))
        if numbers or references:
            warnings.insert(0, Notice("RENUMBERED", numbers=numbers, references=references))
        changes = [replace(c, steps=tuple(map(self._as_retyped, c.steps))) for c in self._changes]
        own = changes[owner]
        changes[owner] = replace(
            own,
            steps=own.steps + tuple(step for part in self._parts for step in part.steps),
            quoted=own.quoted + tuple(place for part in self._parts for place in part.quoted),
            warnings=(*warnings, *own.warnings),
            needs_confirmation=own.needs_confirmation or bool(warnings),
            indivisible=own.indivisible or bool(self._parts),
        )
        return changes

    def _recounted(self) -> Iterator[tuple[Clause, int]]:
        """Only a series that has changed, and had no gaps of its own, is counted again."""
        before = {c: series for series in find_series(self._old, lambda *_: False) for c in series}

        def home(series: Series) -> Series | None:
            """What a series was, by those of its clauses that stayed, or else by any."""
            known = sorted((c for c in series if c in self._was), key=self._is_placed)
            return before[self._was[known[0]]] if known else None

        def continues(series: Series, clause: Clause) -> bool:
            is_new = self._is_placed(clause) or all(map(self._is_placed, series))
            was, earlier = home([clause]), home(series)
            arrives_whole = was is not earlier and was and all(self._is_moved(c) for c in was)
            return (is_new and not arrives_whole) or (was is not None and was is earlier)

        for series in find_series(self._new, continues):
            was = home(series)
            if was and is_regular(was) and [self._was.get(c) for c in series] != was:
                stays = not all(map(self._is_placed, series))
                yield from counted(series, was[0].numeral.value if stays else 1).items()

    def _is_placed(self, clause: Clause) -> bool:
        """Whether a change has added it, or moved it to where it is."""
        return self._after[clause.paragraph_id] in self._come

    def _is_moved(self, clause: Clause) -> bool:
        return self._document[clause.paragraph_id] in self._moved

    def _is_edited(self, place: Range) -> bool:
        replaced = (
            r for step in self._steps if step.old_text != step.new_text for r in step.replacements
        )
        return any(
            r.segment == place.segment and r.start < place.end and place.start < r.end
            for r in replaced
        )

    def _retype_label(self, clause: Clause, label: list[Retyping]) -> None:
        if self._is_placed(clause):
            self._retype_new(self._after[clause.paragraph_id], label)
        elif (was := self._was.get(clause)) and was.numerals == clause.numerals:
            self._retype(self._document[was.paragraph_id], label)
        else:
            raise Refused("OVERLAP")

    def _retype(self, paragraph: Paragraph, retypings: list[Retyping]) -> None:
        """In a paragraph of the original, wherever that goes."""
        if paragraph in self._moved:
            self._retype_new(self._moved[paragraph], retypings)
            return
        spans = [(span._replace(paragraph_id=paragraph.id), text) for span, text in retypings]
        parts = [replace_span(self._document, span, text) for span, text in spans]
        taken = (splice.range for change in self._changes for splice in change.splices)
        if any(_overlap(place, part.quoted[0]) for place in taken for part in parts):
            raise Refused("OVERLAP")
        self._parts += parts

    def _retype_new(self, paragraph: Paragraph, retypings: list[Retyping]) -> None:
        """In a paragraph that a step writes."""
        for span, text in retypings:
            place = range_of(self._after, [span._replace(paragraph_id=paragraph.id)])
            self._retyped.setdefault(id(self._come[paragraph]), []).append((place, text))

    def _as_retyped(self, step: Step) -> Step:
        if id(step) not in self._retyped or not isinstance(step, Splice | BlockSplice):
            return step
        start = next(new.start for each, _, new in self._sides if each is step)
        return retype_new(step, start, self._retyped[id(step)])


def _overlap(one: Range, other: Range) -> bool:
    return one.segment == other.segment and one.start < other.end and other.start < one.end


def _inside(document: Document, place: Range) -> Iterator[Paragraph]:
    """The paragraphs whose text is all in a range."""
    for paragraph in document.segments.get(place.segment, ()):
        if _holds(place, paragraph) and paragraph.end - 1 <= place.end:
            yield paragraph
