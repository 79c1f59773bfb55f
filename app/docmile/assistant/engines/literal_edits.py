"""The edits that are spelt out so exactly that they need no model."""

import re
from collections.abc import Sequence
from typing import Any

from docmile.assistant.job import Job
from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.literals import is_given, split_at_separator
from docmile.assistant.routing.meaning import subject_matter
from docmile.assistant.routing.words import QUOTE, Words
from docmile.assistant.tabs import without_tab
from docmile.document import Document, Segment, Span, find_quote, is_whole_words

Raw = dict[str, Any]

_UNITS: tuple[Cue, ...] = ("paragraph", "section", "item", "sentence", "title")
_MARKS: tuple[Cue, ...] = ("bold", "italic")


def literal_edits(job: Job) -> list[Raw]:
    """In the shapes of CHANGES.json. Empty if anything about the edit is left to judgement."""
    said = job.instruction
    styles = said.says(*_MARKS)
    if said.swaps and not styles:
        return [_swap(old, new, job) for old, new in said.swaps]
    if said.reading.has_more or (said.target and said.target.ambiguous):
        return []
    words = said.reading.utterance.words
    if styles:
        return _emphasis(words, job)
    match said.action:
        case "remove":
            return _removal(words, job)
        case "change":
            return _new_text(words, job)
        case "add":
            return _addition(words, job)
    return []


def _swap(old: str, new: str, job: Job) -> Raw:
    """A find and replace where the text occurs once, and everywhere in scope otherwise."""
    old = _as_written(old, job.document)
    places = _places(old, job)
    if len(places) == 1 and _stands_alone(job.document[places[0].paragraph_id].text, places[0]):
        return {"paragraph_id": places[0].paragraph_id, "find": old, "replace": new}
    return {"tool": "replace_term", "find": old, "replace": new}


def _as_written(typed: str, document: Document) -> str:
    """What was typed with no care for capitals, if the document writes it in one way only."""
    pattern = re.compile(rf"(?<!\w){re.escape(typed)}(?!\w)", re.IGNORECASE)
    found = {text for paragraph in document.paragraphs for text in pattern.findall(paragraph.text)}
    return found.pop() if len(found) == 1 else typed


def _places(text: str, job: Job) -> list[Span]:
    prose = (p for p in job.document.paragraphs if p.editable and p.id not in job.document.code_ids)
    return [
        found
        for span in job.scope or [paragraph.span for paragraph in prose]
        for found in find_quote(job.document[span.paragraph_id], text)
        if span.start <= found.start and found.end <= span.end
    ]


def _stands_alone(text: str, span: Span) -> bool:
    """Whether it is no piece of a longer word or figure, as 500 is of 1.500."""
    before, after = text[max(span.start - 2, 0) : span.start], text[span.end : span.end + 2]
    joined = not is_whole_words(text, span.start, span.end)
    return not (joined or before.rstrip(".,")[-1:].isdigit() or after.lstrip(".,")[:1].isdigit())


def _emphasis(words: Words, job: Job) -> list[Raw]:
    """As in "posa-ho en negreta", "treu la cursiva del títol" or 'make "Acme" bold'.

    Not "treu el text en negreta", nor "passa la negreta a cursiva".
    """
    said = job.instruction
    marks = {mark: said.action != "remove" for mark in _MARKS if said.says(mark)}
    about_text = said.action in ("add", "remove") and not words.skipping("article").opens(*_MARKS)
    one_for_another = len(marks) > 1 and not words.has("conjunction")
    if about_text or one_for_another:
        return []
    rest = words.without(*_MARKS, "conjunction")
    spans: Sequence[Span] = ()
    if (text := rest.without("article", "genitive", "word")).is_quote:
        spans = _lone_place(text.text, job)
    elif _names_only_its_scope(rest.skipping("article", "genitive"), job):
        spans = [span for span in job.scope if span.start < span.end]
    return [
        {"tool": "format_text", "paragraph_id": s.paragraph_id, "find": job.document.text_of(s)}
        | marks
        for s in spans
    ]


def _lone_place(text: str, job: Job) -> list[Span]:
    """Where some whole words are, if they are in one place only."""
    places = _places(text, job)
    places = [span for span in places if _stands_alone(job.document[span.paragraph_id].text, span)]
    return places if len(places) == 1 else []


def _removal(words: Words, job: Job) -> list[Raw]:
    if _names_only_its_scope(words, job):
        return [_cut(span, job) for span in job.scope]
    rest = words.skipping("article")
    text = rest.skipping("word")
    if not (text.key(0) == QUOTE or rest.opens("word")) or not text or subject_matter(text[1:]):
        return []
    return [_cut(span, job) for span in _lone_place(text[:1].text, job)]


def _names_only_its_scope(words: Words, job: Job) -> bool:
    """True of "elimina el punt 3"; not of "elimina les repeticions del punt 3"."""
    target = job.instruction.target
    if target is None:
        says_more = words.without("here", "article") or words.has("whole")
        return bool(job.instruction.selection and job.scope) and not says_more
    name = set(Words.of(target.name, words.grammar))
    rest = words.without("article", "genitive", "whole", "conjunction", *_UNITS)
    loose = [key for key in rest if key not in name and (key != QUOTE or target.unit != "section")]
    named_alone = words.skipping("article").key(0) != QUOTE
    return not loose and named_alone and target.unit != "table" and job.scope == target.spans


def _cut(span: Span, job: Job) -> Raw:
    """A whole paragraph goes; a part takes one space along, unless it is just what was selected."""
    text = job.document[span.paragraph_id].text
    before, after = text[: span.start], text[span.end :]
    if not (before or after):
        return {"tool": "delete_paragraph", "paragraph_id": span.paragraph_id}
    if span not in job.instruction.selection:
        before = before.removesuffix(" ") if after[:1] in " .,;:!?" else before
        after = after if before else after.removeprefix(" ")
    return {"paragraph_id": span.paragraph_id, "new_text": before + after}


def _new_text(words: Words, job: Job) -> list[Raw]:
    """As in 'canvia el títol per "Pla 2027"', or 'canvia-ho per "demà"' with a selection."""
    rest = words.skipping("separator", "weak_separator")
    sides = (words[:0], rest) if len(rest) < len(words) else split_at_separator(words)
    if not sides or len(job.scope) != 1 or not _names_only_its_scope(sides[0], job):
        return []
    new, (id_, start, end) = sides[1], job.scope[0]
    if not is_given(new) or (new.quotes and not new.is_quote):
        return []
    text = job.document[id_].text
    return [{"paragraph_id": id_, "new_text": text[:start] + new.text + text[end:]}]


def _addition(words: Words, job: Job) -> list[Raw]:
    """As in 'afegeix "Gràcies." al final', which adds a paragraph to the document."""
    text = without_tab(words, job.document).without("at_end", "whole", "genitive", "article")
    body = job.document.segments.get(Segment((job.tab or job.document.tabs[0]).id), ())
    if job.scope or not (text.is_quote and words.has("at_end") and body):
        return []
    last = body[-1].id
    return [
        {"tool": "insert_paragraph", "paragraph_id": last, "text": text.text, "kind": "paragraph"}
    ]
