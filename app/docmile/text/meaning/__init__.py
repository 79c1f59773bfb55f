"""Rules that find where a new text says something other than the old one, even across languages."""

from docmile.text.meaning.compare import changed_sentences, differences
from docmile.text.meaning.difference import Difference, DifferenceKind, Snippet

__all__ = ["Difference", "DifferenceKind", "Snippet", "changed_sentences", "differences"]
