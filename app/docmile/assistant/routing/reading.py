"""One reading of a whole instruction: its language, and which of its clauses prevails."""

from typing import NamedTuple, get_args

from docmile.assistant.intent import ResponseStyle, Strategy
from docmile.assistant.routing.clauses import Clause, read_clauses
from docmile.assistant.routing.grammar import Grammar, grammar
from docmile.assistant.routing.meaning import Act, Meaning, meaning, subject_matter
from docmile.assistant.routing.words import Words
from docmile.language import guess_language
from docmile.messages import LANGUAGES, Language

ANSWERS: tuple[ResponseStyle, ...] = get_args(ResponseStyle)
REVIEWS: tuple[Strategy, ...] = get_args(Strategy)

_WITHOUT_WRITING: dict[Act, Act] = {"fix": "errors", "improve": "suggestions"}
_VOTING_WORDS = 40


class Reading(NamedTuple):
    grammar: Grammar
    words: Words
    meaning: Meaning
    sure: bool
    """If not, the meaning is one that writes nothing, and a model may know better."""
    is_question: bool
    others: int = 0
    """How many further tasks were asked for, which this one does not cover."""
    clauses: int = 1


def read(instruction: str, default: Language) -> Reading:
    """``default`` is the language to take when the words fit several."""
    words = Words.of(instruction)
    first, *others = _likeliest_languages(words[:_VOTING_WORDS], default)
    reading = _read_in(grammar(first), words)
    if reading.sure or reading.meaning.clause.verb:
        return reading
    # People mix their languages, so the verb may belong to another one.
    alternatives = (_read_in(grammar(language), words) for language in others)
    return next((r for r in alternatives if r.sure and r.meaning.clause.verb), reading)


def writes(act: Act) -> bool:
    return act not in ANSWERS and act not in REVIEWS


def _likeliest_languages(words: Words, default: Language) -> list[Language]:
    unquoted = " ".join(words[n : n + 1].text for n, key in enumerate(words) if key != '"')
    guesses = [guess_language(unquoted, language) for language in LANGUAGES]

    def score(language: Language) -> tuple[float, bool]:
        known = grammar(language)
        votes = sum(key in known.vocabulary or bool(known.verb(key)) for key in words)
        opens = 1.5 * bool(known.verb(words.key(0)))
        return votes + opens + 0.4 * guesses.count(language), language == default

    return sorted(LANGUAGES, key=score, reverse=True)


def _read_in(known: Grammar, words: Words) -> Reading:
    clauses = read_clauses(words, known)
    meanings = [found for clause in clauses if (found := meaning(clause, known))]
    asked = any(clause.form == "question" or clause.marked for clause in clauses)
    wanted = [m for m in meanings if m.clause.form != "prohibition" and _is_certain(m, known)]
    if not wanted:
        return _unsure(known, words, clauses, meanings, asked)
    chosen = _prevailing(wanted, known)
    if writes(chosen.act) and _forbids_writing(words, known):
        chosen = chosen._replace(act=_WITHOUT_WRITING.get(chosen.act, "concise"))
    others = {m.act for m in wanted if writes(m.act) and m.clause.verb} - {chosen.act, "fix"}
    is_question = not writes(chosen.act) and (
        chosen.clause.form == "question" or chosen.clause.marked or _tells(chosen)
    )
    return Reading(known, words, chosen, True, is_question, len(others), len(clauses))


def _tells(found: Meaning) -> bool:
    return found.clause.verb is not None and found.clause.verb.action == "tell"


def _is_certain(found: Meaning, known: Grammar) -> bool:
    """A hint is enough to read, or to make a change that is spelt out."""
    clause = found.clause
    if not writes(found.act):
        return True
    if clause.form == "hint":
        errors = found.act == "fix" and clause.words.has(known["errors"])
        doubted = clause.words.has(known["indefinite"], known["doubt"], known["vague"])
        return bool(found.swaps or errors) and not (clause.marked or doubted)
    return not _may_be_a_topic(found, known)


def _may_be_a_topic(found: Meaning, known: Grammar) -> bool:
    """Whether it could be something to look up, such as "change control process"."""
    clause = found.clause
    if clause.verb is None or not clause.verb.homograph or found.swaps or not clause.words:
        return False
    first = clause.words[:1]
    return bool(subject_matter(first, known)) and not (
        first.is_quote or clause.words.has(known["separator"], known["layout"])
    )


def _prevailing(meanings: list[Meaning], known: Grammar) -> Meaning:
    """An answer comes before anything else. A review that ends in a change is not passive."""
    commands = [m for m in meanings if m.clause.verb and m.act not in ANSWERS]
    answers = [m for m in meanings if m.act in ANSWERS and not (commands and _is_aside(m, known))]
    if answers:
        return min(answers, key=lambda m: ("bullet_points", "detailed", "concise").index(m.act))
    changes = [m for m in meanings if writes(m.act) and (m.clause.verb or m is meanings[0])]
    if changes and (changes[0].clause.verb or len(changes) == len(meanings)):
        return _first_change(changes, meanings)
    reviews = [m for m in meanings if m.act in REVIEWS]
    specific = {m.act for m in reviews} - {"all"}
    chosen = next((m for m in reviews if m.act in specific), reviews[0] if reviews else meanings[0])
    return chosen._replace(act="all") if len(specific) > 1 else chosen


def _first_change(changes: list[Meaning], meanings: list[Meaning]) -> Meaning:
    """Any other update mends the errors too, so it prevails over a fix."""
    chosen = min(changes, key=lambda m: (m.act == "rewrite", m.act == "fix"))
    if chosen.act != "edit":
        return chosen
    edits = [m for m in changes if m.act == "edit"]
    leftover = any(m.clause.form == "fragment" and not m.swaps for m in meanings)
    literal = all(m.swaps for m in edits) and not leftover
    return chosen._replace(swaps=tuple(s for m in edits for s in m.swaps) if literal else ())


def _is_aside(answer: Meaning, known: Grammar) -> bool:
    """Whether it only goes with a command: "és massa llarg", "i digues-me què has canviat"."""
    clause = answer.clause
    if answer.act == "bullet_points" and clause.verb:
        return False
    if clause.verb:
        return not subject_matter(clause.words, known)
    return not clause.marked and not clause.asks_outright(known)


def _forbids_writing(words: Words, known: Grammar) -> bool:
    parts = words.without(known["courtesy"]).split(",;:.?!")
    return any(part.has(known["hands_off"]) for part in parts)


def _unsure(
    known: Grammar, words: Words, clauses: list[Clause], meanings: list[Meaning], asked: bool
) -> Reading:
    """The nearest thing that writes nothing. A question or a prohibition settles that it must."""
    nearest = meanings[0] if meanings else Meaning("concise", Clause("fragment", words))
    about_text = not subject_matter(nearest.clause.words, known)
    act = _WITHOUT_WRITING.get(nearest.act, "concise") if about_text else "concise"
    forbidden = any(clause.form == "prohibition" for clause in clauses)
    doubted = any(part.has(known["doubt"]) for part in words.split(".?!"))
    asked = asked or doubted
    return Reading(known, words, Meaning(act, nearest.clause), asked or forbidden, asked)
