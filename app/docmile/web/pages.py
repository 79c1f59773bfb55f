"""The web app is one page, which reads its own address and gets all else from the API."""

from flask import Blueprint, render_template, request, session

from docmile.messages import LANGUAGES, Notice
from docmile.web.context import language

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
@blueprint.get("/d/<document_id>")
@blueprint.get("/style")
@blueprint.get("/audits")
@blueprint.get("/audits/<audit_id>")
def page(**_: str) -> str:
    return render_template("app.html", language=language(), error=_sign_in_error())


def _sign_in_error() -> dict[str, str] | None:
    """Why sign-in has just failed, in each language. No address can put words on the page."""
    if "error" not in request.args or "error" not in session:
        return None
    notice = Notice.from_json(session.pop("error"))
    return {language: notice.text(language) for language in LANGUAGES}
