"""Renders paragraphs for a model as ``{{n}}`` lines, and cuts long texts into parts that fit."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from docmile.assistant.prompting.markers import END_SELECTED, GAP, SELECTED, escape
from docmile.document import Document, Paragraph, Selection, Span, is_boundary
from docmile.document.pending import standing_of
from docmile.edits import tagged
from docmile.text.clauses import read_clauses

_LINE_OVERHEAD = 14
_LABEL_OVERHEAD = 20


class Excerpt(NamedTuple):
    text: str
    shown: Mapping[int, Span]
    """What is shown of each paragraph: all of it, unless it is too long."""
    tagged: frozenset[int]


def render(
    document: Document, spans: Iterable[Span], marked: Selection = (), tags: Collection[int] = ()
) -> Excerpt:
    """The spans in reading order, with ``marked`` between selection marks.

    The paragraphs in ``tags`` show their inline styles, if they are shown and selected whole.
    """
    shown = {span.paragraph_id: span for span in sorted(spans)}
    selected = {span.paragraph_id: span for span in marked}
    lines: list[str] = []
    with_tags: set[int] = set()
    last_id, last_label = 0, ""
    for id_, span in shown.items():
        paragraph, mark = document[id_], selected.get(id_)
        label = _label(document, paragraph)
        if any(skipped.text.strip() for skipped in document.paragraphs[last_id : id_ - 1]):
            lines.append(GAP)
            if holders := _unseen_holders(document, id_, last_id):
                label = f"{label or 'text'}, in {holders}"
        if label != last_label:
            lines.append(f"⟦{label or 'text'}⟧")
        text = _line(paragraph, span, mark)
        if id_ in tags and span == paragraph.span == (mark or span):
            with_tags.add(id_)
            text = escape(tagged(document, span))
            text = f"{SELECTED}{text}{END_SELECTED}" if mark else text
        lines.append(f"{{{{{id_}}}}} {text}")
        last_id, last_label = id_, label
    if any(skipped.text.strip() for skipped in document.paragraphs[last_id:]):
        lines.append(GAP)
    return Excerpt("\n".join(lines), shown, frozenset(with_tags))


def _line(paragraph: Paragraph, span: Span, mark: Span | None) -> str:
    text = paragraph.text
    line = _escaped(paragraph, span.start, span.end)
    if mark and mark.start <= span.end and span.start <= mark.end:
        start, end = max(mark.start, span.start), min(mark.end, span.end)
        cuts = pairwise((span.start, start, end, span.end))
        before, inside, after = (_escaped(paragraph, *cut) for cut in cuts)
        line = f"{before}{SELECTED}{inside}{END_SELECTED}{after}"
    return (GAP if span.start else "") + line + (GAP if span.end < len(text) else "")


def _escaped(paragraph: Paragraph, start: int, end: int) -> str:
    """Part of a paragraph, with marks around what is suggested or struck through."""
    pieces = []
    for standing, group in groupby(paragraph.runs, standing_of):
        runs = list(group)
        if text := escape(paragraph.text[max(runs[0].offset, start) : min(runs[-1].end, end)]):
            pieces.append(f"⟦{standing}⟧{text}⟦/{standing}⟧" if standing else text)
    return "".join(pieces)


def _label(document: Document, paragraph: Paragraph) -> str:
    """What the following lines are, when they are not running text."""
    if paragraph.id in document.code_ids:
        return "code"
    if cell := paragraph.cell:
        return f"table {cell.table + 1}, row {cell.row + 1}"
    match kind := paragraph.kind:
        case "paragraph":
            return ""
        case "heading":
            number = _drawn_number(document, paragraph)
            return f"heading {paragraph.heading_level}{number and ', numbered '}{number}"
        case "list_item":
            number = _drawn_number(document, paragraph)
            return f"item {number}" if number else "list"
    return kind.replace("_", " ")


def _drawn_number(document: Document, paragraph: Paragraph) -> str:
    """The number that a list draws is not in the text, and a model could not cite it."""
    if paragraph.id not in document.item_numbers:
        return ""
    clause = read_clauses(document).at(paragraph.id)
    return escape(clause.name) if clause else str(document.item_numbers[paragraph.id])


def _unseen_holders(document: Document, paragraph_id: int, last_shown: int) -> str:
    """The clauses that hold a paragraph, if the start of one was left out: "Article 5 > 2"."""
    inner = read_clauses(document).around(paragraph_id)
    holders = [c for c in inner.lineage() if c.paragraph_id < paragraph_id] if inner else []
    is_unseen = holders and holders[0].paragraph_id > last_shown
    return escape(" > ".join(clause.name for clause in reversed(holders))) if is_unseen else ""


def written(document: Document) -> list[Span]:
    """Every paragraph worth showing: not blank, unless in code or a table, nor in the contents.

    An empty document shows its one paragraph, for new text to go into.
    """
    shown = [
        paragraph
        for paragraph in document.paragraphs
        if paragraph.editable
        and (paragraph.text.strip() or paragraph.cell or paragraph.id in document.code_ids)
    ]
    return [paragraph.span for paragraph in shown or document.paragraphs[:1]]


def cost(document: Document, span: Span) -> int:
    """About how many characters a span takes in a prompt."""
    paragraph = document[span.paragraph_id]
    labelled = paragraph.kind != "paragraph"
    return span.end - span.start + _LINE_OVERHEAD + labelled * _LABEL_OVERHEAD


def pack(document: Document, spans: Sequence[Span], room: int, extra: int = 0) -> list[Selection]:
    """The spans in order, in parts of at most ``room``. Each line costs ``extra`` more."""
    parts: list[list[Span]] = [[]]
    left = room
    for whole in spans:
        for span in _pieces(document, whole, max(room - extra - 2 * _LABEL_OVERHEAD, 1)):
            needed = cost(document, span) + extra
            continues = parts[-1] and parts[-1][-1].paragraph_id == span.paragraph_id
            if parts[-1] and (needed > left or continues):
                parts.append([])
                left = room
            parts[-1].append(span)
            left -= needed
    return [tuple(part) for part in parts if part]


def _pieces(document: Document, span: Span, longest: int) -> Iterator[Span]:
    """A paragraph too long for one prompt is cut after a sentence, or else after a word."""
    paragraph, start = document[span.paragraph_id], span.start
    while span.end - start > longest:
        earliest, end = start + longest // 2, start + longest
        cuts = (paragraph.text.rfind(gap, earliest, end) + len(gap) for gap in (". ", " "))
        end = next((cut for cut in cuts if cut > max(earliest, start + 2)), end)
        while not is_boundary(paragraph.text, end) or paragraph.inside_object(end):
            end += 1
        # Two changes may not touch, so the space between the pieces belongs to neither.
        yield span._replace(start=start, end=end - (paragraph.text[end - 1] == " "))
        start = end
    if start < span.end or start == span.start:
        yield span._replace(start=start)


def around(span: Span, paragraph: Paragraph, longest: int) -> Span:
    """The whole paragraph, or as much of it around the span as fits."""
    if len(paragraph.text) <= longest:
        return paragraph.span
    margin = max(longest - (span.end - span.start), 0) // 2
    return span._replace(
        start=max(span.start - margin, 0), end=min(span.end + margin, len(paragraph.text))
    )
