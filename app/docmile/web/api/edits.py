"""Writing to a document, and taking it back."""

from typing import TypeAlias

from apiflask import APIBlueprint
from pydantic import Field, SkipValidation

from docmile import limits
from docmile.service import apply, history, preview, undo
from docmile.service.schemas.results import ApplyResult, History, Preview
from docmile.tools import change_shape
from docmile.web.api.shapes import Body, Numbers
from docmile.web.context import caller

blueprint = APIBlueprint("edits", __name__)
_AnyChange: TypeAlias = change_shape()  # type: ignore[valid-type]


class Proposing(Body):
    changes: list[SkipValidation[_AnyChange]] = Field(max_length=limits.CHANGES)
    """One that is malformed or unsafe is listed as rejected, and the others go ahead."""


class Changes(Proposing):
    suggest: bool = False


class LeftOut(Body):
    change: int
    occurrences: Numbers


class Acceptance(Body):
    only: Numbers | None = None
    """The numbers of the changes to write. Without it, all of them."""
    suggest: bool = False
    leave_out: list[LeftOut] = Field([], max_length=limits.CHANGES)


class Undoing(Body):
    edit_id: str | None = Field(None, pattern=r"^[\w-]{1,64}$")
    """Without it, the newest edit still standing. An undo's own id redoes the edit."""


@blueprint.post("/documents/<document_id>/changes")
@blueprint.input(Changes, arg_name="body")
@blueprint.output(ApplyResult)
def apply_changes(document_id: str, body: Changes) -> ApplyResult:
    """Apply the given changes, with no model."""
    return apply.apply_changes(caller(), document_id, body.changes, suggest=body.suggest)


@blueprint.post("/documents/<document_id>/proposals")
@blueprint.input(Proposing, arg_name="body")
@blueprint.output(Preview)
def preview_changes(document_id: str, body: Proposing) -> Preview:
    """Check the given changes as a model's are, and keep them as a proposal."""
    return preview.preview(caller(), document_id, body.changes)


@blueprint.post("/proposals/<proposal_id>/accept")
@blueprint.input(Acceptance, arg_name="body")
@blueprint.output(ApplyResult)
def accept(proposal_id: str, body: Acceptance) -> ApplyResult:
    """Write what was previewed, or some of it. No change is ever written twice."""
    spared = {each.change: each.occurrences for each in body.leave_out}
    return apply.accept(caller(), proposal_id, body.only, suggest=body.suggest, leave_out=spared)


@blueprint.get("/documents/<document_id>/history")
@blueprint.output(History)
def get_history(document_id: str) -> History:
    """List the caller's edits of a document."""
    return history.history(caller(), document_id)


@blueprint.post("/documents/<document_id>/undo")
@blueprint.input(Undoing, arg_name="body")
@blueprint.output(ApplyResult)
def undo_edit(document_id: str, body: Undoing) -> ApplyResult:
    """Take back an edit, keeping what anyone has written since."""
    return undo.undo(caller(), document_id, body.edit_id)
