"""What a model is shown of one document, and the record of what it has seen."""

import re
from collections.abc import Iterable, Mapping

from docmile.assistant.engines.steps.functions import BadCall
from docmile.assistant.engines.steps.working_copy import WorkingCopy
from docmile.assistant.prompting.excerpts import Excerpt, pack, render, written
from docmile.assistant.prompting.markers import GAP
from docmile.document import Document, Paragraph, Span

_LINE_ID = re.compile(r"^\{\{(\d+)\}\}", re.MULTILINE)


class ModelView:
    """``room`` is the most characters to show at once."""

    def __init__(self, copy: WorkingCopy, room: int) -> None:
        self.copy, self.room = copy, room
        self._seen: dict[int, tuple[int, int] | None] = {}
        """By id, the offsets that were shown, or None for the whole paragraph."""
        self.named_ids: set[int] = set()
        """Those that the model has been told of, and so may cite."""

    @property
    def document(self) -> Document:
        return self.copy.document

    @property
    def has_seen_all(self) -> bool:
        shown = self.shown()
        return all(shown.get(span.paragraph_id) == span for span in written(self.document))

    def shown(self) -> Mapping[int, Span]:
        """What has been seen of the paragraphs that are still there, by their positions now."""
        found = ((self.copy.paragraph(id_), part) for id_, part in self._seen.items())
        return {p.id: Span(p.id, *part) if part else p.span for p, part in found if p}

    def paragraph(self, id_: int) -> Paragraph:
        if paragraph := self.copy.paragraph(id_):
            return paragraph
        raise BadCall(f"There is no paragraph {id_}, or it has been removed.")

    def label(self, position: int) -> str:
        self.named_ids.add(self.copy.id_of(position))
        return f"{{{{{self.copy.id_of(position)}}}}}"

    def show(self, spans: Iterable[Span]) -> str:
        """As many of the spans as fit, in reading order, and where the rest starts."""
        first, *rest = pack(self.document, sorted(spans), self.room) or [()]
        text = self.present(render(self.document, first))
        text = text.removeprefix(f"{GAP}\n").removesuffix(f"\n{GAP}")
        if not rest:
            return text
        id_, start, _ = rest[0][0]
        where = f"paragraph {self.copy.id_of(id_)}" + (f", offset {start}" if start else "")
        return f"{text}\nThis is not all. The rest starts at {where}."

    def present(self, excerpt: Excerpt) -> str:
        """An excerpt of the document as it is now, with the ids that stay valid."""
        for position, span in excerpt.shown.items():
            id_ = self.copy.id_of(position)
            whole = span == self.document[position].span or self._seen.get(id_, ()) is None
            self._seen[id_] = None if whole else span[1:]
        return _LINE_ID.sub(lambda found: self.label(int(found[1])), excerpt.text)
