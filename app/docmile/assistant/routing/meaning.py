"""What one clause asks for, from its verb and what the verb is about."""

from typing import Literal, NamedTuple

from docmile.assistant.intent import Modification, ResponseStyle, Strategy
from docmile.assistant.routing.clauses import Clause
from docmile.assistant.routing.grammar import Action, Cue, Grammar
from docmile.assistant.routing.literals import Swap, split_at_separator, swaps
from docmile.assistant.routing.words import ARROW, Words

Act = ResponseStyle | Strategy | Modification | Literal["rewrite"]

_QUALITIES: tuple[tuple[Cue, Act], ...] = (
    ("language", "translate"),
    ("tone", "rewrite"),
    ("shorter", "simplify"),
    ("longer", "expand"),
    ("better", "improve"),
)
_ABOUT_TEXT: tuple[Cue, ...] = (
    "errors", "advice", "style", "structure", "judgement", "review", "summary", "plain", "article",
    "whole", "here", "paragraph", "section", "item", "sentence", "table", "title", "register",
    "language", "tone", "shorter", "longer", "better",
)  # fmt: skip
_SAME_NAME: dict[Action, Act] = {
    "summarise": "bullet_points",
    "explain": "detailed",
    "improve": "improve",
    "expand": "expand",
    "simplify": "simplify",
    "translate": "translate",
    "arrange": "edit",
}


class Meaning(NamedTuple):
    act: Act
    clause: Clause
    terms: tuple[str, ...] = ()
    """What to find."""
    swaps: tuple[Swap, ...] = ()


def meaning(clause: Clause, grammar: Grammar) -> Meaning | None:
    """None if the clause asks for nothing that the rules know."""
    words = clause.words
    if clause.form == "question":
        return _question(clause, grammar)
    if clause.verb is None:
        return _verbless(clause, grammar)
    action = clause.verb.action
    if action == "tell":
        return _question(clause, grammar)
    if action in ("find", "review", "analyse", "suggest"):
        return _inspection(action, clause, grammar)
    if action in ("change", "put", "fix") and (found := _swaps(action, words, grammar)):
        return Meaning("edit", clause, swaps=found)
    act = _SAME_NAME.get(action) or _by_object(action, clause, grammar)
    return Meaning(act, clause) if act else None


def subject_matter(words: Words, grammar: Grammar) -> Words:
    """The words that speak of the world, not of the text and its qualities."""
    rest = words.without(*(grammar[cue] for cue in _ABOUT_TEXT))
    numbers = grammar.ordinals.keys() | grammar.cardinals.keys()
    kept = (word for word in rest.words if not (word.key in numbers or word.key.isdigit()))
    return Words(words.source, tuple(kept))


def _question(clause: Clause, grammar: Grammar) -> Meaning:
    """A question about the writing gets highlights; any other, an answer."""
    words = clause.words
    if words.has(grammar["where"]) and (terms := _terms_asked_for(words, grammar)):
        return Meaning("mentions", clause, terms)
    if words.has(grammar["summary"]) and not words.has(grammar["errors"], grammar["advice"]):
        if clause.verb or not subject_matter(_before_place(words, grammar), grammar):
            return Meaning("bullet_points", clause)
    if not subject_matter(_before_place(words, grammar), grammar):
        judged = words.has(grammar["judgement"], grammar["advice"])
        if strategy := _strategy(words, grammar, judged=judged):
            return Meaning(strategy, clause)
    return Meaning("detailed" if words.has(grammar["depth"]) else "concise", clause)


def _before_place(words: Words, grammar: Grammar) -> Words:
    """Without the "al pressupost" of "hi ha errors al pressupost?"."""
    topics = (grammar[cue] for cue in ("errors", "advice", "summary"))
    after = min((span.stop for topic in topics for span in words.spans(topic)), default=len(words))
    places = (span.start for span in words.spans(grammar["locative"]) if span.start >= after)
    return words[: next(places, len(words))]


def _strategy(words: Words, grammar: Grammar, *, judged: bool) -> Strategy | None:
    """Structure and style are things to review only when ``judged``; else they are facts."""
    found: list[Strategy] = []
    if words.has(grammar["errors"]):
        found.append("errors")
    if judged and words.has(grammar["structure"]):
        found.append("structure")
    if (judged and words.has(grammar["style"])) or (words.has(grammar["advice"]) and not found):
        found.append("suggestions")
    if len(found) > 1:
        return "all" if words.has(grammar["conjunction"]) else found[-1]
    return found[0] if found else "all" if words.has(grammar["review"]) else None


def _terms_asked_for(words: Words, grammar: Grammar) -> tuple[str, ...]:
    if words.quotes:
        return tuple(words.quotes)
    rest = words.without(grammar["where"]) or words[1:]
    if rest.has(grammar["subordinate"]) or rest.has(grammar["errors"]):
        return ()
    return _terms(rest.skipping(grammar["plain"]) if len(rest) == len(words) - 1 else rest, grammar)


def _terms(words: Words, grammar: Grammar) -> tuple[str, ...]:
    """What is left of "totes les mencions de Girona al document"."""
    if words.quotes:
        return tuple(words.quotes)
    rest = words.skipping(*(grammar[cue] for cue in ("article", "mention", "for_me", "locative")))
    units = (grammar[cue] for cue in ("whole", "paragraph", "section", "table", "here", "mention"))
    places = [grammar["locative"], grammar["genitive"]]
    if (start := _start_of_place(rest, grammar)) is not None and rest[start:].has(*units):
        rest = rest[:start]
    while rest[-1:].has(grammar["mention"], *places):
        rest = rest[:-1]
    return (rest.text,) if rest else ()


def _start_of_place(words: Words, grammar: Grammar) -> int | None:
    return max((span.start for span in words.spans(grammar["locative"])), default=None)


def _inspection(action: Action, clause: Clause, grammar: Grammar) -> Meaning:
    words = clause.words
    if words.has(grammar["layout"]) and action == "find" and words.has(grammar["locative"]):
        if not words.leading(grammar["question_word"]) and _ends_in_layout(words, grammar):
            return Meaning("edit", clause)
    if action == "find" and words.quotes and not words.has(grammar["errors"]):
        return Meaning("mentions", clause, tuple(words.quotes))
    named = words.has(grammar["mention"]) and not words.has(grammar["subordinate"])
    literal = (
        action == "find"
        and named
        and len(_terms(words, grammar)) == 1
        and _names_a_word(words, grammar)
    )
    if not literal and (strategy := _strategy(words, grammar, judged=True)):
        return Meaning(strategy, clause)
    if action == "analyse":
        return Meaning("detailed", clause)
    asks = words.leading(grammar["question_word"]) or words.leading(grammar["condition"])
    if action == "suggest":
        invents = words.leading(grammar["vague"]) and subject_matter(words, grammar)
        return Meaning(
            "concise" if invents or words.has(grammar["title"]) else "suggestions", clause
        )
    if asks and not words.has(grammar["where"]) and subject_matter(words, grammar):
        checks = action == "review" and words.leading(grammar["subordinate"])
        return Meaning("all" if checks else "concise", clause)
    if action == "find" and (terms := _terms(words, grammar)):
        return Meaning("mentions", clause, terms)
    return Meaning("all", clause)


def _ends_in_layout(words: Words, grammar: Grammar) -> bool:
    """True of "marca en negreta el títol", not of "marca les paraules en negreta"."""
    return words[:2].has(grammar["layout"])


def _names_a_word(words: Words, grammar: Grammar) -> bool:
    """Whether it is "busca la paraula error", not "busca errors"."""
    rest = words.skipping(grammar["article"])
    term = rest.skipping(grammar["mention"])
    return len(term) == 1 and len(rest) > 1 and not term.key(0).endswith("s")


def _swaps(action: Action, words: Words, grammar: Grammar) -> tuple[Swap, ...]:
    if _is_about_register(words, grammar) or words.has(grammar["language"], grammar["layout"]):
        return tuple(swaps(words, grammar)) if len(words.quotes) > 1 else ()
    found = tuple(swaps(words, grammar))
    exact = words.quotes or any(swap.old[:1].isdigit() for swap in found)
    return found if action == "change" or (action == "fix" and exact) else ()


def _is_about_register(words: Words, grammar: Grammar) -> bool:
    return bool(
        words.skipping(grammar["article"], grammar["genitive"]).leading(grammar["register"])
    )


def _quality(words: Words, grammar: Grammar) -> Act | None:
    return next((act for cue, act in _QUALITIES if words.has(grammar[cue])), None)


def _by_object(action: Action, clause: Clause, grammar: Grammar) -> Act | None:
    """Verbs such as "fer" and "posar" take their meaning from what follows."""
    words = clause.words
    about_text = not subject_matter(_before_place(words, grammar), grammar)
    errors = about_text and words.has(grammar["errors"])
    match action:
        case "fix":
            return _fixing(words, grammar)
        case "rewrite":
            return "translate" if about_text and words.has(grammar["language"]) else "rewrite"
        case "remove":
            return "fix" if errors else "edit"
        case "add":
            longer = about_text and words.has(grammar["longer"])
            return "fix" if errors else "expand" if longer else "edit"
        case "change":
            if _is_about_register(words, grammar):
                return "rewrite"
            return "fix" if errors else (about_text and _quality(words, grammar)) or "edit"
    return _making(action, clause, grammar, errors)


def _fixing(words: Words, grammar: Grammar) -> Act:
    if words.has(grammar["errors"]):
        return "fix"
    if words.has(grammar["style"], grammar["register"]):
        return "improve"
    return "edit" if words.has(grammar["structure"], grammar["layout"]) else "fix"


def _making(action: Action, clause: Clause, grammar: Grammar, errors: bool) -> Act | None:
    words, placed = clause.words, clause.words.has(grammar["placed"])
    if words[:5].has(grammar["summary"]) and not placed:
        return "bullet_points"
    if action == "compose":
        translates = not subject_matter(words, grammar) and words.has(grammar["language"])
        return "translate" if translates and not placed else "rewrite"
    if action == "give" and (
        words.has(grammar["advice"]) or not words.has(grammar["tone"], grammar["register"])
    ):
        return _question(clause, grammar).act
    if act := _quality(words, grammar):
        return act
    if words.has(grammar["layout"]) or (placed and action == "put"):
        return "edit"
    if errors:
        return "fix"
    if words.has(grammar["comparative"], grammar["register"]) or placed:
        return "rewrite"
    if action == "put":
        return "edit"
    return _product(words, grammar)


def _product(words: Words, grammar: Grammar) -> Act | None:
    """What "fes una llista", "fes suggeriments" or "fes una anàlisi" asks for."""
    noun = words.skipping(grammar["vague"])
    if noun.leading(grammar["exhaustive"]):
        return "concise"
    if noun.leading(grammar["depth"]):
        return "detailed"
    return _strategy(noun[:1], grammar, judged=False)


def _verbless(clause: Clause, grammar: Grammar) -> Meaning | None:
    """ "Més curt", "en anglès", "resum" or "X → Y"."""
    words = clause.words
    sides = split_at_separator(words, grammar) if ARROW in words else None
    if sides and (found := swaps(words, grammar)):
        return Meaning("edit", clause, swaps=tuple(found))
    if words[:3].has(grammar["summary"]):
        return Meaning("bullet_points", clause)
    if not subject_matter(words, grammar) and (act := _quality(words, grammar)):
        return Meaning(act, clause)
    if not subject_matter(_before_place(words, grammar), grammar):
        if strategy := _strategy(words, grammar, judged=False):
            return Meaning(strategy, clause)
    return Meaning("detailed", clause) if words.leading(grammar["depth"]) else None
