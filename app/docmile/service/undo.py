"""Undoes an edit."""

from docmile.service.caller import Caller
from docmile.service.schemas.results import ApplyResult
from docmile.service.views import apply_result
from docmile.workspace.ids import document_id
from docmile.writer.undo import undo_edit


def undo(caller: Caller, doc: str, edit_id: str | None = None) -> ApplyResult:
    """Undoes an edit, or else the newest that still stands. Undoing an undo redoes the edit."""
    return apply_result(undo_edit(caller, document_id(doc), edit_id), caller.language)
