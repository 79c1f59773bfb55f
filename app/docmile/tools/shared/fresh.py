"""Reads Markdown as the whole content of a new tab or document."""

from docmile.edits.block_splice import Blocks
from docmile.edits.fresh import blank_document
from docmile.tools.shared.grids import blocks_near
from docmile.tools.shared.markdown import read_markdown


def fresh_blocks(markdown: str) -> Blocks:
    blank = blank_document()
    return blocks_near(blank, blank[1], read_markdown(markdown))
