"""What some cited paragraphs say, with the headings and labels that give them their subject."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property

from docmile.assistant.job import IDS_PER_DOCUMENT, Job
from docmile.document import Document, Paragraph
from docmile.document.pending import standing_text
from docmile.messages import Language
from docmile.search.cells import cell_labels
from docmile.search.labels import ParagraphLabels
from docmile.text.detection import guess_language
from docmile.text.facts import DecimalMark, decimal_mark
from docmile.text.meaning.statement import Statement
from docmile.text.meaning.support import Evidence, read_statement

TextOf = Callable[[Paragraph], str]


class Sources:
    def __init__(self, job: Job) -> None:
        self._job, self._document = job, job.document
        self._labels = cache(ParagraphLabels)
        self.evidence = cache(self._evidence)

    def claim(self, text: str) -> Statement:
        """A claim is in the reply's language, or quotes the document in its own."""
        language = guess_language(text, self._job.language)
        return read_statement(text, language, self._mark(language))

    def premise(self, ids: Sequence[int]) -> str:
        """The paragraphs as one text. A cell is given with its labels, or it says nothing."""
        lines = []
        for document, paragraph in map(self._job.cited, ids):
            labels = ", ".join(filter(None, cell_labels(document, paragraph)))
            lines.append(f"{labels}: " * bool(labels) + standing_text(paragraph))
        return " ".join(lines)

    def counts(self, ids: Sequence[int]) -> set[int]:
        """What a reader could count: the paragraphs, and the list or table that one stands for."""
        counts = {len(ids)} - {1}
        for document, paragraph in map(self._job.cited, ids):
            counts.add(len(self._labels(document).led_by(paragraph)))
            if paragraph.cell:
                rows = len(document.tables[paragraph.cell.table])
                counts |= {rows - 1, rows - 2}  # Without the heading, and without a total.
        return counts - {0}

    def neighbours(self, id_: int) -> list[int]:
        """The nearest paragraph with text on each side."""
        paragraphs, own = self._job.cited(id_)[0].paragraphs, id_ % IDS_PER_DOCUMENT
        sides = paragraphs[own : own + 3], paragraphs[max(own - 4, 0) : own - 1][::-1]
        return [id_ - own + p.id for side in sides for p in [p for p in side if p.text.strip()][:1]]

    def _evidence(self, ids: tuple[int, ...], text_of: TextOf = standing_text) -> Evidence:
        texts = [text_of(self._job.cited(id_)[1]) for id_ in ids]
        language = guess_language(" ".join(texts), self._job.text_language)
        return Evidence(texts, language, self._mark(language))

    def setting(self, ids: Sequence[int]) -> tuple[int, ...]:
        """The ids of the paragraphs, of the rest of their rows, and of the headings over them."""
        around = (
            id_ - id_ % IDS_PER_DOCUMENT + other
            for id_ in ids
            for other in self._around(*self._job.cited(id_))
        )
        return tuple(dict.fromkeys((*ids, *around)))

    def everything(self) -> tuple[int, ...]:
        documents = enumerate(self._job.documents)
        return tuple(n * IDS_PER_DOCUMENT + p.id for n, each in documents for p in each.paragraphs)

    def _around(self, document: Document, paragraph: Paragraph) -> Iterable[int]:
        yield from (part.heading.id for part in document.outline if paragraph.id in part.body)
        yield from (one.id for one in document.paragraphs[:1] if one.kind == "title")
        if cell := paragraph.cell:
            rows = document.tables[cell.table]
            cells = [*rows[0], *(rows[cell.row] if cell.row < len(rows) else ())]
            yield from (one.id for paragraphs in cells for one in paragraphs)

    def _mark(self, language: Language) -> DecimalMark | None:
        return self._own_mark if language == self._job.text_language else None

    @cached_property
    def _own_mark(self) -> DecimalMark:
        return decimal_mark((p.text for p in self._document.paragraphs), self._job.text_language)
