"""Splits an instruction into clauses, and tells a command from a question by its form alone."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from docmile.assistant.routing.grammar import Action, Cue, Grammar, Verb
from docmile.assistant.routing.words import Words

Form = Literal["command", "prohibition", "hint", "question", "fragment"]
"""A hint has a verb that may be a command or a question, such as "cal traduir el contracte"."""

_MOST_SENTENCES, _MOST_WORDS = 30, 150
"""What goes beyond is text pasted after the instruction."""
_FRAMES: tuple[Cue, ...] = (
    "request", "obligation", "negation", "for_me", "article", "pronoun", "filler",
)  # fmt: skip
"""What may stand before the verb. Of two that match as much, the first is taken."""
_LONGEST_PLACE = 8
_TAKES_TEXT: frozenset[Action] = frozenset(
    {"add", "put", "change", "compose", "rewrite", "translate", "remove", "find", "fix", "improve"}
)


class Clause(NamedTuple):
    form: Form
    words: Words
    """What follows the verb, or the whole clause if it has none."""
    verb: Verb | None = None
    marked: bool = False
    """Whether its sentence has a question mark."""

    def asks_outright(self, grammar: Grammar) -> bool:
        """Whether it is a question that cannot be a remark, as "és llarg" and "quan acabis" can."""
        words = self.words
        opens = words.leading(grammar["question_word"]) and not words.leading(grammar["condition"])
        return self.form == "question" and bool(opens)


class _Sentence(NamedTuple):
    words: Words
    marked: bool
    polite: bool


def read_clauses(words: Words, grammar: Grammar) -> list[Clause]:
    """The clauses in order. Text that a command introduces with a colon stays part of it."""
    colon = next((place for place, key in enumerate(words) if key == ":"), None)
    if colon is not None:
        *earlier, last = _clauses(words[:colon], grammar) or [Clause("fragment", words)]
        if last.form == "command" and last.verb and last.verb.action in _TAKES_TEXT:
            return [*earlier, last._replace(words=last.words + words[colon + 1 :].as_quotation())]
    return _clauses(words, grammar)


def _clauses(words: Words, grammar: Grammar) -> list[Clause]:
    sentences = islice(_sentences(words, grammar), _MOST_SENTENCES)
    return [clause for sentence in sentences for clause in _split(sentence, grammar)]


def _sentences(words: Words, grammar: Grammar) -> Iterator[_Sentence]:
    start, opened = 0, False
    for place, key in enumerate([*words, "."]):
        if key in ".?!¿":
            whole = words[start : min(place, start + _MOST_WORDS)]
            marked = opened or key == "?" or (key == "!" and words.key(place + 1) == "?")
            sentence = _without_niceties(whole, marked, grammar)
            if sentence.words:
                yield sentence
            start, opened = place + 1, key == "¿"


def _without_niceties(whole: Words, marked: bool, grammar: Grammar) -> _Sentence:
    """Courtesies go, and so does a closing "ok?", which asks nothing."""
    words = whole.without(grammar["courtesy"])
    polite = len(words) < len(whole)
    tag = next((span for span in words.spans(grammar["tag"]) if span.stop == len(words)), None)
    if tag and (tag.start == 0 or words.key(tag.start - 1) == ","):
        return _Sentence(words[: tag.start], False, True)
    return _Sentence(words, marked, polite)


def _split(sentence: _Sentence, grammar: Grammar) -> Iterator[Clause]:
    """A new clause starts at a comma, or where another command does."""
    rest, commanding = sentence.words, False
    while rest:
        clause = _clause(rest, sentence, grammar, commanding)
        end = _end_of(clause, sentence, grammar)
        if clause.verb or clause.words[:end]:
            yield clause._replace(words=clause.words[:end])
        if clause.asks_outright(grammar):
            sentence = sentence._replace(marked=True)
        if clause.form == "command":
            commanding, sentence = True, sentence._replace(polite=True)
        rest = clause.words[end + (clause.words.key(end) in (",", ";", ":")) :]


def _end_of(clause: Clause, sentence: _Sentence, grammar: Grammar) -> int:
    words, embedded = clause.words, False
    asking = clause.asks_outright(grammar)
    reporting = clause.verb is not None and clause.verb.action in ("tell", "explain")
    for place, key in enumerate(words):
        rest = words[place:]
        if key in (",", ";", ":"):
            return place
        embedded = embedded or bool(rest.leading(grammar["subordinate"]))
        if reporting and rest.leading(grammar["question_word"]):
            embedded = True
        if embedded or asking or not (place or clause.verb):
            continue
        if clause.verb and rest.leading(grammar["conjunction"]):
            if _headed(rest, sentence._replace(polite=True), grammar):
                return place
        elif not clause.verb and not sentence.marked and _interrupts(words, place, grammar):
            return place
    return len(words)


def _interrupts(words: Words, place: int, grammar: Grammar) -> bool:
    """Whether an imperative follows a remark with no comma between: "és llarg escurça'l"."""
    verb = grammar.verb(words.key(place))
    return verb is not None and verb.attached and "infinitive" not in verb.moods


def _clause(words: Words, sentence: _Sentence, grammar: Grammar, commanding: bool) -> Clause:
    if clause := _headed(words, sentence, grammar) or _after_place(words, sentence, grammar):
        return clause
    words = words.skipping(grammar["filler"])
    opens = words.leading(grammar["question_word"]) or words.leading(grammar["question_opener"])
    if commanding:
        asks = sentence.marked and opens and not words.leading(grammar["subordinate"])
    else:
        asks = sentence.marked or opens
    return Clause("question" if asks else "fragment", words, marked=sentence.marked)


def _after_place(words: Words, sentence: _Sentence, grammar: Grammar) -> Clause | None:
    """A command that first says where: "al segon paràgraf canvia…"."""
    if not words.leading(grammar["locative"]) or words.leading(grammar["question_word"]):
        return None
    units = [grammar[cue] for cue in ("paragraph", "section", "item", "table", "title", "placed")]
    for place in range(2, min(len(words), _LONGEST_PLACE)):
        if words.key(place) == ",":
            break
        if words[:place].has(*units, grammar["whole"]) and grammar.verb(words.key(place)):
            return _headed(words[place:], sentence, grammar)
    return None


def _headed(words: Words, sentence: _Sentence, grammar: Grammar) -> Clause | None:
    """The clause if, after words such as "pots" or "no ho", it starts with a known verb."""
    frames: list[Cue] = []
    while words:
        if found := _verb_at(words, grammar):
            verb, rest = found
            verb = verb._replace(homograph=verb.homograph and not (frames or sentence.polite))
            form = _form(verb, frames, rest, sentence, grammar)
            return Clause(form, rest, verb, sentence.marked) if form else None
        count, frame = max(((words.leading(grammar[f]), f) for f in _FRAMES), key=lambda p: p[0])
        if not count:
            break
        frames += [frame] if frame != "filler" else []
        words = words[count:]
    mistyped = grammar.mistyped_verb(words.key(0)) if set(frames) <= {"request"} else None
    form = mistyped and _form(mistyped, frames, words[1:], sentence, grammar)
    return Clause(form, words[1:], mistyped, sentence.marked) if form else None


def _verb_at(words: Words, grammar: Grammar) -> tuple[Verb, Words] | None:
    count, action = max((words.leading(pattern), action) for action, pattern in grammar.idioms())
    if count:
        return Verb(action), words[count:]
    if words.leading(grammar["request"]) > 1:
        return None
    verb, rest = grammar.verb(words.key(0)), words[1:]
    if verb is None or (verb.homograph and _is_noun(rest, grammar)):
        return None
    return verb, rest


def _is_noun(following: Words, grammar: Grammar) -> bool:
    """Whether what follows makes a noun of the word: "millora de la xarxa", "change in price"."""
    about_text = following[:4].has(
        *(grammar[c] for c in ("register", "paragraph", "here", "whole"))
    )
    return bool(following.leading(grammar["genitive"])) and not about_text


def _form(
    verb: Verb, frames: list[Cue], rest: Words, sentence: _Sentence, grammar: Grammar
) -> Form | None:
    """None if the verb is not addressed to us, as in "em canvia el sou?"."""
    if "negation" in frames or (len(rest) == 1 and rest.leading(grammar["nothing"])):
        return "hint" if sentence.marked and "request" not in frames else "prohibition"
    requested = "request" in frames
    personal = requested or "for_me" in frames
    if "article" in frames and not personal:
        return None
    if frames and frames[-1] in ("for_me", "article", "pronoun"):
        addressed = "asked" in verb.moods or (personal and verb.moods == {"wish"})
        if not (addressed or (requested and "wish" in verb.moods)):
            return None
        requested = True
    elif not requested and "command" not in verb.moods:
        return None
    if "obligation" in frames and not sentence.polite:
        return "hint"
    if rest.has(grammar["doubt"]):
        return "hint"
    if rest.leading(grammar["indefinite"]) and (sentence.marked or not requested):
        return "command" if verb.attached and not sentence.marked else "hint"
    certain = requested or sentence.polite or not sentence.marked
    return "command" if certain else "hint"
