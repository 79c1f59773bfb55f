"""Remembers the exchanges about a document: to follow up on them, and to show them again."""

import hashlib
from typing import Any, NamedTuple

from docmile import limits
from docmile.assistant.citations import inert, without_citations
from docmile.assistant.job import Turn
from docmile.assistant.routing import Previous, Route
from docmile.document import Document, Selection, Span
from docmile.errors import NotFound
from docmile.messages import excerpt
from docmile.service.caller import Caller
from docmile.service.schemas.ask import AskResult
from docmile.service.schemas.conversations import (
    ConversationList,
    ConversationSummary,
    PastTurn,
    Transcript,
)
from docmile.store import conversations, usage
from docmile.workspace.ids import document_id

_TURNS = 4
_TITLE_CHARACTERS = 200
_LINES, _LINE_CHARACTERS = 10, 600


class Conversation(NamedTuple):
    turns: tuple[Turn, ...] = ()
    previous: Previous | None = None


def recall(caller: Caller, conversation_id: str | None, document: Document) -> Conversation:
    if conversation_id is None:
        return Conversation()
    rows = conversations.last_turns(caller.db, caller.user_id, conversation_id, document.id, _TURNS)
    if not rows:
        return Conversation()
    version, last = _version(document), rows[-1]
    # Paragraph ids are valid for one revision only.
    turns = tuple(
        Turn(row.instruction, row.reply if row.version == version else without_citations(row.reply))
        for row in rows
    )
    scope: Selection | None = tuple(Span(*span) for span in last.scope["spans"])
    if scope and last.version != version:
        scope = _between(document, last.scope)
    previous = Previous(
        last.task == "chat", scope, _review_id(last.shown), _made_a_copy(last.shown)
    )
    return Conversation(turns, previous)


def _made_a_copy(shown: dict[str, Any] | None) -> bool:
    changes = (shown or {}).get("result", {}).get("changes", ())
    return any(change["tool"] in ("create_document", "add_tab") for change in changes)


def _review_id(shown: dict[str, Any] | None) -> str | None:
    """The id of a turn's review, unless it offered only what a plain fix makes."""
    result = (shown or {}).get("result", {})
    if result.get("intent", {}).get("highlight_strategy") in (None, "errors", "mentions"):
        return None
    offered = (each for each in result["highlights"] if each.get("mends") or each["replacement"])
    goes_beyond = any(each.get("check") not in ("proofreading", "style") for each in offered)
    return result["reply_id"] if goes_beyond else None


def remember(
    caller: Caller, conversation_id: str, document: Document, route: Route, result: AskResult
) -> None:
    conversations.add_turn(
        caller.db,
        caller.user_id,
        conversation_id,
        document.id,
        version=_version(document),
        task=route.task.kind,
        instruction=route.instruction.text,
        reply=_gist(result),
        shown={
            "selection": _selected(document, route.instruction.selection),
            "result": result.model_dump(mode="json"),
        },
        scope={"spans": route.scope} | (_margins(document, route.scope) if route.scope else {}),
    )


def list_conversations(caller: Caller, doc: str) -> ConversationList:
    rows = conversations.summaries(
        caller.db, caller.user_id, document_id(doc), limits.LISTED_CONVERSATIONS
    )
    if rows:
        caller.check_access(document_id(doc))
    return ConversationList(
        conversations=[
            ConversationSummary(
                conversation_id=row.conversation_id,
                title=excerpt(row.instruction, _TITLE_CHARACTERS),
                turns=row.turns,
                updated_at=row.updated_at,
            )
            for row in rows
        ]
    )


def transcript(caller: Caller, doc: str, conversation_id: str) -> Transcript:
    """The last turns as they were shown."""
    rows = conversations.last_turns(
        caller.db, caller.user_id, conversation_id, document_id(doc), limits.SHOWN_TURNS
    )
    if not rows:
        raise NotFound("NOT_FOUND.conversation")
    caller.check_access(document_id(doc))
    reply_ids = [row.shown and row.shown["result"]["reply_id"] for row in rows]
    ratings = usage.ratings(caller.db, caller.user_id, [id_ for id_ in reply_ids if id_])
    turns = [
        {"instruction": row.instruction, "rating": ratings.get(reply_id)}
        | (row.shown or {"gist": without_citations(row.reply)})
        for row, reply_id in zip(rows, reply_ids, strict=True)
    ]
    return Transcript(turns=[*map(PastTurn.model_validate, turns)])


def _selected(document: Document, selection: Selection) -> dict[str, Any] | None:
    spans, text = [span._asdict() for span in selection], map(document.text_of, selection)
    return {"spans": spans, "text": "\n".join(text)} if selection else None


def _gist(result: AskResult) -> str:
    """What a follow-up needs to know of a reply."""
    changes = (change for change in result.changes[:_LINES] if change.new_text or change.find)
    lines = (
        *(change.new_text or f"{change.find} → {change.replace}" for change in changes),
        *(f"{found.text_to_highlight}: {found.comment}" for found in result.highlights[:_LINES]),
    )
    return "\n".join((result.answer, *(inert(line[:_LINE_CHARACTERS]) for line in lines)))


def _version(document: Document) -> str:
    """What tells one revision from another. Someone who may only read gets no revision id."""
    return document.revision_id or f"{len(document.paragraphs)}:{document.characters}"


def _margins(document: Document, scope: Selection) -> dict[str, Any]:
    """What lies around a scope, by which it is known again once its own text has been rewritten."""
    first, last = scope[0], scope[-1]
    earlier = document.paragraphs[max(first.paragraph_id - 2, 0) : first.paragraph_id - 1]
    later = document.paragraphs[last.paragraph_id : last.paragraph_id + 1]
    tail = document[last.paragraph_id].text[last.end :]
    texts = [
        document[first.paragraph_id].text[: first.start],
        tail,
        *(p.text for p in earlier + later),
    ]
    within = document.paragraphs[first.paragraph_id - 1 : last.paragraph_id]
    return {
        "paragraphs_after": len(document.paragraphs) - last.paragraph_id,
        "characters_after": len(tail),
        "unbroken": len(within) == len(scope),
        "digest": hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest(),
    }


def _between(document: Document, stored: dict[str, Any]) -> Selection | None:
    """The text now between the same margins; None if they have changed."""
    first = Span(*stored["spans"][0])
    ids = range(first.paragraph_id, len(document.paragraphs) - stored["paragraphs_after"] + 1)
    spans = [document[id_].span for id_ in ids]
    if not (spans and stored["unbroken"]):
        return None
    spans[0] = spans[0]._replace(start=first.start)
    spans[-1] = spans[-1]._replace(end=spans[-1].end - stored["characters_after"])
    fits = all(span.start <= span.end for span in spans)
    same = fits and _margins(document, tuple(spans))["digest"] == stored["digest"]
    return tuple(spans) if same else None
