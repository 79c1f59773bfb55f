"""An instruction once it has been understood, with what the engines need to know of it."""

import re
from dataclasses import dataclass

from docmile.assistant.intent import Intent
from docmile.assistant.routing.grammar import Cue, VerbKind
from docmile.assistant.routing.literals import Swap
from docmile.assistant.routing.meaning import subject_matter
from docmile.assistant.routing.reading import Reading, writes
from docmile.assistant.routing.targets import Target
from docmile.document import Document, Selection
from docmile.messages import Notice

_IDENTIFIER = re.compile(r"[A-Za-z_]\w*")
_COMPOUND = re.compile(r"_|[a-z][A-Z]")


@dataclass(frozen=True)
class Route:
    instruction: str
    intent: Intent
    reading: Reading
    scope: Selection
    """The text that the task is about, and all that it may change; empty for the whole document."""
    selection: Selection
    target: Target | None
    revises_answer: bool
    """Whether it is about the last answer, not the document: "més curt"."""
    warnings: tuple[Notice, ...]
    obstacle: Notice | None
    """Why the task cannot go ahead, if it cannot."""

    def says(self, *cues: Cue) -> bool:
        return self.reading.words.has(*cues)

    @property
    def topics(self) -> list[str]:
        """The kinds of edit that it speaks of, the most telling first."""
        return self.reading.words.topics()

    @property
    def action(self) -> VerbKind | None:
        return self.reading.meaning.utterance.action

    @property
    def swaps(self) -> tuple[Swap, ...]:
        return self.reading.meaning.swaps

    @property
    def is_one_off(self) -> bool:
        """Whether it adds or moves text, so that it cannot be asked of each part in turn."""
        if self.intent.task not in ("edit", "rewrite"):
            return False
        placed = self.action in ("put", "make", "arrange") and self.says("placed", "piece")
        return placed or (self.action in ("add", "compose") and not self.says("each"))

    @property
    def covers_everything(self) -> bool:
        """Whether an answer could be wrong if any paragraph were left unread."""
        if self.revises_answer or self.points_at_scope:
            return False
        style = self.intent.response_style
        vague = not self.names_a_subject and (style == "detailed" or self.says("gist"))
        return self.says("exhaustive") or ((style == "bullet_points" or vague) and not self.scope)

    @property
    def points_at_scope(self) -> bool:
        """Whether it names the text that it is about, or says "this" of a selection."""
        return bool(self.scope) and (self.target is not None or self.says("here"))

    @property
    def names_a_subject(self) -> bool:
        """Whether it asks about something in particular, unlike "i qui més?" or "explica-ho"."""
        words = self.reading.meaning.utterance.words
        return bool(
            subject_matter(words.without("gist", "question_word", "filler", "depth", "else"))
        )

    @property
    def describes_terms(self) -> bool:
        """Whether it is "marca les dates", which says what kind of thing to find."""
        words = self.reading.meaning.utterance.words
        return words.opens("article") and not (words.quotes or words[:3].has("word", "where"))

    def is_about_code(self, document: Document) -> bool:
        """Whether its scope is code, it speaks of code, or it renames something that code has."""
        in_scope = [span.paragraph_id in document.code_ids for span in self.scope]
        if not (any(in_scope) if self.scope else document.code_ids):
            return False
        words = self.reading.words.until("except")
        if words.has("code") or (self.scope and all(in_scope)):
            return True
        code = "\n".join(document[id_].text for id_ in document.code_ids)
        named = set(_IDENTIFIER.findall(self.instruction)) & set(_IDENTIFIER.findall(code))
        return any(words.has("rename") or _COMPOUND.search(name) for name in named)

    @property
    def wants_new_text(self) -> bool:
        """Whether an answer has to be composed, as the translation of a phrase has."""
        return writes(self.reading.meaning.act)
