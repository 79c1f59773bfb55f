"""Decides which instructions are worked in steps, and with what rights.

The rights come from the instruction alone, so nothing that a model reads later can widen them.
"""

from dataclasses import replace

from docmile.assistant.routing.meaning import Meaning
from docmile.assistant.routing.parts import orders_in, questions_in
from docmile.assistant.routing.reading import Reading
from docmile.assistant.routing.router import Route
from docmile.assistant.routing.scoping import find_scope
from docmile.assistant.tasks import TASKS, Task
from docmile.document import Document
from docmile.messages import Notice


def needs_steps(route: Route, document: Document, room: int, *, chat_mode: bool) -> bool:
    """Whether it has several parts or consequences, is about comments, or writes something new.

    Rewording more than ``room`` characters is left to the single call, which takes them in parts.
    """
    said, task = route.instruction, route.task
    if said.revises_answer or (route.obstacle and route.obstacle.code != "TARGET_NOT_FOUND"):
        return False
    words = said.reading.words.omitting(said.reading.meaning.literals)
    if words.has("comments") and (task.answers or task.tools == "any"):
        return True
    if chat_mode or not _may_write(route):
        return False
    orders = orders_in(said.reading)
    length = sum(end - start for _, start, end in route.scope) or document.characters
    if length > room and any(order.task != "edit" and not _composes(order) for order in orders):
        return False
    spreads = words.has("depending", "consequences") and task.tools == "any"
    return spreads or any(map(_composes, orders)) or _has_parts(said.reading)


def in_steps(route: Route, document: Document, *, chat_mode: bool) -> Route:
    """The route with the task and the scope that work in steps gets.

    A clause that is named is only where to start. A selection or an exception is a fence.
    """
    said = route.instruction
    if route.obstacle and route.obstacle.key == "TARGET_NOT_FOUND.copy":
        return route
    intent = route.intent.model_copy(update={"in_steps": True})
    if chat_mode or not _may_write(route):
        route = route._replace(intent=intent)
        return _as_question(route) if route.task.reviews else route
    # A part that rewords puts all the edits under the guard of meaning.
    rewords = any(order.task != "edit" for order in orders_in(said.reading))
    task = TASKS["rewrite" if rewords or route.task.name == "rewrite" else "edit"]
    place = find_scope(task.name, said.reading, document, said.selection, None)
    is_fenced = place.kind == "selection" or (said.says("except") and not place.target)
    scope = place.spans if is_fenced else ()
    obstacle = place.obstacle
    if obstacle and obstacle.code == "TARGET_NOT_FOUND":
        # The name may belong to one part of the instruction, and the model can look for it.
        scope, obstacle = said.selection, None
    intent = intent.model_copy(
        update={
            "thought": Notice("ROUTE.steps").text(intent.language),
            "mode": task.mode,
            "response_style": None,
            "highlight_strategy": None,
            "modification_type": "edit" if task.name == "edit" else None,
            "target_paragraphs": [span.paragraph_id for span in scope],
            "scope": "document" if not scope else "selection" if said.selection else "paragraph",
            "requires_confirmation": True,
            "is_question": False,
        }
    )
    warnings = tuple(warning for warning in route.warnings if warning.code != "ONE_TASK")
    said = replace(said, starts_at=() if scope else route.scope)
    return route._replace(
        intent=intent,
        task=task,
        instruction=said,
        scope=scope,
        warnings=warnings,
        obstacle=obstacle,
    )


def reads_other_documents(task: Task) -> bool:
    """Whether it can use those that came with the instruction, which takes steps."""
    return task.answers or task.tools == "any" or task.name == "consistency"


def _as_question(route: Route) -> Route:
    """Steps give no highlights, so whether two documents agree is answered in words."""
    task = TASKS["concise"]
    update = {
        "thought": Notice("ROUTE.concise").text(route.intent.language),
        "mode": task.mode,
        "response_style": task.name,
        "highlight_strategy": None,
    }
    intent = route.intent.model_copy(update=update)
    return route._replace(intent=intent, task=task, obstacle=None)


def _may_write(route: Route) -> bool:
    """Of "change the date and tell me who signs", the router keeps only the question."""
    reading = route.instruction.reading
    return route.task.writes or bool(orders_in(reading) and questions_in(reading))


def _composes(order: Meaning) -> bool:
    """False of "redáctalo de nuevo", which is about text that is there."""
    verb, words = order.utterance.verb, order.utterance.words
    if verb is None or verb.attached:
        return False
    is_new = words.has("new") or (words.opens("vague") and words[:3].has("part"))
    return verb.action == "compose" or (verb.action == "add" and is_new)


def _has_parts(reading: Reading) -> bool:
    """Literal replacements, however many, are one part, and so are a fix and a rewording."""
    orders = orders_in(reading)
    edits = [order for order in orders if order.task == "edit"]
    others = {order.task for order in orders} - {"edit"}
    parts = len(edits) if not all(edit.swaps for edit in edits) else bool(edits)
    parts += len(others - {"fix"}) or len(others)
    return parts > 1 or bool(orders and questions_in(reading))
