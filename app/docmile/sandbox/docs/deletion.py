"""``deleteContentRange``: what may be deleted, how paragraphs merge, and what goes with them."""

from docmile.importers import JsonDict
from docmile.sandbox.docs.edit import Edit, IndexRange
from docmile.sandbox.docs.insertion import splits_object
from docmile.sandbox.docs.model import TabState
from docmile.sandbox.docs.segment import DELETED, OBJECT, BlockPart, FlatBlock, Look
from docmile.sandbox.errors import Invalid

_DEPTH = {"table": 1, "tableOfContents": 1, "end": -1}


def delete_content_range(edit: Edit, request: JsonDict) -> JsonDict:
    where = edit.range(request)
    if where.end == where.segment.length:
        raise Invalid("The range cannot include the newline character at the end of the segment.")
    if not is_deletable(where):
        raise Invalid("Invalid deletion range. Cannot delete the requested range.")
    delete(edit, where)
    return {}


def is_deletable(where: IndexRange) -> bool:
    """Whether a valid document is left without the range."""
    if where.end == where.segment.length:
        return False
    # What follows the range takes over as the end of a paragraph, so it has to be one.
    *pieces, following = where.segment.pieces(where.start, where.end + 1)
    if not following.block.is_paragraph:
        return False
    first = pieces[0] if pieces else following
    if _splits(first.block, first.start) or _splits(following.block, following.end - 1):
        return False
    depth = 0
    for piece in pieces:
        if depth == 0 and piece.block.kind in ("row", "cell", "end"):
            return False
        depth += _DEPTH.get(piece.block.kind, 0)
    return depth == 0


def _splits(block: FlatBlock, offset: int) -> bool:
    return "\udc00" <= block.text[offset] <= "\udfff" or splits_object(block, offset)


def delete(edit: Edit, where: IndexRange) -> None:
    """Remove a range or, when suggesting, mark it."""
    if not edit.suggesting:
        edit.deleted_style = (where.segment, where.start, where.segment.look_at(where.start).style)
        remove(where, edit.contrary)
        return
    suggestion_id = edit.suggestion(where)

    def strike(look: Look) -> Look:
        ids = dict.fromkeys([*look.fields.get(DELETED, ()), suggestion_id])
        return look.having(**{DELETED: list(ids)})

    where.segment.repaint(where.start, where.end, strike)


def remove(where: IndexRange, contrary: bool) -> None:
    """Take a deletable range out, merging the paragraphs at its two ends."""
    tab, segment, start, end = where
    gone = segment.pieces(start, end)
    first = gone[0]
    number, offset = segment.find(end)
    last = segment.blocks[number]
    heir = last if contrary or first.start == 0 else first.block
    text = first.block.text[: first.start] + last.text[offset:]
    looks = first.block.looks[: first.start] + last.looks[offset:]
    merged = FlatBlock("paragraph", heir.fields, text, looks)
    segment.replace(first.number, number - first.number + 1, [merged])
    for piece in gone:
        _forget_objects(tab, piece)
        if piece.block is not heir:
            _forget_positioned(tab, piece.block)
    if last is not heir:
        _forget_positioned(tab, last)


def forget(tab: TabState, piece: BlockPart) -> None:
    """Drops the footnotes and pictures of a block that has been taken out."""
    _forget_objects(tab, piece)
    _forget_positioned(tab, piece.block)


def _forget_objects(tab: TabState, piece: BlockPart) -> None:
    if OBJECT not in piece.block.text[piece.start : piece.end]:
        return
    for look in piece.block.looks[piece.start : piece.end]:
        if look.kind == "footnoteReference":
            tab.segments.pop(look.fields["footnoteId"], None)
            number_footnotes(tab)
        elif look.kind == "inlineObjectElement":
            tab.fields.get("inlineObjects", {}).pop(look.fields.get("inlineObjectId"), None)


def _forget_positioned(tab: TabState, paragraph: FlatBlock) -> None:
    for object_id in paragraph.fields.get("positionedObjectIds", ()):
        tab.fields.get("positionedObjects", {}).pop(object_id, None)


def number_footnotes(tab: TabState) -> None:
    body = tab.segments[""]
    references = [run for run in body.runs() if run[2].kind == "footnoteReference"]
    for number, (start, end, look) in enumerate(references, 1):
        (piece,) = body.pieces(start, end)
        numbered = (look.having(footnoteNumber=str(number)),)
        body.blocks[piece.number] = piece.block.spliced(piece.start, piece.end, OBJECT, numbered)
