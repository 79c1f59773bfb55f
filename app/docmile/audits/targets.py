"""Tries an audit's targets before it is saved, while a wrong one is still easy to mend."""

from docmile.audits.auditor import Auditor
from docmile.audits.definition import Definition, split_addresses
from docmile.errors import BadInput, DocmileError, Forbidden, Unauthenticated
from docmile.service.caller import Caller
from docmile.service.schemas.results import Message, Result
from docmile.workspace.drive import DOCUMENT, FOLDER, SHORTCUT
from docmile.workspace.errors import InvalidRequest, MissingScope
from docmile.workspace.ids import DriveTarget, target

_MOST_TRIED = 20


class TriedTarget(Result):
    address: str
    title: str = ""
    """Empty unless Drive could be asked."""
    error: Message | None = None
    """``MISSING_SCOPE`` if it takes access to Drive."""


class TriedTargets(Result):
    targets: list[TriedTarget]
    """The first twenty, and any other that is no address."""
    untried: int


def try_targets(caller: Caller, definition: Definition) -> TriedTargets:
    """Open each target with the credentials that the audit would run with."""
    if definition.service_account and not caller.is_admin:
        raise Forbidden("NOT_ADMIN.service_account")
    auditor = Auditor(caller.settings, caller.db, "", caller.user_id, caller.email, definition)
    addresses = split_addresses(definition.targets)
    tried = []
    for place, address in enumerate(addresses):
        try:
            named = target(address)
            if place < _MOST_TRIED:
                tried.append(TriedTarget(address=address, title=_title(auditor, named)))
        except Unauthenticated:
            raise
        except DocmileError as error:
            problem = Message.of(error.notice, caller.language)
            tried.append(TriedTarget(address=address, error=problem))
    return TriedTargets(targets=tried, untried=len(addresses) - len(tried))


def _title(auditor: Auditor, named: DriveTarget) -> str:
    try:
        file = auditor.drive.get(named.id)
    except MissingScope as lacking:
        if named.kind == "folder":
            raise
        try:
            auditor.caller.check_access(named.id)
        except InvalidRequest:
            # What is no document may be a folder.
            raise lacking from None
        return ""
    if file.trashed:
        raise BadInput("BAD_DOCUMENT_ID.trashed")
    if file.mime_type not in (DOCUMENT, FOLDER, SHORTCUT):
        raise BadInput("NOT_A_DOCUMENT")
    return file.name
