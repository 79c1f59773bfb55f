"""The verbs and phrases of instructions in one language, from its ``instructions.toml``.

``[verbs]`` lists infinitives by action. ``[conjugation]`` gives, for the longest ending that fits,
the endings of three moods: ``commands / wishes / asked``, with ``-`` for no ending. An ending
that starts with ``^`` is a whole verb.

``tells`` is a regular expression for spellings that the other languages do not have.

``[idioms]``, ``[cues]`` and ``[topics]`` are phrases separated by commas. ``a|b`` is either word,
``*`` any letters, a final ``?`` makes a word optional, ``_`` is any word, ``…`` a few words, and
``^`` and ``$`` are the ends of the utterance. Case and accents never matter. Apostrophes and
hyphens are left out (``dont``, ``fesho``), but an elided word stands alone (``l anglès``).
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from docmile.messages import Language
from docmile.text.dictionary import frequencies
from docmile.text.letters import bare
from docmile.text.resources import Data, load

VerbKind = Literal[
    "summarise", "explain", "analyse", "tell", "review", "find", "suggest",
    "fix", "improve", "clarify", "expand", "simplify", "translate", "rewrite", "compose",
    "change", "add", "remove", "arrange", "put", "make", "give",
]  # fmt: skip
Cue = Literal[
    # The form of a sentence.
    "courtesy", "filler", "tag", "request", "obligation", "for_me", "pronoun", "negation",
    "nothing", "hands_off", "retraction", "conjunction", "subordinate", "condition",
    "question_word", "question_opener", "according_to", "doubt", "indefinite", "object", "subject",
    "article", "vague", "genitive", "locative", "separator", "weak_separator", "except", "else",
    "each",
    # What is asked for.
    "summary", "depth", "gist", "exhaustive", "count", "errors", "spelling", "advice", "style",
    "structure", "judgement", "review", "where", "mention", "word", "tone", "register",
    "comparative", "shorter", "longer", "better", "language", "layout", "piece", "new", "code",
    "rename", "instead", "in_place_of", "where_it_says", "value", "to_value", "length",
    "bold", "italic", "undo",
    # What a check of figures, references and blanks is asked with.
    "tally", "agree", "checkable", "blanks", "manner", "ready",
    # The parts of an edit that is spelt out.
    "as_suggestion", "throughout", "only_some", "mention_noun", "legal_form", "row", "column",
    "with_values", "brand_new", "after", "before", "at_start", "in_order", "from_list", "center",
    "justify", "left", "right", "aligned", "headings", "running_text", "heading_level",
    "underline", "strikethrough", "in_color", "a_comment", "comment_verb", "saying", "about",
    "entire", "contracted", "definite", "accept_all", "reject_all",
    "thing_to_add", "labelled", "as_row", "header_row", "to_list", "bulleted_list", "numbered_list",
    # What may follow new text, and is no part of it.
    "farewell", "because", "aside", "sign_off", "adverb", "remark", "editing",
    # A text to send, and where an order reaches.
    "draft", "inside", "everywhere", "kind_of_text",
    # What takes steps.
    "depending", "consequences", "comments", "marking_with_a_comment",
    # A new document or tab.
    "in_new_document", "in_new_tab", "original_untouched", "new_document", "new_tab", "copy",
    "called", "saving", "opens", "states",
    # Where.
    "whole", "here", "this_part", "placed", "at_end", "tab",
    "paragraph", "section", "item", "sentence",
    "table", "title", "work", "number", "through", "onwards", "part", "reference_to",
    # Words that say nothing of the document's subject.
    "plain",
]  # fmt: skip
Mood = Literal["command", "infinitive", "wish", "asked"]
"""An infinitive is a command too. A wish is a subjunctive, a conditional or a gerund; what is
asked is in the present tense, said to "you"."""

_MOODS: tuple[Mood, ...] = ("command", "wish", "asked")
_SLOTS = {"^": "(?<=^ )", "$": "$", "…": r"(?:\S+ ){1,8}?"}
_SHORTEST_MISTYPED = 6
_REAL_WORD_ZIPF = 2.8


class Verb(NamedTuple):
    action: VerbKind
    moods: frozenset[Mood] = frozenset({"command"})
    attached: bool = False
    """Whether a pronoun hangs from it, which only an imperative or infinitive allows."""
    homograph: bool = False
    """Whether the same word is a noun too."""
    descriptive: bool = False
    """Whether the same word is often said of a document: "inclou l'IVA"."""


class _File(Data):
    clitics: str = ""
    tells: re.Pattern[str]
    orders_read_as_questions: bool = False
    """Whether an order may have the words of a question that lacks its mark."""
    ordinals: list[str]
    cardinals: list[str]
    from_end: list[str]
    homographs: str
    descriptive: str = ""
    conjugation: dict[str, str]
    verbs: dict[VerbKind, str]
    idioms: dict[VerbKind, str]
    cues: dict[Cue, str]
    topics: dict[str, str]


class Grammar:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._file = file = load(_File, f"{language}/instructions.toml")
        self._clitics = bare(file.clitics).split()
        nouns, descriptive = bare(file.homographs).split(), bare(file.descriptive).split()
        self.orders_read_as_questions = file.orders_read_as_questions
        self.cardinals = _numbered(file.cardinals)
        self.ordinals = _numbered(file.ordinals) | {
            word: -number for word, number in _numbered(file.from_end).items()
        }
        """Negative when counted from the end."""
        self._forms: dict[str, Verb] = {}
        for form, action, mood in self._conjugated():
            new = Verb(action, frozenset(), False, form in nouns, form in descriptive)
            known = self._forms.get(form, new)
            self._forms[form] = known._replace(moods=known.moods | {mood})

    def __getitem__(self, cue: Cue) -> re.Pattern[str]:
        return _pattern(self._file.cues.get(cue, ""))

    def idioms(self) -> Iterator[tuple[VerbKind, re.Pattern[str]]]:
        return ((action, _pattern(phrases)) for action, phrases in self._file.idioms.items())

    def topics(self) -> Iterator[tuple[str, re.Pattern[str]]]:
        """The phrases that call for the tools of each topic. Earlier topics tell more."""
        return ((topic, _pattern(phrases)) for topic, phrases in self._file.topics.items())

    def verb(self, key: str) -> Verb | None:
        """The verb that a word is a form of, with up to two pronouns attached."""
        if verb := self._forms.get(key):
            return verb
        once = list(self._detached(key))
        for stem in (*once, *(stem for longer in once for stem in self._detached(longer))):
            if (verb := self._forms.get(stem)) and "command" in verb.moods:
                return Verb(verb.action, verb.moods & {"command", "infinitive"}, attached=True)
        return None

    def mistyped_verb(self, key: str) -> Verb | None:
        """The command that is one slip away. Its ends must be right, since they carry the tense."""
        for stem in (key, *self._detached(key)):
            if len(stem) < _SHORTEST_MISTYPED:
                continue
            for form, verb in self._forms.items():
                same_ends = form[0] == stem[0] and form[-1] == stem[-1]
                if same_ends and "command" in verb.moods and OSA.distance(form, stem) == 1:
                    return None if self._is_real_word(key) else Verb(verb.action)
        return None

    def tells_in(self, text: str) -> int:
        """How many spellings in the text give this language away."""
        return len(self._file.tells.findall(text.lower()))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The words of its phrases, by which the language of an instruction is told."""
        phrases = " ".join((*self._file.cues.values(), *self._file.idioms.values()))
        return frozenset(re.findall(r"\w+", bare(phrases))).union(self.ordinals)

    def _is_real_word(self, key: str) -> bool:
        known = frequencies(self.language)
        return any(known.zipf(word) >= _REAL_WORD_ZIPF for word in known.spellings(key))

    def _detached(self, key: str) -> Iterator[str]:
        return (key.removesuffix(clitic) for clitic in self._clitics if key.endswith(clitic))

    def _conjugated(self) -> Iterator[tuple[str, VerbKind, Mood]]:
        table = {bare(ending): bare(forms) for ending, forms in self._file.conjugation.items()}
        for action, infinitives in self._file.verbs.items():
            for infinitive in bare(infinitives).split():
                yield infinitive, action, "command"
                yield infinitive, action, "infinitive"
                ending = max(filter(f"^{infinitive}".endswith, table), key=len)
                stem = infinitive.removesuffix(ending.lstrip("^"))
                for mood, endings in zip(_MOODS, table[ending].split("/"), strict=True):
                    yield from ((stem + one.strip("-"), action, mood) for one in endings.split())


@cache
def grammar(language: Language) -> Grammar:
    return Grammar(language)


def _numbered(rows: list[str]) -> dict[str, int]:
    return {word: number for number, row in enumerate(rows, 1) for word in bare(row).split()}


@cache
def _pattern(phrases: str) -> re.Pattern[str]:
    """Matches whole words in keys that each end in a space, trying the longest phrase first."""
    listed = [phrase.split() for phrase in bare(phrases).split(",")]
    listed.sort(key=lambda slots: (-sum(slot[-1] != "?" for slot in slots), -len(slots)))
    options = "|".join("".join(map(_slot, phrase)) for phrase in listed if phrase)
    return re.compile(f"(?<= )(?:{options or '(?!)'})")


def _slot(slot: str) -> str:
    if slot in _SLOTS:
        return _SLOTS[slot]
    words = slot.removesuffix("?").replace("*", r"\w*").replace("_", r"\S+")
    return f"(?:(?:{words}) ){'?' if slot.endswith('?') else ''}"
