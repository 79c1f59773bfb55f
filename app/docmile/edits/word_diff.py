"""Splices seen as whole words, which is how people read them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from docmile.document import Document, Paragraph
from docmile.edits.change import Change
from docmile.edits.content import compact, offsets_in, read_content, sibling
from docmile.edits.splice import Splice, by_segment
from docmile.edits.step import DiffText
from docmile.edits.words import is_letter, word_around

_CONTEXT = 60


def whole_words(document: Document, splice: Splice) -> tuple[int, int]:
    """The splice's indexes, moved out to the edges of any word that it changes only in part."""
    paragraphs = splice.paragraphs(document)
    first, last = paragraphs[0], paragraphs[-1]
    if splice.start == first.end:
        return splice.start, splice.end
    start, end = first.offset_at(splice.start), last.offset_at(splice.end)
    before, after = first.text[start - 1 : start] if start else "", last.text[end : end + 1]
    old, new = splice.old_text, splice.new_text
    wide_start, wide_end = splice.start, splice.end
    if is_letter(before) and (is_letter(old[:1] or after) or is_letter(new[:1] or after)):
        wide_start = first.index_at(word_around(first.text, start, len(first.text))[0])
    if is_letter(after) and (is_letter(old[-1:] or before) or is_letter(new[-1:] or before)):
        wide_end = last.index_at(word_around(last.text, 0, end)[1])
    return wide_start, wide_end


def widen(document: Document, splices: Sequence[Splice]) -> list[Splice]:
    """Splices with the same result that replace whole words, and neighbouring words together."""
    wide = []
    for ordered in by_segment(splices).values():
        group: list[Splice] = []
        start = end = 0
        for splice in ordered:
            first, last = whole_words(document, splice)
            if group and not _joins(document, group[-1], splice, first - end):
                wide.append(_as_one(document, group, start, end))
                group = []
            start, end = (start, max(end, last)) if group else (first, last)
            group.append(splice)
        wide.append(_as_one(document, group, start, end))
    return wide


def _joins(document: Document, left: Splice, right: Splice, distance: int) -> bool:
    if distance < 0:
        return True
    if distance > 1 or any(s.is_structural or s.only_restyles for s in (left, right)):
        return False
    paragraph = left.paragraphs(document)[0]
    if right.start >= paragraph.end:
        return False
    start, end = offsets_in(paragraph, left.end, right.start)
    spaced = not distance or " " in paragraph.text[start:end]
    return spaced and not any(run.suggestion for run in paragraph.runs_in(start, end))


def _as_one(document: Document, group: list[Splice], start: int, end: int) -> Splice:
    segment, index, new = group[0].segment, start, []
    for splice in group:
        new += [*read_content(document, segment, index, splice.start), *splice.new]
        index = splice.end
    new += read_content(document, segment, index, end)
    return Splice(segment, start, read_content(document, segment, start, end), compact(new))


def word_diff(document: Document, splices: Sequence[Splice]) -> list[DiffText]:
    """What the splices do, word by word, with a little of the unchanged text around."""
    parts: list[DiffText] = []
    for paragraphs, group in stretches(document, widen(document, splices)):
        parts += _stretch_diff(paragraphs, group)
    if parts and parts[-1][0] == "keep":
        parts[-1] = "keep", parts[-1][1].removesuffix("\n")
    joined = [
        (kind, "".join(text for _, text in same))
        for kind, same in groupby((part for part in parts if part[1]), key=lambda part: part[0])
    ]
    return [
        (kind, _abridged(text, place > 0, place < len(joined) - 1) if kind == "keep" else text)
        for place, (kind, text) in enumerate(joined)
    ]


def _stretch_diff(paragraphs: list[Paragraph], splices: list[Splice]) -> Iterator[DiffText]:
    text = "".join(f"{paragraph.text}\n" for paragraph in paragraphs)
    place, origin, done = 0, 0, 0
    for splice in splices:
        while place < len(paragraphs) and splice.start >= paragraphs[place].end:
            origin += len(paragraphs[place].text) + 1
            place += 1
        start = origin + (
            paragraphs[place].offset_at(splice.start) if place < len(paragraphs) else 0
        )
        if not splice.only_restyles:
            yield "keep", text[done:start]
            yield "delete", splice.old_text
            yield "insert", splice.new_text
            done = start + len(splice.old_text)
    yield "keep", text[done:]


def _abridged(text: str, after_change: bool, before_change: bool) -> str:
    if len(text) <= 2 * _CONTEXT + 3:
        return text
    head, tail = text[:_CONTEXT].rpartition(" ")[0], text[-_CONTEXT:].partition(" ")[2]
    return f"{head if after_change or not before_change else ''}…{tail if before_change else ''}"


def stretches(
    document: Document, splices: Sequence[Splice]
) -> Iterator[tuple[list[Paragraph], list[Splice]]]:
    """The touched paragraphs in runs of neighbours, each run with its splices in order."""
    for ordered in by_segment(splices).values():
        paragraphs: list[Paragraph] = []
        group: list[Splice] = []
        for splice in ordered:
            touched = splice.paragraphs(document)
            known = paragraphs[-1].id if paragraphs else 0
            if 0 < known < touched[0].id and sibling(document, paragraphs[-1], 1) is not touched[0]:
                yield paragraphs, group
                paragraphs, group = [], []
            paragraphs += [paragraph for paragraph in touched if paragraph.id > known]
            group.append(splice)
        yield paragraphs, group


def before_and_after(document: Document, change: Change) -> tuple[str, str]:
    """The whole text of the paragraphs that the change touches, as it is and as it would be."""
    parts = [
        part
        for paragraphs, group in stretches(document, change.splices)
        for part in _stretch_diff(paragraphs, group)
    ]
    before, after = (
        "".join(text for kind, text in parts if kind != other) for other in ("insert", "delete")
    )
    return before.removesuffix("\n"), after.removesuffix("\n")
