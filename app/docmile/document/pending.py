"""Tells the document's own word from what is only suggested, or is struck through."""

from typing import Literal

from docmile.document.paragraph import Paragraph
from docmile.document.runs import Run

Standing = Literal["suggested", "suggested deletion", "struck"]


def standing_of(run: Run) -> Standing | None:
    """What sets a run apart from settled text, if anything does."""
    if run.suggestion == "insertion":
        return "suggested"
    if run.style.get("strikethrough"):
        return "struck"
    return "suggested deletion" if run.suggestion == "deletion" else None


def stands(run: Run) -> bool:
    """Whether it is the document's word. Text suggested for deletion is, until that is accepted."""
    return standing_of(run) in (None, "suggested deletion")


def standing_text(paragraph: Paragraph) -> str:
    return "".join(run.text for run in paragraph.runs if stands(run))


def suggested_text(paragraph: Paragraph) -> str:
    """The paragraph as it would be if its suggestions were accepted."""
    return "".join(run.text for run in paragraph.runs if standing_of(run) in (None, "suggested"))


def has_pending_change(paragraph: Paragraph) -> bool:
    return any(run.suggestion in ("insertion", "deletion") for run in paragraph.runs)
