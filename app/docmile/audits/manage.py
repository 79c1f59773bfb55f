"""Creating, editing, listing, pausing, starting and removing audits."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from sqlalchemy import Engine

from docmile import limits
from docmile.accounts.users import stored_grant
from docmile.audits.definition import Definition
from docmile.audits.findings import digest
from docmile.audits.views import AuditList, AuditView, audit_view
from docmile.errors import BadInput, Conflict, Forbidden, Misconfigured, NotFound
from docmile.models import open_model
from docmile.service.caller import Caller
from docmile.service.style import effective_style
from docmile.settings import Settings
from docmile.store import audit_documents, audits, workers
from docmile.store.base import Record, new_id, now
from docmile.workspace import scopes
from docmile.workspace.errors import MissingScope
from docmile.workspace.ids import target

_STALLED = timedelta(hours=24)
_WORK = {"targets", "checks", "action", "service_account"}


def create(caller: Caller, definition: Definition, request_id: str | None = None) -> AuditView:
    """An audit for workers to run, on its schedule or when asked.

    Asked again with the same ``request_id``, as after a lost reply, it is the same audit.
    """
    audit_id = digest(caller.user_id, request_id)[:16] if request_id else new_id()
    if audits.find(caller.db, id=audit_id):
        return edit(caller, audit_id, definition.model_dump(exclude={"language"}))
    if len(audits.find(caller.db, user_id=caller.user_id)) >= limits.AUDITS:
        raise Conflict("TOO_MANY_AUDITS", limit=limits.AUDITS)
    definition = _completed(caller, definition)
    _check_credentials(caller, definition)
    return _save(caller, audit_id, definition)


def edit(caller: Caller, audit_id: str, changes: Mapping[str, object]) -> AuditView:
    """Change some fields of an audit's definition. Its runs and findings stay.

    A run under way is stopped if it would no longer do what the audit says.
    """
    old = Definition.model_validate(find(caller, audit_id).definition)
    new = _completed(caller, Definition.model_validate(old.model_dump() | dict(changes)))
    # One that is only ever run at a terminal needs no lasting access.
    if new.cron or new.service_account or stored_grant(caller.db, caller.settings, caller.user_id):
        _check_credentials(caller, new)
    audits.update(caller.db, audit_id, definition=new.model_dump(mode="json"))
    if new.model_dump(include=_WORK) != old.model_dump(include=_WORK):
        _cancel_runs(caller.db, audit_id)
    return get(caller, audit_id)


def one_off(caller: Caller, definition: Definition) -> AuditView:
    """The audit behind ``audit run``. The same targets give the same one, so it is incremental."""
    definition = _completed(caller, definition)
    ids = _target_ids(definition.targets)
    audit_id = digest(caller.user_id, ids)[:16]
    # One that has since been given a schedule or other targets is no longer the command's own.
    while any(
        row.definition["cron"] or _target_ids(row.definition["targets"]) != ids
        for row in audits.find(caller.db, id=audit_id)
    ):
        audit_id = digest(audit_id)[:16]
    return _save(caller, audit_id, definition)


def list_audits(caller: Caller, *, everyone: bool = False) -> AuditList:
    """The caller's audits. An administrator may list everyone's, but not see their findings."""
    if everyone and not caller.is_admin:
        raise Forbidden("NOT_ADMIN.audits")
    rows = audits.find(caller.db, **{} if everyone else {"user_id": caller.user_id})
    count_dismissals(caller, rows)
    return AuditList(
        audits=[audit_view(caller, row) for row in rows],
        workers=len(workers.alive(caller.db, now())),
        can_send_digest=_has_digest_channel(caller.settings),
        can_use_service_account=caller.is_admin and _has_service_account(caller.settings),
    )


def get(caller: Caller, audit_id: str) -> AuditView:
    audit = find(caller, audit_id, or_admin=True)
    count_dismissals(caller, [audit])
    return audit_view(caller, audit)


def count_dismissals(caller: Caller, rows: Sequence[Record]) -> None:
    """Have the totals of the caller's own audits follow what they have dismissed since."""
    if own := [row.id for row in rows if row.user_id == caller.user_id]:
        dismissed = frozenset(effective_style(caller).dismissed)
        for audit_id in own:
            audit_documents.mark_dismissed(caller.db, audit_id, dismissed)


def pause(caller: Caller, audit_id: str) -> AuditView:
    """Stop the schedule, and any run under way."""
    find(caller, audit_id, or_admin=True)
    audits.update(caller.db, audit_id, paused=True, pause_reason=None)
    _cancel_runs(caller.db, audit_id)
    return get(caller, audit_id)


def resume(caller: Caller, audit_id: str) -> AuditView:
    _check_credentials(caller, Definition.model_validate(find(caller, audit_id).definition))
    audits.update(caller.db, audit_id, paused=False, pause_reason=None)
    return get(caller, audit_id)


def start(caller: Caller, audit_id: str) -> AuditView:
    """Have a worker run it now, unless one is already."""
    _check_credentials(caller, Definition.model_validate(find(caller, audit_id).definition))
    open_run(caller.db, audit_id)
    return get(caller, audit_id)


def take_over(caller: Caller, audit_id: str) -> AuditView:
    """Make an audit an administrator's own, and resume it. Its trend stays; its findings go."""
    audit = find(caller, audit_id, or_admin=True)
    _check_credentials(caller, Definition.model_validate(audit.definition))
    if audit.user_id != caller.user_id:
        pause(caller, audit_id)
        # They quote documents that the new owner may have no right to read.
        audit_documents.forget(caller.db, audit_id)
        audits.update(caller.db, audit_id, user_id=caller.user_id, email=caller.email)
    return resume(caller, audit_id)


def remove(caller: Caller, audit_id: str) -> None:
    find(caller, audit_id, or_admin=True)
    audits.delete(caller.db, audit_id)


def find(caller: Caller, audit_id: str, *, or_admin: bool = False) -> Record:
    rows = audits.find(caller.db, id=audit_id) if audit_id.isalnum() else ()
    if rows and (rows[0].user_id == caller.user_id or (or_admin and caller.is_admin)):
        return rows[0]
    raise NotFound("NOT_FOUND.audit")


def open_run(
    db: Engine, audit_id: str, run_id: str | None = None, *, foreground: bool = False
) -> str:
    opened = audits.open_run(
        db, audit_id, run_id or new_id(), foreground=foreground, stalled=now() - _STALLED
    )
    if opened is None:
        raise NotFound("NOT_FOUND.audit")
    return opened


def _completed(caller: Caller, definition: Definition) -> Definition:
    settings = caller.settings
    if "model" in definition.checks and open_model(settings) is None:
        raise BadInput("NEEDS_MODEL.audit")
    if definition.digest and not _has_digest_channel(settings):
        raise BadInput("NO_DIGEST_CHANNEL")
    language = definition.language or caller.language
    return definition.model_copy(update={"language": language}).checked()


def _has_digest_channel(settings: Settings) -> bool:
    return bool(settings.smtp_url or settings.webhook_url)


def _has_service_account(settings: Settings) -> bool:
    return bool(settings.service_account or settings.ambient_credentials)


def _target_ids(addresses: Sequence[str]) -> list[str]:
    return sorted({target(address).id for address in addresses})


def _save(caller: Caller, audit_id: str, definition: Definition) -> AuditView:
    owner = {"user_id": caller.user_id, "email": caller.email}
    audits.save(caller.db, audit_id, definition=definition.model_dump(mode="json"), **owner)
    return get(caller, audit_id)


def _check_credentials(caller: Caller, definition: Definition) -> None:
    """Refuse now what would otherwise fail on Monday morning."""
    settings = caller.settings
    if definition.service_account:
        # Otherwise anyone could read whatever has been shared with that account.
        if not caller.is_admin:
            raise Forbidden("NOT_ADMIN.service_account")
        if not _has_service_account(settings):
            raise Misconfigured("NO_SERVICE_ACCOUNT")
        return
    grant = stored_grant(caller.db, settings, caller.user_id)
    if grant is None or grant.refresh_token is None:
        raise Forbidden("NO_STORED_GRANT")
    folders = any(target(address).kind == "folder" for address in definition.targets)
    if folders and scopes.DRIVE_LISTING not in grant.scopes:
        raise MissingScope("MISSING_SCOPE.drive")


def _cancel_runs(db: Engine, audit_id: str) -> None:
    for run in audits.find_runs(db, audit_id=audit_id, finished_at=None):
        totals = audit_documents.totals(db, run.id)
        audits.update_run(db, run.id, status="cancelled", finished_at=now(), totals=totals)
