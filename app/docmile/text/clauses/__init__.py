"""The numbered parts of a document, and the references to them. Pure."""

from docmile.text.clauses.clause import Clause
from docmile.text.clauses.index import Clauses, read_clauses
from docmile.text.clauses.labels import title_of
from docmile.text.clauses.nesting import follows
from docmile.text.clauses.numerals import Numeral
from docmile.text.clauses.references import Reference, names_other_text, read_references
from docmile.text.clauses.vocabulary import ATTACHMENTS, CAPTIONS, LOOSE, Noun, noun_of

__all__ = [
    "ATTACHMENTS",
    "CAPTIONS",
    "LOOSE",
    "Clause",
    "Clauses",
    "Noun",
    "Numeral",
    "Reference",
    "follows",
    "names_other_text",
    "noun_of",
    "read_clauses",
    "read_references",
    "title_of",
]
