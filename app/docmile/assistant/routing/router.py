"""Joins what an instruction says to the document, the selection and the conversation."""

from collections.abc import Callable
from typing import NamedTuple

from docmile.assistant.intent import Intent, IntentMode
from docmile.assistant.routing.instruction import Route
from docmile.assistant.routing.meaning import Act
from docmile.assistant.routing.reading import ANSWERS, REVIEWS, Reading, read, writes
from docmile.assistant.routing.scoping import Previous, TaskScope, find_scope, has_text
from docmile.document import Document, Selection
from docmile.messages import Language, Notice

_RULES_CONFIDENCE, _GUESS_CONFIDENCE = 0.95, 0.4
_CONFIDENCE_TO_WRITE = 0.7


class Classification(NamedTuple):
    """A model's opinion on an instruction that the rules could not settle."""

    act: Act
    confidence: float
    thought: str = ""
    keywords: tuple[str, ...] = ()


def route(
    instruction: str,
    document: Document,
    selection: Selection = (),
    *,
    language: Language = "en",
    chat_mode: bool = False,
    previous: Previous | None = None,
    classify: Callable[[], Classification | None] | None = None,
) -> Route:
    """Understand an instruction, taking it to be in ``language`` if its words do not tell.

    ``classify`` is called only when the rules are unsure, which they never are of a question, and
    never in chat mode.
    """
    reading = read(instruction, language)
    selected = selection if has_text(selection) else ()
    undoes = reading.words.keeping(str.isalpha).without("courtesy").skipping("filler").has("undo")
    opinion = classify() if classify and not (reading.sure or chat_mode or undoes) else None
    if opinion and writes(opinion.act) and opinion.confidence < _CONFIDENCE_TO_WRITE:
        opinion = None
    act = opinion.act if opinion else reading.meaning.act
    warnings = (Notice("ONE_TASK"),) if reading.asks_more else ()
    revises = bool(previous and previous.was_answer and _revises_answer(reading, selected))
    if revises or (chat_mode and writes(act)):
        warnings = () if revises else (Notice("CHAT_MODE"),)
        act = "detailed" if act == "expand" else "concise"
    if undoes:
        place = TaskScope(obstacle=Notice("USE_UNDO"))
    else:
        place = find_scope(act, reading, document, selection, previous)
    if place.is_elsewhere:
        act = "concise"
    elif act == "fix" and _is_about_a_bug(reading, document):
        act = "edit"
    intent = _intent(act, reading, opinion, place)
    spans, target, obstacle = place.spans, place.target, place.obstacle
    return Route(instruction, intent, reading, spans, selected, target, revises, warnings, obstacle)


def _revises_answer(reading: Reading, selected: Selection) -> bool:
    """After an answer, "més curt" and "en anglès" are about that answer."""
    act, utterance = reading.meaning.act, reading.meaning.utterance
    if not writes(act) or act == "edit" or utterance.words.has("whole", "article", "paragraph"):
        return False
    resizes = utterance.action == "make" and act in ("simplify", "expand") and not selected
    return utterance.verb is None or resizes


def _is_about_a_bug(reading: Reading, document: Document) -> bool:
    words = reading.meaning.utterance.words
    return (
        words.until("except").has("code") and not words.has("spelling") and bool(document.code_ids)
    )


def _intent(act: Act, reading: Reading, opinion: Classification | None, place: TaskScope) -> Intent:
    language = reading.words.grammar.language
    thought = Notice(f"ROUTE.{act}" if reading.sure or opinion else "ROUTE.unsure").text(language)
    confidence = _RULES_CONFIDENCE if reading.sure else _GUESS_CONFIDENCE
    return Intent.model_validate(
        {
            "thought": (opinion and opinion.thought) or thought,
            "mode": _mode(act),
            "confidence": opinion.confidence if opinion else confidence,
            "response_style": act if act in ANSWERS else None,
            "highlight_strategy": act if act in REVIEWS else None,
            "modification_type": act if _mode(act) == "UPDATE_BY_ID" else None,
            "keywords": opinion.keywords if opinion else reading.meaning.literals,
            "target_paragraphs": [span.paragraph_id for span in place.spans],
            "scope": place.scope,
            # What only a model took for an order to write is confirmed too.
            "requires_confirmation": act == "rewrite" or (writes(act) and opinion is not None),
            "is_question": reading.is_question,
            "language": language,
            "routed_by": "model" if opinion else "rules",
        }
    )


def _mode(act: Act) -> IntentMode:
    if act in ANSWERS:
        return "CHAT_ONLY"
    if act in REVIEWS:
        return "REFERENCE_HIGHLIGHT"
    return "REWRITE" if act == "rewrite" else "UPDATE_BY_ID"
