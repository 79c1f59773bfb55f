"""Replacing, removing and adding text that is quoted or named."""

from docmile.assistant.engines.literal.places import (
    UNITS,
    Raw,
    as_written,
    body,
    names_only_its_scope,
    places_of,
    runs,
)
from docmile.assistant.job import Job
from docmile.assistant.routing.literals import (
    is_given,
    split_at_separator,
    until_place,
    without_aside,
    without_place,
)
from docmile.assistant.routing.meaning import subject_matter
from docmile.assistant.routing.words import QUOTE, Words
from docmile.assistant.tabs import without_tab
from docmile.document import Span
from docmile.text.articles import fit_article


def swaps(job: Job) -> list[Raw]:
    return [_swap(as_written(old, job.document), new, job) for old, new in job.instruction.swaps]


def shares_one_place(job: Job) -> bool:
    """Whether it is replacements, and none has a place of its own: "A per B al punt 1 i…"."""
    said = job.instruction
    if not said.swaps:
        return False
    first, last = said.text.find(said.swaps[0].old), said.text.rfind(said.swaps[-1].old)
    words = said.reading.words.omitting(said.reading.meaning.literals)
    between = [n for n, word in enumerate(words.words) if first < word.start < last]
    if len(said.swaps) == 1 or not between:
        return True
    return not words[between[0] : between[-1] + 1].has(*UNITS, "table")


def _swap(old: str, new: str, job: Job) -> Raw:
    """A find and replace where the text occurs once and no article has to follow it."""
    places = places_of(old, job)
    if len(places) == 1:
        id_, start, end = places[0]
        text = job.document[id_].text
        fitted = fit_article(text, start, end, new, job.text_language)
        if fitted.start == start and not fitted.doubtful and text.count(old) <= 1:
            return {"paragraph_id": id_, "find": old, "replace": new}
    return {"tool": "replace_term", "find": old, "replace": new}


def removal(job: Job) -> list[Raw]:
    words = job.instruction.reading.utterance.words.without("aside")
    if job.instruction.action != "remove":
        return []
    if names_only_its_scope(words, job):
        whole = [s.paragraph_id for s in job.scope if s == job.document[s.paragraph_id].span]
        # Selected cells are only emptied.
        is_run = len(whole) == len(job.scope) and not job.document[whole[0]].cell
        if is_run and job.instruction.target:
            return [{"tool": "delete_paragraph"} | run for run in runs(whole)]
        return [_cut(span, job) for span in job.scope]
    rest = words.skipping("article")
    text = rest.skipping("word")
    if not (text.key(0) == QUOTE or rest.opens("word")) or not text or subject_matter(text[1:]):
        return _listed_item(rest, job)
    places = places_of(text[:1].text, job)
    return [_cut(places[0], job)] if len(places) == 1 else []


def _listed_item(words: Words, job: Job) -> list[Raw]:
    """As in "treu l'Albert Soler de la llista d'assistents", if one item starts so."""
    name = words.until("from_list")
    if len(name) == len(words) or not is_given(name):
        return []
    places = places_of(name.text, job)
    items = [s for s in places if s.start == 0 and job.document[s.paragraph_id].bullet is not None]
    return [_cut(job.document[items[0].paragraph_id].span, job)] if len(items) == 1 else []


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


def new_text(job: Job) -> list[Raw]:
    """As in 'canvia el títol per "Pla 2027"', or 'canvia-ho per "demà"' with a selection."""
    words = job.instruction.reading.utterance.words
    rest = words.skipping("separator", "weak_separator")
    sides = (words[:0], rest) if len(rest) < len(words) else split_at_separator(words)
    if job.instruction.action != "change" or not sides or len(job.scope) != 1:
        return []
    new, (id_, start, end) = without_place(sides[1].without("throughout"), 1), job.scope[0]
    new = without_aside(new, new[:0]) if new else new
    if len(until_place(new)) < len(new):
        return []
    if not (is_given(new) and names_only_its_scope(sides[0], job)):
        return []
    if new.quotes and not new.is_quote:
        return []
    text = job.document[id_].text
    return [{"paragraph_id": id_, "new_text": text[:start] + new.text + text[end:]}]


def addition(job: Job) -> list[Raw]:
    """As in 'afegeix "Gràcies." al final', which adds a paragraph to the document."""
    words = job.instruction.reading.utterance.words
    text = without_tab(words, job.document).without("at_end", "whole", "genitive", "article", "tab")
    is_spelt_out = job.instruction.action == "add" and text.is_quote and words.has("at_end")
    if job.scope or not (is_spelt_out and body(job)):
        return []
    last = body(job)[-1].id
    return [
        {"tool": "insert_paragraph", "paragraph_id": last, "text": text.text, "kind": "paragraph"}
    ]
