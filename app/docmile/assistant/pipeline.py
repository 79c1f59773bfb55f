"""From a routed instruction to checked proposals: propose, validate, retry once, validate."""

from collections.abc import Sequence
from dataclasses import replace

from docmile import limits
from docmile.assistant.job import Draft, Engine, Job, JobResult
from docmile.assistant.validation.changes import Validator
from docmile.assistant.validation.document_words import DocumentWords
from docmile.assistant.validation.highlights import checked_highlights, count_misplaced
from docmile.assistant.validation.moves import with_moves_whole
from docmile.assistant.validation.retries import may_retry, with_retries
from docmile.assistant.validation.totals import with_totals_seen_to
from docmile.checks.finding import gravest_first
from docmile.edits import Change
from docmile.messages import Notice
from docmile.metrics import STAGE_SECONDS
from docmile.tools import Verdict, conflicts, with_numbers_following
from docmile.tools.resolution import within_size


def propose(job: Job, engine: Engine) -> JobResult:
    with STAGE_SECONDS.labels("propose").time():
        proposal = engine.propose(job)
    if proposal.answer is not None:
        return JobResult(proposal.answer, warnings=proposal.warnings)
    words, warnings = DocumentWords(job), proposal.warnings
    with STAGE_SECONDS.labels("validate").time():
        drafts = proposal.drafts if job.task.writes else []
        verdicts = _settled(job, drafts, _judged(job, engine, Validator(job, words), drafts))
        suggested = Draft(highlights=[v.suggestion for v in verdicts if v.suggestion])
        marks = checked_highlights(job, words, [*proposal.drafts, suggested])
    marks = gravest_first(marks) if job.task.reviews else marks
    if misplaced := count_misplaced(job, proposal.drafts):
        warnings.append(Notice("HIGHLIGHTS_MISPLACED", count=misplaced))
    if len(marks) > limits.HIGHLIGHTS:
        warnings.append(Notice("TOO_MANY_HIGHLIGHTS", limit=limits.HIGHLIGHTS, count=len(marks)))
    if surplus := sum(verdict.code == "OVER_LIMIT" for verdict in verdicts):
        count = limits.CHANGES + surplus
        warnings.append(Notice("TOO_MANY_CHANGES_PROPOSED", limit=limits.CHANGES, count=count))
    summary = _summary(job, verdicts, len(marks), warnings).text(job.language)
    marks, coverage = marks[: limits.HIGHLIGHTS], proposal.coverage
    return JobResult(summary, verdicts, marks, warnings, proposal.read_all, coverage=coverage)


def _judged(job: Job, engine: Engine, validator: Validator, drafts: list[Draft]) -> list[Verdict]:
    judged = [list(within_size(validator.judge(draft))) for draft in drafts]
    again = [n for n, draft in enumerate(drafts) if draft.source and any(map(may_retry, judged[n]))]
    if again:
        refused = [
            (drafts[n], [(v.raw, v.refusal) for v in judged[n] if v.refusal and may_retry(v)])
            for n in again
        ]
        for n, revised in zip(again, engine.revise(job, refused), strict=True):
            judged[n] = with_retries(judged[n], list(validator.judge(revised)))
    return [verdict for verdicts in judged for verdict in verdicts]


def _settled(job: Job, drafts: list[Draft], verdicts: list[Verdict]) -> list[Verdict]:
    """The verdicts once the changes are taken together. None is left out without a refusal."""
    verdicts = _without_conflicts(job, verdicts)
    if any(draft.source for draft in drafts):
        verdicts = with_moves_whole(job, verdicts)
    surplus = [place for place, verdict in enumerate(verdicts) if verdict.change][limits.CHANGES :]
    for place in surplus:
        verdicts[place] = replace(verdicts[place], change=None, refusal=Notice("OVER_LIMIT"))
    return with_numbers_following(job.document, with_totals_seen_to(job.document, verdicts))


def _without_conflicts(job: Job, verdicts: list[Verdict]) -> list[Verdict]:
    """A change that repeats or touches an earlier one is refused."""
    seen: dict[object, list[Change]] = {}
    for place, verdict in enumerate(verdicts):
        if change := verdict.change:
            alike = seen.setdefault((change.paragraph_id, change.footprint[:1]), [])
            if any(other.steps == change.steps for other in alike):
                verdicts[place] = replace(verdict, change=None, refusal=Notice("NO_CHANGE.repeat"))
            alike.append(change)
    passed = [(place, verdict.change) for place, verdict in enumerate(verdicts) if verdict.change]
    for position, reason in conflicts(job.document, [change for _, change in passed]).items():
        place = passed[position][0]
        verdicts[place] = replace(verdicts[place], change=None, refusal=reason)
    return verdicts


def _summary(job: Job, verdicts: Sequence[Verdict], marks: int, warnings: list[Notice]) -> Notice:
    if changes := sum(verdict.change is not None for verdict in verdicts):
        return _counted("changes", changes)
    if marks and job.task.tools == "corrections":
        return Notice("ANSWER.only_doubts")
    if marks:
        return _counted("mentions" if job.task.offline == "search" else "highlights", marks)
    codes = {warning.code for warning in warnings}
    if "CANNOT_DO" in codes:
        return Notice("ANSWER.not_done")
    if any(verdict.code != "NO_CHANGE" for verdict in verdicts):
        return Notice("ANSWER.rejected")
    if "HIGHLIGHTS_MISPLACED" in codes:
        return Notice("ANSWER.misplaced")
    if codes & {"PART_UNREAD", "UNSUPPORTED_LANGUAGE"}:
        return Notice("ANSWER.incomplete")
    if "FINDINGS_HIDDEN" in codes:
        return Notice("ANSWER.only_dismissed")
    return Notice(job.task.nothing_found)


def _counted(kind: str, count: int) -> Notice:
    return Notice(f"ANSWER.{kind}_one" if count == 1 else f"ANSWER.{kind}", count=count)
