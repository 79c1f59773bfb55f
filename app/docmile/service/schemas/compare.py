"""What a comparison of two documents gives."""

from docmile.comparison import RevisionKind
from docmile.service.schemas.results import DiffPart, Result
from docmile.text.meaning import DifferenceKind


class MeaningChange(Result):
    """What the old version said and what the new one says. Null where it says nothing."""

    kind: DifferenceKind
    old: str | None
    new: str | None


class RevisionView(Result):
    kind: RevisionKind
    of_substance: bool
    """Whether text came or went, or rules found a change of fact or meaning."""
    old_clause: str | None
    """The clause or heading that it stood under. Empty if there is none, and null if it is new."""
    new_clause: str | None
    old_paragraph_ids: list[int]
    new_paragraph_ids: list[int]
    diff: list[DiffPart]
    meaning: list[MeaningChange]


class Version(Result):
    document_id: str
    title: str
    revision_id: str | None


class Comparison(Result):
    old: Version
    new: Version
    summary: str
    changes: list[RevisionView]
    """Changes of fact or meaning first."""
