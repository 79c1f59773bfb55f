"""One reading of a whole instruction: its language, and which of its utterances prevails."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, get_args

from docmile.assistant.intent import ResponseStyle, Strategy, TaskName
from docmile.assistant.routing.grammar import Cue, grammar
from docmile.assistant.routing.meaning import Meaning, meaning
from docmile.assistant.routing.new_text import without_closing, without_farewell
from docmile.assistant.routing.subjects import sets_a_value, subject_matter
from docmile.assistant.routing.utterances import Utterance, read_utterances
from docmile.assistant.routing.words import QUOTE, Words
from docmile.assistant.tasks import TASKS
from docmile.messages import LANGUAGES, Language
from docmile.text.detection import guess_language

ANSWERS: tuple[ResponseStyle, ...] = get_args(ResponseStyle)
REVIEWS: tuple[Strategy, ...] = get_args(Strategy)

_WITHOUT_WRITING: dict[TaskName, TaskName] = {"fix": "errors", "improve": "suggestions"}
_ANSWER_PRIORITY: tuple[TaskName, ...] = ("bullet_points", "detailed", "concise")
_VOTING_WORDS = 40
_LINKS: tuple[Cue, ...] = (
    "locative", "separator", "conjunction", "subordinate", "except", "according_to", "about",
)  # fmt: skip


class Reading(NamedTuple):
    words: Words
    meaning: Meaning
    sure: bool
    """If not, the meaning is one that writes nothing, and a model may know better."""
    is_question: bool
    has_more: bool = False
    """Whether the instruction says anything besides that meaning."""
    asks_more: bool = False
    """Whether it asks for another change, of a kind that this one does not cover."""
    as_suggestion: bool = False
    """Whether it says to write its changes as suggestions. Those words are not in ``words``."""

    @property
    def utterance(self) -> Utterance:
        return self.meaning.utterance


def read(instruction: str, default: Language) -> Reading:
    """``default`` is the language to take when the words fit several."""
    words = Words.of(instruction, grammar(default))
    readings = (
        _read(replace(words, grammar=grammar(language)))
        for language in _likeliest_languages(_voting(words), default)
    )
    first = next(readings)
    if first.sure or first.utterance.verb:
        return first
    # People mix their languages, so the verb may belong to another one.
    return next((other for other in readings if other.sure and other.utterance.verb), first)


def writes(task: TaskName) -> bool:
    return TASKS[task].writes


def requests_in(reading: Reading) -> list[Meaning]:
    """Everything that it is sure to ask for, but for writing that it also forbids."""
    wanted = _wanted(filter(None, map(meaning, read_utterances(reading.words))))
    return [m for m in wanted if not (writes(m.task) and _forbids_writing(reading.words))]


def _wanted(meanings: Iterable[Meaning]) -> list[Meaning]:
    return [m for m in meanings if m.utterance.form != "prohibition" and _is_certain(m)]


def _voting(words: Words) -> Words:
    """What follows a colon may be text to write, in any language."""
    head = next(words.split(":"))
    return (head if len(head) > 2 else words)[:_VOTING_WORDS]


def _likeliest_languages(words: Words, default: Language) -> list[Language]:
    unquoted = " ".join(words.source[w.start : w.end] for w in words.words if w.key != QUOTE)

    def score(language: Language) -> tuple[float, bool]:
        known = grammar(language)
        votes = sum(key in known.vocabulary or bool(known.verb(key)) for key in words)
        opens = bool(known.verb(words.key(0)))
        leads = guess_language(unquoted, language) == language
        return votes + 1.5 * opens + 0.8 * (leads + known.tells_in(unquoted)), language == default

    return sorted(LANGUAGES, key=score, reverse=True)


def _read(words: Words) -> Reading:
    words = without_farewell(words)
    if words.has("as_suggestion"):
        plain = _read_plain(words.erasing("as_suggestion"))
        if writes(plain.meaning.task):
            return plain._replace(as_suggestion=True)
    return _read_plain(words)


def _read_plain(words: Words) -> Reading:
    said = read_utterances(words)
    utterances = said[:1] + [each for each in said[1:] if not _only_closes(each)]
    meanings = list(filter(None, map(meaning, utterances)))
    wanted = _wanted(meanings)
    if not wanted:
        return _unsure(words, utterances, meanings)
    chosen = _answer(wanted) or _change(wanted, utterances) or _review(wanted)
    if writes(chosen.task) and _forbids_writing(words):
        chosen = Meaning(_WITHOUT_WRITING.get(chosen.task, "concise"), chosen.utterance)
    utterance = chosen.utterance
    asked = utterance.form == "question" or utterance.marked or utterance.action == "tell"
    others = {m.task for m in wanted if writes(m.task) and m.utterance.verb} - {chosen.task, "fix"}
    is_question = asked and not writes(chosen.task)
    suggests = bool(chosen.swaps) and utterance.action == "suggest"
    return Reading(words, chosen, True, is_question, len(utterances) > 1, bool(others), suggests)


def _only_closes(utterance: Utterance) -> bool:
    """As ", i ja està" and ", mate" do."""
    return not (utterance.verb or utterance.marked or without_closing(utterance.words))


def _is_certain(found: Meaning) -> bool:
    """A hint is enough to read, or to make a change that is spelt out."""
    utterance, words = found.utterance, found.utterance.words
    if not writes(found.task):
        return True
    if utterance.form == "hint":
        names_a_line = found.task == "edit" and words[:3].has("row", "column")
        spelt_out = found.swaps or names_a_line or (found.task == "fix" and words.has("errors"))
        doubted = utterance.marked or words.has("indefinite", "doubt", "vague")
        return bool(spelt_out) and not doubted
    return bool(found.swaps) or utterance.addressed or not _may_be_a_query(utterance)


def lacks_a_question_mark(reading: Reading, *, names_a_part: bool) -> bool:
    """Whether an order may be a question typed without its mark: "Corrige el tutor las faltas".

    That takes a bare verb, and a noun after it that could be its subject.
    """
    utterance, words = reading.utterance, reading.utterance.words
    if not (words.grammar.orders_read_as_questions and utterance.verb) or utterance.addressed:
        return False
    if (
        reading.meaning.swaps
        or words.quotes
        or words.has("layout", "placed", "row", "column", "a_comment")
    ):
        return False
    world = subject_matter(words.without("kind_of_text", "running_text", "checkable", "headings"))
    direct = words[: min((link.start for link in words.spans(*_LINKS)), default=len(words))]
    has_two_nouns = any(
        direct[n:].opens("article", "vague") and not direct[n - 1 : n].has("article", "plain")
        for n in range(1, len(direct) - 1)
    )
    # An edit may be of anything, but a fix or a rewording is of a text.
    head = words.skipping("article")[:1]
    is_no_text = reading.meaning.task != "edit" and not names_a_part and not head.has("code")
    return bool(world) and (has_two_nouns or (is_no_text and bool({*head.words} & {*world.words})))


def _may_be_a_query(utterance: Utterance) -> bool:
    """As "change control process" and "inclou l'IVA" may be, typed with no question mark."""
    verb, words = utterance.verb, utterance.words
    if verb is None or words.quotes or words.has("layout", "placed", "in_place_of"):
        return False
    if verb.action == "arrange" and sets_a_value(words):
        return False
    if verb.action == "put" and words.has("comments"):
        return False
    if verb.descriptive:
        return bool(subject_matter(words)) and not words.opens("vague")
    swaps = verb.action == "change" and words.has("separator")
    return verb.homograph and bool(subject_matter(words[:1])) and not swaps


def _answer(meanings: list[Meaning]) -> Meaning | None:
    """An answer comes before anything else, unless it only goes with a command."""
    first = next(
        (n for n, m in enumerate(meanings) if m.utterance.verb and m.task not in ANSWERS), None
    )
    answers = [
        found
        for place, found in enumerate(meanings)
        if found.task in ANSWERS and (first is None or not _is_aside(found, follows=place > first))
    ]
    return min(answers, key=lambda found: _ANSWER_PRIORITY.index(found.task), default=None)


def _is_aside(answer: Meaning, *, follows: bool) -> bool:
    """As "és massa llarg" is, or "i digues-me què has canviat"."""
    utterance = answer.utterance
    if utterance.verb:
        return follows and answer.task != "bullet_points" and not subject_matter(utterance.words)
    return not (utterance.marked or utterance.asks_outright)


def _change(meanings: list[Meaning], utterances: list[Utterance]) -> Meaning | None:
    """A review that ends in a change is not passive. Any other update mends the errors too."""
    verbal = any(found.utterance.verb for found in meanings)
    changes = [m for m in meanings if writes(m.task) and (m.utterance.verb or not verbal)]
    if not changes:
        return None
    chosen = min(changes, key=lambda found: (found.task == "rewrite", found.task == "fix"))
    # A literal change is made without a model only if it is all that the instruction says.
    unsaid = [utterance for utterance in utterances if subject_matter(utterance.words)]
    literal = all(m.swaps for m in changes) and len(unsaid) <= len(changes) + _places(unsaid)
    return chosen._replace(swaps=tuple(s for m in changes for s in m.swaps) if literal else ())


def _places(utterances: list[Utterance]) -> int:
    fragments = (each.words for each in utterances if each.verb is None)
    places = (words.skipping("except") for words in fragments)
    return sum(
        words.opens("locative", "throughout", "aside")
        or words[:2].has("section", "item", "table", "title")
        for words in places
    )


def _review(meanings: list[Meaning]) -> Meaning:
    reviews = [found for found in meanings if found.task in REVIEWS]
    specific = [found for found in reviews if found.task != "all"]
    if len({found.task for found in specific}) > 1:
        return specific[0]._replace(task="all")
    return (specific or reviews)[0]


def _forbids_writing(words: Words) -> bool:
    """Whether it says to leave the document alone, or ends by taking its order back."""
    parts = [part for part in words.without("courtesy").split(",;:.?!") if part]
    # What follows a colon may be text to add, which takes nothing back.
    retracts = len(parts) > 1 and ":" not in words and not parts[-1].without("retraction")
    return retracts or any(part.has("hands_off") for part in parts)


def _unsure(words: Words, utterances: list[Utterance], meanings: list[Meaning]) -> Reading:
    """The nearest thing that writes nothing. A question or a prohibition settles that it must."""
    nearest = meanings[0] if meanings else Meaning("concise", Utterance("fragment", words))
    about_text = not subject_matter(nearest.utterance.words)
    task = _WITHOUT_WRITING.get(nearest.task, "concise") if about_text else "concise"
    if about_text and nearest.task == "edit" and nearest.utterance.words.opens("indefinite"):
        task = "suggestions"
    forbidden = any(each.form == "prohibition" for each in utterances) or _forbids_writing(words)
    asked = "?" in words or any(each.form == "question" or each.marked for each in utterances)
    asked = asked or any(part.has("doubt") for part in words.split(".?!"))
    return Reading(words, Meaning(task, nearest.utterance), asked or forbidden, asked)
