"""Checks one document, and acts on what it finds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from docmile.audits.actions import Acted, act
from docmile.audits.auditor import Auditor
from docmile.audits.findings import FindingRecord, Recorder, digest, track
from docmile.audits.rule_findings import rule_findings
from docmile.checks.review import readable_text
from docmile.errors import DocmileError, Unauthenticated
from docmile.messages import Notice
from docmile.service.review import review_with_model
from docmile.store import audits
from docmile.writer.delivery import open_document

_PROMPT_TOKENS = 2000
_MARKER_CHARACTERS = 8
_CHARACTERS_PER_TOKEN = 2
"""Of a document, counting its share of the instructions and of the reply."""


@dataclass(frozen=True)
class CheckedDocument:
    """What one run found in one document."""

    title: str
    findings: list[FindingRecord]
    reviewed: list[str]
    """A mark for each paragraph that was proofread clean, and each that the model has seen."""
    warning: Notice | None
    complete: bool
    """False if something is left for the next run to do, even if the document does not change."""


def check_document(
    auditor: Auditor, document_id: str, earlier: Sequence[FindingRecord], reviewed: Collection[str]
) -> CheckedDocument:
    """Check a document and act on it, given its open findings and the last run's ``reviewed``."""
    document = open_document(auditor.caller, document_id)
    recorder, checks, seen = Recorder(document), auditor.definition.checks, set(reviewed)
    # What a check found before it was turned off is forgotten, since nobody has resolved it.
    earlier = [record for record in earlier if record.finding.check in checks]
    found, marks, warning = rule_findings(
        auditor.caller, recorder, auditor.style, checks, seen, auditor.fingerprint
    )
    unfinished = None
    if "model" in checks:
        by_model, by_model_marks, unfinished = _model_review(auditor, recorder, earlier, seen)
        ruled = {finding.span for finding in found}
        found += [finding for finding in by_model if finding.span not in ruled]
        marks.update(by_model_marks)
    findings = track(earlier, sorted(found, key=lambda finding: finding.span), auditor.run_id)
    due = [f for f in findings if not f.resolved_run_id and f.key not in auditor.dismissed]
    try:
        acted = act(auditor, document, due)
    except DocmileError as error:
        if isinstance(error, Unauthenticated) or error.code == "DATABASE_UNAVAILABLE":
            raise
        acted = Acted(refusal=error.notice)
    findings = list({record.id: record for record in (*findings, *acted.records)}.values())
    unfinished = acted.refusal or unfinished
    warning = unfinished or acted.warning or warning
    return CheckedDocument(document.title, findings, sorted(marks), warning, not unfinished)


def _model_review(
    auditor: Auditor,
    recorder: Recorder,
    earlier: Sequence[FindingRecord],
    reviewed: set[str],
) -> tuple[list[FindingRecord], list[str], Notice | None]:
    """The model's findings. Paragraphs that it has seen are not sent again, and keep theirs."""
    document = recorder.document
    marks = {
        paragraph.id: digest(auditor.fingerprint, recorder.digests[paragraph.id])
        for paragraph in document.paragraphs
        if readable_text(document, paragraph).strip()
    }
    unseen = [paragraph_id for paragraph_id, mark in marks.items() if mark not in reviewed]
    fresh, done, trouble = _ask_model(auditor, recorder, unseen) if unseen else ([], set(), None)
    standing = recorder.still_standing(r for r in earlier if r.finding.check == "model")
    kept = [record for record in standing if record.span.paragraph_id not in done]
    seen = {
        mark for paragraph_id, mark in marks.items() if mark in reviewed or paragraph_id in done
    }
    return kept + fresh, sorted(seen), trouble


def _ask_model(
    auditor: Auditor, recorder: Recorder, paragraph_ids: list[int]
) -> tuple[list[FindingRecord], set[int], Notice | None]:
    document, budget = recorder.document, auditor.definition.model_tokens
    # The likely cost is booked first, so that workers do not each spend what is left. Booking much
    # more than that would have the other documents turned away meanwhile.
    characters = sum(len(document[id_].text) + _MARKER_CHARACTERS for id_ in paragraph_ids)
    wanted = _PROMPT_TOKENS + characters // _CHARACTERS_PER_TOKEN
    allowed = budget - (audits.add_tokens(auditor.db, auditor.run_id, wanted) - wanted)
    spent, short = 0, Notice("BUDGET_SPENT", tokens=budget)
    try:
        if allowed <= 0:
            return [], set(), short
        result = review_with_model(auditor.caller, document, auditor.style, paragraph_ids, allowed)
        spent, done = result.tokens, set(result.reviewed_ids)
    except DocmileError as error:
        return [], set(), error.notice
    finally:
        audits.add_tokens(auditor.db, auditor.run_id, spent - wanted)
    # A model is never sure enough for a fix that nobody has looked at.
    found = [recorder.record(replace(f, severity="suggestion")) for f in result.findings]
    return found, done, None if done.issuperset(paragraph_ids) else result.failure or short
