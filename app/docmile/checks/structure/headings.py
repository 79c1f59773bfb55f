"""Finds headings that skip a level, have nothing under them, or are only a bold line."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Document, Paragraph, Run, Span
from docmile.messages import Notice

_LONGEST_HEADING = 80
_SHORTEST_BODY = 40
"""Characters under a bold line below which the two are more likely a signature or an address."""
_BREAKS = ("page break", "column break", "rule")


def check(given: CheckInput) -> Iterator[Finding]:
    yield from _skipped_levels(given.document)
    yield from _empty_sections(given.document)
    yield from _bold_headings(given.document, given.texts)


def _finding(paragraph: Paragraph, rule: str, notice: Notice) -> Finding:
    start, end = len(paragraph.text) - len(paragraph.text.lstrip()), len(paragraph.text.rstrip())
    return Finding(rule, "structure", Span(paragraph.id, start, end), notice)


def _skipped_levels(document: Document) -> Iterator[Finding]:
    for above, below in pairwise(document.outline):
        if below.level > above.level + 1 and below.heading.segment == above.heading.segment:
            levels = {"level": below.level, "above": above.level, "expected": above.level + 1}
            yield _finding(below.heading, "skipped-level", Notice("SKIPPED_LEVEL", **levels))


def _empty_sections(document: Document) -> Iterator[Finding]:
    for section in document.outline:
        body = (document[id_] for id_ in section.body)
        # A long "heading" is a paragraph in the wrong style, and an image is content by itself.
        titled = len(section.heading.text) <= 2 * _LONGEST_HEADING and _lettered(section.heading)
        if titled and not any(map(_has_content, body)):
            yield _finding(section.heading, "empty-section", Notice("EMPTY_SECTION"))


def _has_content(paragraph: Paragraph) -> bool:
    written = any(run.text.strip() and run.kind not in _BREAKS for run in paragraph.runs)
    return written or bool(paragraph.cell or paragraph.raw.get("positionedObjectIds"))


def _bold_headings(document: Document, texts: Mapping[int, str]) -> Iterator[Finding]:
    written = (p for p in document.paragraphs if texts[p.id].strip())
    for line, below in pairwise(written):
        text = line.text.strip()
        short = len(text) <= _LONGEST_HEADING and text[-1] not in ".,;:!" and ": " not in text
        if short and line.kind == "paragraph" and line.segment == below.segment and _is_bold(line):
            prose = len(below.text) >= _SHORTEST_BODY and not _is_bold(below)
            if below.kind in ("list_item", "table_cell") or (below.kind == "paragraph" and prose):
                yield _finding(line, "bold-heading", Notice("BOLD_HEADING"))


def _lettered(paragraph: Paragraph) -> list[Run]:
    return [run for run in paragraph.runs if not run.is_object and any(map(str.isalpha, run.text))]


def _is_bold(paragraph: Paragraph) -> bool:
    return {bool(run.style.get("bold")) for run in _lettered(paragraph)} == {True}
