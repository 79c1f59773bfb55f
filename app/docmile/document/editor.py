"""Converts between spans and places as Apps Script sees them in Google's editor.

The two views of a document differ in ways that Google does not document, and one may be behind the
other. So a selection has three witnesses: its position, the text of its paragraphs, and the text of
their neighbours. All three make it certain, two make it likely, and one is never enough.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from docmile.document import utf16
from docmile.document.matching import is_whole_words
from docmile.document.model import Document
from docmile.document.paragraph import Paragraph, Region, Segment, Span
from docmile.document.runs import OPEN, Json
from docmile.document.selection import Selection
from docmile.errors import BadInput

OBJECT = "\ufffc"
"""Stands in the editor's text for an image, a chip or anything else that is not text."""

_NOT_TEXT = re.compile(f"[{OBJECT}\ue000-\uf8ff]")
_ALWAYS_SHOWN = {"date", "equation", "footnote", "image", "link", "page break", "person", "rule"}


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

    ``sizes`` says how many children there are at each step of the first paragraph's path.
    ``before`` and ``after`` are the texts of the neighbouring paragraphs in reading order, null at
    either end.
    """

    tab_id: str | None
    region: Region
    sizes: list[int]
    paragraphs: list[EditorParagraph]
    before: str | None = None
    after: str | None = None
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
    found = {match.spans for match in _matches(document, selected) if match.certain}
    return found.pop() if len(found) == 1 else None


def likely_selection(document: Document, selected: EditorSelection) -> Selection:
    """The certain spans, or else the only ones that two witnesses agree on. Otherwise refuses."""
    matches = list(_matches(document, selected))
    found = {match.spans for match in matches if match.certain} or {m.spans for m in matches}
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
        for listed in _listings(_content(document, segment, region))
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
    certain: bool


def _matches(document: Document, selected: EditorSelection) -> Iterator[_Match]:
    """Every place that at least two witnesses speak for. Blank or repeated text is a weak one."""
    texts = [_words(part.text) for part in selected.paragraphs]
    around = [text and _words(text) for text in (selected.before, selected.after)]
    for segment in _segments(document, selected.tab_id, selected.region):
        views = [_View(paragraph) for paragraph in document.segments[segment]]
        lines = [None, *(view.words for view in views), None]
        placed = list(_at_paths(document, segment, selected, any([*texts, *around])))
        only = _only_run(lines, texts) if _is_distinctive(texts, around) else []
        for places in filter(None, (*placed, only)):
            in_position, same_text = places in placed, [lines[n + 1] for n in places] == texts
            same_neighbours = [lines[places[0]], lines[places[-1] + 2]] == around
            agreed = sum((in_position, places == only, same_neighbours)) >= 2
            if agreed and (spans := _spans([views[n] for n in places], selected)):
                yield _Match(spans, in_position and same_text and same_neighbours)


def _is_distinctive(texts: Sequence[str], around: Sequence[str | None]) -> bool:
    """Not with a blank edge, which could slide, or a twin, which may be all that the API has."""
    twins = any(a and a == b for a, b in pairwise([around[0], *texts, around[1]]))
    return bool(texts and texts[0] and texts[-1]) and not twins


def _segments(document: Document, tab_id: str | None, region: Region) -> list[Segment]:
    return [
        segment
        for segment, paragraphs in document.segments.items()
        if segment.tab_id in (tab_id, None)
        and paragraphs
        and paragraphs[0].container.region == region
    ]


def _content(document: Document, segment: Segment, region: Region) -> Sequence[Json]:
    tab = next(tab.raw for tab in document.tabs if tab.id == segment.tab_id)
    return _children(tab["body"] if region == "body" else tab[f"{region}s"][segment.segment_id])


def _children(node: Json) -> Sequence[Json]:
    node = node.get("table") or node.get("tableOfContents") or node
    return node.get("tableRows") or node.get("tableCells") or node.get("content") or ()


def _sizes(block: Json, path: Sequence[int]) -> Iterator[int]:
    for step in path:
        children = _children(block)
        yield len(children)
        block = children[step]


def _listings(content: Sequence[Json]) -> list[list[int]]:
    """The positions of the blocks that the editor may list as a segment's children.

    It leaves out the section break that opens a body, and perhaps the others too.
    """
    without = [n for n, block in enumerate(content) if "sectionBreak" not in block]
    with_later = [n for n, block in enumerate(content) if n or "sectionBreak" not in block]
    return [without] if without == with_later else [without, with_later]


def _path(paragraph: Paragraph) -> tuple[int, ...]:
    return (*paragraph.container.path, paragraph.position)


def _at_paths(
    document: Document, segment: Segment, selected: EditorSelection, has_words: bool
) -> Iterator[list[int]]:
    """Where the selection's paths lead, as places among the segment's paragraphs."""
    content = _content(document, segment, selected.region)
    paths = [_path(paragraph) for paragraph in document.segments[segment]]
    listings = _listings(content)
    if len(listings) > 1 and not has_words:
        return  # One listing and an unseen paragraph look like the other, and no text would tell.
    for listed in listings:
        child = {position: number for number, position in enumerate(listed)}
        known = {(child[top], *below): place for place, (top, *below) in enumerate(paths)}
        places = [known.get(tuple(part.path), -1) for part in selected.paragraphs]
        if places and all(a < b for a, b in pairwise([-1, *places])):
            top, *below = paths[places[0]]
            if [len(listed), *_sizes(content[top], below)] == selected.sizes:
                yield places


def _only_run(lines: Sequence[str | None], texts: Sequence[str]) -> list[int]:
    """The places of the only consecutive paragraphs with these texts, or none."""
    whole, wanted = "\n".join(line or "" for line in lines), "\n".join(["", *texts, ""])
    found = whole.find(wanted)
    if found < 0 or whole.find(wanted, found + 1) >= 0:
        return []
    first = whole.count("\n", 0, found)
    return list(range(first, first + len(texts)))


def _spans(views: Sequence["_View"], selected: EditorSelection) -> Selection | None:
    spans = []
    for view, part in zip(views, selected.paragraphs, strict=True):
        if not 0 <= part.start <= part.end <= utf16.size(part.text):
            return None
        if view.words == _words(part.text):
            span = view.span(part)
        else:
            span = view.edited_span(part) if len(views) == 1 else None
        if span is None:
            return None
        spans.append(span)
    # Empty spans would be taken for a cursor, and so for no selection at all.
    return tuple(spans) if selected.cursor != any(s.start < s.end for s in spans) else None


def _in_offsets(part: EditorParagraph) -> tuple[str, int, int]:
    ruler = utf16.Ruler(0, [(part.text, None)])
    return _shown(part.text), ruler.offset(part.start), ruler.offset(part.end)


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
        """For a paragraph with the same text in both views."""
        theirs, start, end = _in_offsets(part)
        if not self.words and not self._may_show(theirs):
            return None
        if theirs and (start, end) == (0, len(theirs)):
            return self._paragraph.span
        first, last = self._same_gap(theirs, start)[-1], self._same_gap(theirs, end)[0]
        return Span(self._paragraph.id, min(first, last), last)

    def _may_show(self, objects: str) -> bool:
        """With no text to go by, a blank paragraph and an image's must still be told apart."""
        runs = self._paragraph.runs
        return bool(runs) if objects else not any(run.kind in _ALWAYS_SHOWN for run in runs)

    def edited_span(self, part: EditorParagraph) -> Span | None:
        """For a paragraph that differs on one side of the selection, whose words each has once."""
        theirs, start, end = _in_offsets(part)
        before, wanted, after = _words(theirs[:start]), theirs[start:end], _words(theirs[end:])
        # The editor may be hiding a suggestion, and what is left can spell something else.
        if not wanted or any(run.suggestion for run in self._paragraph.runs):
            return None
        if not (self.words.startswith(before + wanted) or self.words.endswith(wanted + after)):
            return None
        if any(text.find(wanted) != text.rfind(wanted) for text in (_words(theirs), self.words)):
            return None
        found = self.words.find(wanted)
        if not is_whole_words(self.words, found, found + len(wanted)):
            return None
        return Span(self._paragraph.id, self._gap(found)[-1], self._gap(found + len(wanted))[0])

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
