"""Splits an instruction into utterances, and tells a command from a question by its form alone."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from docmile.assistant.routing.grammar import Cue, Verb, VerbKind
from docmile.assistant.routing.literals import is_term, split_at_separator
from docmile.assistant.routing.words import Words

SentenceType = Literal["command", "prohibition", "hint", "question", "fragment"]
"""A hint has a verb that may be a command or a question, such as "cal traduir el contracte"."""

_MOST_SENTENCES, _MOST_WORDS = 30, 150
"""What goes beyond is text pasted after the instruction."""
_FRAMES: tuple[Cue, ...] = (
    "request", "obligation", "negation", "for_me", "article", "pronoun", "filler",
)  # fmt: skip
"""What may stand before the verb. Of two that match as much, the first is taken."""
_LONGEST_PLACE = 8
_PAUSES = (",", ";", ":")
_TAKES_TEXT: frozenset[VerbKind] = frozenset(
    {"add", "put", "change", "compose", "rewrite", "translate", "remove", "find", "fix", "improve"}
)
_EDITS: frozenset[VerbKind] = frozenset(
    {"add", "put", "make", "change", "remove", "arrange", "fix"}
)


class Utterance(NamedTuple):
    form: SentenceType
    words: Words
    """What follows the verb, or the whole utterance if it has none."""
    verb: Verb | None = None
    marked: bool = False
    """Whether its sentence is known to be a question."""
    addressed: bool = False
    """Whether a courtesy, a request or a pronoun shows that the verb is said to us."""
    opening: Words | None = None
    """What comes before ``words``, with the verb."""

    @property
    def action(self) -> VerbKind | None:
        return self.verb.action if self.verb else None

    @property
    def asks_outright(self) -> bool:
        """Whether it is a question that cannot be a remark, as "és llarg" and "quan acabis" can."""
        words = self.words
        return (
            self.form == "question"
            and words.opens("question_word")
            and not words.opens("condition")
        )


class _Sentence(NamedTuple):
    words: Words
    marked: bool
    polite: bool


def read_utterances(words: Words) -> list[Utterance]:
    """The utterances in order. Text that a command introduces with a colon stays part of it."""
    colon = next((place for place, key in enumerate(words) if key == ":"), None)
    before = _utterances(words[:colon]) if colon else []
    if colon and before and _introduces(before[-1], words[colon + 1 :]):
        text = words[colon + 1 :]
        given = before[-1].words + text.as_quotation()
        after = _after_values(text) if before[-1].words.has("row") else []
        return [*before[:-1], before[-1]._replace(words=given), *after]
    return _comment_that_asks(words) or _utterances(words)


def _comment_that_asks(words: Words) -> list[Utterance]:
    """In "add a comment saying who signs?" the question is the comment's, not the instruction's."""
    link = next(words.spans("saying"), None)
    if not (link and words[link.stop :].opens("question_word") and "?" in words[link.stop :]):
        return []
    *earlier, order = _utterances(words[: link.start]) or [Utterance("fragment", words)]
    if order.form != "command" or not order.words[:3].has("a_comment"):
        return []
    return [*earlier, order._replace(words=order.words + words[link.start :])]


def _after_values(words: Words) -> list[Utterance]:
    """The orders that follow a row's values: "…, 300 i actualitza el total"."""
    for place in range(1, min(len(words), _MOST_WORDS)):
        rest = words[place:].skipping("filler")
        if not (words.key(place - 1) == "." or words[place:].opens("conjunction")):
            continue
        order = _headed(rest, _Sentence(rest, marked=False, polite=True))
        if order and order.action in _EDITS and not {*rest.without_courtesies()[:-1]} & {",", ";"}:
            return _utterances(words[place:])
    return []


def _introduces(utterance: Utterance, text: Words) -> bool:
    """False of "change requests: who handles them?", where a topic comes before a question."""
    if utterance.form != "command" or utterance.verb is None or utterance.opening is None:
        return False
    if utterance.words[:3].has("a_comment") or utterance.opening.has("comment_verb"):
        return True
    if utterance.action not in _TAKES_TEXT:
        return False
    topic = utterance.verb.homograph and not utterance.words.has("separator", "placed", "here")
    return not (topic and "?" in text)


def _utterances(words: Words) -> list[Utterance]:
    sentences = islice(_sentences(words), _MOST_SENTENCES)
    return [utterance for sentence in sentences for utterance in _split(sentence)]


def _sentences(words: Words) -> Iterator[_Sentence]:
    start, opened = 0, False
    for place, key in enumerate([*words, "."]):
        if key in (".", "?", "!", "¿"):
            whole = words[start : min(place, start + _MOST_WORDS)]
            marked = opened or key == "?" or (key == "!" and words.key(place + 1) == "?")
            sentence = _without_niceties(whole, marked or whole.opens("according_to"))
            if sentence.words:
                yield sentence
            start, opened = place + 1, key == "¿"


def _without_niceties(whole: Words, marked: bool) -> _Sentence:
    """Courtesies go, and so does a closing "ok?", which asks nothing."""
    words = whole.without_courtesies()
    tag = next((span for span in words.spans("tag") if span.stop == len(words)), None)
    if tag and (tag.start == 0 or words.key(tag.start - 1) == ","):
        return _Sentence(words[: tag.start], marked=False, polite=True)
    return _Sentence(words, marked, polite=len(words) < len(whole))


def _split(sentence: _Sentence) -> Iterator[Utterance]:
    """A new utterance starts at a comma, or where another command does."""
    rest, commanding = sentence.words, False
    while rest:
        utterance = _headed(rest, sentence) or _after_place(rest, sentence)
        utterance = utterance or _headless(rest, sentence, commanding)
        end = _end_of(utterance, sentence)
        if utterance.verb or utterance.words[:end]:
            opening = rest[: len(rest) - len(utterance.words)]
            yield utterance._replace(words=utterance.words[:end], opening=opening)
        if utterance.asks_outright:
            sentence = sentence._replace(marked=True, polite=False)
        if utterance.form == "command":
            commanding, sentence = True, sentence._replace(polite=True)
        rest = utterance.words[end + (utterance.words.key(end) in _PAUSES) :]


def _end_of(utterance: Utterance, sentence: _Sentence) -> int:
    """No command starts inside a question, or inside what another utterance reports."""
    words, inside = utterance.words, utterance.asks_outright
    reports = utterance.action in ("tell", "explain")
    for place, key in enumerate(words):
        if key in _PAUSES and not _goes_on(utterance, place, sentence):
            return place
        rest = words[place:]
        inside = inside or rest.opens("subordinate") or (reports and rest.opens("question_word"))
        if inside:
            continue
        if (
            utterance.verb
            and rest.opens("conjunction")
            and _is_next_order(utterance, rest, sentence)
        ):
            return place
        if place and not (utterance.verb or sentence.marked) and _interrupts(utterance, place):
            return place
    return len(words)


def _is_next_order(utterance: Utterance, rest: Words, sentence: _Sentence) -> bool:
    """False of the end of "change A to B and DRAFT to FINAL", whose verb is a text to change."""
    first = rest.skipping("filler")
    if utterance.action == "change" and first.is_given and first[1:].opens("separator"):
        return False
    return bool(_headed(rest, sentence) or _after_place(rest, sentence))


def _goes_on(utterance: Utterance, comma: int, sentence: _Sentence) -> bool:
    """Whether a replacement goes on after a comma: "A per B, C per D", or "Pla, SL"."""
    rest = utterance.words[comma + 1 :]
    if utterance.action != "change" or utterance.words.key(comma) == ":":
        return False
    if rest.opens("instead") and not utterance.words[:comma].has("separator"):
        return True  # "On diu X, posa Y".
    if _is_next_order(utterance, rest, sentence):
        return False
    sides = split_at_separator(next(rest.skipping("filler").split(",;")).until("conjunction"))
    return rest.opens("legal_form") or bool(sides and is_term(sides[0]))


def _interrupts(remark: Utterance, place: int) -> bool:
    """Whether an imperative follows with no comma between: "és llarg escurça'l"."""
    words = remark.words
    if (verb := words.grammar.verb(words.key(place))) is None:
        return False
    if verb.attached:
        return "infinitive" not in verb.moods
    ends_in_pronoun = len(words) == place + 2 and words[place + 1 :].opens("object")
    return remark.form == "fragment" and ends_in_pronoun and not words[:place].has("subject")


def _headless(words: Words, sentence: _Sentence, commanding: bool) -> Utterance:
    """After a command, "que és redundant" and "és massa llarg" only give its reason."""
    words = words.skipping("filler")
    opens = words.opens("question_word", "question_opener")
    if commanding:
        asks = sentence.marked and opens and not words.opens("subordinate")
    else:
        asks = sentence.marked or opens
    return Utterance("question" if asks else "fragment", words, marked=sentence.marked)


def _after_place(words: Words, sentence: _Sentence) -> Utterance | None:
    """A command that first says where: "al segon paràgraf canvia…"."""
    is_later = words.opens("conjunction")
    words = words.skipping("filler")
    if not words.opens("locative") or words.opens("question_word"):
        return None
    for place in range(2, min(len(words), _LONGEST_PLACE)):
        # A later order takes its place along, comma or not, or it would stay with the one before.
        if words.key(place) in _PAUSES and not is_later:
            break
        where = words[:place].has(
            "paragraph", "section", "item", "table", "title", "placed", "whole"
        )
        if where and words.grammar.verb(words.key(place)):
            return _headed(words[place:], sentence)
    return None


def _headed(words: Words, sentence: _Sentence) -> Utterance | None:
    """The utterance if, after words such as "pots" or "no ho", it starts with a known verb."""
    frames: list[Cue] = []
    while words and not (found := _verb_at(words)):
        frame = max(_FRAMES, key=lambda cue: words.leading(words.grammar[cue]))
        if not words.opens(frame):
            verb = words.grammar.mistyped_verb(words.key(0)) if {*frames} <= {"request"} else None
            return _with_form(verb, frames, words[1:], sentence) if verb else None
        frames += [frame] if frame != "filler" else []
        words = words[words.leading(words.grammar[frame]) :]
    return _with_form(found[0], frames, found[1], sentence) if words and found else None


def _verb_at(words: Words) -> tuple[Verb, Words] | None:
    grammar = words.grammar
    count, action = max((words.leading(pattern), action) for action, pattern in grammar.idioms())
    # "On diu X" and "instead of X" order a change only if a "posa Y" follows.
    if count and (action != "change" or words[count:].has("instead")):
        return Verb(action), words[count:]
    if words.opens("thing_to_add") and ":" in words.source:
        return Verb("add"), words
    verb, rest = grammar.verb(words.key(0)), words[1:]
    # In "fes el favor de" and "deixa de" the verb only frames another one.
    if verb is None or max(map(words.leading, (grammar["request"], grammar["negation"]))) > 1:
        return None
    # In "millora de la xarxa" and "change in price" it is a noun.
    about_text = rest[:4].has("register", "paragraph", "here", "whole")
    return None if verb.homograph and rest.opens("genitive") and not about_text else (verb, rest)


def _with_form(verb: Verb, frames: list[Cue], rest: Words, sentence: _Sentence) -> Utterance | None:
    if "negation" in frames or (len(rest) == 1 and rest.opens("nothing")):
        asked = sentence.marked and "request" not in frames
        return Utterance("hint" if asked else "prohibition", rest, verb, sentence.marked)
    if not _is_said_to_us(verb, frames):
        return None
    imperative = verb.attached and "infinitive" not in verb.moods
    addressed = imperative or sentence.polite or bool({*frames} - {"obligation"})
    unaddressed_doubt = not addressed and (sentence.marked or "obligation" in frames)
    open_ended = rest.opens("indefinite") and (sentence.marked or not addressed)
    hints = unaddressed_doubt or open_ended or rest.has("doubt")
    return Utterance("hint" if hints else "command", rest, verb, sentence.marked, addressed)


def _is_said_to_us(verb: Verb, frames: list[Cue]) -> bool:
    """False of "em canvia el sou?" and of "les millores", whose verbs only look like orders."""
    requested = "request" in frames
    personal = requested or "for_me" in frames
    if "article" in frames and not personal:
        return False
    if frames and frames[-1] in ("for_me", "article", "pronoun"):
        wished = "wish" in verb.moods if requested else personal and verb.moods == {"wish"}
        return wished or "asked" in verb.moods
    return requested or "command" in verb.moods
