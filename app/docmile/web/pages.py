"""The web app is one page, which reads its own address and gets all else from the API."""

from flask import Blueprint, Response, render_template, request, session

from docmile.messages import LANGUAGES, Notice
from docmile.web.context import language, wants_page
from docmile.web.failures import as_known, error_reply
from docmile.web.headers import API_PREFIX

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
@blueprint.get("/d/<document_id>")
@blueprint.get("/style")
@blueprint.get("/audits")
@blueprint.get("/audits/<audit_id>")
def page(**_: str) -> str:
    # Why sign-in has just failed is in the session: no address can put words on the page.
    failed = "error" in request.args and "error" in session
    return _render(Notice.from_json(session.pop("error")) if failed else None)


def page_or_error_reply(raised: Exception) -> Response:
    """A failure as JSON or, for a person who has followed a link, on the page."""
    if not wants_page() or request.path.startswith(f"{API_PREFIX}/"):
        return error_reply(raised)
    error = as_known(raised)
    return Response(_render(error.notice), error.status)


def _render(failure: Notice | None) -> str:
    """The failure goes in every language, since only the browser knows which was chosen."""
    wordings = {code: failure.text(code) for code in LANGUAGES} if failure else None
    return render_template("app.html", language=language(), error=wordings)
