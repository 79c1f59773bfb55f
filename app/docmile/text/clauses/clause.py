"""A numbered part of a document."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from docmile.document import Span
from docmile.text.clauses.numerals import Numeral
from docmile.text.clauses.vocabulary import Noun


@dataclass(eq=False)
class Clause:
    """A clause, article, item, annex or caption. Only the reader changes one."""

    paragraph_id: int
    last_id: int
    """The last paragraph that belongs to it, its subclauses included."""
    label: str
    """As a reader sees it: "7.3.", "a)", "Clàusula setena"."""
    noun: Noun | None
    numerals: tuple[Numeral, ...]
    """The levels that the label shows: two in "7.3", one in "a)"."""
    number: tuple[str, ...]
    """The keys by which it is cited in full: ("7", "3", "a") for the "a)" under "7.3"."""
    title: str
    """Empty if it has none."""
    text_start: int
    """The offset at which its own words start, after the label."""
    drawn: bool
    """Whether a Docs list draws the label, which is then no part of the text."""
    heading_level: int | None
    parent: "Clause | None" = field(default=None, repr=False)
    previous: "Clause | None" = field(default=None, repr=False)
    """The one that it follows in its series. None where a series starts, or starts again."""
    children: "list[Clause]" = field(default_factory=list, repr=False)

    @property
    def numeral(self) -> Numeral:
        """Its own level of the number."""
        return self.numerals[-1]

    @property
    def ids(self) -> range:
        return range(self.paragraph_id, self.last_id + 1)

    @property
    def name(self) -> str:
        """The label without its closing punctuation, to use in a sentence."""
        return self.label.rstrip(".:-–— ")

    @property
    def number_span(self) -> Span | None:
        """Where the number is typed."""
        if self.drawn:
            return None
        return Span(self.paragraph_id, self.numerals[0].start, self.numeral.end)

    def lineage(self) -> "Iterator[Clause]":
        """Itself, then each clause that holds it."""
        clause: Clause | None = self
        while clause:
            yield clause
            clause = clause.parent
