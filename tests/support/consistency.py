"""Runs the consistency checks on lines of text. See ``prose`` for their notation."""

from docmile.checks.review import review
from docmile.checks.style.house_style import HouseStyle
from tests.support.prose import prose


def findings_in(document):
    return review(document, HouseStyle(), ["consistency"]).findings


def found(text):
    """Each finding as "rule: words → mend". A suggestion's rule ends in "?"."""
    document = prose(*text.split("\n"))
    return [
        f"{one.rule}{'' if one.sure else '?'}: {document.text_of(one.span)}"
        + "".join(f" → {mend.replacement}" for mend in one.mends)
        for one in findings_in(document)
    ]
