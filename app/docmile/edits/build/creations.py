"""Changes that make a tab or a document."""

from docmile.document import Document, Span
from docmile.edits.block_splice import Blocks
from docmile.edits.build.rewrites import writable
from docmile.edits.change import Change
from docmile.edits.kinds.document import NewDocument
from docmile.edits.kinds.tab import NewTab
from docmile.errors import Refused
from docmile.messages import Notice

_TOP = Span(1, 0, 0)
_LONGEST_TITLE = 200


def tab_of(document: Document, title: str, blocks: Blocks) -> Change:
    step = NewTab(document[1].segment, _title(title), blocks).checked(document)
    return Change(tool="add_tab", span=_TOP, steps=(step,))


def document_of(document: Document, title: str, blocks: Blocks) -> Change:
    step = NewDocument(document[1].segment, _title(title), blocks)
    warnings = (Notice("CANNOT_UNDO.document"),)
    return Change(tool="create_document", span=_TOP, steps=(step,), warnings=warnings)


def _title(given: str) -> str:
    title = " ".join(writable(given).split())
    if not title:
        raise Refused("MISSING_FIELDS", fields="title")
    if len(title) > _LONGEST_TITLE:
        raise Refused("TOO_LARGE.title", limit=_LONGEST_TITLE)
    return title
