"""The directed edits that are spelt out so exactly that they need no model."""

from typing import Any

from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.literals import split_at_separator
from docmile.assistant.routing.meaning import subject_matter
from docmile.assistant.routing.router import Route
from docmile.assistant.routing.words import Words
from docmile.document import Document, Span, find_quote

Raw = dict[str, Any]

_POINTING: tuple[Cue, ...] = (
    "here", "article", "genitive", "whole", "paragraph", "section", "item", "sentence", "title",
)  # fmt: skip


def directed_changes(route: Route, document: Document) -> list[Raw]:
    """In the shapes of CHANGES.json. Empty if anything about the edit is left to judgement."""
    meaning = route.reading.meaning
    if meaning.swaps:
        return [_swap(old, new, route, document) for old, new in meaning.swaps]
    if route.reading.clauses > 1 or (route.target and route.target.ambiguous):
        return []
    words = meaning.clause.words
    match route.action:
        case "remove":
            return _removal(words, route, document)
        case "change":
            return _new_text(words, route, document)
        case "add":
            return _addition(words, route, document)
    return []


def _swap(old: str, new: str, route: Route, document: Document) -> Raw:
    """A find and replace where the text occurs once, and everywhere in scope otherwise."""
    places = _places(old, route, document)
    if len(places) == 1:
        return {"paragraph_id": places[0].paragraph_id, "find": old, "replace": new}
    return {"tool": "replace_term", "find": old, "replace": new}


def _places(text: str, route: Route, document: Document) -> list[Span]:
    prose = (p for p in document.paragraphs if p.editable and p.id not in document.code_ids)
    return [
        found
        for span in route.scope or [paragraph.span for paragraph in prose]
        for found in find_quote(document[span.paragraph_id], text)
        if span.start <= found.start and found.end <= span.end
        if _stands_alone(document[span.paragraph_id].text, found)
    ]


def _stands_alone(text: str, span: Span) -> bool:
    """Whether it is no piece of a longer word or figure, as 500 is of 1.500."""
    before, after = text[max(span.start - 2, 0) : span.start], text[span.end : span.end + 2]
    joined = before[-1:].isalnum() or after[:1].isalnum()
    return not (joined or before.rstrip(".,")[-1:].isdigit() or after.lstrip(".,")[:1].isdigit())


def _removal(words: Words, route: Route, document: Document) -> list[Raw]:
    known = route.reading.grammar
    rest = subject_matter(words, known)
    if rest.is_quote and not words.has(
        known["paragraph"], known["sentence"], known["section"], known["item"]
    ):
        places = _places(rest.text, route, document)
        return [_cut(places[0], document)] if len(places) == 1 else []
    if not _names_only_its_scope(words, route):
        return []
    return [_cut(span, document) for span in route.scope]


def _names_only_its_scope(words: Words, route: Route) -> bool:
    """True of "elimina el punt 3"; not of "elimina les repeticions del punt 3"."""
    known, target = route.reading.grammar, route.target
    if not route.scope or (route.intent.scope != "selection" and not target):
        return False
    name = set(Words.of(target.name)) if target else set()
    rest = words.without(*(known[cue] for cue in _POINTING))
    loose = [key for key in rest if key not in name and not (target and key == '"')]
    return (
        not loose
        and not (target and target.unit == "table")
        and bool(target or not words.has(known["whole"]))
    )


def _cut(span: Span, document: Document) -> Raw:
    """A whole paragraph goes; a part of one takes one of the spaces around it along."""
    text = document[span.paragraph_id].text
    before, after = text[: span.start], text[span.end :]
    if not (before + after).strip():
        return {"tool": "delete_paragraph", "paragraph_id": span.paragraph_id}
    if before.endswith(" ") and after[:1] in " .,;:!?":
        before = before[:-1]
    elif not before:
        after = after.removeprefix(" ")
    return {"paragraph_id": span.paragraph_id, "new_text": before + after}


def _new_text(words: Words, route: Route, document: Document) -> list[Raw]:
    """'Canvia el títol per "Pla 2027"', or 'canvia-ho per "demà"' with a selection."""
    known = route.reading.grammar
    lead = max(words.leading(known["separator"]), words.leading(known["weak_separator"]))
    sides = (words[:0], words[lead:]) if lead else split_at_separator(words, known)
    if not sides or len(route.scope) != 1 or not _names_only_its_scope(sides[0], route):
        return []
    new, span = sides[1], route.scope[0]
    if not (new.is_quote or new.text[:1].isdigit() or new.text[:1].isupper()) or (
        new.quotes and not new.is_quote
    ):
        return []
    text = document[span.paragraph_id].text
    return [
        {
            "paragraph_id": span.paragraph_id,
            "new_text": text[: span.start] + new.text + text[span.end :],
        }
    ]


def _addition(words: Words, route: Route, document: Document) -> list[Raw]:
    """'Afegeix "Gràcies." al final' adds a paragraph to the document."""
    known = route.reading.grammar
    if route.scope or len(words.quotes) != 1 or not words.has(known["at_end"]):
        return []
    body = next(iter(document.segments.values()), ())
    last = [paragraph for paragraph in body if not paragraph.container.path][-1:]
    rest = subject_matter(words.without(known["at_end"]), known)
    if not (rest.is_quote and last) or words.has(known["section"], known["item"], known["table"]):
        return []
    return [
        {
            "tool": "insert_paragraph",
            "paragraph_id": last[0].id,
            "text": rest.text,
            "kind": "paragraph",
        }
    ]
