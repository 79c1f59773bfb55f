"""What a check of a document gives."""

from docmile.service.schemas.results import Checked, Highlight, Message, Result


class FindingInContext(Highlight):
    """A highlight with the words around it, for a reader who has not got the document open."""

    before: str
    after: str


class CheckResult(Result):
    document_id: str
    title: str
    revision_id: str | None
    reply_id: str | None
    """By which highlights are fixed or posted as comments. Null for a file."""
    summary: str
    """What was checked, and how much was found."""
    checked: Checked
    highlights: list[FindingInContext]
    """The gravest first."""
    warnings: list[Message]
    """What could not be judged, or was hidden."""
