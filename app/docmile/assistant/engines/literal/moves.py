"""Moving and renumbering parts that are named."""

from docmile.assistant.engines.literal.places import (
    UNITS,
    Raw,
    after_verb,
    before_verb,
    body,
    named_by,
)
from docmile.assistant.job import Job
from docmile.assistant.routing.subjects import subject_matter
from docmile.assistant.routing.words import Words
from docmile.document import Document, Selection


def renumbering(job: Job) -> list[Raw]:
    """As in "renumera les clàusules" or "fix the numbering"."""
    said = job.instruction
    words = said.reading.utterance.words.until("subordinate").without("checkable", "in_order")
    if "numbering" not in said.topics or said.action in ("add", "remove") or subject_matter(words):
        return []
    # "Renumber from 5" and "renumber the tables" ask for more than putting numbers in order.
    says_how = not said.target and (words.has("table") or any(map(str.isdigit, words)))
    return [] if says_how else [{"tool": "renumber"}]


def move(job: Job) -> list[Raw]:
    """As in "mou la clàusula 8 després de la 10" or "move Risks to the end"."""
    said, words = job.instruction, after_verb(job)
    if not (said.action in ("put", "make") or (said.action == "arrange" and "move" in said.topics)):
        return []
    links = sorted(words.spans("after", "before", "at_end", "at_start"), key=lambda at: at.start)
    if not links or before_verb(job):
        return []
    subject = words[: links[0].start]
    moved = _paragraph_range(named_by(subject, job), job.document)
    # Of "to the end, after Risks", the second says more.
    link, rest = words[links[-1].start : links[-1].stop], words[links[-1].stop :]
    if link.opens("at_end", "at_start"):
        is_plain = moved and not rest.without("genitive", "article", "whole")
        after_id = _edge(job, at_end=link.opens("at_end")) if is_plain else None
    else:
        after_id = _beside(subject, rest, job, after=link.opens("after"))
    if not moved or after_id is None:
        return []
    ends = {"paragraph_id": moved[0], "last_id": moved[-1]}
    return [{"tool": "move_paragraphs", **ends, "after_id": after_id}]


def _edge(job: Job, *, at_end: bool) -> int:
    """The start of a text is just under its title."""
    written = [paragraph for paragraph in body(job) if paragraph.text.strip()]
    if at_end:
        return written[-1].id
    first, outline = written[0], job.document.outline
    leads = outline and outline[0].heading is first
    is_title = leads and all(other.level > outline[0].level for other in outline[1:])
    return first.id if is_title or first.kind == "title" else 0


def _beside(subject: Words, words: Words, job: Job, *, after: bool) -> int | None:
    """The paragraph to follow. "La 10" is of the same kind as what is moved."""
    spans = named_by(words, job) if words else ()
    if not spans and (unit := next(subject.spans(*UNITS), None)):
        noun, number = subject[unit.start : unit.stop].text, words.skipping("article").text
        spans = named_by(Words.of(f"{noun} {number}", words.grammar), job)
    if not (ids := _paragraph_range(spans, job.document)):
        return None
    first = job.document[ids[0]]
    return (
        ids[-1] if after else 0 if first is job.document.segments[first.segment][0] else ids[0] - 1
    )


def _paragraph_range(spans: Selection, document: Document) -> list[int]:
    """Empty unless they are whole paragraphs in a row. Blank lines at their end stay."""
    ids = [span.paragraph_id for span in spans]
    if not ids or any(span != document[span.paragraph_id].span for span in spans):
        return []
    if len(ids) != ids[-1] - ids[0] + 1:
        return []
    while len(ids) > 1 and not (document[ids[-1]].text.strip() or document[ids[-1]].cell):
        ids.pop()
    return ids
