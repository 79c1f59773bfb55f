"""The validator, between any engine and the document."""

from docmile.assistant.validation.changes import Validator
from docmile.assistant.validation.highlights import checked_highlights, count_misplaced
from docmile.assistant.validation.prose import Prose

__all__ = ["Prose", "Validator", "checked_highlights", "count_misplaced"]
