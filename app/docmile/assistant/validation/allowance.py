"""What an instruction asks to change, and so is no change of meaning."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from docmile.assistant.job import Job
from docmile.assistant.routing.reading import requests_in
from docmile.assistant.word_lists import word_lists
from docmile.messages import Language
from docmile.text.facts import Date, Fact, FactSet, Quantity, Time, read_facts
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
        if found.kind == "exchange":
            return self.refigures or self.gives(found.new, new_language)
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
        return (
            self.gives(found.new, new_language)
            or self._gives_new_part(
                _facts(found.old, old_language), _facts(found.new, new_language)
            )
            or (draws and _states(self._known, found.new, new_language))
        )

    def _gives_new_part(self, old: Sequence[Fact], new: Sequence[Fact]) -> bool:
        """Whether a fact is as it was but for what the instruction gives: "move it to the 20th"."""
        has = self._given.has_number
        match old, new:
            case [Date() as was], [Date() as now] if now.month and was.key != now.key:
                months = {fact.month for fact in self._instructed if isinstance(fact, Date)}
                parts = ((was.day, now.day), (was.year, now.year))
                numbers_given = all(one == other or (other and has(other)) for one, other in parts)
                return numbers_given and now.month in {was.month, *months}
            case [Quantity() as was], [Quantity() as now] if was.value != now.value:
                agrees = not now.restated or now.restated.value == now.value
                # Quoted alone, the time "19 h" reads as a length of time.
                given = has(now.value) or (now.unit == "hour" and has(now.value - 12))
                return (was.unit, was.basis) == (now.unit, now.basis) and agrees and given
            case [Time()], [Time() as now]:
                hour, minutes = divmod(now.value, 60)
                return has(hour % 12 or 12) and (not minutes or has(minutes))
        return False

    def _names(self, quote: Snippet | None) -> bool:
        words = set(_WORD.findall(fold(quote.text))) if quote else set()
        return bool(words) and words <= self._words

    @cached_property
    def _given(self) -> FactSet:
        return FactSet(self._instructed)

    @cached_property
    def _instructed(self) -> list[Fact]:
        """People type figures in the document's notation as often as in their own."""
        text, languages = self._job.instruction.text, {self._job.language, self._job.text_language}
        return [fact for language in languages for fact in read_facts(text, language)]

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
    quoted = _facts(quote, language)
    return bool(quoted) and all(map(facts.states, quoted))


def _facts(quote: Snippet | None, language: Language) -> list[Fact]:
    return read_facts(quote.text, language) if quote else []
