"""The router: picks an instruction's task and scope, given the document and conversation."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from docmile.assistant.intent import Intent, TaskName
from docmile.assistant.routing.instruction import Instruction
from docmile.assistant.routing.meaning import asks_for_a_draft
from docmile.assistant.routing.reading import (
    ANSWERS,
    REVIEWS,
    Reading,
    lacks_a_question_mark,
    read,
    writes,
)
from docmile.assistant.routing.scoping import Previous, Scope, find_scope, has_text
from docmile.assistant.routing.subjects import subject_matter
from docmile.assistant.tasks import TASKS, Task
from docmile.document import Document, Selection
from docmile.messages import Language, Notice

_RULES_CONFIDENCE, _GUESS_CONFIDENCE = 0.95, 0.4
_CONFIDENCE_TO_WRITE = 0.7


class Classification(NamedTuple):
    """A model's opinion on an instruction that the rules could not settle."""

    task: TaskName
    confidence: float
    thought: str = ""
    keywords: tuple[str, ...] = ()


class Route(NamedTuple):
    """The router's decision: which task an instruction asks for, and on which text."""

    intent: Intent
    task: Task
    instruction: Instruction
    scope: Selection
    warnings: tuple[Notice, ...]
    obstacle: Notice | None
    """Why the task cannot go ahead, if it cannot."""
    doubts: tuple[Notice, ...] = ()
    """Why its changes wait for a person, if it has any."""
    mends_review: str | None = None
    """The reply whose findings it says to mend."""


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
    overrides = has_text(selection) and _is_for_everywhere(reading)
    selection = () if overrides else selection
    selected = selection if has_text(selection) else ()
    undoes = reading.words.keeping(str.isalpha).without("courtesy").skipping("filler").has("undo")
    opinion = classify() if classify and not (reading.sure or chat_mode or undoes) else None
    if opinion and writes(opinion.task) and opinion.confidence < _CONFIDENCE_TO_WRITE:
        opinion = None
    task = opinion.task if opinion else reading.meaning.task
    if asks_for_a_draft(reading.utterance) and _is_blank(document) and not chat_mode:
        task = "rewrite"  # An empty document is there to be written in.
    warnings = (Notice("ONE_TASK"),) if reading.asks_more else ()
    revises = bool(previous and previous.was_answer and _revises_answer(reading, selected))
    if revises or (chat_mode and writes(task)):
        warnings = () if revises else (Notice("CHAT_MODE"),)
        task = "detailed" if task == "expand" else "concise"
    if undoes:
        scope = Scope(obstacle=Notice("USE_UNDO"))
    else:
        scope = find_scope(task, reading, document, selection, previous)
    if scope.is_elsewhere:
        task = "concise"
    elif task == "fix" and _is_about_a_bug(reading, document):
        task = "edit"
    intent = _intent(task, reading, opinion, scope)
    held = Notice("CHAT_MODE") in warnings
    said = Instruction(instruction, reading, intent.keywords, selected, scope.target, revises, held)
    said = replace(said, overrides_selection=overrides)
    found = Route(intent, TASKS[task], said, scope.spans, warnings, scope.obstacle)
    return _with_doubts(found, previous) if writes(task) else found


def _with_doubts(found: Route, previous: Previous | None) -> Route:
    """An order that a person may not have meant so is never written unseen."""
    said = found.instruction
    mends = previous and previous.review_id if _mends_all(found) else None
    doubts = [Notice("SELECTION_IGNORED")] * said.overrides_selection
    if previous and previous.made_a_copy and not said.selection:
        doubts.append(Notice("NOT_THE_COPY"))
    if lacks_a_question_mark(said.reading, names_a_part=said.target is not None):
        doubts.append(Notice("MAYBE_A_QUESTION"))
    if not (doubts or mends):
        return found
    intent = found.intent.model_copy(update={"requires_confirmation": True})
    return found._replace(intent=intent, doubts=tuple(doubts), mends_review=mends)


def _mends_all(found: Route) -> bool:
    """Whether it is "corregeix-ho tot" or "fix them", which name no text or kind of error."""
    said = found.instruction
    words = said.reading.utterance.words
    is_narrower = said.target or words.has("spelling") or subject_matter(words)
    return found.task.name == "fix" and not is_narrower


def _is_for_everywhere(reading: Reading) -> bool:
    """Whether it orders a change "in the whole document", which beats a leftover selection."""
    words = reading.words.omitting(reading.meaning.literals)
    points = words.has("this_part") or reading.utterance.action in ("add", "compose", "arrange")
    return writes(reading.meaning.task) and words.has("everywhere") and not points


def _is_blank(document: Document) -> bool:
    return not any(paragraph.text.strip() for paragraph in document.paragraphs)


def _revises_answer(reading: Reading, selected: Selection) -> bool:
    """After an answer, "més curt" and "en anglès" are about that answer."""
    task, utterance = reading.meaning.task, reading.utterance
    if not writes(task) or task == "edit" or utterance.words.has("whole", "article", "paragraph"):
        return False
    resizes = utterance.action == "make" and task in ("simplify", "expand") and not selected
    return utterance.verb is None or resizes


def _is_about_a_bug(reading: Reading, document: Document) -> bool:
    words = reading.utterance.words
    return (
        words.until("except").has("code") and not words.has("spelling") and bool(document.code_ids)
    )


def _intent(
    task: TaskName, reading: Reading, opinion: Classification | None, scope: Scope
) -> Intent:
    language = reading.words.grammar.language
    thought = Notice(f"ROUTE.{task}" if reading.sure or opinion else "ROUTE.unsure").text(language)
    confidence = _RULES_CONFIDENCE if reading.sure else _GUESS_CONFIDENCE
    return Intent.model_validate(
        {
            "thought": (opinion and opinion.thought) or thought,
            "mode": TASKS[task].mode,
            "confidence": opinion.confidence if opinion else confidence,
            "response_style": task if task in ANSWERS else None,
            "highlight_strategy": task if task in REVIEWS else None,
            "modification_type": task if TASKS[task].mode == "UPDATE_BY_ID" else None,
            "keywords": opinion.keywords if opinion else reading.meaning.literals,
            "target_paragraphs": [span.paragraph_id for span in scope.spans],
            "scope": scope.kind,
            # What only a model took for an order to write is confirmed too.
            "requires_confirmation": TASKS[task].mode == "REWRITE"
            or (writes(task) and opinion is not None),
            "is_question": reading.is_question,
            "as_suggestion": reading.as_suggestion,
            "is_draft": task in ANSWERS and asks_for_a_draft(reading.utterance),
            "language": language,
            "routed_by": "model" if opinion else "rules",
        }
    )
