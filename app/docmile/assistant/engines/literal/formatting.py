"""Emphasis, colour, alignment and heading levels of text that is quoted, named or selected."""

from dataclasses import replace

from docmile.assistant.engines.literal.places import (
    Raw,
    after_verb,
    as_written,
    before_verb,
    body,
    named_by,
    names_only_its_scope,
    only_name,
    places_of,
    runs,
    unknown_place,
)
from docmile.assistant.engines.literal.tables import line_named
from docmile.assistant.job import Job
from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.literals import color_in, is_given, without_place
from docmile.assistant.routing.meaning import subject_matter
from docmile.assistant.routing.words import Words
from docmile.document import Paragraph
from docmile.text.letters import bare

_MARKS: tuple[Cue, ...] = ("bold", "italic", "underline", "strikethrough")
_SIDES: tuple[Cue, ...] = ("center", "justify", "left", "right")


def marks_in(words: Words) -> Raw:
    """The arguments of ``format_text`` that they name."""
    words = words.without("throughout", "aside")
    color = color_in(words)
    marks: Raw = {mark: True for mark in _MARKS if words.has(mark)}
    return marks | ({"color": words.key(color.stop - 1)} if color else {})


def emphasis(job: Job) -> list[Raw]:
    """As in "posa-ho en negreta", "treu la cursiva del títol" or "make every Acme bold".

    Not "treu el text en negreta", nor "passa la negreta a cursiva".
    """
    said = job.instruction
    words = said.reading.utterance.words.without("throughout", "aside")
    marks, color = marks_in(said.reading.words), color_in(words)
    about_text = said.action in ("add", "remove") and not words.skipping("article").opens(*_MARKS)
    one_for_another = len(marks) > 1 and not words.has("conjunction")
    if about_text or one_for_another or said.swaps:
        return []
    if said.action == "find" and color:
        marks["highlight"] = marks.pop("color")
    if said.action == "remove":
        marks = {mark: False if mark in _MARKS else "none" for mark in marks}
    rest = words[: color.start] + words[color.stop :] if color else words
    rest = rest.without(*_MARKS).skipping("conjunction")
    if names_only_its_scope(rest.without("conjunction").skipping("article", "genitive"), job):
        spans = [span for span in job.scope if span.start < span.end]
    elif term := _term(rest, job):
        if len(spans := places_of(term, job)) > 1:
            return [{"tool": "format_text", "find": term} | marks]
    else:
        return []
    return [
        {"tool": "format_text", "paragraph_id": s.paragraph_id, "find": job.document.text_of(s)}
        | marks
        for s in spans
    ]


def unscoped_by_its_term(job: Job) -> Job:
    """In "bold every mention of Annex I" the name is the text to format, and no place."""
    said = job.instruction
    if not (said.target and said.says("mention_noun", "throughout")):
        return job
    words = said.reading.utterance.words.without("throughout", "aside")
    color = color_in(words)
    rest = (words[: color.start] + words[color.stop :] if color else words).without(*_MARKS)
    if not only_name(rest.without("mention_noun"), said.target):
        return job
    return replace(job, scope=said.selection, instruction=replace(said, target=None))


def line_emphasis(job: Job) -> list[Raw]:
    """As in "posa la fila del total en negreta"."""
    said, words = job.instruction, after_verb(job)
    marks = marks_in(words)
    if said.action not in ("put", "make") or not marks or said.reading.has_more:
        return []
    color = color_in(words)
    rest = (words[: color.start] + words[color.stop :] if color else words).without(*_MARKS)
    return [
        {"tool": "format_text", "paragraph_id": paragraph.id, "find": paragraph.text} | marks
        for paragraph in line_named(rest, job)
        if paragraph.text.strip()
    ]


def _term(words: Words, job: Job) -> str | None:
    """The text to format, if it is given and not described: "Acme", but not "les xifres"."""
    named = without_place(words.until("except"), 1)
    text = named.skipping("article", "genitive", "mention_noun", "word")
    while text[-1:].has("conjunction"):
        text = text[:-1]
    is_called_text = named[: len(named) - len(text)].has("word", "mention_noun")
    if not text or (text.quotes and not text.is_quote) or not (is_given(text) or is_called_text):
        return None
    if job.instruction.says("except") and unknown_place(job):
        return None
    return as_written(text.text, job.document)


def alignment(job: Job) -> list[Raw]:
    """As in "centra el títol", "justifica el text" or "align this to the right"."""
    said = job.instruction
    sides = [side for side in _SIDES if said.says(side)]
    if (
        len(sides) != 1
        or said.action in ("remove", "add")
        or said.reading.has_more
        or before_verb(job)
    ):
        return []
    words = after_verb(job).without(*_SIDES, "aligned")
    ids = [span.paragraph_id for span in named_by(words, job)]
    ids = ids or [paragraph.id for paragraph in line_named(words, job) or _of_a_kind(words, job)]
    return [{"tool": "format_paragraph", "alignment": sides[0]} | run for run in runs(ids)]


def _of_a_kind(words: Words, job: Job) -> list[Paragraph]:
    """All the headings, or all the running text, of the selection or else of the tab."""
    selected = [job.document[span.paragraph_id] for span in job.instruction.selection]
    written = [p for p in selected or body(job) if p.editable and p.text.strip()]
    rest = words.without("whole", "article", "genitive")
    if rest and not rest.without("headings"):
        headings = {section.heading.id for section in job.document.outline}
        return [paragraph for paragraph in written if paragraph.id in headings]
    if not words or rest.without("running_text") or not (rest or words.has("whole", "each")):
        return []
    return [p for p in written if p.kind == "paragraph" and p.id not in job.document.code_ids]


def heading_level(job: Job) -> list[Raw]:
    """As in 'fes que «Garantia» sigui un títol de nivell 3'."""
    words = after_verb(job)
    found = next(words.spans("heading_level"), None)
    if not found or job.instruction.action in ("remove", "add") or words[found.stop :]:
        return []
    named = words[: found.start]
    ids = [span.paragraph_id for span in named_by(named, job)]
    if len(named.quotes) == 1 and subject_matter(named).is_quote:
        title = bare(named.quotes[0])
        ids = [p.id for p in body(job) if bare(p.text).strip().lstrip("0123456789.) ") == title]
    level = int(words.key(found.stop - 1)[-1])
    change = {"tool": "set_heading_level", "level": level}
    return [change | {"paragraph_id": ids[0]}] if len(ids) == 1 else []
