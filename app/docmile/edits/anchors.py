"""Finds the comments and named ranges on a stretch of text."""

from weakref import WeakKeyDictionary

from docmile.document import Anchor, Document, Segment
from docmile.edits.step import Range

_BUCKET = 512
_Index = dict[tuple[Segment, int], list[Anchor]]
_indexes: WeakKeyDictionary[Document, _Index] = WeakKeyDictionary()


def anchors_over(document: Document, place: Range) -> list[Anchor]:
    """Those that hold at least one character of the range."""
    if not (document.comments or document.named_ranges):
        return []
    if (index := _indexes.get(document)) is None:
        index = _indexes[document] = _index(document)
    near = (a for n in _buckets(place.start, place.end) for a in index.get((place.segment, n), ()))
    return [a for a in dict.fromkeys(near) if a.start < place.end and place.start < a.end]


def _index(document: Document) -> _Index:
    index: _Index = {}
    for anchor in document.comments + document.named_ranges:
        for bucket in _buckets(anchor.start, anchor.end):
            index.setdefault((anchor.segment, bucket), []).append(anchor)
    return index


def _buckets(start: int, end: int) -> range:
    return range(start // _BUCKET, end // _BUCKET + 1)
