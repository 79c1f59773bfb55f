"""A document's facts, sentence by sentence, read once for all the checks that need them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from docmile.document import Document, Span
from docmile.messages import Language
from docmile.text.detection import language_of_tokens
from docmile.text.facts import Date, DecimalMark, Fact, Quantity, decimal_mark, read_facts
from docmile.text.folding import fold
from docmile.text.tables import FigureGrid, read_grid
from docmile.text.tokens import Token, split_sentences

_DIGIT = re.compile(r"\d")
_ONLY_A_NUMBER = re.compile(r"\W{0,3}\d{1,6}(?:[.,]\d{3}){0,4}(?:[.,]\d\d?)?\W{0,3}")
_SHORTEST_TO_TELL = 60
"""A shorter paragraph is taken to be in the document's language."""
_TOKENS_TO_TELL = 50
_MOST_FACTS = 40
"""A sentence with more is a list of data, in which no relation can be told from chance."""


class FactSentence(NamedTuple):
    """A sentence or a paragraph with its facts. The words that it gives are folded."""

    paragraph_id: int
    text: str
    """The whole paragraph's."""
    start: int
    end: int
    facts: Sequence[Fact]
    mark: DecimalMark

    @property
    def words(self) -> str:
        return fold(self.text[self.start : self.end])

    @property
    def dates(self) -> list[Date]:
        return [fact for fact in self.facts if isinstance(fact, Date)]

    def quantities(self, *kinds: str) -> list[Quantity]:
        return [fact for fact in self.facts if isinstance(fact, Quantity) and fact.kind in kinds]

    def span(self, fact: Fact) -> Span:
        return Span(self.paragraph_id, fact.start, fact.end)

    def before(self, fact: Fact, reach: int = 30) -> str:
        return fold(self.text[max(fact.start - reach, self.start) : fact.start])

    def after(self, fact: Fact, reach: int = 30) -> str:
        return fold(self.text[fact.end : min(fact.end + reach, self.end)])

    def between(self, first: Fact, second: Fact) -> str:
        return fold(self.text[first.end : second.start])


class DocumentFacts:
    """Each paragraph is read when a check first asks for it."""

    def __init__(
        self,
        document: Document,
        texts: Mapping[int, str],
        tokens: Mapping[int, Sequence[Token]],
        language: Language,
    ) -> None:
        self._document, self._texts, self._tokens = document, texts, tokens
        self._language = language
        self._paragraphs: dict[int, FactSentence] = {}
        self._sentences: dict[int, list[FactSentence]] = {}

    @cached_property
    def mark(self) -> DecimalMark:
        return decimal_mark(["\n".join(self._texts.values())], self._language)

    @cached_property
    def folded(self) -> Mapping[int, str]:
        """The paragraphs that have any text, in lower case and without accents."""
        return {id_: fold(text) for id_, text in self._texts.items() if text.strip()}

    @cached_property
    def grids(self) -> Sequence[FigureGrid]:
        tables = self._document.tables.values()
        return [read_grid(table, self._texts, self._language, self.mark) for table in tables]

    @cached_property
    def with_figures(self) -> Sequence[FactSentence]:
        """The paragraphs that have a digit, less the cells and lines that are only a number."""
        return [
            self.paragraph(id_)
            for id_, text in self._texts.items()
            if _DIGIT.search(text) and not _ONLY_A_NUMBER.fullmatch(text)
        ]

    def paragraph(self, id_: int) -> FactSentence:
        if id_ not in self._paragraphs:
            text, language = self._texts[id_], self._language
            if len(text) >= _SHORTEST_TO_TELL:
                language = language_of_tokens([self._tokens[id_][:_TOKENS_TO_TELL]], language)
            mark = self.mark if language == self._language else decimal_mark([text], language)
            facts = read_facts(text, language, mark)
            self._paragraphs[id_] = FactSentence(id_, text, 0, len(text), facts, mark)
        return self._paragraphs[id_]

    def sentences(self, id_: int) -> Sequence[FactSentence]:
        """Those of a paragraph that have facts."""
        if id_ not in self._sentences:
            self._sentences[id_] = list(_split(self.paragraph(id_), self._tokens[id_]))
        return self._sentences[id_]

    def sentences_with(self, kind: str, least: int = 1) -> Iterator[FactSentence]:
        """The sentences that have some facts of a kind, in paragraphs that have a digit."""

        def has_them(sentence: FactSentence) -> bool:
            return sum(fact.kind == kind for fact in sentence.facts) >= least

        for paragraph in filter(has_them, self.with_figures):
            yield from filter(has_them, self.sentences(paragraph.paragraph_id))


def _split(paragraph: FactSentence, tokens: Sequence[Token]) -> Iterator[FactSentence]:
    facts, first = paragraph.facts, 0
    for sentence in split_sentences(tokens) if facts else ():
        start, end, last = sentence[0].start, sentence[-1].end, first
        while last < len(facts) and facts[last].start < end:
            last += 1
        if 0 < last - first <= _MOST_FACTS:
            yield paragraph._replace(start=start, end=end, facts=facts[first:last])
        first = last
