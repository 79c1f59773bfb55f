"""Says what an address leads to, before an instruction is told to read it."""

from docmile.errors import BadInput
from docmile.service.caller import Caller
from docmile.service.schemas.results import Result
from docmile.workspace.drive import FOLDER
from docmile.workspace.errors import MissingScope
from docmile.workspace.ids import target


class FoundFile(Result):
    id: str
    title: str
    is_folder: bool


def look_up(caller: Caller, address: str) -> FoundFile:
    """A document or a folder. Only a folder takes access to Drive."""
    named = target(address)
    if named.kind != "document":
        try:
            file = caller.drive.get(named.id)
        except MissingScope:
            if named.kind == "folder":
                raise
        else:
            if file.trashed:
                raise BadInput("BAD_DOCUMENT_ID.trashed")
            if file.mime_type == FOLDER:
                return FoundFile(id=file.id, title=file.name, is_folder=True)
    return FoundFile(id=named.id, title=caller.read(named.id).title, is_folder=False)
