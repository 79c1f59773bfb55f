"""The validator, between any engine and the document."""

from docmile.assistant.validation.changes import Validator
from docmile.assistant.validation.document_words import DocumentWords
from docmile.assistant.validation.highlights import checked_highlights, count_misplaced

__all__ = ["DocumentWords", "Validator", "checked_highlights", "count_misplaced"]
