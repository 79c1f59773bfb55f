"""Runs the meaning rules on a change, and words what they find as warnings."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from docmile.assistant.job import Job
from docmile.assistant.validation.allowance import Allowance
from docmile.edits import Change
from docmile.messages import LANGUAGES, Language, Notice
from docmile.text.detection import Detector, guess_language
from docmile.text.facts import DecimalMark, FactSet, decimal_mark, read_facts
from docmile.text.meaning import Difference, Snippet, differences
from docmile.text.tokens import tokenize
from docmile.tools.builtin.rewrite import rewrite

_MOST_WARNINGS = 5
_MOST_NAMED = 3
_LONGEST_QUOTE = 300
_NOT_DIGITS = re.compile(r"\D")
_FIGURE = re.compile(r"\d+(?:[.,\u00a0\u202f ]\d{3}(?!\d)|[.,]\d+)*")


class Rewording(NamedTuple):
    """A text before and after a change, with what the rules make of it."""

    old: str
    new: str
    old_language: Language
    new_language: Language
    differences: list[Difference]
    """Those that the instruction did not ask for."""
    asked: list[Difference]


class MeaningGuard:
    def __init__(self, job: Job) -> None:
        self._job = job
        self.allowance = Allowance(job)

    def compare(self, old: str, new: str, language: Language) -> Rewording:
        new_language, readable = self._language_of(new, language)
        mark = self._decimal_mark if language == self._job.text_language else None
        if readable:
            # A short text may pass for one in the other language: "Factura a Hisenda".
            translated = self._job.task.translates or new_language != language
            found = differences(old, new, language, new_language if translated else None, mark)
        else:
            found = _in_figures(old, new)
        asked = [one for one in found if self.allowance.excuses(one, language, new_language)]
        unasked = [one for one in found if one not in asked]
        return Rewording(old, new, language, new_language, unasked, asked)

    def covers(self, change: Change) -> bool:
        """Whether a change is meant to keep the meaning, and is not an edit asked for beside it."""
        is_edit = self.allowance.also_edits and change.tool != rewrite.name
        return self._job.task.keeps_meaning and not is_edit

    def warnings(self, change: Change, rewording: Rewording) -> list[Notice]:
        """``MEANING_CHANGED`` for each difference, if the change is meant to keep the meaning."""
        if not (rewording.old and self.covers(change)):
            return []
        notices = (meaning_changed(found.old, found.new) for found in rewording.differences)
        return list(dict.fromkeys(notices))[:_MOST_WARNINGS]

    def _language_of(self, new: str, old_language: Language) -> tuple[Language, bool]:
        """The new text's language, and whether it is one that the rules can read."""
        if not self._job.instruction.says("language") and not self._job.task.translates:
            return old_language, True
        guess = guess_language(new, next(one for one in LANGUAGES if one != old_language))
        return guess, self._detector.detect(tokenize(new), guess) in LANGUAGES

    @cached_property
    def _detector(self) -> Detector:
        return Detector(self._job.settings.dictionaries)

    @cached_property
    def _decimal_mark(self) -> DecimalMark:
        texts = (paragraph.text for paragraph in self._job.document.paragraphs)
        return decimal_mark(texts, self._job.text_language)


def meaning_changed(old: Snippet | None, new: Snippet | None) -> Notice:
    sides = {"old": old, "new": new}
    quotes = {side: quote.text[:_LONGEST_QUOTE] for side, quote in sides.items() if quote}
    variant = "" if old and new else ".lost" if old else ".added"
    return Notice(f"MEANING_CHANGED{variant}", **quotes)


def fact_warnings(rewording: Rewording, allowance: Allowance) -> list[Notice]:
    """``FACT_INVENTED`` and ``FACT_LOST``, for facts that one of the two texts has nowhere."""
    found = [one for one in rewording.differences if one.kind == "fact"]
    if not found:
        return []
    old, new, old_language, new_language, *_ = rewording
    lost = (one.old for one in found if not allowance.gives(one.old, old_language))
    absent = {
        "FACT_INVENTED": _absent((one.new for one in found), new_language, old, old_language),
        "FACT_LOST": _absent(lost, old_language, new, new_language),
    }
    return [Notice(code, what=what) for code, what in absent.items() if what]


def _absent(
    quotes: Iterable[Snippet | None], language: Language, other: str, other_language: Language
) -> str:
    stated = FactSet(read_facts(other, other_language))
    texts = {
        quote.text[:80]
        for quote in quotes
        if quote and not all(map(stated.states, read_facts(quote.text, language)))
    }
    return ", ".join(sorted(texts)[:_MOST_NAMED])


def _in_figures(old: str, new: str) -> list[Difference]:
    """All that can be compared in a language that the rules do not know: digits."""
    before, after = (
        {_NOT_DIGITS.sub("", m[0]): Snippet(*m.span(), m[0]) for m in _FIGURE.finditer(text)}
        for text in (old, new)
    )
    lost = [Difference("fact", quote, None) for key, quote in before.items() if key not in after]
    return lost + [Difference("fact", None, q) for key, q in after.items() if key not in before]
