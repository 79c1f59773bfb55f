"""A table as a grid of texts and figures, with the rows and columns that are totals."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from docmile.document import Span, Table
from docmile.messages import Language
from docmile.text.facts import Date, DecimalMark, Fact, Quantity, read_facts
from docmile.text.folding import fold
from docmile.text.resources import Cue, Data, pooled

_BESIDE_A_FIGURE = re.compile(r"[\W_]*+(?:[^\W\d]{1,8}+[\W_]*+){0,2}")
_WORD = re.compile(r"\w\S*")
_LONGEST_LABEL = 80
_YEAR = re.compile(r"(?:19|20)\d\d")


class TableWords(Data):
    total: Cue
    whole: Cue
    set_apart: Cue
    without: Cue
    rounded: Cue
    deduction: Cue
    breakdown: Cue
    rate: Cue
    quantity: Cue
    price: Cue
    amount: Cue
    start: Cue
    end: Cue


@cache
def table_words() -> TableWords:
    return pooled(TableWords, "consistency.toml", "tables")


class FigureCell(NamedTuple):
    text: str
    span: Span
    """Of its fact, or else of its first paragraph."""
    fact: Fact | None
    """The one figure or date that it holds, with at most a unit beside it."""

    @property
    def figure(self) -> Quantity | None:
        return self.fact if isinstance(self.fact, Quantity) else None

    @property
    def date(self) -> Date | None:
        return self.fact if isinstance(self.fact, Date) else None

    @property
    def unreadable(self) -> bool:
        """Whether it has digits that are not one figure, as in "10-12"."""
        return self.figure is None and any(map(str.isdecimal, self.text))


class FigureGrid(NamedTuple):
    rows: Sequence[Sequence[FigureCell]]
    """All of one length."""
    headers: Sequence[str]
    """The first row's texts, folded."""
    labels: Sequence[str]
    """The words of each row, folded."""

    def is_total_row(self, row: int) -> bool:
        return row > 0 and names_a_total(self.labels[row])

    def is_row_of_years(self, row: int) -> bool:
        """Whether it only heads columns: under a merged heading, or again further down."""
        cells = self.rows[row]
        if not all(_YEAR.fullmatch(cell.text) for cell in cells if cell.figure):
            return False
        years = sorted({int(cell.text) for cell in cells if cell.figure})
        return len(years) > 1 and years[-1] - years[0] == len(years) - 1

    def is_total_column(self, column: int) -> bool:
        return names_a_total(self.headers[column])


def names_a_total(label: str) -> bool:
    """ "Total 2027" and "Import total" do; "Cost of the total renovation" does not."""
    words = fold(label)
    found = table_words().total.search(words)
    return bool(found and len(_WORD.findall(words, 0, found.start())) <= 1)


def read_grid(
    table: Table, texts: Mapping[int, str], language: Language, mark: DecimalMark
) -> FigureGrid:
    """``texts`` holds the text of each paragraph by id."""
    width = min(map(len, table), default=0)
    read = cache(partial(_only_fact, language=language, mark=mark))
    rows = [[_cell([p.id for p in cell], texts, read) for cell in row[:width]] for row in table]
    labels = [" ".join(c.text for c in row if not c.fact)[:_LONGEST_LABEL] for row in rows]
    return FigureGrid(rows, [fold(cell.text) for cell in rows[0]], [fold(text) for text in labels])


def _cell(
    ids: Sequence[int], texts: Mapping[int, str], read: Callable[[str], Fact | None]
) -> FigureCell:
    if len(ids) > 1:
        ids = [id_ for id_ in ids if texts[id_].strip()] or ids[:1]
    id_, text = ids[0], " ".join(map(texts.__getitem__, ids))
    if len(ids) == 1 and (fact := read(text)):
        return FigureCell(text.strip(), Span(id_, fact.start, fact.end), fact)
    return FigureCell(text.strip(), Span(id_, 0, len(texts[id_])), None)


def _only_fact(text: str, language: Language, mark: DecimalMark) -> Fact | None:
    facts = read_facts(text, language, mark) if any(map(str.isdecimal, text)) else []
    if len(facts) != 1:
        return None
    fact = facts[0]
    before, after = text[: fact.start].strip(), text[fact.end :]
    if any(map(str.isalpha, before)) or not _BESIDE_A_FIGURE.fullmatch(after[:40]):
        return None
    # Accountants write a negative amount in brackets.
    if isinstance(fact, Quantity) and before in ("(", "-", "–", "−"):
        return replace(fact, value=-abs(fact.value))
    return fact
