"""Reading documents."""

from apiflask import APIBlueprint

from docmile.service import read
from docmile.web.context import caller

blueprint = APIBlueprint("documents", __name__)


@blueprint.get("/documents/<document_id>")
@blueprint.output(read.DocumentView)
def read_document(document_id: str) -> read.DocumentView:
    """Read a document as numbered paragraphs."""
    return read.read(caller(), document_id)


@blueprint.get("/documents/<document_id>/layout")
@blueprint.output(read.DocumentLayout)
def read_layout(document_id: str) -> read.DocumentLayout:
    """Read a document with its tabs, lists, tables and emphasis, and note it as recent."""
    return read.layout(caller(), document_id)
