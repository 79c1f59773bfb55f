"""Reading a document, and asking about it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from apiflask import APIBlueprint
from flask import Response, request
from pydantic import Field

from docmile import limits
from docmile.checks.finding import CheckName
from docmile.service import ask, check, compare, conversation, library, read, reply_states, threads
from docmile.service.lookup import FoundFile, look_up
from docmile.service.schemas.check import CheckResult
from docmile.service.schemas.compare import Comparison
from docmile.service.schemas.conversations import ConversationList, Transcript
from docmile.service.schemas.documents import DocumentLayout, DocumentView
from docmile.service.schemas.states import DocumentState
from docmile.service.schemas.threads import ThreadList
from docmile.web.api.shapes import Body
from docmile.web.context import caller
from docmile.web.streaming import EVENT_STREAM, Emit, stream

blueprint = APIBlueprint("documents", __name__)

_EVENTS = {"type": "string", "contentSchema": {"$ref": "#/components/schemas/AskEvent"}}
_OR_EVENTS: dict[int | str, Any] = {200: {"content": {EVENT_STREAM: {"schema": _EVENTS}}}}


class Watched(Body):
    replies: list[str] = Field([], max_length=limits.SHOWN_TURNS)
    """The ids of the replies to report on."""
    known_parts: list[str] | None = None
    """The digests of the layout's parts that the caller has. Without it, no layout is sent."""


class Pasted(Body):
    address: str
    """Of a document or a folder, or its id."""


class Checking(Body):
    checks: list[CheckName] | None = None
    """Without it, all that need no model."""


@blueprint.get("/documents")
@blueprint.output(library.RecentDocuments)
def recent_documents() -> library.RecentDocuments:
    """List the documents that the caller opened lately."""
    return library.recent_documents(caller())


@blueprint.post("/lookup")
@blueprint.input(Pasted, arg_name="body")
@blueprint.output(FoundFile)
def look_up_address(body: Pasted) -> FoundFile:
    """Name the document or the folder at an address."""
    return look_up(caller(), body.address)


@blueprint.get("/documents/<document_id>")
@blueprint.output(DocumentView)
def read_document(document_id: str) -> DocumentView:
    """Read a document as numbered paragraphs."""
    return read.read(caller(), document_id)


@blueprint.get("/documents/<document_id>/layout")
@blueprint.output(DocumentLayout)
def read_layout(document_id: str) -> DocumentLayout:
    """Read a document with its tabs, lists, tables and emphasis, and note it as recent."""
    layout = read.layout(caller(), document_id)
    library.remember_document(caller(), layout.document_id, layout.title)
    return layout


@blueprint.get("/documents/<document_id>/comments")
@blueprint.output(ThreadList)
def list_comments(document_id: str) -> ThreadList:
    """List a document's comments and pending suggestions."""
    return threads.list_threads(caller(), document_id)


@blueprint.post("/documents/<document_id>/state")
@blueprint.input(Watched, arg_name="body")
@blueprint.output(DocumentState)
def read_state(document_id: str, body: Watched) -> DocumentState:
    """Tell what has become of replies' changes and highlights, and of the layout, in one read."""
    return reply_states.document_state(caller(), document_id, body.replies, body.known_parts)


@blueprint.get("/documents/<document_id>/conversations")
@blueprint.output(ConversationList)
def list_conversations(document_id: str) -> ConversationList:
    """List the caller's conversations about a document."""
    return conversation.list_conversations(caller(), document_id)


@blueprint.get("/documents/<document_id>/conversations/<conversation_id>")
@blueprint.output(Transcript)
def read_conversation(document_id: str, conversation_id: str) -> Transcript:
    """Get a conversation's instructions with their replies."""
    return conversation.transcript(caller(), document_id, conversation_id)


@blueprint.post("/documents/<document_id>/check")
@blueprint.input(Checking, arg_name="body")
@blueprint.output(CheckResult)
def check_document(document_id: str, body: Checking) -> CheckResult:
    """Check figures, references, terms, dates and spelling by rule."""
    return check.check(caller(), document_id, body.checks)


@blueprint.get("/documents/<document_id>/compare/<new_id>")
@blueprint.output(Comparison)
def compare_documents(document_id: str, new_id: str) -> Comparison:
    """List what differs in a newer version, with changes of fact or meaning first."""
    return compare.compare(caller(), document_id, new_id)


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

    def work(emit: Emit, check_client: Callable[[], None]) -> ask.AskResult:
        asker = replace(person, before_write=check_client)
        return ask.ask(asker, document_id, body, lambda event: emit(event.type, event))

    return stream(work, person.language)
