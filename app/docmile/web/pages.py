"""The web app is one page, which reads its own address and gets all else from the API."""

from flask import Blueprint, render_template

from docmile.web.context import language

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
@blueprint.get("/d/<document_id>")
@blueprint.get("/style")
@blueprint.get("/audits")
@blueprint.get("/audits/<audit_id>")
def page(**_: str) -> str:
    return render_template("app.html", language=language())
