"""An instruction as it was read, and what the engines ask of its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from docmile.assistant.routing.grammar import Cue, VerbKind
from docmile.assistant.routing.literals import Swap
from docmile.assistant.routing.meaning import asks_for_a_draft
from docmile.assistant.routing.reading import Reading, read, writes
from docmile.assistant.routing.subjects import subject_matter
from docmile.assistant.routing.targets import Target
from docmile.document import Document, Selection

_IDENTIFIER = re.compile(r"[A-Za-z_]\w*")
_COMPOUND = re.compile(r"_|[a-z][A-Z]")


@dataclass(frozen=True)
class Instruction:
    """What a person typed, with its reading. Work that nobody typed has a ``blank`` one."""

    text: str
    reading: Reading
    keywords: Sequence[str] = ()
    selection: Selection = ()
    target: Target | None = None
    revises_answer: bool = False
    """Whether it is about the last answer, not the document: "més curt"."""
    held_by_chat_mode: bool = False
    """Whether it is an order to write, which gets only an answer."""
    starts_at: Selection = ()
    """The text that it points at, when that does not limit what may change."""
    overrides_selection: bool = False
    """Whether it says "in the whole document" while some text is selected."""

    @classmethod
    def blank(cls) -> "Instruction":
        return cls("", read("", "en"))

    def says(self, *cues: Cue) -> bool:
        return self.reading.words.has(*cues)

    @property
    def topics(self) -> list[str]:
        """The kinds of edit that it speaks of, the most telling first."""
        return self.reading.words.topics()

    @property
    def action(self) -> VerbKind | None:
        return self.reading.utterance.action

    @property
    def swaps(self) -> tuple[Swap, ...]:
        return self.reading.meaning.swaps

    @property
    def adds_or_moves(self) -> bool:
        placed = self.action in ("put", "make", "arrange") and self.says("placed", "piece")
        return placed or (self.action in ("add", "compose") and not self.says("each"))

    @property
    def may_be_an_order(self) -> bool:
        """Whether it was not understood, and speaks of editing: "that row can go"."""
        words = self.reading.words
        is_about_editing = self.topics or words.has("section", "item", "after", "before", "layout")
        verbs = filter(None, map(words.grammar.verb, words))
        return not self.reading.sure and bool(is_about_editing or words.quotes or any(verbs))

    @property
    def names_a_subject(self) -> bool:
        """Whether it asks about something in particular, unlike "i qui més?" or "explica-ho"."""
        generic: tuple[Cue, ...] = ("gist", "question_word", "filler", "depth", "else")
        return bool(subject_matter(self.reading.utterance.words.without(*generic)))

    @property
    def describes_terms(self) -> bool:
        """Whether it is "marca les dates", which says what kind of thing to find."""
        words = self.reading.utterance.words
        return words.opens("article") and not (words.quotes or words[:3].has("word", "where"))

    def is_about_code(self, document: Document, scope: Selection) -> bool:
        """Whether its scope is code, it speaks of code, or it renames something that code has."""
        in_scope = [span.paragraph_id in document.code_ids for span in scope]
        if not (any(in_scope) if scope else document.code_ids):
            return False
        words = self.reading.words.until("except")
        if words.has("code") or (scope and all(in_scope)):
            return True
        code = "\n".join(document[id_].text for id_ in document.code_ids)
        named = set(_IDENTIFIER.findall(self.text)) & set(_IDENTIFIER.findall(code))
        return any(words.has("rename") or _COMPOUND.search(name) for name in named)

    @property
    def wants_new_text(self) -> bool:
        """Whether an answer has to be composed, as the translation of a phrase has."""
        return writes(self.reading.meaning.task) or self.is_draft

    @property
    def is_draft(self) -> bool:
        return asks_for_a_draft(self.reading.utterance)
