"""Change → splices → requests, and the way back. Pure."""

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
from docmile.edits.preview import before_and_after, changed_spans, word_diff
from docmile.edits.splice import Range, Splice, invert
from docmile.edits.tags import untagged

__all__ = [
    "Block",
    "Change",
    "Inline",
    "Range",
    "ReplaceAll",
    "Splice",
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
