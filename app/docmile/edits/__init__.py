"""Change → steps → requests, and the way back. Pure."""

from docmile.edits.batch import apply_steps, invert
from docmile.edits.build.blocks import (
    Block,
    Inline,
    insert_blocks,
    merge_paragraphs,
    remove_paragraphs,
    replace_paragraphs,
    set_heading_level,
)
from docmile.edits.build.emphasis import set_emphasis
from docmile.edits.build.rewrites import replace_span, rewrite_span, tagged
from docmile.edits.change import Change, ReplaceAll, combine, without_overlaps
from docmile.edits.formatting import formatting
from docmile.edits.preview import changed_spans
from docmile.edits.splice import Splice
from docmile.edits.step import Range, Step
from docmile.edits.tags import untagged
from docmile.edits.word_diff import before_and_after, word_diff

__all__ = [
    "Block",
    "Change",
    "Inline",
    "Range",
    "ReplaceAll",
    "Splice",
    "Step",
    "apply_steps",
    "before_and_after",
    "changed_spans",
    "combine",
    "formatting",
    "insert_blocks",
    "invert",
    "merge_paragraphs",
    "remove_paragraphs",
    "replace_paragraphs",
    "replace_span",
    "rewrite_span",
    "set_emphasis",
    "set_heading_level",
    "tagged",
    "untagged",
    "without_overlaps",
    "word_diff",
]
