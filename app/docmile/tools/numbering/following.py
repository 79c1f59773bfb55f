"""Makes numbers and references follow the changes that add, move or remove clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from docmile.document import Document, Paragraph
from docmile.edits import Change, Range, Splice, Step, replace_span
from docmile.edits.block_splice import BlockSplice
from docmile.edits.build.retyping import retype_new
from docmile.edits.build.rewrites import range_of
from docmile.errors import Refused
from docmile.messages import Notice, excerpt
from docmile.text.clauses import Clause, read_clauses
from docmile.text.detection import language_of
from docmile.tools.numbering.ordering import in_order, newly_misleading
from docmile.tools.numbering.outcome import ClauseChanges, moves_paragraphs
from docmile.tools.numbering.retyping import (
    Retyping,
    follow_references,
    notice_on,
    retyped,
)
from docmile.tools.numbering.series import (
    Series,
    Values,
    counted,
    find_series,
    is_regular,
    with_prefixes,
)


def with_numbering(
    document: Document, changes: Sequence[Change], *, close_gaps: bool = False
) -> list[Change]:
    """Changes that can be written together, with the numbers and references that must follow.

    Those join the last change that adds, moves or removes a clause. They are right only after all
    such changes, which therefore become a group.
    """
    steps = [step for change in changes for step in change.steps]
    if not (any(map(moves_paragraphs, steps)) and read_clauses(document).all):
        return list(changes)
    outcome = ClauseChanges(document, steps)
    old, new = read_clauses(document), {clause.paragraph_id for clause in outcome.clauses}
    causes = {id(step) for paragraph, step in outcome.gone.items() if old.at(paragraph.id)}
    causes |= {id(step) for paragraph, step in outcome.come.items() if paragraph.id in new}
    group = [change for change in changes if causes & set(map(id, change.steps))]
    if not group:
        return list(changes)
    owner, mending = group[-1], _Mending(outcome, steps)
    listed = [*_still_listed(outcome)]
    try:
        others = in_order(document, None) if close_gaps else ()
        values = {outcome.now[clause]: value for clause, value in others if clause in outcome.now}
        values |= _recounted(outcome, close_gaps=close_gaps)
        labels = with_prefixes(outcome.clauses, values, mend=close_gaps)
        mending.mend(labels)
    except Refused:
        warned = replace(owner, warnings=(*owner.warnings, *listed, Notice("NUMBERS_LEFT")))
        return [warned if change is owner else change for change in changes]
    mending.warn([*listed, *(newly_misleading(document, labels) if close_gaps else ())])
    mended = [mending.applied_to(change, carries=change is owner) for change in changes]
    if len(group) == 1 or not (values or mending.mends_anything):
        return mended
    members = set(map(id, group))
    return [
        _in_group(new, len(group)) if id(old) in members else new
        for old, new in zip(changes, mended, strict=True)
    ]


def _in_group(change: Change, size: int) -> Change:
    told = change.with_warnings([Notice("IN_GROUP", count=size)])
    return replace(told, group_size=size, indivisible=True)


def _still_listed(outcome: ClauseChanges) -> Iterator[Notice]:
    """The lines, as of an agenda, that repeat the title of a section that is removed."""

    def title(document: Document, clause: Clause) -> str:
        return document[clause.paragraph_id].text[clause.text_start :].strip(" .").casefold()

    before, clauses = outcome.before, read_clauses(outcome.before).all
    removed = {title(before, c) for c in clauses if c.heading_level and c not in outcome.now}
    removed -= {"", *(title(outcome.after, c) for c in outcome.clauses if c.heading_level)}
    for clause in outcome.now:
        if not clause.heading_level and title(before, clause) in removed:
            line = before[clause.paragraph_id]
            yield Notice("STILL_LISTED", text=excerpt(line.text), id=line.id)


def _recounted(outcome: ClauseChanges, *, close_gaps: bool) -> Iterator[tuple[Clause, int]]:
    """The values of each series that has changed.

    One with gaps of its own keeps them, unless told to ``close_gaps``. If it keeps them and has
    also grown or shrunk, it raises ``Refused``.
    """
    old = find_series(read_clauses(outcome.before), lambda *_: False)
    homes = {outcome.now[c]: series for series in old for c in series if c in outcome.now}

    def home(series: Series) -> Series | None:
        """What a series was, by those of its clauses that stayed, or else by any."""
        known = min((c for c in series if c in homes), key=outcome.is_placed, default=None)
        return homes[known] if known else None

    def continues(series: Series, clause: Clause) -> bool:
        was = homes.get(clause)
        if was and was is home(series):
            return True
        arrives_whole = was and all(outcome.before[c.paragraph_id] in outcome.moved for c in was)
        is_new = outcome.is_placed(clause) or all(map(outcome.is_placed, series))
        return is_new and not arrives_whole

    for series in find_series(outcome.clauses, continues):
        was, members = home(series), [outcome.was.get(clause) for clause in series]
        if was is None or members == was or series[0].drawn:
            continue
        if all(_is_bare(outcome.before, clause) for clause in was):
            continue
        if close_gaps or is_regular(was):
            stays = {*members} == {*was} or not all(map(outcome.is_placed, series))
            yield from counted(series, was[0].numeral.value if stays else 1).items()
        elif {*members} == {*was} and not any(clause.numeral.insertion for clause in was):
            yield from zip(series, (clause.numeral.value for clause in was), strict=True)
        else:
            raise Refused("NUMBERS_LEFT")


def _is_bare(document: Document, clause: Clause) -> bool:
    """Whether it numbers nothing, as a line that only says "Second." does."""
    words = document[clause.paragraph_id].text[clause.text_start :]
    return len(clause.ids) == 1 and clause.noun is None and not words.strip()


class _Mending:
    """Collects numerals to type again: in the document, or in what a step is about to write."""

    def __init__(self, outcome: ClauseChanges, steps: Sequence[Step]) -> None:
        self._outcome, self._document = outcome, outcome.before
        self._replaced = [
            (Range(*each[:3]), step.old_text != step.new_text)
            for step in steps
            for each in step.replacements
        ]
        self._in_steps: dict[int, list[tuple[Range, str]]] = {}
        self._parts: list[Change] = []
        self._warnings: list[Notice] = []

    def mend(self, values: Values) -> None:
        """Raises ``Refused`` if a label cannot be typed again."""
        language, numbers = language_of(self._document), 0
        for clause in self._outcome.clauses:
            if label := retyped(clause.paragraph_id, clause.numerals, values[clause], language):
                self._retype_label(clause, label)
                numbers += 1
        references = self._mend_references(values)
        if numbers or references:
            self._warnings.insert(0, Notice("RENUMBERED", numbers=numbers, references=references))

    def warn(self, notices: Sequence[Notice]) -> None:
        self._warnings += notices

    @property
    def mends_anything(self) -> bool:
        return bool(self._parts or self._in_steps)

    def applied_to(self, change: Change, *, carries: bool) -> Change:
        change = replace(change, steps=tuple(map(self._as_retyped, change.steps)))
        if not carries:
            return change
        return replace(
            change,
            steps=change.steps + tuple(step for part in self._parts for step in part.steps),
            quoted=change.quoted + tuple(place for part in self._parts for place in part.quoted),
            warnings=(*self._warnings, *change.warnings),
            needs_confirmation=change.needs_confirmation or bool(self._warnings),
            indivisible=change.indivisible or bool(self._parts),
        )

    def _mend_references(self, values: Values) -> int:
        document, count = self._document, 0
        for reference, wanted in follow_references(document, self._outcome.now, values):
            paragraph, place = (
                document[reference.span.paragraph_id],
                range_of(document, [reference.span]),
            )
            rewritten = any(differs and _overlap(place, other) for other, differs in self._replaced)
            if rewritten and paragraph not in self._outcome.moved:
                continue
            if isinstance(wanted, Notice):
                self._warnings.append(wanted)
                continue
            try:
                self._retype(paragraph, wanted)
                count += 1
            except Refused:
                self._warnings.append(notice_on(document, reference, "REFERENCE_UNSURE"))
        return count

    def _retype_label(self, clause: Clause, label: list[Retyping]) -> None:
        if self._outcome.is_placed(clause):
            self._retype_new(self._outcome.after[clause.paragraph_id], label)
        elif (was := self._outcome.was.get(clause)) and was.numerals == clause.numerals:
            self._retype(self._document[was.paragraph_id], label)
        else:
            raise Refused("OVERLAP")

    def _retype(self, paragraph: Paragraph, retypings: list[Retyping]) -> None:
        """In a paragraph of the original, wherever that goes."""
        if moved := self._outcome.moved.get(paragraph):
            self._retype_new(moved, retypings)
            return
        spans = [(span._replace(paragraph_id=paragraph.id), text) for span, text in retypings]
        parts = [replace_span(self._document, span, text) for span, text in spans]
        if any(_overlap(place, part.quoted[0]) for place, _ in self._replaced for part in parts):
            raise Refused("OVERLAP")
        self._parts += parts

    def _retype_new(self, paragraph: Paragraph, retypings: list[Retyping]) -> None:
        """In a paragraph that a step writes."""
        for span, text in retypings:
            place = range_of(self._outcome.after, [span._replace(paragraph_id=paragraph.id)])
            self._in_steps.setdefault(id(self._outcome.come[paragraph]), []).append((place, text))

    def _as_retyped(self, step: Step) -> Step:
        if id(step) not in self._in_steps or not isinstance(step, Splice | BlockSplice):
            return step
        return retype_new(step, self._outcome.starts[id(step)], self._in_steps[id(step)])


def _overlap(one: Range, other: Range) -> bool:
    return one.segment == other.segment and one.start < other.end and other.start < one.end
