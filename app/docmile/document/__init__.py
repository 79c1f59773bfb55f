"""Docs JSON as immutable paragraphs, runs and an outline. Pure."""

from docmile.document.code import CodeBlock
from docmile.document.folding import fold, is_boundary
from docmile.document.matching import find_quote, is_whole_words, occurrences
from docmile.document.model import Anchor, Document, Tab, Table
from docmile.document.outline import Section
from docmile.document.paragraph import Cell, Container, Paragraph, Region, Segment, Span
from docmile.document.reader import read_document
from docmile.document.runs import PLAIN, Json, Run, Style
from docmile.document.selection import Selection, select_spans, select_text

__all__ = [
    "PLAIN",
    "Anchor",
    "Cell",
    "CodeBlock",
    "Container",
    "Document",
    "Json",
    "Paragraph",
    "Region",
    "Run",
    "Section",
    "Segment",
    "Selection",
    "Span",
    "Style",
    "Tab",
    "Table",
    "find_quote",
    "fold",
    "is_boundary",
    "is_whole_words",
    "occurrences",
    "read_document",
    "select_spans",
    "select_text",
]
