"""Which tab of a document an instruction means, and telling the person when that was a guess."""

from dataclasses import replace

from docmile.assistant.job import Job, JobResult
from docmile.assistant.routing import Instruction
from docmile.assistant.routing.targets import Target
from docmile.assistant.routing.words import Words
from docmile.document import Document, Segment, Tab
from docmile.errors import BadInput
from docmile.messages import Notice
from docmile.text.letters import bare


def tab_meant(document: Document, instruction: Instruction, given: str | None) -> Tab | None:
    """The tab that is named, or else holds the selection, or else is ``given`` by id or title."""
    current = _given(document, given) if given else None
    if named := _named(instruction.reading.words, document):
        return named[0]
    if instruction.selection:
        held = document[instruction.selection[0].paragraph_id].segment.tab_id
        return next(tab for tab in document.tabs if tab.id == held)
    return current


def without_tab(words: Words, document: Document) -> Words:
    """The words but for "pestanya Annex" or "Annex tab"."""
    named = _named(words, document)
    return words[: named[1].start] + words[named[1].stop :] if named else words


def kept_to_tab(job: Job) -> Job:
    """An instruction that says "this tab", or names one, is about that tab alone."""
    said, document = job.instruction, job.document
    words = said.reading.words.omitting(said.reading.meaning.literals)
    if not words.has("tab") or not (job.task.answers or _is_place(words, job)):
        return job
    if not (tab := document.tabs[0] if len(document.tabs) == 1 else job.tab):
        if job.task.answers:
            return job
        raise BadInput("TARGET_AMBIGUOUS.tab")
    named = _named(words, document)
    place = named[1] if named else next(words.spans("tab"))
    inside = [span for span in job.scope if document[span.paragraph_id].segment.tab_id == tab.id]
    if (said.target or (said.selection and job.task.writes)) and inside:
        return replace(job, scope=tuple(inside))
    body = document.segments.get(Segment(tab.id), ())
    spans = tuple(paragraph.span for paragraph in body if paragraph.editable)
    if not job.task.answers:
        return replace(job, scope=spans)
    target = Target("section", words[place.start : place.stop].text, spans)
    return replace(job, scope=spans, instruction=replace(said, target=target))


def _is_place(words: Words, job: Job) -> bool:
    """Whether the tab limits the work, as in "en aquesta pestanya", and is no destination."""
    noun = next(words.spans("tab"))
    lead = words[max(noun.start - 4, 0) : noun.start]
    is_linked = lead.has("locative", "genitive") and not lead.has("vague", "each", "except")
    return is_linked and not job.instruction.adds_or_moves and not job.instruction.says("except")


def tabs_used(job: Job, result: JobResult) -> list[Notice]:
    """Says where new text goes or an answer was sought, unless that is where the person pointed."""
    if job.task.answers:
        unknown = job.instruction.says("tab") and not (job.tab or job.scope)
        return [Notice("ALL_TABS_SEARCHED")] * unknown
    if len(job.document.tabs) < 2 or job.scope or not job.instruction.adds_or_moves:
        return []
    used = {step.segment.tab_id for change in result.changes for step in change.splices}
    others = (tab for tab in job.document.tabs if tab.id in used and tab is not job.tab)
    return [Notice("TAB_USED", title=tab.title) for tab in others]


def _given(document: Document, name: str) -> Tab:
    for tab in document.tabs:
        if tab.id in (name, None) or bare(tab.title) == bare(name.strip()):
            return tab
    raise BadInput("UNKNOWN_TAB", name=name, titles=", ".join(tab.title for tab in document.tabs))


def _named(words: Words, document: Document) -> tuple[Tab, range] | None:
    """A tab whose title stands beside the word for a tab, and the positions of both."""
    for noun in words.spans("tab"):
        for tab in sorted(document.tabs, key=lambda tab: -len(tab.title)):
            title = list(Words.of(tab.title, words.grammar))
            # In quotes, it is one word. "Tab 2" has the noun in it.
            for size in {len(title), 1} if title else ():
                for start in (noun.stop, noun.start - size, noun.start):
                    typed = words[max(start, 0) : start + size].text
                    if list(Words.of(typed, words.grammar)) == title:
                        return tab, range(min(start, noun.start), max(start + size, noun.stop))
    return None
