"""The caller's own account."""

from apiflask import APIBlueprint

from docmile.accounts import users as accounts
from docmile.models import model_name
from docmile.service.schemas.results import Message, Result
from docmile.web import guard
from docmile.web.context import caller
from docmile.workspace import scopes

blueprint = APIBlueprint("account", __name__)


class Me(Result):
    email: str
    name: str
    """The address up to its @, since Docmile does not ask Google for a profile."""
    is_admin: bool
    model: str
    offline: bool
    """True when no language model is configured."""
    connected: bool
    """Whether Docmile holds a grant with which it can work while the person is away."""
    can_audit_folders: bool
    csrf_token: str | None
    """For the `X-CSRF-Token` header. Null for callers with bearer tokens, who need none."""


class Erasure(Result):
    warnings: list[Message]


@blueprint.get("/me")
@blueprint.output(Me)
def get_me() -> Me:
    """Say who is calling and what they can do."""
    person = caller()
    email = person.email or ""
    grant = accounts.stored_grant(person.db, person.settings, person.user_id)
    model = model_name(person.settings)
    return Me(
        email=email,
        name=email.partition("@")[0],
        is_admin=person.is_admin,
        model=model,
        offline=model == "offline",
        connected=grant is not None,
        can_audit_folders=grant is not None and scopes.DRIVE_LISTING in grant.scopes,
        csrf_token=guard.csrf_token() if guard.uses_cookie() else None,
    )


@blueprint.delete("/me")
@blueprint.output(Erasure)
def erase_me() -> Erasure:
    """Disconnect from Google and erase all the caller's data.

    Documents are not touched, but their edits can no longer be undone from Docmile.
    """
    person = caller()
    warnings = accounts.erase(person.db, person.settings, person.user_id)
    guard.end_session()
    return Erasure(warnings=[Message.of(notice, person.language) for notice in warnings])
