"""Reading a document, and asking about it."""

from typing import Any

from apiflask import APIBlueprint
from flask import Response, request

from docmile.service import ask, library, read
from docmile.web.context import caller
from docmile.web.streaming import EVENT_STREAM, Emit, stream

blueprint = APIBlueprint("documents", __name__)

_EVENTS = {"type": "string", "contentSchema": {"$ref": "#/components/schemas/AskEvent"}}
_OR_EVENTS: dict[int | str, Any] = {200: {"content": {EVENT_STREAM: {"schema": _EVENTS}}}}


@blueprint.get("/documents")
@blueprint.output(library.RecentDocuments)
def recent_documents() -> library.RecentDocuments:
    """List the documents that the caller opened lately."""
    return library.recent_documents(caller())


@blueprint.get("/documents/<document_id>")
@blueprint.output(read.DocumentView)
def read_document(document_id: str) -> read.DocumentView:
    """Read a document as numbered paragraphs."""
    return read.read(caller(), document_id)


@blueprint.get("/documents/<document_id>/layout")
@blueprint.output(read.DocumentLayout)
def read_layout(document_id: str) -> read.DocumentLayout:
    """Read a document with its tabs, lists, tables and emphasis, and note it as recent."""
    layout = read.layout(caller(), document_id)
    library.remember_document(caller(), layout.document_id, layout.title)
    return layout


@blueprint.post("/documents/<document_id>/ask")
@blueprint.input(ask.AskRequest, arg_name="body")
@blueprint.output(ask.AskResult)
@blueprint.doc(responses=_OR_EVENTS)
def ask_document(document_id: str, body: ask.AskRequest) -> ask.AskResult | Response:
    """Ask a question or give an instruction.

    With `Accept: text/event-stream` the reply is server-sent events: `intent`, any number of
    `delta` and `progress`, and then one `result` or one `error`.
    """
    person = caller()
    if request.accept_mimetypes.best_match(["application/json", EVENT_STREAM]) != EVENT_STREAM:
        return ask.ask(person, document_id, body)

    def work(emit: Emit) -> ask.AskResult:
        return ask.ask(person, document_id, body, lambda event: emit(event.type, event))

    return stream(work, person.language)
