"""Comments on findings, or fixes them, through the same writer and journal as any edit.

Each write has a key, so none is made twice after a crash. Nor does one return after a person has
resolved the comment, rejected the suggestion or undone the fix.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from docmile.audits.auditor import Auditor
from docmile.audits.findings import FindingRecord
from docmile.audits.taken_back import fix_key, taken_back
from docmile.audits.views import run_command
from docmile.document import Document
from docmile.edits import Change, replace_span
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.service.apply import write_changes
from docmile.service.comments import write_comments
from docmile.store import journal


class Acted(NamedTuple):
    """What came of an audit's action in one document."""

    records: Sequence[FindingRecord] = ()
    """The findings whose state has changed."""
    refusal: Notice | None = None
    """Why something was not written that the next run should try again."""
    warning: Notice | None = None


def act(auditor: Auditor, document: Document, records: Sequence[FindingRecord]) -> Acted:
    """Take the audit's action on a document's open findings."""
    action = auditor.definition.action
    if action == "comment":
        return _comment(auditor, document, [r for r in records if not r.suggested])
    # In a disagreement only a person can tell which side is right.
    sure = [
        r for r in records if r.finding.safe_fix is not None and r.finding.check != "consistency"
    ]
    return _fix(auditor, document, sure) if sure and action != "report" else Acted()


def _comment(auditor: Auditor, document: Document, records: Sequence[FindingRecord]) -> Acted:
    if not records:
        return Acted()
    caller = auditor.caller
    comments = {
        f"comment:{r.id}": (r.span, r.finding.notice.text(caller.language)) for r in records
    }
    posted = write_comments(caller, document, comments, run_command(auditor.run_id))
    unavailable = any(refusal.code == "COMMENTS_UNAVAILABLE" for refusal in posted.rejected)
    return Acted(refusal=Notice("COMMENTS_UNAVAILABLE") if unavailable else None)


def _fix(auditor: Auditor, document: Document, records: Sequence[FindingRecord]) -> Acted:
    caller, suggest = auditor.caller, auditor.definition.action == "suggest"
    unsettled = [r for r in records if r.fix_state in (None, "withdrawn")]
    back = taken_back(caller, document, unsettled) if unsettled else {}
    now = {r.id: replace(r, taken_back=back.get(r.id, r.taken_back)) for r in records}
    # Withdrawing one's own suggestions is the way from suggesting to fixing.
    free = (None,) if suggest else (None, "withdrawn")
    due = [record for record in now.values() if record.fix_state in free]
    fixes = _changes(document, due)
    keys = _keys(auditor, [now[id_] for id_ in fixes])
    result = write_changes(
        caller,
        document,
        dict(zip(keys, fixes.values(), strict=True)),
        suggest=suggest,
        command=run_command(auditor.run_id),
    )
    ids = list(fixes)
    for record in (now[ids[change.number - 1]] for change in result.applied):
        resolved = None if suggest else auditor.run_id
        now[record.id] = replace(
            record, suggested=suggest, resolved_run_id=resolved, taken_back=None
        )
    codes = [refusal.code for refusal in result.rejected if refusal.code != "ALREADY_APPLIED"]
    refusal = Notice("FIXES_LEFT.refused", count=len(codes)) if codes else None
    if "SUGGESTIONS_UNAVAILABLE" in codes:
        refusal = Notice("SUGGESTIONS_UNAVAILABLE")
    left = sum(not r.resolved_run_id and not (suggest and r.suggested) for r in now.values())
    return Acted(list(now.values()), refusal, Notice("FIXES_LEFT", count=left) if left else None)


def _changes(document: Document, records: Sequence[FindingRecord]) -> dict[str, Change]:
    fixes = {}
    for record in records:
        # What cannot be changed safely stays in the report.
        with suppress(Refused):
            change = replace_span(document, record.span, record.finding.safe_fix or "")
            fixes[record.id] = replace(change, reason=record.finding.kind)
    return fixes


def _keys(auditor: Auditor, records: Sequence[FindingRecord]) -> list[str]:
    """A copy of a paragraph that was fixed has its findings' ids, so its keys name the run too."""
    keys = [fix_key(record) for record in records]
    holders = journal.holders(auditor.db, auditor.user_id, keys)
    done = {key for key, holder in holders.items() if holder.status == "applied"}
    return [f"{key}/{auditor.run_id}" if key in done else key for key in keys]
