"""Converts between spans and places as Apps Script sees them in Google's editor.

The two views of a document differ in ways that Google does not document, and one may be behind the
other. So a selection has three witnesses: its position, the text of its paragraphs, and the text of
their neighbours. All three make it certain, two make it likely, and one is never enough.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from docmile.document import utf16
from docmile.document.model import Document
from docmile.document.paragraph import Paragraph, Region, Segment, Span
from docmile.document.runs import OPEN, Json
from docmile.document.selection import Selection
from docmile.errors import BadInput

OBJECT = "\ufffc"
"""Stands in the editor's text for an image, a chip or anything else that is not text."""

_NOT_TEXT = re.compile(f"[{OBJECT}\ue000-\uf8ff]")


@dataclass(frozen=True)
class EditorParagraph:
    """A paragraph's whole text, with U+FFFC for each object, and what is selected of it.

    ``path`` holds child indexes from the body, header, footer or footnote down. ``start`` and
    ``end`` count UTF-16 units.
    """

    path: list[int]
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class EditorSelection:
    """A selection or a cursor in Google's editor.

    ``blocks`` is how many children the body, header, footer or footnote has. ``before`` and
    ``after`` are the texts of the neighbouring paragraphs in reading order, null at either end.
    """

    tab_id: str | None
    region: Region
    blocks: int
    paragraphs: list[EditorParagraph]
    before: str | None
    after: str | None
    cursor: bool = False


@dataclass(frozen=True)
class EditorPath:
    """Where a paragraph is if its body, header, footer or footnote has ``blocks`` children."""

    blocks: int
    path: list[int]


@dataclass(frozen=True)
class EditorTarget:
    """A span for Google's editor to select.

    ``text`` is the paragraph's, without its objects, and ``start`` and ``end`` count UTF-16 units
    in that. ``footnote`` counts from 0 in the tab.
    """

    tab_id: str | None
    region: Region
    footnote: int | None
    paths: list[EditorPath]
    text: str
    start: int
    end: int
    whole: bool


def certain_selection(document: Document, selected: EditorSelection) -> Selection | None:
    """The spans, if this revision shows the selection just as the editor did."""
    found = {match.spans for match in _matches(document, selected) if match.witnesses == 3}
    return found.pop() if len(found) == 1 else None


def likely_selection(document: Document, selected: EditorSelection) -> Selection:
    """The certain spans, or else the only ones that two witnesses agree on. Otherwise refuses."""
    if certain := certain_selection(document, selected):
        return certain
    found = {match.spans for match in _matches(document, selected) if match.witnesses >= 2}
    if len(found) > 1:
        ids = ", ".join(str(spans[0].paragraph_id) for spans in sorted(found)[:5])
        raise BadInput("SELECTION_AMBIGUOUS", count=len(found), ids=ids)
    if not found:
        raise BadInput("SELECTION_NOT_FOUND.cursor" if selected.cursor else "SELECTION_NOT_FOUND")
    return found.pop()


def editor_target(document: Document, span: Span) -> EditorTarget:
    paragraph = document[span.paragraph_id]
    segment, region = paragraph.segment, paragraph.container.region
    top, *below = _path(paragraph)
    paths = [
        EditorPath(len(listed), [listed.index(top), *below])
        for listed in _listings(document, segment, region)
    ]
    siblings = _segments(document, segment.tab_id, region)
    view = _View(paragraph)
    return EditorTarget(
        tab_id=segment.tab_id,
        region=region,
        footnote=siblings.index(segment) if region == "footnote" else None,
        paths=paths,
        text=view.words,
        start=utf16.size(view.words_before(span.start)),
        end=utf16.size(view.words_before(span.end)),
        whole=span == paragraph.span,
    )


class _Match(NamedTuple):
    spans: Selection
    witnesses: int


def _matches(document: Document, selected: EditorSelection) -> Iterator[_Match]:
    texts = [_words(part.text) for part in selected.paragraphs]
    around = [text if text is None else _words(text) for text in (selected.before, selected.after)]
    for segment in _segments(document, selected.tab_id, selected.region):
        views = [_View(paragraph) for paragraph in document.segments[segment]]
        lines = [None, *(view.words for view in views), None]
        placed = list(_at_paths(document, segment, selected))
        # Blank paragraphs are all alike, so only their position can tell one from another.
        moved = _runs_of(lines, [around[0], *texts, around[1]]) if any(texts) else []
        for places in (*placed, *(list(range(n, n + len(texts))) for n in moved)):
            witnesses = (
                places in placed,
                [views[n].words for n in places] == texts,
                [lines[places[0]], lines[places[-1] + 2]] == around,
            )
            if spans := _spans((views[n] for n in places), selected):
                yield _Match(spans, sum(witnesses))


def _segments(document: Document, tab_id: str | None, region: Region) -> list[Segment]:
    return [
        segment
        for segment, paragraphs in document.segments.items()
        if segment.tab_id in (tab_id, None)
        and paragraphs
        and paragraphs[0].container.region == region
    ]


def _listings(document: Document, segment: Segment, region: Region) -> list[list[int]]:
    """The positions of the blocks that the editor may list as a segment's children.

    It leaves out the section break that opens a body, and perhaps the others too.
    """
    tab = next(tab.raw for tab in document.tabs if tab.id == segment.tab_id)
    held = tab["body"] if region == "body" else tab[f"{region}s"][segment.segment_id]
    content: Sequence[Json] = held["content"]
    without = [n for n, block in enumerate(content) if "sectionBreak" not in block]
    with_later = [n for n, block in enumerate(content) if n or "sectionBreak" not in block]
    return [without] if without == with_later else [without, with_later]


def _path(paragraph: Paragraph) -> tuple[int, ...]:
    return (*paragraph.container.path, paragraph.position)


def _at_paths(
    document: Document, segment: Segment, selected: EditorSelection
) -> Iterator[list[int]]:
    """Where the selection's paths lead, as places among the segment's paragraphs."""
    for listed in _listings(document, segment, selected.region):
        if len(listed) != selected.blocks:
            continue
        child = {position: number for number, position in enumerate(listed)}
        paths = map(_path, document.segments[segment])
        known = {(child[top], *below): place for place, (top, *below) in enumerate(paths)}
        places = [known.get(tuple(part.path), -1) for part in selected.paragraphs]
        if places and all(a < b for a, b in pairwise([-1, *places])):
            yield places


def _runs_of(lines: Sequence[str | None], wanted: Sequence[str | None]) -> list[int]:
    """The first two places where ``wanted`` stands in ``lines``: enough to know it is not alone."""
    whole, part = (
        "\n".join(["", *(OBJECT if line is None else line for line in some), ""])
        for some in (lines, wanted)
    )
    first = whole.find(part)
    found = [first, whole.find(part, first + 1)] if first >= 0 else []
    return [whole.count("\n", 0, place) for place in found if place >= 0]


def _spans(views: Iterable["_View"], selected: EditorSelection) -> Selection | None:
    spans = []
    for view, part in zip(views, selected.paragraphs, strict=True):
        if (span := view.span(part)) is None:
            return None
        spans.append(span)
    # Empty spans would be taken for a cursor, and so for no selection at all.
    return tuple(spans) if selected.cursor != any(s.start < s.end for s in spans) else None


def _shown(text: str) -> str:
    """The editor's text in the API's terms, at the same length. It has ``\\r`` for a line break."""
    return _NOT_TEXT.sub(OBJECT, text).replace("\r", "\v").replace("\n", "\v")


def _words(text: str) -> str:
    """Without objects, some of which only one of the two views has."""
    return _shown(text).replace(OBJECT, "")


class _View:
    """A paragraph as the editor would show it."""

    def __init__(self, paragraph: Paragraph) -> None:
        self._paragraph = paragraph
        plain = OPEN not in paragraph.text
        self.words = _words(paragraph.text) if plain else self.words_before(len(paragraph.text))

    def words_before(self, offset: int) -> str:
        runs = self._paragraph.runs_in(0, offset)
        return _words("".join(run.text[: offset - run.offset] for run in runs if not run.is_object))

    def span(self, part: EditorParagraph) -> Span | None:
        if not 0 <= part.start <= part.end <= utf16.size(part.text):
            return None
        theirs, ruler = _shown(part.text), utf16.Ruler(0, [(part.text, None)])
        start, end = ruler.offset(part.start), ruler.offset(part.end)
        if _words(theirs) != self.words:
            return self._only_place(_words(theirs[start:end]), _words(theirs))
        if theirs and (start, end) == (0, len(theirs)):
            return self._paragraph.span
        first, last = self._same_gap(theirs, start)[-1], self._same_gap(theirs, end)[0]
        return Span(self._paragraph.id, min(first, last), last)

    def _only_place(self, wanted: str, theirs: str) -> Span | None:
        """For a paragraph that reads differently in the editor: a text that each has just once."""
        if not all(0 <= text.find(wanted) == text.rfind(wanted) for text in (theirs, self.words)):
            return None
        start = self.words.find(wanted)
        return Span(self._paragraph.id, self._gap(start)[-1], self._gap(start + len(wanted))[0])

    def _same_gap(self, theirs: str, position: int) -> list[int]:
        """The offsets that a position may mean: several if the views differ on its objects."""
        before, after = theirs[:position], theirs[position:]
        passed = len(before) - len(before.rstrip(OBJECT))
        ahead = len(after) - len(after.lstrip(OBJECT))
        gap = self._gap(len(_words(before)))
        return [gap[passed]] if len(gap) == passed + ahead + 1 else gap

    def _gap(self, characters: int) -> list[int]:
        """The offsets with this many characters of text before them, one more for each object."""
        return [offset for offset, count in self._stops if count == characters]

    @cached_property
    def _stops(self) -> list[tuple[int, int]]:
        """Every offset outside a placeholder, with the characters of text before it."""
        stops, count = [(0, 0)], 0
        for run in self._paragraph.runs:
            if run.is_object:
                stops.append((run.end, count))
                continue
            for offset, character in enumerate(run.text, run.offset + 1):
                count += character != OBJECT
                stops.append((offset, count))
        return stops
