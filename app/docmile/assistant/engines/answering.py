"""Answers with a model: streamed, cited, and from every part of the document if need be."""

from collections.abc import Container, Sequence

from docmile.assistant.citations import CitationFilter, cited_ids
from docmile.assistant.engines.calls import Calls, in_parallel
from docmile.assistant.job import Job, Proposal
from docmile.assistant.prompting import context
from docmile.assistant.prompting.context import PromptContext, unread
from docmile.assistant.prompting.markers import NEED_CONTEXT
from docmile.assistant.prompting.templates import input_for, phrase, prompt, room_for_text
from docmile.assistant.validation.citation_mover import CitationMover
from docmile.assistant.word_lists import word_lists
from docmile.errors import TooLarge
from docmile.messages import Notice
from docmile.models import Prompt
from docmile.models.errors import UnusableReply
from docmile.text.letters import bare

_OPENING = 200
"""How much of an uncited answer is held back in case it says that context is lacking."""


def answer(job: Job, calls: Calls) -> Proposal:
    seen = context.for_answer(job, room_for_text(job))
    if len(seen.parts) > 1:
        return _from_notes(job, calls, seen)
    if (text := _ask(job, calls, seen)) is not None:
        return _finished(job, text, [], seen.complete)
    try:
        return _finished(job, _ask(job, calls, context.whole(job)) or "", [], True)
    except TooLarge:
        return _from_notes(job, calls, context.in_parts(job, room_for_text(job), everything=True))


def _ask(job: Job, calls: Calls, seen: PromptContext) -> str | None:
    """None, with nothing streamed, if the model saw only passages and found them lacking."""
    excerpt = seen.parts[0].excerpt
    extra = () if seen.complete else (phrase("partial", "chat"),)
    request = prompt(job, input_for(job, excerpt.text), *extra)
    return _stream(job, calls, request, excerpt.shown, may_lack=not seen.complete)


def _stream(
    job: Job, calls: Calls, request: Prompt, allowed: Container[int], *, may_lack: bool = False
) -> str | None:
    citations, mover = CitationFilter(allowed), CitationMover(job, allowed)
    shown: list[str] = []
    opening, holding = "", may_lack

    def show(text: str) -> None:
        if text:
            shown.append(text)
            job.on_text(text)

    def receive(piece: str) -> None:
        nonlocal opening, holding
        if holding:
            opening += piece
            if _lacks_context(opening) or not (cited_ids(opening) or len(opening) > _OPENING):
                return
            piece, holding = opening, False
        show(mover.feed(citations.feed(piece)))

    calls.text(job.task.kind, request, receive)
    if holding and _lacks_context(opening):
        return None
    rest = (citations.feed(opening) if holding else "") + citations.close()
    show(mover.feed(rest) + mover.close())
    return "".join(shown)


def _lacks_context(opening: str) -> bool:
    said = bare(opening[:_OPENING].partition("[[")[0])
    return NEED_CONTEXT.strip("⟦⟧") in opening or bool(word_lists().lacks_context.search(said))


def _from_notes(job: Job, calls: Calls, seen: PromptContext) -> Proposal:
    """Notes on each part, then one answer from the notes."""
    inputs = [(input_for(job, part.excerpt.text), part.excerpt.shown) for part in seen.parts]
    results = in_parallel(job, lambda item: _notes(job, calls, *item), inputs)
    warnings = unread(job, seen.parts, results)
    notes = _condensed(job, calls, [result for result in results if isinstance(result, str)])
    request = prompt(job, input_for(job, notes, name="NOTES"), phrase("partial", "notes"))
    text = _stream(job, calls, request, set(cited_ids(notes))) if notes else ""
    return _finished(job, text or "", warnings, seen.complete and not warnings)


def _notes(job: Job, calls: Calls, input_: str, allowed: Container[int]) -> str:
    request = prompt(job, input_, file="notes")
    notes = CitationFilter(allowed).whole(calls.text(job.task.kind, request))
    return notes if notes.strip("-– ") else ""


def _condensed(job: Job, calls: Calls, notes: Sequence[str]) -> str:
    """Notes too long for one prompt are noted on again; a list is left whole, to keep its count."""
    room, joined = room_for_text(job), "\n".join(filter(None, notes))
    if len(joined) <= room or job.instruction.says("exhaustive"):
        return joined
    groups = [""]
    for note in filter(None, notes):
        if groups[-1] and len(groups[-1]) + len(note) > room:
            groups.append("")
        groups[-1] += f"{note}\n"
    inputs = [(input_for(job, group, name="NOTES"), set(cited_ids(group))) for group in groups]
    results = in_parallel(job, lambda item: _notes(job, calls, *item), inputs)
    pairs = zip(groups, results, strict=True)
    return "\n".join(group if isinstance(new, UnusableReply) else new for group, new in pairs)


def _finished(job: Job, text: str, warnings: list[Notice], read_all: bool) -> Proposal:
    if not text:
        text = Notice("ANSWER.absent").text(job.language)
        job.on_text(text)
    uncited = not (cited_ids(text) or _lacks_context(text) or job.instruction.wants_new_text)
    return Proposal(text, [], [*warnings, *[Notice("UNCITED")] * uncited], read_all)
