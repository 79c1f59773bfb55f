"""The JSON that a model is asked for, and a lenient reading of what it sends."""

from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from docmile.assistant.intent import IntentMode, Modification, ResponseStyle, Strategy, TaskName
from docmile.assistant.routing import Classification
from docmile.checks.finding import Severity
from docmile.messages import Notice, excerpt
from docmile.models import Schema, json_schema
from docmile.tools import change_shape

_MOST_UNDONE, _LONGEST = 10, 400


class ProposedHighlight(BaseModel):
    paragraph_id: int
    text_to_highlight: str
    severity: Severity
    comment: str
    replacement: str | None = None
    related_paragraph_id: int | None = None
    related_text: str | None = None


class UndonePart(BaseModel):
    part: str
    reason: str


class ModelReply(NamedTuple):
    """Its changes and highlights are still unchecked, so that a bad one sinks no other."""

    changes: list[object]
    highlights: list[object]
    undone: list[Notice]
    """The parts of the instruction that it cannot carry out."""


class ClassifierReply(BaseModel):
    thought: str = ""
    mode: IntentMode
    confidence: float = Field(ge=0, le=1)
    response_style: ResponseStyle | None = None
    highlight_strategy: Strategy | None = None
    modification_type: Modification | None = None
    keywords: list[str] | None = None


@cache
def reply_schema(tools: tuple[str, ...], highlights: bool) -> Schema:
    shapes = {"changes": change_shape(tools)} if tools else {}
    shapes |= {"highlights": ProposedHighlight} if highlights else {}
    shapes |= {"cannot_do": UndonePart}
    lists = {name: {"type": "array", "items": json_schema(shape)} for name, shape in shapes.items()}
    return {"type": "object", "properties": lists, "required": list(lists)[:1]}


@cache
def classification_schema() -> Schema:
    return json_schema(ClassifierReply)


def read_reply(decoded: Any) -> ModelReply:
    if isinstance(decoded, list) and all(isinstance(item, dict) for item in decoded):
        marks = [item for item in decoded if "text_to_highlight" in item]
        return ModelReply([item for item in decoded if "text_to_highlight" not in item], marks, [])
    if not isinstance(decoded, dict) or not decoded.keys() & {"changes", "highlights", "cannot_do"}:
        raise ValueError("neither changes nor highlights")
    changes, highlights = decoded.get("changes") or [], decoded.get("highlights") or []
    if not (isinstance(changes, list) and isinstance(highlights, list)):
        raise ValueError("changes and highlights must be lists")
    parts = decoded.get("cannot_do") or []
    listed = parts if isinstance(parts, list) else [parts]
    return ModelReply(changes, highlights, [*map(undone, listed[:_MOST_UNDONE])])


def undone(given: object) -> Notice:
    """What a model says that it cannot do. However it is put, it is never "nothing to change"."""
    fields = given if isinstance(given, dict) else {"reason": given}
    texts = (excerpt(str(fields.get(key) or "…"), _LONGEST) for key in ("part", "reason"))
    part, reason = ("".join(filter(str.isprintable, text)).rstrip(".") for text in texts)
    return Notice("CANNOT_DO.step", part=part, reason=reason)


def read_classification(decoded: Any) -> Classification:
    reply = ClassifierReply.model_validate(decoded)
    tasks: dict[IntentMode, TaskName] = {
        "CHAT_ONLY": reply.response_style or "concise",
        "REFERENCE_HIGHLIGHT": reply.highlight_strategy or "all",
        "UPDATE_BY_ID": reply.modification_type or "edit",
        "REWRITE": "rewrite",
    }
    keywords = tuple(keyword[:200] for keyword in (reply.keywords or ())[:20])
    return Classification(tasks[reply.mode], reply.confidence, reply.thought[:300], keywords)
