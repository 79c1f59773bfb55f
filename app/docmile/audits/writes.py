"""What a run wrote, and taking it back. The journal knows a run's edits by their command."""

from dataclasses import replace

from docmile.audits.auditor import Auditor
from docmile.audits.definition import Definition
from docmile.audits.manage import find
from docmile.audits.views import run_command
from docmile.errors import Conflict, DocmileError, NotFound, Unauthenticated
from docmile.service.caller import Caller
from docmile.service.history import history
from docmile.service.schemas.results import HistoryEntry, Message, Result
from docmile.service.undo import undo
from docmile.store import audit_documents, audits, journal
from docmile.store.base import Record
from docmile.store.journal import EditRef
from docmile.workspace.ids import document_url
from docmile.writer.history import EditHistory


class RunEdit(Result):
    document_id: str
    title: str
    url: str
    edit: HistoryEntry
    """Without its text if the document can no longer be read."""


class RunEdits(Result):
    run_id: str
    count: int
    """Of all the run's edits, not only of this page."""
    edits: list[RunEdit]
    undoable: bool
    """Whether any of all the run's edits is left to take back."""


class LeftEdit(Result):
    document_id: str
    title: str
    reason: Message


class RunUndone(Result):
    undone: int
    """How many edits were taken back, wholly or in part."""
    left: list[LeftEdit]
    """What stays in its document, and why."""
    next_offset: int | None
    """Where to go on from, if the run has more edits."""


def run_edits(
    caller: Caller, audit_id: str, run_id: str, offset: int = 0, limit: int | None = None
) -> RunEdits:
    """A run's edits, in the order in which they were written."""
    writer, _, written = _written(caller, audit_id, run_id)
    page = written[offset:][:limit]
    titles = audit_documents.titles(caller.db, audit_id, [ref.document_id for ref in page])
    edits = [
        RunEdit(document_id=doc, title=titles.get(doc, ""), url=document_url(doc), edit=entry)
        for doc, edit_id in page
        for entry in history(writer, doc).edits
        if entry.edit_id == edit_id
    ]
    others = {*written} - {*page}
    undoable = any(each.edit.undoable for each in edits) or any(_stands(writer, r) for r in others)
    return RunEdits(run_id=run_id, count=len(written), edits=edits, undoable=undoable)


def _stands(caller: Caller, ref: EditRef) -> bool:
    """By the journal alone, so that a page of edits does not read every document."""
    edits = EditHistory(journal.entries(caller.db, caller.user_id, ref.document_id))
    return any(edits.standing(each) for each in edits.entries if each.id == ref.edit_id)


def undo_run(
    caller: Caller, audit_id: str, run_id: str, offset: int = 0, limit: int | None = None
) -> RunUndone:
    """Take back a run's edits, or a page of them. Those already undone are passed over."""
    writer, run, written = _written(caller, audit_id, run_id)
    if run.finished_at is None:
        raise Conflict("RUN_UNDER_WAY")
    page = written[offset:][:limit]
    titles = audit_documents.titles(caller.db, audit_id, [ref.document_id for ref in page])
    undone, left = 0, []
    for doc, edit_id in page:
        try:
            result = undo(writer, doc, edit_id)
            undone += result.edit_id is not None
            reasons = result.rejected
        except Unauthenticated:
            raise
        except DocmileError as error:
            reasons = [Message.of(error.notice, caller.language)]
        left += [
            LeftEdit(document_id=doc, title=titles.get(doc, ""), reason=reason)
            for reason in reasons
            if reason.code != "ALREADY_UNDONE"
        ]
    end = offset + len(page)
    return RunUndone(undone=undone, left=left, next_offset=end if end < len(written) else None)


def last_writing_run(caller: Caller, audit_id: str) -> str:
    """The id of the newest run that wrote anything."""
    for run in audits.find_runs(caller.db, audit_id=find(caller, audit_id).id):
        if _edits_of(caller, run.id):
            return str(run.id)
    raise NotFound("NOT_FOUND.run_edits")


def _written(caller: Caller, audit_id: str, run_id: str) -> tuple[Caller, Record, list[EditRef]]:
    """Who can reach a run's documents, the run, and its edits."""
    definition = Definition.model_validate(find(caller, audit_id).definition)
    runs = audits.find_runs(caller.db, id=run_id, audit_id=audit_id) if run_id.isalnum() else ()
    if not runs:
        raise NotFound("NOT_FOUND.run")
    writer = caller
    if definition.service_account:
        auditor = Auditor(
            caller.settings, caller.db, audit_id, caller.user_id, caller.email, definition
        )
        writer = replace(caller, connect=auditor.caller.connect)
    return writer, runs[0], _edits_of(caller, run_id)


def _edits_of(caller: Caller, run_id: str) -> list[EditRef]:
    command = run_command(run_id)
    return journal.written_by(caller.db, caller.user_id, [command])[command]
