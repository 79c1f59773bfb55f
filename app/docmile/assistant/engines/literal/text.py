"""Replacing, removing and adding text that is quoted or named."""

from dataclasses import replace

from docmile.assistant.engines.literal.places import (
    UNITS,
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
)
from docmile.assistant.job import Draft, Job
from docmile.assistant.routing.literals import (
    split_at_separator,
    without_place,
)
from docmile.assistant.routing.new_text import new_text, until_place, without_closing
from docmile.assistant.routing.subjects import subject_matter
from docmile.assistant.routing.targets import find_target
from docmile.assistant.routing.words import QUOTE, Words
from docmile.assistant.tabs import without_tab
from docmile.document import Span
from docmile.messages import Notice, excerpt
from docmile.text.articles import fit_article
from docmile.text.clauses import read_clauses


def swaps(job: Job) -> Draft:
    """Each replacement, with a warning of the uses that only a capital keeps from it."""
    changes, left = [], []
    named = {old for old, _ in job.instruction.swaps}
    for typed, new in job.instruction.swaps:
        old, capital = as_written(typed, job.document), _capitalised(typed)
        if capital not in named:
            if old == capital:
                new = _capitalised(new)
            elif count := len(places_of(capital, job)):
                left.append(Notice("TERM_LEFT.capital", term=excerpt(capital), count=count))
        changes.append(_swap(old, new, job))
    return Draft(changes, scope=job.scope, undone=left)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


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
    if place := only_place_of(old, job):
        id_, start, end = place
        text = job.document[id_].text
        fitted = fit_article(text, start, end, new, job.text_language)
        if fitted.start == start and not fitted.doubtful and text.count(old) <= 1:
            return {"paragraph_id": id_, "find": old, "replace": new}
    return {"tool": "replace_term", "find": old, "replace": new}


def removal(job: Job) -> list[Raw]:
    words = without_closing(job.instruction.reading.utterance.words)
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
    if rest.is_figure and (clause := named_by(rest, job)):
        return [{"tool": "delete_paragraph"} | run for run in runs([s[0] for s in clause])]
    text = rest.skipping("word", "sentence")
    if not (text.key(0) == QUOTE or rest.opens("word")) or not text or subject_matter(text[1:]):
        return _listed_item(rest, job)
    place = only_place_of(text[:1].text, job)
    return [_cut(place, job)] if place else []


def _listed_item(words: Words, job: Job) -> list[Raw]:
    """As in "treu l'Albert Soler de la llista d'assistents", if one item starts so."""
    name = words.until("from_list")
    if len(name) == len(words) and (target := job.instruction.target):
        links = (at.start for at in words.spans("genitive", "locative"))
        name = words[: next((n for n in links if only_name(words[n + 1 :], target)), len(words))]
    if len(name) == len(words) or not name.is_given:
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


def retyping(job: Job) -> list[Raw]:
    """As in 'canvia el títol per "Pla 2027"', or 'canvia-ho per "demà"' with a selection."""
    said, words = job.instruction, job.instruction.reading.utterance.words
    rest = words.skipping("separator", "weak_separator")
    sides = (words[:0], rest) if len(rest) < len(words) else split_at_separator(words)
    renames = said.says("rename") and said.target and said.target.unit == "section"
    if said.action != "change" or not sides or not (len(job.scope) == 1 or renames):
        return []
    new, (id_, start, end) = without_place(sides[1].without("throughout"), 1), job.scope[0]
    new = new_text(new, new[:0]) if new else new
    if len(until_place(new)) < len(new) or (new.quotes and not new.is_quote):
        return []
    if not (new.is_given and names_only_its_scope(sides[0], job)):
        return []
    clause = read_clauses(job.document).at(id_) if said.target else None
    if clause and not _has_a_label(Words.of(new.text, new.grammar)):
        start = max(start, clause.text_start)
    text = job.document[id_].text
    return [{"paragraph_id": id_, "new_text": text[:start] + new.text + text[end:]}]


def _has_a_label(words: Words) -> bool:
    return words.is_figure or words.opens("section") or words.key(1) == "."


def addition(job: Job) -> list[Raw]:
    """As in 'afegeix "Gràcies." al final', 'add "X" after point 2' or "add Anna to the list"."""
    said, words = job.instruction, without_tab(after_verb(job), job.document)
    if said.action != "add" or said.selection or before_verb(job) or not body(job):
        return []
    if link := next(words.spans("to_list"), None):
        text, place = words[: link.start], _end_of_list(words[link.start :], job)
    elif link := next(words.spans("after", "before"), None):
        text, place = words[: link.start].skipping("vague", "paragraph"), _beside(words, link, job)
        text = text if text.is_quote else text[:0]
    else:
        text = words.without("at_end", "whole", "genitive", "article", "tab")
        is_plain = text.is_quote and words.has("at_end") and not job.scope
        place = {"paragraph_id": body(job)[-1].id, "kind": "paragraph"} if is_plain else {}
    if not (place and text.is_given) or (text.quotes and not text.is_quote):
        return []
    written = text.text if text.is_quote else text.typed
    return [{"tool": "insert_paragraph", "text": written} | place]


def _end_of_list(words: Words, job: Job) -> Raw:
    """The last item of the only list in the part that they name, or in the tab."""
    name = words.without("to_list").skipping("genitive", "locative")
    target = find_target(name, job.document)
    if name and not (target and only_name(name, target)):
        return {}
    within = [job.document[span.paragraph_id] for span in target.spans] if target else body(job)
    items = [paragraph for paragraph in within if paragraph.bullet is not None]
    outer = [p.id for p in items if p.bullet is not None and not p.bullet.get("nestingLevel")]
    is_one_list = len([*runs([item.id for item in items])]) == 1
    return {"paragraph_id": outer[-1]} if is_one_list and outer else {}


def _beside(words: Words, link: range, job: Job) -> Raw:
    """A part that is named, or a paragraph that is quoted whole."""
    name = words[link.stop :]
    quoted = only_place_of(name.text, replace(job, scope=())) if name.is_quote else None
    spans = (quoted,) if quoted else named_by(name, job)
    if not spans or any(span != job.document[span.paragraph_id].span for span in spans):
        return {}
    before = words[link.start :].opens("before")
    paragraph = job.document[spans[0 if before else -1].paragraph_id]
    return {} if paragraph.cell else {"paragraph_id": paragraph.id, "before": before}
