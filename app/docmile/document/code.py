"""Finds the code in a document, so that prose tools can leave it alone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from docmile.document.paragraph import Paragraph
from docmile.document.runs import HIDDEN, OPEN, is_monospaced

_CODE_LINE = re.compile(
    r"""[{}]\s*$ | \)\s*;\s*$ | ^\s*(\w+[ ])*[\w.\[\]]+\s*[-+*/]?=[ ]?\S | ^\s*[\w.]+\(.*\)\s*$
      | ^\s*(def|class|elif|else|for|while|if|try|except|with)\b.*:\s*$
      | ^\s*(return|import|const|let|var|function|\#include|//)(\s|$) | ^from[ ]\S+[ ]import""",
    re.VERBOSE,
)
_PROSE_LINE = re.compile(r"(?:[^\W\d_]+[,'’]? ){4}[^\W\d_]+[.?!](?:\s|$)")
_LONGEST_LINE = 300


class CodeBlock(NamedTuple):
    """Consecutive sibling paragraphs of code.

    A ``native`` block's first paragraph starts with a hidden marker and its last ends with one.
    """

    kind: Literal["native", "monospaced", "cell"]
    paragraphs: Sequence[Paragraph]


def find_code_blocks(
    paragraphs: Sequence[Paragraph], tables: Mapping[int, Sequence[Sequence[Sequence[Paragraph]]]]
) -> list[CodeBlock]:
    lone_cells = (rows[0][0] for rows in tables.values() if len(rows) == len(rows[0]) == 1)
    blocks = [CodeBlock("cell", cell) for cell in lone_cells if _is_code_cell(cell)]
    taken = {line.id for block in blocks for line in block.paragraphs}
    for stretch in _stretches([p for p in paragraphs if p.id not in taken]):
        if any(line.text for line in stretch):
            blocks += _blocks_in(stretch)
    return sorted(blocks, key=lambda block: block.paragraphs[0].id)


def _is_code_cell(cell: Sequence[Paragraph]) -> bool:
    lines = _lines(cell)
    looks_like_code = 2 * _count(_CODE_LINE, lines) > len(lines) and not _count(_PROSE_LINE, lines)
    unbroken = cell[-1].id - cell[0].id == len(cell) - 1
    return unbroken and looks_like_code and not any(_opens(line) for line in cell)


def _stretches(paragraphs: Sequence[Paragraph]) -> Iterator[list[Paragraph]]:
    """Runs of sibling paragraphs that have no text in a proportional font."""
    stretch: list[Paragraph] = []
    for paragraph in paragraphs:
        fits = all_monospaced(paragraph)
        if stretch and not (fits and _follows(stretch[-1], paragraph)):
            yield stretch
            stretch = []
        if fits:
            stretch.append(paragraph)
    yield stretch


def _follows(previous: Paragraph, paragraph: Paragraph) -> bool:
    return previous.container is paragraph.container and previous.position + 1 == paragraph.position


def all_monospaced(paragraph: Paragraph) -> bool:
    """Whether it has no text in a proportional font."""
    # This runs on every paragraph, so it reads the JSON and stops at the first ordinary word.
    for element in paragraph.raw.get("elements", ()):
        run = element.get("textRun")
        if run is None:
            return False
        visible = run.get("content", "").strip(" \t\n\v\u00a0" + HIDDEN)
        if visible and not is_monospaced(run.get("textStyle", {})):
            return False
    return True


def _blocks_in(stretch: Sequence[Paragraph]) -> Iterator[CodeBlock]:
    done, opened, written = 0, None, False
    for place, paragraph in enumerate(stretch):
        # A marker with no code after it is a chip that the API hides, so a later one replaces it.
        if _opens(paragraph) and not written:
            opened = place
        if opened is None:
            continue
        written = written or _has_text(paragraph)
        if written and paragraph.text and paragraph.runs[-1].kind == "hidden":
            yield from _monospaced_block(stretch[done:opened])
            yield CodeBlock("native", stretch[opened : place + 1])
            done, opened, written = place + 1, None, False
    yield from _monospaced_block(stretch[done:])


def _monospaced_block(stretch: Sequence[Paragraph]) -> Iterator[CodeBlock]:
    written = [place for place, paragraph in enumerate(stretch) if _has_text(paragraph)]
    if not written:
        return
    block = stretch[written[0] : written[-1] + 1]
    lines = _lines(block)
    # A letter or a script set in Courier is still prose.
    if 2 * _count(_PROSE_LINE, lines) <= len(lines) or _count(_CODE_LINE, lines):
        yield CodeBlock("monospaced", block)


def _has_text(paragraph: Paragraph) -> bool:
    runs = paragraph.runs if paragraph.text.strip() else ()
    return any(run.text.strip() for run in runs if not run.is_object)


def _opens(paragraph: Paragraph) -> bool:
    return paragraph.text.startswith(OPEN) and paragraph.runs[0].kind == "hidden"


def _lines(paragraphs: Sequence[Paragraph]) -> list[str]:
    lines = (line for paragraph in paragraphs for line in paragraph.text.split("\v"))
    return [line[:_LONGEST_LINE] for line in lines if line.strip()]


def _count(pattern: re.Pattern[str], lines: Sequence[str]) -> int:
    return sum(pattern.search(line) is not None for line in lines)
