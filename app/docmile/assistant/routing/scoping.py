"""Decides which text a task is about. What was named and is not there never means "all of it"."""

from typing import NamedTuple

from docmile.assistant.intent import ScopeKind, TaskName
from docmile.assistant.routing.meaning import is_a_move, posts_a_comment
from docmile.assistant.routing.reading import ANSWERS, Reading, writes
from docmile.assistant.routing.subjects import subject_matter
from docmile.assistant.routing.targets import Target, find_target, without_label
from docmile.assistant.routing.words import Words
from docmile.document import Document, Selection, Span, select_text
from docmile.errors import BadInput
from docmile.messages import Notice


class Previous(NamedTuple):
    """The conversation's last turn."""

    was_answer: bool
    scope: Selection | None = ()
    """Where its scope is now: empty for the whole document, None if it is lost."""
    review_id: str | None = None
    """Its reply's id, if it was a review that offered more than a fix makes."""
    made_a_copy: bool = False
    """Whether its result was a new document or tab, which a follow-up cannot reach."""


class Scope(NamedTuple):
    kind: ScopeKind = "document"
    spans: Selection = ()
    target: Target | None = None
    obstacle: Notice | None = None
    is_elsewhere: bool = False
    """Whether the text to work on is in the instruction and not in the document."""


def has_text(selection: Selection) -> bool:
    """False of a cursor."""
    return any(span.end > span.start for span in selection)


def find_scope(
    task: TaskName,
    reading: Reading,
    document: Document,
    selection: Selection,
    previous: Previous | None,
) -> Scope:
    """An edit of a selection changes nothing outside it, though the rest may be read."""
    scope = _named_scope(task, reading, document, selection, previous)
    if scope.obstacle or not writes(task) or not (spared := _excepted(reading, document)):
        return scope
    spans = scope.spans or (p.span for p in document.paragraphs if p.editable and p.text.strip())
    left = tuple(span for span in spans if span not in spared)
    kind: ScopeKind = scope.kind if scope.spans else "paragraph"
    return scope._replace(kind=kind, spans=left) if left else scope


def _excepted(reading: Reading, document: Document) -> set[Span]:
    """What "menys la taula" or "but not the title" spares."""
    words = reading.words.omitting(reading.meaning.literals)
    if reading.utterance.action in ("add", "compose"):
        return set()
    target = find_target(words[len(words.until("except")) :], document)
    is_meant = target and (
        not target.implied or reading.meaning.swaps or _is_located(words, target)
    )
    return set(target.spans) if target and is_meant else set()


def _named_scope(
    task: TaskName,
    reading: Reading,
    document: Document,
    selection: Selection,
    previous: Previous | None,
) -> Scope:
    words, selected = reading.words, selection if has_text(selection) else ()
    target = _named_target(task, reading, document)
    if target and not (selected and target.implied):
        return _targeted(task, target, selected)
    if reading.utterance.action == "compose" and words.has("new") and not words.has("here"):
        return Scope()  # A new section is no edit of the selection, and is always confirmed.
    if selected and (writes(task) or words.has("here") or not words.has("whole")):
        return Scope("selection", selected)
    if quoted := _quoted_scope(task, reading, document):
        return quoted
    at_cursor = words.has("this_part") or reading.utterance.action in ("add", "compose", "put")
    if selection and not selected and words.has("here") and at_cursor:
        return Scope("paragraph", (document[selection[0].paragraph_id].span,))
    if previous and _refers_back(reading) and (again := _scope_again(task, previous)):
        return again
    if part := _unmarked_part(task, reading):
        return Scope(obstacle=Notice("TARGET_NOT_FOUND", name=part))
    if writes(task) and words.has("this_part") and not selected:
        return (
            Scope(obstacle=Notice("TARGET_NOT_FOUND.unselected"))
            if _has_several_paragraphs(document)
            else Scope()
        )
    return Scope()


def _scope_again(task: TaskName, previous: Previous) -> Scope | None:
    """That of a follow-up. None if the last turn was about the whole document."""
    if previous.made_a_copy and writes(task):
        return Scope(obstacle=Notice("TARGET_NOT_FOUND.copy"))
    if previous.scope is None:
        return Scope(obstacle=None if task in ANSWERS else Notice("TARGET_NOT_FOUND.previous"))
    return Scope("paragraph", previous.scope) if previous.scope else None


def _unmarked_part(task: TaskName, reading: Reading) -> str | None:
    """The part named in "millora la introducció", when no heading says where it is."""
    if not writes(task) or task == "edit" or reading.utterance.action in ("add", "compose"):
        return None
    words = reading.words.omitting(reading.meaning.literals).until("except")
    if words.has("whole", "new"):
        return None
    nouns = (words[span.stop : span.stop + 1] for span in words.spans("article"))
    return next((noun.text for noun in nouns if noun.has("part")), None)


def _has_several_paragraphs(document: Document) -> bool:
    return sum(bool(paragraph.text.strip()) for paragraph in document.paragraphs) > 1


def _named_target(task: TaskName, reading: Reading, document: Document) -> Target | None:
    """The texts to find or swap name nothing, nor does "menys el títol" or a thing to be added."""
    found, words = reading.meaning, reading.words
    action = found.utterance.action
    if task == "bullet_points" and not words.has("section"):
        words = words.without("summary")
    # In "the reference to clause 14", the clause is what the text says and not where it is.
    named = words.omitting(found.literals).until("except").until("reference_to")
    if posts_a_comment(found.utterance):
        named = next(named.until("saying").until("subordinate").split(":"))  # Nor does its text.
    target = find_target(named, document)
    moves = action in ("put", "make") and is_a_move(found.utterance.words)
    if target is None or moves or (action == "arrange" and words.has("placed")):
        return None
    if action in ("add", "compose") and (not target.spans or words.has("new")):
        return None
    if task in ANSWERS and target.unit == "title":
        return None
    if not (target.implied and target.spans):
        return target
    if task == "edit":
        return target if _is_located(words, target) else None
    if task == "consistency":
        return target if target.unit == "table" else None
    return None if task in ("concise", "detailed", "mentions") else target


def _is_located(words: Words, target: Target) -> bool:
    """Whether it is "afegeix-ho a la conclusió", and not "canvia el pressupost"."""
    if target.unit == "table":
        return True
    name = next(filter(str.isalpha, Words.of(without_label(target.name), words.grammar)), "")[:4]
    after = (words[link.stop :].skipping("article") for link in words.spans("locative", "genitive"))
    return any(rest.key(0).startswith(name) for rest in after)


def _targeted(task: TaskName, target: Target, selected: Selection) -> Scope:
    if not target.spans:
        missing = None if task in ANSWERS else Notice("TARGET_NOT_FOUND", name=target.name)
        return Scope("selection", selected) if selected and not missing else Scope(obstacle=missing)
    if not (selected and writes(task)):
        return Scope("paragraph", target.spans, target)
    named = {span.paragraph_id: span for span in target.spans}
    shared = tuple(
        span._replace(start=max(span.start, other.start), end=min(span.end, other.end))
        for span in selected
        if (other := named.get(span.paragraph_id))
        and other.start <= span.end
        and span.start <= other.end
    )
    if has_text(shared):
        return Scope("selection", shared, target)
    return Scope("selection", selected, obstacle=Notice("OUTSIDE_SELECTION", name=target.name))


def _quoted_scope(task: TaskName, reading: Reading, document: Document) -> Scope | None:
    """The text of 'tradueix "bon dia"', which must not be taken for the whole document."""
    words, action = reading.utterance.words, reading.utterance.action
    if not writes(task) or task == "edit" or action in (None, "compose") or words.has("whole"):
        return None
    if not subject_matter(words).is_quote or not subject_matter(
        Words.of(words.quotes[0], words.grammar)
    ):
        return None
    try:
        return Scope("paragraph", select_text(document, words.quotes[0]))
    except BadInput as error:
        ambiguous = error.code == "SELECTION_AMBIGUOUS"
        obstacle = Notice("TARGET_AMBIGUOUS", name=words.quotes[0][:80]) if ambiguous else None
        return Scope(obstacle=obstacle, is_elsewhere=not ambiguous)


def _refers_back(reading: Reading) -> bool:
    """Whether it names no text of its own: "més curt", "corregeix-les", "now translate it"."""
    verb, words = reading.utterance.verb, reading.utterance.words
    by_pronoun = verb is None or verb.attached or reading.words.has("here", "object")
    return by_pronoun and not (
        words.without("here").has("whole", "article") or subject_matter(words)
    )
