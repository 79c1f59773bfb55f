"""What a change points at: a paragraph, a label, and the part of the document it may touch."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from docmile.document import Document, Paragraph, Run, Selection, Span, fold
from docmile.errors import Refused
from docmile.text.letters import bare

T = TypeVar("T")


def paragraph_in(document: Document, paragraph_id: int, scope: Selection | None) -> Paragraph:
    """The paragraph of that id, some of which must be in scope."""
    paragraph = known_paragraph(document, paragraph_id)
    if selected(paragraph, scope) is None:
        raise Refused("OUT_OF_SCOPE", id=paragraph_id)
    return paragraph


def known_paragraph(document: Document, paragraph_id: int) -> Paragraph:
    if paragraph := document.paragraph(paragraph_id):
        return paragraph
    raise Refused("UNKNOWN_PARAGRAPH", id=paragraph_id, last=len(document.paragraphs))


def selected(paragraph: Paragraph, scope: Selection | None) -> Span | None:
    """The part of a paragraph that is in scope. With no scope, all of it is."""
    return paragraph.span if scope is None else _part(scope, paragraph.id)


def within(span: Span, scope: Selection | None) -> bool:
    if scope is None:
        return True
    part = _part(scope, span.paragraph_id)
    return part is not None and part.start <= span.start and span.end <= part.end


def _part(scope: Selection, paragraph_id: int) -> Span | None:
    place = bisect_left(scope, paragraph_id, key=lambda span: span.paragraph_id)
    found = place < len(scope) and scope[place].paragraph_id == paragraph_id
    return scope[place] if found else None


def inline_code(document: Document, span: Span) -> list[Run]:
    """The code that a span reaches into. A paragraph wholly in a typewriter font has none."""
    paragraph = document[span.paragraph_id]
    code = [run for run in paragraph.runs_in(span.start, span.end) if run.monospaced]
    amid_prose = code and any(run.text.strip() and not run.monospaced for run in paragraph.runs)
    return code if amid_prose else []


def check_unchanged(paragraph: Paragraph, original_text: str | None) -> None:
    if original_text is not None and not reads_alike(original_text, paragraph.text):
        raise Refused("STALE.original_text", id=paragraph.id)


def reads_alike(one: str, other: str) -> bool:
    return one == other or fold(one).split() == fold(other).split()


class LabelIndex(Generic[T]):
    """Things by their text: exactly if any matches so, else but for case, accents and a colon."""

    def __init__(self, candidates: Iterable[T], text_of: Callable[[T], str]) -> None:
        self._exact: dict[str, list[T]] = {}
        self._loose: dict[str, list[T]] = {}
        for candidate in candidates:
            text = text_of(candidate)
            self._exact.setdefault(_spaced(text), []).append(candidate)
            self._loose.setdefault(_bare(text), []).append(candidate)

    def __getitem__(self, label: str) -> Sequence[T]:
        return self._exact.get(_spaced(label)) or self._loose.get(_bare(label), ())


def once_per_document(build: Callable[[Document], T]) -> Callable[[Document], T]:
    """Keeps an index while its document lives, so that each of many changes need not search."""
    built: WeakKeyDictionary[Document, T] = WeakKeyDictionary()

    def index(document: Document) -> T:
        if document not in built:
            built[document] = build(document)
        return built[document]

    return index


def _spaced(text: str) -> str:
    return " ".join(fold(text).split())


def _bare(text: str) -> str:
    return bare(_spaced(text)).rstrip(":. ")


def narrowed(candidates: Sequence[T], *preferences: Callable[[T], object]) -> Sequence[T]:
    """Several candidates cut down by each preference in turn that some of them meet."""
    for prefers in preferences:
        if len(candidates) > 1:
            candidates = list(filter(prefers, candidates)) or candidates
    return candidates
