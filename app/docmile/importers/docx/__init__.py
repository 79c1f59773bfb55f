"""Reads a Word file as a document: headings, numbering, tables, notes and tracked changes."""

from docmile.importers.docx.content import docx_document

__all__ = ["docx_document"]
