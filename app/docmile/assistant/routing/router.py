"""Joins what an instruction says to the document, the selection and the conversation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from docmile.assistant.intent import Intent, Mode, Scope
from docmile.assistant.routing.grammar import Action, Cue
from docmile.assistant.routing.meaning import Act, subject_matter
from docmile.assistant.routing.reading import ANSWERS, REVIEWS, Reading, read, writes
from docmile.assistant.routing.targets import Target, find_target
from docmile.assistant.routing.words import Words
from docmile.document import Document, Selection, select_text
from docmile.errors import BadInput
from docmile.messages import Language, Notice

_RULES_CONFIDENCE, _GUESS_CONFIDENCE = 0.95, 0.4
_CONFIDENCE_TO_WRITE = 0.7
_ASKING: tuple[Cue, ...] = ("gist", "question_word", "filler", "depth", "else")


class Classification(NamedTuple):
    """A model's opinion on an instruction that the rules could not settle."""

    act: Act
    confidence: float
    thought: str = ""
    keywords: tuple[str, ...] = ()


class Previous(NamedTuple):
    """The conversation's last turn."""

    was_answer: bool
    scope: Selection | None = ()
    """Where its scope is now: empty for the whole document, None if it is lost."""


@dataclass(frozen=True)
class Route:
    instruction: str
    intent: Intent
    reading: Reading
    scope: Selection
    """The text that the task is about, and all that it may change. Empty for the whole document."""
    selection: Selection
    target: Target | None
    revises_answer: bool
    """Whether it is about the last answer, not the document: "més curt"."""
    warnings: tuple[Notice, ...]
    obstacle: Notice | None
    """Why the task cannot go ahead, if it cannot."""

    @property
    def action(self) -> Action | None:
        verb = self.reading.meaning.clause.verb
        return verb.action if verb else None

    @property
    def adds(self) -> bool:
        """Whether it writes something new in one place, so that it must be asked for only once."""
        return self.intent.task in ("edit", "rewrite") and (
            self.action in ("add", "compose")
            or (self.action in ("put", "make") and self.says("placed"))
        )

    @property
    def moves(self) -> bool:
        """Whether it takes text from one place to another, which must be seen together."""
        return self.action == "arrange" and self.says("placed")

    @property
    def counts(self) -> bool:
        return self.says("count")

    @property
    def covers_everything(self) -> bool:
        """Whether an answer could be wrong if any paragraph were left unread."""
        if self.revises_answer or self.intent.task != "chat":
            return False
        if self.intent.response_style == "bullet_points" or not self.names_a_subject:
            wants_gist = self.intent.response_style != "concise" or self.says("gist")
            if wants_gist and not self.scope:
                return True
        return self.says("exhaustive") and not self.points_at_scope

    @property
    def points_at_scope(self) -> bool:
        """Whether it names the text that it is about, or says "this" of a selection."""
        return bool(self.scope) and (self.target is not None or self.says("here"))

    @property
    def names_a_subject(self) -> bool:
        """Whether it asks about something in particular, unlike "i qui més?" or "explica-ho"."""
        known = self.reading.grammar
        asking = (known[cue] for cue in _ASKING)
        return bool(subject_matter(self.reading.meaning.clause.words.without(*asking), known))

    @property
    def describes_terms(self) -> bool:
        """Whether it is "marca les dates", which says what kind of thing to find."""
        words, known = self.reading.meaning.clause.words, self.reading.grammar
        return bool(words.leading(known["article"])) and not (
            words.quotes or words[:3].has(known["mention"])
        )

    @property
    def wants_new_text(self) -> bool:
        """Whether an answer has to be composed, as the translation of a phrase has."""
        return self.reading.sure and writes(self.reading.meaning.act)

    def says(self, cue: Cue) -> bool:
        return self.reading.words.has(self.reading.grammar[cue])


def route(
    instruction: str,
    document: Document,
    selection: Selection = (),
    *,
    language: Language = "en",
    chat_mode: bool = False,
    previous: Previous | None = None,
    classify: Callable[[], Classification | None] | None = None,
) -> Route:
    """``language`` is assumed if the words do not tell. ``classify`` is called only when the rules
    are unsure, which they never are of a question, and never in chat mode."""
    reading = read(instruction, language)
    opinion = classify() if classify and not (reading.sure or chat_mode) else None
    if opinion and writes(opinion.act) and opinion.confidence < _CONFIDENCE_TO_WRITE:
        opinion = None
    act = opinion.act if opinion else reading.meaning.act
    selected = selection if any(span.end > span.start for span in selection) else ()
    warnings = [Notice("ONE_TASK")] if reading.others else []
    revises = bool(previous and previous.was_answer and _revises_answer(reading, selected))
    if revises or (chat_mode and writes(act)):
        warnings = [] if revises else [Notice("CHAT_MODE")]
        act = "detailed" if act == "expand" else "concise"
    place = _place(act, reading, document, selection, selected, previous)
    if place.is_elsewhere:
        act = "concise"
    intent = _intent(act, reading, opinion, place, document)
    return Route(
        instruction, intent, reading, place.spans, selected, place.target, revises,
        tuple(warnings), place.obstacle,
    )  # fmt: skip


def _revises_answer(reading: Reading, selected: Selection) -> bool:
    clause, known = reading.meaning.clause, reading.grammar
    if not writes(reading.meaning.act) or reading.meaning.swaps:
        return False
    names_text = clause.words.has(known["whole"], known["article"], known["paragraph"])
    resizes = reading.meaning.act in ("simplify", "expand") and not selected
    return not names_text and (clause.verb is None or (resizes and clause.verb.action == "make"))


class _Place(NamedTuple):
    scope: Scope = "document"
    spans: Selection = ()
    target: Target | None = None
    obstacle: Notice | None = None
    is_elsewhere: bool = False
    """Whether the text to work on is in the instruction and not in the document."""


def _place(
    act: Act,
    reading: Reading,
    document: Document,
    selection: Selection,
    selected: Selection,
    previous: Previous | None,
) -> _Place:
    words, known = reading.words, reading.grammar
    target = _named_target(act, reading, document)
    whole = words.has(known["whole"]) and not words.has(known["here"])
    if selected and not (target and not target.implied) and (writes(act) or not whole):
        return _Place("selection", selected)
    if target:
        return _targeted(act, target, selected)
    if quoted := _quoted_place(act, reading, document):
        return quoted
    if selection and not selected and words.has(known["here"]):
        return _Place("paragraph", (document[selection[0].paragraph_id].span,))
    if previous and previous.scope != () and not previous.was_answer and _refers_back(reading):
        if previous.scope is None:
            return _Place(obstacle=Notice("TARGET_NOT_FOUND.previous"))
        return _Place("paragraph", previous.scope)
    return _Place()


def _named_target(act: Act, reading: Reading, document: Document) -> Target | None:
    """The texts to find or to swap name nothing, and a new thing is not there to be found."""
    found, known = reading.meaning, reading.grammar
    literal = [*found.terms, *(text for swap in found.swaps for text in swap)]
    target = find_target(reading.words.omitting(literal), known, document)
    verb = found.clause.verb
    adds = verb is not None and verb.action in ("add", "compose")
    if target is None or (adds and verb and (not target.spans or reading.words.has(known["new"]))):
        return None
    if verb and verb.action == "arrange" and reading.words.has(known["placed"]):
        return None
    if act in ANSWERS and target.unit == "title":
        return None
    if target.implied and (
        act in ("concise", "detailed", "mentions")
        or (act == "edit" and not _is_located(reading, target))
    ):
        return None
    return target


def _is_located(reading: Reading, target: Target) -> bool:
    """Whether it is "afegeix-ho a la conclusió", and not "canvia el pressupost"."""
    words, known = reading.words, reading.grammar
    if target.unit == "table":
        return True
    name = next(filter(str.isalpha, Words.of(target.name)), "")[:4]
    links = (*words.spans(known["locative"]), *words.spans(known["genitive"]))
    after = (words[link.stop :].skipping(known["article"]) for link in links)
    return any(rest.key(0).startswith(name) for rest in after) and not reading.meaning.swaps


def _targeted(act: Act, target: Target, selected: Selection) -> _Place:
    if not target.spans:
        missing = None if act in ANSWERS else Notice("TARGET_NOT_FOUND", name=target.name)
        return _Place(obstacle=missing)
    if not (selected and writes(act)):
        return _Place("paragraph", target.spans, target)
    named = {span.paragraph_id for span in target.spans}
    if shared := tuple(span for span in selected if span.paragraph_id in named):
        return _Place("selection", shared, target)
    return _Place("selection", selected, obstacle=Notice("OUTSIDE_SELECTION", name=target.name))


def _quoted_place(act: Act, reading: Reading, document: Document) -> _Place | None:
    """The text of 'tradueix "bon dia"', which must not be taken for the whole document."""
    words, known = reading.meaning.clause.words, reading.grammar
    if not writes(act) or act == "edit" or len(words.quotes) != 1:
        return None
    if reading.meaning.clause.verb is None or not subject_matter(words, known).is_quote:
        return None
    if words.has(known["whole"]) or not subject_matter(Words.of(words.quotes[0]), known):
        return None
    try:
        return _Place("paragraph", select_text(document, words.quotes[0]))
    except BadInput as error:
        if error.code == "SELECTION_AMBIGUOUS":
            return _Place(obstacle=None if act == "fix" else error.notice)
    return _Place(is_elsewhere=True)


def _refers_back(reading: Reading) -> bool:
    """Whether it names no text of its own: "més curt", "corregeix-les", "now translate it"."""
    words, known = reading.meaning.clause.words, reading.grammar
    return not (
        words.has(known["whole"], known["article"])
        or reading.meaning.swaps
        or subject_matter(words, known)
    )


def _intent(
    act: Act, reading: Reading, opinion: Classification | None, place: _Place, document: Document
) -> Intent:
    language, found = reading.grammar.language, reading.meaning
    if act == "fix" and _is_about_code(reading, place, document):
        act = "edit"
    keywords = [*found.terms, *(text for swap in found.swaps for text in swap)]
    thought = Notice(f"ROUTE.{act}" if reading.sure or opinion else "ROUTE.unsure").text(language)
    confidence = _RULES_CONFIDENCE if reading.sure else _GUESS_CONFIDENCE
    return Intent.model_validate(
        {
            "thought": (opinion and opinion.thought) or thought,
            "mode": _mode(act),
            "confidence": opinion.confidence if opinion else confidence,
            "response_style": act if act in ANSWERS else None,
            "highlight_strategy": act if act in REVIEWS else None,
            "modification_type": act if _mode(act) == "UPDATE_BY_ID" else None,
            "keywords": opinion.keywords if opinion else keywords,
            "target_paragraphs": [span.paragraph_id for span in place.spans],
            "scope": place.scope,
            # What only a model took for an order to write is confirmed too.
            "requires_confirmation": act == "rewrite" or (writes(act) and opinion is not None),
            "is_question": reading.is_question,
            "language": language,
            "routed_by": "model" if opinion else "rules",
        }
    )


def _is_about_code(reading: Reading, place: _Place, document: Document) -> bool:
    """Whether "fix" means a bug, not the spelling."""
    words, known = reading.meaning.clause.words, reading.grammar
    about = words.has(known["code"]) and not words.has(known["negation"], known["spelling"])
    return about and bool(document.code_ids)


def _mode(act: Act) -> Mode:
    if act in ANSWERS:
        return "CHAT_ONLY"
    if act in REVIEWS:
        return "REFERENCE_HIGHLIGHT"
    return "REWRITE" if act == "rewrite" else "UPDATE_BY_ID"
