"""What an instruction asks to change, and so is no change of meaning."""

import re
from collections.abc import Iterator
from functools import cached_property

from docmile.assistant.job import Job
from docmile.assistant.routing.reading import requests_in
from docmile.assistant.word_lists import word_lists
from docmile.messages import Language
from docmile.text.facts import FactSet, read_facts
from docmile.text.folding import fold
from docmile.text.meaning import Difference, Snippet

_WORD = re.compile(r"\w{3,}")


class Allowance:
    def __init__(self, job: Job) -> None:
        self._job = job
        said, lists = job.instruction, word_lists()
        asked = fold(" ".join(said.text.split()))
        careful = bool(lists.keeps_all.search(asked))
        rewords = job.task.tools != "corrections"
        self.adds = rewords and (
            job.task.lengthens or said.action in ("add", "compose") or said.says("longer")
        )
        """Whether the new text may say more."""
        self.cuts = rewords and not careful and (
            (job.task.may_remove and said.action in ("remove", "arrange"))
            or bool(lists.shortens.search(asked))
        )  # fmt: skip
        """Whether it may say less."""
        self.refigures = job.task.tools == "any" and (
            said.says("consequences") or bool(lists.refigures.search(asked))
        )
        """Whether its figures are to be worked out or numbered again."""
        self.also_edits = job.task.tools == "any" and any(
            part.task == "edit" for part in requests_in(said.reading)
        )
        """Whether one part of the instruction asks for a particular change."""

    def excuses(self, found: Difference, old_language: Language, new_language: Language) -> bool:
        if found.kind == "fact":
            return self._excuses_fact(found, old_language, new_language)
        if not found.old and self.adds:
            return True
        if not found.new and self.cuts:
            return found.kind != "condition"
        if found.kind == "exchange" and self.refigures:
            return True
        named = found.kind in ("name", "content", "opposite")
        return named and self._names(found.new or found.old)

    def gives(self, quote: Snippet | None, language: Language) -> bool:
        """Whether the instruction itself states the quoted fact."""
        return _states(self._given, quote, language)

    def _excuses_fact(
        self, found: Difference, old_language: Language, new_language: Language
    ) -> bool:
        if self.refigures:
            return True
        if found.new is None:
            return self.cuts or self.gives(found.old, old_language)
        # Text that is added may draw on the rest of the document; text that is reworded may not.
        draws = found.old is None and self._job.task.adds_text
        return self.gives(found.new, new_language) or (
            draws and _states(self._known, found.new, new_language)
        )

    def _names(self, quote: Snippet | None) -> bool:
        words = set(_WORD.findall(fold(quote.text))) if quote else set()
        return bool(words) and words <= self._words

    @cached_property
    def _given(self) -> FactSet:
        return FactSet(read_facts(self._job.instruction.text, self._job.language))

    @cached_property
    def _known(self) -> FactSet:
        language = self._job.text_language
        texts = (paragraph.text for paragraph in self._job.document.paragraphs)
        return FactSet(fact for text in texts for fact in read_facts(text, language))

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(fold(" ".join(self._wordings()))))

    def _wordings(self) -> Iterator[str]:
        """The instruction, and the terms that the house style asks for or against."""
        style = self._job.style
        yield self._job.instruction.text
        yield from (f"{term.avoid} {term.use}" for term in style.preferred)
        yield from (term.term for term in style.banned)


def _states(facts: FactSet, quote: Snippet | None, language: Language) -> bool:
    quoted = read_facts(quote.text, language) if quote else []
    return bool(quoted) and all(map(facts.states, quoted))
