"""Asks a verifier about the changes that the rules let through, all in one go."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from docmile.assistant.job import Job, JobResult
from docmile.assistant.validation.meaning import MeaningGuard, meaning_changed
from docmile.edits import Change, before_and_after
from docmile.errors import DocmileError
from docmile.messages import Notice
from docmile.text.detection import guess_language
from docmile.text.letters import bare
from docmile.text.meaning import Snippet, changed_sentences
from docmile.text.tokens import words
from docmile.text.verifier import Entailment, Verifier, with_figures_of

LEAST_CONFIDENCE = 0.95
"""The local model is all but certain of most faithful rewordings, so any real doubt counts."""

Judgements = Mapping[tuple[str, str], Entailment | None]


class _SentencePair(NamedTuple):
    """A sentence and what became of it."""

    old: Snippet
    new: Snippet
    pairs: list[tuple[str, str]]
    """Each premise with the statement that must follow from it."""


def verify(job: Job, result: JobResult, verifier: Verifier) -> JobResult:
    """The result with the changes held that the verifier doubts, or fails to judge."""
    guard = MeaningGuard(job)
    asked = [
        list(_sentence_pairs(job, guard, v.change)) if v.change else [] for v in result.verdicts
    ]
    pairs = [pair for found in asked for one in found for pair in one.pairs]
    if not pairs:
        return result
    warnings = list(result.warnings)
    try:
        judgements = dict(zip(pairs, verifier.judge(pairs), strict=True))
    except DocmileError as error:
        judgements = {}
        warnings.append(verifier_failed(job, error))
    verdicts = [
        replace(verdict, change=verdict.change.with_warnings(_doubts(found, judgements)))
        if verdict.change
        else verdict
        for verdict, found in zip(result.verdicts, asked, strict=True)
    ]
    return replace(result, verdicts=verdicts, warnings=warnings)


def verifier_failed(job: Job, error: DocmileError) -> Notice:
    return Notice("VERIFIER_FAILED", reason=error.notice.text(job.language))


def _sentence_pairs(job: Job, guard: MeaningGuard, change: Change) -> Iterator[_SentencePair]:
    is_code = change.paragraph_id in job.document.code_ids
    if change.held or is_code or guard.allowance.refigures or not guard.covers(change):
        return
    before, after = before_and_after(job.document, change)
    rewording = guard.compare(before, after, guess_language(before, job.text_language))
    # A verifier cannot know that the instruction gave a new figure or name.
    given = [found.new.start for found in rewording.asked if found.old and found.new]
    for old, new in changed_sentences(*rewording[:4]):
        if not (old and new) or _plain(old) == _plain(new):
            continue
        if not any(new.start <= start < new.end for start in given):
            was, now = old.text, new.text
            if (language := rewording.old_language) == rewording.new_language:
                was, now = with_figures_of(was, now, language), with_figures_of(now, was, language)
            says_no_more = [] if guard.allowance.adds else [(was, now)]
            says_no_less = [] if guard.allowance.cuts else [(now, was)]
            yield _SentencePair(old, new, says_no_more + says_no_less)


def _plain(quote: Snippet) -> list[str]:
    return words(bare(quote.text))


def _doubts(found: list[_SentencePair], judgements: Judgements) -> list[Notice]:
    notices = []
    for old, new, pairs in found:
        judged = [judgements.get(pair) for pair in pairs]
        if any(one and one.follows < LEAST_CONFIDENCE for one in judged):
            notices.append(meaning_changed(old, new))
        elif None in judged:
            notices.append(Notice("MEANING_UNCHECKED"))
    return list(dict.fromkeys(notices))
