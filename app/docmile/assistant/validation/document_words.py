"""A document's names, quotations and accepted words, each found when the validator needs it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from docmile.assistant.job import Job
from docmile.assistant.tasks import TASKS
from docmile.assistant.validation.diacritics import is_doubtful
from docmile.checks.proofreading.proofreader import Proofreader
from docmile.checks.quotations import quoted_spans
from docmile.checks.review import dismissal_key, review
from docmile.checks.style.house_style import identity
from docmile.checks.style.terms import term_finder
from docmile.document import Span
from docmile.messages import Language
from docmile.text.detection import guess_language
from docmile.text.names import NameEvidence
from docmile.text.tokens import Token, tokenize


class DocumentWords:
    def __init__(self, job: Job) -> None:
        self._job, self._document = job, job.document
        self._names = cache(self._find_names)
        self._tokens = cache(lambda id_: tokenize(self._document[id_].text))
        self.language = cache(self._guess_language)

    def is_misspelt(self, text: str) -> bool:
        """Whether the text is one string of letters that is a word in none of the languages."""
        tokens = tokenize(text)
        words = [token.text for token in tokens if token.kind == "word"]
        return len(tokens) == len(words) == 1 and not self._proofreader.is_word(words[0])

    def words_at(self, span: Span) -> list[Token]:
        """The words that a span overlaps or, if it is empty, falls inside."""
        tokens = self._tokens(span.paragraph_id)
        return [t for t in tokens if t.kind == "word" and t.start < span.end and span.start < t.end]

    def names_at(self, span: Span) -> list[Token]:
        capitalised = [word for word in self.words_at(span) if not word.text.islower()]
        return [word for word in capitalised if word in self._names(span.paragraph_id)]

    def names_altered(self, touched: Iterable[Span], before: str, after: str) -> list[str]:
        """The names at or beside the spans that a paragraph has fewer of after a change."""
        beside = (span._replace(start=span.start - 1, end=span.end + 1) for span in touched)
        names = dict.fromkeys(word.text for span in beside for word in self.names_at(span))
        return [name for name in names if _uses(name, after) < _uses(name, before)]

    def accepted_at(self, span: Span) -> list[Token]:
        return [word for word in self.words_at(span) if identity(word.text) in self._accepted]

    def is_quoted(self, span: Span) -> bool:
        earlier = self._document.paragraphs[max(span.paragraph_id - 3, 0) : span.paragraph_id - 1]
        previous = next((paragraph.text for paragraph in reversed(earlier) if paragraph.text), "")
        quoted = quoted_spans(self._document[span.paragraph_id].text, previous)
        return any(start <= span.start and span.end <= end for start, end in quoted)

    def doubts_diacritic(self, paragraph_id: int, before: str, after: str) -> bool:
        """Whether a fix moves a Catalan diacritic where the context does not settle it."""
        return self.language(paragraph_id) == "ca" and is_doubtful(before, after, self._proofreader)

    def key(self, span: Span) -> str:
        """What dismisses a model's remark on these words, wherever they move."""
        return dismissal_key(self._document.id, "model", self._document.text_of(span).lower())

    def is_dismissed(self, span: Span) -> bool:
        """Whether these words were dismissed, as a model's remark or as a finding of our rules."""
        if not self._dismissed_keys:
            return False
        ruled = self._dismissed_spans.get(span.paragraph_id, ())
        overlaps = any(other.start <= span.end and span.start <= other.end for other in ruled)
        words = (Span(span.paragraph_id, word.start, word.end) for word in self.words_at(span))
        return overlaps or not self._dismissed_keys.isdisjoint(map(self.key, (span, *words)))

    def avoided_terms(self, text: str) -> Iterator[str]:
        return (found.text_in(text) for found in term_finder(self._job.style).find(text))

    def _guess_language(self, paragraph_id: int) -> Language:
        return guess_language(self._document[paragraph_id].text, self._job.text_language)

    def _find_names(self, paragraph_id: int) -> frozenset[Token]:
        text, language = self._document[paragraph_id].text, self.language(paragraph_id)
        return frozenset(self._proofreader.proper_nouns(text, language, self._evidence))

    @cached_property
    def _proofreader(self) -> Proofreader:
        return Proofreader(self._job.settings.dictionaries, self._job.style.accepted)

    @cached_property
    def _evidence(self) -> NameEvidence:
        return NameEvidence.of(paragraph.text for paragraph in self._document.paragraphs)

    @cached_property
    def _accepted(self) -> frozenset[str]:
        return frozenset(map(identity, self._job.style.accepted))

    @cached_property
    def _dismissed_keys(self) -> frozenset[str]:
        return frozenset(self._job.style.dismissed)

    @cached_property
    def _dismissed_spans(self) -> dict[int, list[Span]]:
        job, spans = self._job, dict[int, list[Span]]()
        forgetful = job.style.undismissed
        checks, folder = TASKS["errors"].checks, job.settings.dictionaries
        for finding in review(
            job.document, forgetful, checks, job.scope_ids, dictionaries=folder
        ).findings:
            if finding.key in self._dismissed_keys:
                spans.setdefault(finding.span.paragraph_id, []).append(finding.span)
        return spans


def _uses(word: str, text: str) -> int:
    return len(re.findall(rf"(?<!\w){re.escape(word)}(?!\w)", text))
