"""Arranges labelled paragraphs as clauses: which holds which, and which follows which."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from docmile.document import Document, Paragraph
from docmile.text.clauses.clause import Clause
from docmile.text.clauses.labels import (
    Label,
    ListCounter,
    is_unnumbered_provision,
    opens_as_prose,
    title_of,
    typed_labels,
)
from docmile.text.clauses.numerals import Numeral
from docmile.text.clauses.vocabulary import ATTACHMENTS, CAPTIONS, GROUPS, PROVISIONS, Noun

_RANKS: dict[Noun | None, int] = {
    **dict.fromkeys(ATTACHMENTS, 0),
    **dict.fromkeys(PROVISIONS, 1),
    "part": 1,
    "title": 2,
    "chapter": 3,
    "article": 5,
    "clause": 5,
}
"""A noun closes those of its rank or a higher one. Sections stand both over and under articles."""
_DEEPEST = 12
_INTERRUPTIONS = 3
"""How many series in one style, under one clause, may wait to be taken up again."""
_LONGEST_STEP = 3


class _Series(NamedTuple):
    """What the labels of one series have in common."""

    noun: Noun | None
    levels: int
    form: str = ""
    capitals: bool = False
    marks: str = ""
    is_heading: bool = False


def _series_of(label: Label, is_heading: bool) -> _Series:
    own, levels = label.numerals[-1], len(label.numerals)
    if label.noun or levels > 1:
        return _Series(label.noun if levels == 1 else None, levels)
    capitals = own.form in ("letter", "roman") and own.text.isupper()
    form = own.form if own.form != "digits" or own.text.isdecimal() else "1st"
    return _Series(None, 1, form, capitals, label.marks, is_heading)


def follows(numeral: Numeral, before: Numeral) -> bool:
    """Whether one numeral comes right after another, as "6" and "5 bis" do after "5"."""
    inserted = bool(numeral.insertion) and numeral.insertion != before.insertion
    return numeral.value == before.value + (not inserted)


def find_clauses(
    document: Document, texts: Mapping[int, str], quoted_ids: Collection[int]
) -> list[Clause]:
    """The clauses of each tab's body, in order. Tables, contents lists and code have none."""
    counter, clauses = ListCounter(document), []
    for segment, paragraphs in document.segments.items():
        if segment.segment_id:
            continue
        labels = {
            p.id: found
            for p in paragraphs
            if not (p.container.path or p.id in quoted_ids)
            and (found := _labels_of(p, texts.get(p.id, ""), counter))
            and not document.is_code(p)
        }
        upcoming = (found[0] for found in islice(labels.values(), 1, None))
        tree = _Tree(texts)
        for paragraph in paragraphs:
            if paragraph.id in labels:
                tree.add(paragraph, labels[paragraph.id], next(upcoming, None))
            elif texts.get(paragraph.id, "").strip() or paragraph.bullet is not None:
                tree.add_text(paragraph)
        clauses += tree.finish()
    return clauses


def _labels_of(paragraph: Paragraph, text: str, counter: ListCounter) -> list[Label]:
    if drawn := counter.label(paragraph):
        return [drawn]
    if not text or opens_as_prose(text):
        return []
    if noun := is_unnumbered_provision(text):
        name = text.partition(".")[0]
        return [Label(name, noun, (Numeral("", "ordinal", 1),), "", min(len(name) + 1, len(text)))]
    return typed_labels(text, paragraph.heading_level is not None)


class _Tree:
    def __init__(self, texts: Mapping[int, str]) -> None:
        self._texts = texts
        self._clauses: list[Clause] = []
        self._open: list[Clause] = []
        self._series: dict[Clause, _Series] = {}
        self._ends: dict[tuple[Clause | None, _Series], list[Clause]] = {}
        """The last clause of each recent series, by the clause that holds it."""
        self._latest: dict[_Series, Clause] = {}
        self._with_text: set[Clause] = set()
        """Clauses whose series is known to have paragraphs with no label."""
        self._last_id = 0

    def add(self, paragraph: Paragraph, labels: Sequence[Label], upcoming: Label | None) -> None:
        level = paragraph.heading_level
        label = self._choose(labels, level is not None, upcoming)
        if not label:
            self.add_text(paragraph)
        elif label.noun in CAPTIONS:
            series = _Series(label.noun, len(label.numerals))
            self._record(paragraph, label, series, None, self._continued(label, series))
        else:
            self._place(paragraph, label, level)
        self._last_id = paragraph.id

    def add_text(self, paragraph: Paragraph) -> None:
        """A paragraph with no label, which may end or extend the clauses that are open."""
        if self._open and not paragraph.container.path and paragraph.heading_level:
            self._close_for_heading(paragraph.heading_level, None)
        elif self._open and (paragraph.bullet is not None or paragraph.cell):
            self._open[-1].last_id = paragraph.id
        self._last_id = paragraph.id

    def finish(self) -> list[Clause]:
        self._close_to(None)
        return self._clauses

    def _choose(
        self, labels: Sequence[Label], is_heading: bool, upcoming: Label | None
    ) -> Label | None:
        """The reading that fits: "i)" after "h)" is a letter, unless "ii)" comes next."""
        if len(labels) > 1 and upcoming:
            roman, after = labels[0].numerals[-1], upcoming.numerals[-1]
            if after.form == "roman" and follows(after, roman):
                labels = labels[:1]
        steps = {}
        for label in labels:
            latest, own = self._latest.get(_series_of(label, is_heading)), label.numerals[-1]
            step = own.value - latest.numeral.value if latest else -1
            if step == 1:
                return label
            if (own.value == 1 and self._can_start(label)) or 0 <= step <= _LONGEST_STEP:
                steps[label] = 1 if own.value == 1 else step
        return min(steps, key=steps.__getitem__, default=None) or next(
            (label for label in labels if not label.weak), None
        )

    def _can_start(self, label: Label) -> bool:
        """A doubtful "4.1" needs a 4 above it."""
        prefix = [numeral.key for numeral in label.numerals[:-1]]
        return not (label.weak and prefix) or any(list(c.number) == prefix for c in self._open)

    def _place(self, paragraph: Paragraph, label: Label, level: int | None) -> None:
        series = _series_of(label, level is not None)
        if level is not None:
            self._close_for_heading(level, label.noun)
        if (rank := _RANKS.get(label.noun)) is not None:
            self._close_for_rank(rank, level)
        parent, previous = self._find_place(label, series, level)
        if previous and previous.last_id < self._last_id and not previous.children:
            self._with_text.add(previous)
        self._close_to(parent, previous)
        clause = self._record(paragraph, label, series, parent, previous)
        if previous in self._with_text:
            self._with_text.add(clause)
        self._open.append(clause)

    def _find_place(
        self, label: Label, series: _Series, level: int | None
    ) -> tuple[Clause | None, Clause | None]:
        """The clause that holds a new one, and the clause that it follows."""
        own, holders = label.numerals[-1], [*reversed(self._open), None]
        if series.levels > 1:
            parent = self._holder_of_levels(label, series)
            return parent, self._continued(label, series)
        for holder in holders:
            for end in reversed(self._ends.get((holder, series), ())):
                if follows(own, end.numeral):
                    return holder, end
            if holder and holder.heading_level and (level is None or holder.heading_level < level):
                holders = holders[: holders.index(holder) + 1]
                break
        starts = own.value <= 1 and not own.insertion
        for holder in holders:
            ends = self._ends.get((holder, series))
            if ends and (not starts or ends[-1] in self._open):
                is_repeat = ends[-1].numeral.value == 1 and ends[-1].last_id == self._last_id
                return holder, ends[-1] if not starts or is_repeat else None
        parent = self._innermost()
        latest = self._latest.get(series)
        runs_on = latest and not starts and (label.noun or follows(own, latest.numeral))
        return parent, latest if runs_on else None

    def _holder_of_levels(self, label: Label, series: _Series) -> Clause | None:
        """ "7.3" stands under a 7, or else beside the last number with as many levels."""
        prefix = [numeral.value for numeral in label.numerals[:-1]]
        for clause in reversed(self._open):
            if self._series[clause] == series:
                return clause.parent
            if [numeral.value for numeral in clause.numerals] == prefix:
                return clause
        shallower = (c for c in reversed(self._open) if len(c.numerals) < series.levels)
        return next((c for c in shallower if c.numeral.form != "letter" or c.noun), None)

    def _continued(self, label: Label, series: _Series) -> Clause | None:
        latest = self._latest.get(series)
        if not latest:
            return None
        same = [n.value for n in latest.numerals[:-1]] == [n.value for n in label.numerals[:-1]]
        own = label.numerals[-1].value
        repeats = own == latest.numeral.value and (latest in self._open or label.noun in CAPTIONS)
        return latest if same and (own > 1 or repeats) else None

    def _innermost(self) -> Clause | None:
        """What holds a new series: not an item whose list has given way to running text."""
        for clause in reversed(self._open[:_DEEPEST]):
            if clause.last_id == self._last_id or self._holds_text(clause):
                return clause
        return None

    def _holds_text(self, clause: Clause) -> bool:
        """Whether paragraphs with no label belong to it even when it is the last of its series."""
        if clause.noun or clause.heading_level or clause in self._with_text:
            return True
        text = self._texts.get(clause.paragraph_id, "").rstrip()
        is_title = bool(clause.title) and text.rstrip(".:").endswith(clause.title)
        return text.endswith(":") or (is_title and (not clause.previous or bool(clause.children)))

    def _close_for_heading(self, level: int, noun: Noun | None) -> None:
        def survives(clause: Clause) -> bool:
            if clause.heading_level:
                return clause.heading_level < level
            return clause.noun in GROUPS and _RANKS[clause.noun] < _RANKS.get(noun, 4)

        self._close_to(next(filter(survives, reversed(self._open)), None))

    def _close_for_rank(self, rank: int, level: int | None) -> None:
        def survives(clause: Clause) -> bool:
            if clause.noun in _RANKS:
                return _RANKS[clause.noun] < rank and clause.noun not in PROVISIONS
            over_articles = clause.noun == "section" and len(clause.numerals) == 1
            is_higher = bool(clause.heading_level) and rank > 0
            return is_higher or (over_articles and rank == _RANKS["article"])

        self._close_to(next(filter(survives, reversed(self._open)), None))

    def _close_to(self, holder: Clause | None, continued: Clause | None = None) -> None:
        while self._open and self._open[-1] is not holder:
            clause = self._open.pop()
            if clause is continued or self._holds_text(clause):
                clause.last_id = self._last_id
            if clause.parent:
                clause.parent.last_id = max(clause.parent.last_id, clause.last_id)

    def _record(
        self,
        paragraph: Paragraph,
        label: Label,
        series: _Series,
        parent: Clause | None,
        previous: Clause | None,
    ) -> Clause:
        number = tuple(numeral.key for numeral in label.numerals)
        stands_alone = len(number) > 1 or label.noun not in (None, "point", "paragraph")
        if parent and not stands_alone and parent.noun not in GROUPS:
            number = parent.number + number
        words, level = self._texts.get(paragraph.id, "")[label.end :], paragraph.heading_level
        clause = Clause(
            paragraph_id=paragraph.id,
            last_id=paragraph.id,
            label=label.text,
            noun=label.noun,
            numerals=label.numerals,
            number=number,
            title=title_of(words, level is not None or (bool(label.noun) and ". " not in words)),
            text_start=label.end,
            drawn=not label.end,
            heading_level=level,
            parent=parent,
            previous=previous,
        )
        if parent:
            parent.children.append(clause)
        ends = [end for end in self._ends.get((parent, series), ()) if end is not previous]
        self._ends[parent, series] = [*ends[-_INTERRUPTIONS:], clause]
        self._series[clause], self._latest[series] = series, clause
        self._clauses.append(clause)
        return clause
