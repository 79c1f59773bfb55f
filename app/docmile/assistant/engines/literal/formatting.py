"""Emphasis, colour, alignment, lists and heading levels of what is quoted, named or selected."""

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
    only_place_of,
    places_of,
    runs,
    unknown_place,
)
from docmile.assistant.engines.literal.tables import header_named, line_named
from docmile.assistant.job import Job
from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.literals import color_in, without_place
from docmile.assistant.routing.new_text import without_closing
from docmile.assistant.routing.subjects import subject_matter
from docmile.assistant.routing.words import Words
from docmile.document import Paragraph, Selection, find_quote
from docmile.text.letters import bare

_MARKS: tuple[Cue, ...] = ("bold", "italic", "underline", "strikethrough")
_SIDES: tuple[Cue, ...] = ("center", "justify", "left", "right")
_TOOLS = ("format_text", "format_paragraph")
_LISTS: dict[Cue, str] = {"numbered_list": "number", "bulleted_list": "bullet"}


def marks_in(words: Words) -> Raw:
    """The arguments of ``format_text`` that they name."""
    words = _plain(words)
    color = color_in(words)
    marks: Raw = {mark: True for mark in _MARKS if words.has(mark)}
    return marks | ({"color": words.key(color.stop - 1)} if color else {})


def _plain(words: Words) -> Words:
    return without_closing(words.without("throughout"))


def _without_marks(words: Words) -> Words:
    words = _plain(words)
    color = color_in(words)
    return (words[: color.start] + words[color.stop :] if color else words).without(*_MARKS)


def emphasis(job: Job) -> list[Raw]:
    """As in "posa-ho en negreta", "treu la cursiva del títol" or "make every Acme bold".

    Not "treu el text en negreta", nor "passa la negreta a cursiva".
    """
    said = job.instruction
    words, marks = _plain(said.reading.utterance.words), marks_in(said.reading.words)
    about_text = said.action in ("add", "remove") and not words.skipping("article").opens(*_MARKS)
    one_for_another = len(marks) > 1 and not words.has("conjunction")
    if about_text or one_for_another or said.swaps:
        return []
    if said.action == "find" and "color" in marks:
        marks["highlight"] = marks.pop("color")
    if said.action == "remove":
        marks = {mark: False if mark in _MARKS else "none" for mark in marks}
    rest = _without_marks(words).skipping("conjunction")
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
    rest = _without_marks(said.reading.utterance.words)
    if not only_name(rest.without("mention_noun"), said.target):
        return job
    return replace(job, scope=said.selection, instruction=replace(said, target=None))


def _term(words: Words, job: Job) -> str | None:
    """The text to format, if it is given and not described: "Acme", but not "les xifres"."""
    named = without_place(words.until("except"), 1)
    text = named.skipping("article", "genitive", "mention_noun", "word")
    while text[-1:].has("conjunction"):
        text = text[:-1]
    is_called_text = named[: len(named) - len(text)].has("word", "mention_noun")
    if not text or (text.quotes and not text.is_quote) or not (text.is_given or is_called_text):
        return None
    if job.instruction.says("except") and unknown_place(job):
        return None
    return as_written(text.text, job.document)


def whole_paragraphs(job: Job) -> list[Raw]:
    """As in "centra el títol", "make Risks a bulleted list" or "posa la fila Total en negreta"."""
    said = job.instruction
    sides = [side for side in _SIDES if said.says(side)]
    kinds = [kind for cue, kind in _LISTS.items() if said.says(cue)]
    layout: Raw = {"alignment": sides[0]} if sides else {}
    layout |= {"kind": kinds[0]} if kinds else {}
    marks = marks_in(said.reading.words)
    is_plain = len(sides) < 2 and not said.reading.has_more and (marks or layout)
    if not is_plain or said.action in ("remove", "add", "find"):
        return []
    words = _without_marks(after_verb(job)).without(*_SIDES, *_LISTS, "aligned")
    words = without_closing(words.skipping("conjunction"))
    paragraphs = line_named(words, job) or header_named(words, job) or _headings(words, job)
    if layout and not paragraphs and not before_verb(job):
        paragraphs = _laid_out(words, job)
    if kinds:  # Neither a heading nor the line that introduces the list is an item.
        paragraphs = [p for p in paragraphs if not (p.cell or p.text.endswith(":"))]
        paragraphs = [p for p in paragraphs if p.kind not in ("title", "subtitle", "heading")]
    laid_out = runs([p.id for p in paragraphs]) if layout else ()
    written = [p for p in paragraphs if p.text.strip()] if marks else ()
    return [
        *({"tool": "format_paragraph"} | layout | run for run in laid_out),
        *({"tool": "format_text", "paragraph_id": p.id, "find": p.text} | marks for p in written),
    ]


def _laid_out(words: Words, job: Job) -> list[Paragraph]:
    """What is named or selected, the paragraph of a quotation, or all the running text."""
    given = words.skipping("article", "paragraph", "sentence", "word")
    quoted = only_place_of(given.text, job) if given.is_given else None
    if spans := named_by(words, job) or ((quoted,) if quoted else ()):
        return [job.document[span.paragraph_id] for span in spans]
    rest = words.without("whole", "article", "genitive")
    if not words or rest.without("running_text") or not (rest or words.has("whole", "each")):
        return []
    return [p for p in _written(job) if p.kind == "paragraph" and p.id not in job.document.code_ids]


def _headings(words: Words, job: Job) -> list[Paragraph]:
    rest = words.without("whole", "article", "genitive")
    if not rest or rest.without("headings") or before_verb(job):
        return []
    headings = {section.heading.id for section in job.document.outline}
    return [paragraph for paragraph in _written(job) if paragraph.id in headings]


def _written(job: Job) -> list[Paragraph]:
    """Of the selection, or else of the tab."""
    selected = [job.document[span.paragraph_id] for span in job.instruction.selection]
    return [p for p in selected or body(job) if p.editable and p.text.strip()]


def spans_formatted(changes: list[Raw], job: Job) -> Selection:
    """The text that these changes format. Empty if they do anything else, or act on a term."""
    if not all("paragraph_id" in c and c.get("tool") in _TOOLS for c in changes):
        return ()
    spans = {
        span
        for change in changes
        for id_ in range(
            change["paragraph_id"], (change.get("last_id") or change["paragraph_id"]) + 1
        )
        for span in find_quote(job.document[id_], change.get("find", job.document[id_].text))
    }
    return tuple(sorted(spans))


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
