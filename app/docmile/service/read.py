"""Reads a document: as plain paragraphs, or with the layout that a page needs to show it."""

import hashlib
import json
import zlib
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from docmile.document import Cell, Document, Json, Paragraph, Run, Segment
from docmile.document.threads import CommentThread, anchored_spans, comment_threads
from docmile.service.caller import Caller
from docmile.service.schemas.documents import DocumentLayout, DocumentView
from docmile.workspace.ids import document_id

_PART_PARAGRAPHS = 32
_MARKS = ("bold", "italic", "underline", "strikethrough", "smallCaps")
_CHANNELS = ("red", "green", "blue")
_BASELINES = {"SUPERSCRIPT": "superscript", "SUBSCRIPT": "subscript"}


def read(caller: Caller, doc: str) -> DocumentView:
    document = caller.read(document_id(doc))
    paragraphs = [_plain(paragraph) for paragraph in document.paragraphs]
    return DocumentView.model_validate(_identity(document) | {"paragraphs": paragraphs})


def layout(caller: Caller, doc: str) -> DocumentLayout:
    return layout_of(caller.read(document_id(doc)))


def layout_of(document: Document, known_parts: Collection[str] = ()) -> DocumentLayout:
    tabs = [tab._asdict() for tab in document.tabs]
    known, footnotes = set(known_parts), _footnote_numbers(document)
    parts = []
    paragraphs: list[dict[str, Any]] = []
    for part in _parts(document.paragraphs):
        shown = [_laid_out(document, p) | {"footnote": footnotes.get(p.segment)} for p in part]
        digest = _digest(shown)
        parts.append({"digest": digest, "size": len(part)})
        paragraphs += () if digest in known else shown
    comments = [
        {"comment_id": thread.id, **span._asdict(), "posts": _posts(thread)}
        for thread in comment_threads(document).values()
        if not thread.resolved
        for span in anchored_spans(document, thread.anchors)[:1]
    ]
    content = {"tabs": tabs, "comments": comments, "parts": parts, "paragraphs": paragraphs}
    return DocumentLayout.model_validate(_identity(document) | content)


def _posts(thread: CommentThread) -> list[Json]:
    posts = (thread.head, *thread.replies)
    return [{"author": post.author or "", "text": post.text} for post in posts if post.text]


def _parts(paragraphs: Sequence[Paragraph]) -> Iterator[Sequence[Paragraph]]:
    """The paragraphs in parts, for a page to fetch only those that changed.

    A paragraph's own text says whether it ends a part, so an edit moves no boundary but its.
    """
    start = 0
    for end, paragraph in enumerate(paragraphs, 1):
        checksum = zlib.crc32(paragraph.text.encode(errors="replace"))
        if checksum % _PART_PARAGRAPHS == 1 or end == len(paragraphs):
            yield paragraphs[start:end]
            start = end


def _digest(paragraphs: list[dict[str, Any]]) -> str:
    looks = json.dumps([paragraph | {"id": None} for paragraph in paragraphs])
    return hashlib.sha256(looks.encode()).hexdigest()[:16]


def _footnote_numbers(document: Document) -> dict[Segment, str | None]:
    references = (
        (paragraph.segment.tab_id, element["footnoteReference"])
        for paragraph in document.paragraphs
        for element in paragraph.raw.get("elements", ())
        if "footnoteReference" in element
    )
    return {Segment(tab, r.get("footnoteId", "")): r.get("footnoteNumber") for tab, r in references}


def _identity(document: Document) -> dict[str, object]:
    return {
        "document_id": document.id,
        "title": document.title,
        "revision_id": document.revision_id,
    }


def _plain(paragraph: Paragraph) -> dict[str, object]:
    return {
        "id": paragraph.id,
        "text": paragraph.text,
        "kind": paragraph.kind,
        "editable": paragraph.editable,
        **paragraph.segment._asdict(),
    }


def _laid_out(document: Document, paragraph: Paragraph) -> dict[str, object]:
    bullet = paragraph.bullet
    return _plain(paragraph) | {
        "heading_level": paragraph.heading_level,
        "list_depth": None if bullet is None else bullet.get("nestingLevel", 0),
        "list_number": document.item_numbers.get(paragraph.id),
        "alignment": paragraph.style.get("alignment"),
        "code": paragraph.id in document.code_ids,
        "cells": _cells(paragraph.cell),
        "runs": [_run(run) for run in paragraph.runs],
    }


def _cells(cell: Cell | None) -> list[dict[str, object]]:
    return [*_cells(cell.parent), cell._asdict()] if cell else []


def _run(run: Run) -> dict[str, object]:
    marks = [mark for mark in _MARKS if run.style.get(mark)]
    if baseline := _BASELINES.get(run.style.get("baselineOffset", "")):
        marks.append(baseline)
    if run.monospaced:
        marks.append("code")
    if run.suggestion in ("insertion", "deletion"):
        marks.append(f"suggested-{run.suggestion}")
    return {
        "text": run.text,
        "kind": run.kind,
        "marks": marks,
        "link": run.style.get("link", {}).get("url"),
        "color": _hex(run.style.get("foregroundColor")),
        "highlight": _hex(run.style.get("backgroundColor")),
        "size": run.style.get("fontSize", {}).get("magnitude"),
    }


def _hex(colour: Json | None) -> str | None:
    """A colour as ``#rrggbb``. None if it is not set, or is transparent."""
    rgb = (colour or {}).get("color", {}).get("rgbColor")
    if rgb is None:
        return None
    return "#" + "".join(f"{round(255 * rgb.get(name, 0)):02x}" for name in _CHANNELS)
