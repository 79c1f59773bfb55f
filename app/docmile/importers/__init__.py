"""Reads other formats as the JSON of a Google document. It shares no code with the rest."""

from docmile.importers.builders import UNTITLED, text_document
from docmile.importers.defaults import JsonDict
from docmile.importers.markdown import markdown_document

__all__ = ["UNTITLED", "JsonDict", "markdown_document", "text_document"]
