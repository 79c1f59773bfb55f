"""Notices when splices would stop a code block from parsing, whichever tool made them."""

from collections.abc import Iterable, Iterator, Sequence

from docmile.document import CodeBlock, Document
from docmile.document.runs import is_monospaced
from docmile.edits import Splice
from docmile.edits.splice import reading_order
from docmile.messages import Notice
from docmile.tools.code.grammars import is_program, still_parses
from docmile.tools.code.listing import Listing, block_at
from docmile.tools.shared.passage import TextEdit, edited


def blocks_touched(document: Document, splice: Splice) -> Iterator[CodeBlock]:
    """The code blocks whose text a splice changes."""
    if splice.only_restyles or not document.code_ids:
        return
    beside = document.paragraph_at(splice.segment, splice.start - 1) if not splice.old else None
    paragraphs = [*splice.paragraphs(document), *filter(None, [beside])]
    near = (block_at(document, paragraph.id) for paragraph in paragraphs)
    for block in {block.paragraphs[0].id: block for block in near if block}.values():
        start, end = block.paragraphs[0].start, block.paragraphs[-1].end
        if splice.adds_paragraphs and splice.start in (start, end):
            code_font = is_monospaced(splice.new[0].style)
            if block.kind == "cell" or (block.kind == "monospaced" and code_font):
                yield block
        elif splice.start < end:
            yield block


def breakage(listing: Listing, splices: Iterable[Splice]) -> Notice | None:
    """What to say if the listing is a program that these splices would break."""
    edits = [_as_edit(listing, splice) for splice in sorted(splices, key=reading_order)]
    if not is_program(listing.syntax):
        return None
    if still_parses(listing.syntax, edited(listing.source + "\n", edits)):
        return None
    return Notice("BROKEN_CODE", language=listing.syntax.grammar.name)


def culprits(listing: Listing, changes: Sequence[Sequence[Splice]]) -> dict[int, Notice]:
    """The changes to leave out, by position, so that the rest together keep a listing whole."""
    kept: list[Splice] = []
    refused: dict[int, Notice] = {}

    def admit(first: int, stop: int) -> None:
        splices = [splice for change in changes[first:stop] for splice in change]
        if (notice := breakage(listing, kept + splices)) is None:
            kept.extend(splices)
        elif stop - first == 1:
            refused[first] = notice
        else:
            # Halving finds a few bad changes among many without a parse for each.
            admit(first, (first + stop) // 2)
            admit((first + stop) // 2, stop)

    admit(0, len(changes))
    return refused


def _as_edit(listing: Listing, splice: Splice) -> TextEdit:
    text = splice.new_text.replace("\v", "\n")
    if "\u00a0" in listing.text:
        text = text.replace("\u00a0", " ")
    return TextEdit(_offset(listing, splice.start), _offset(listing, splice.end), text)


def _offset(listing: Listing, index: int) -> int:
    """An index as an offset in the listing and its last newline, or the nearest edge."""
    document, spans = listing.document, listing.spans
    first, last = document[spans[0].paragraph_id], document[spans[-1].paragraph_id]
    paragraph = document.paragraph_at(first.segment, index)
    if paragraph is None or not first.start <= index < last.end:
        return 0 if index < first.start else len(listing.source) + 1
    start, end = listing.range_of(paragraph.id)
    inside = paragraph.offset_at(index) - spans[paragraph.id - first.id].start
    return min(start + max(inside, 0), end)
