"""Comments on findings, or fixes them, through the same writer and journal as any edit.

Each write is keyed by its finding's id, so none is made twice: not after a crash, and not after a
person has resolved the comment, rejected the suggestion or undone the fix.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from docmile.audits.auditor import Auditor
from docmile.audits.findings import FindingRecord
from docmile.document import Document
from docmile.edits import Change, replace_span
from docmile.errors import Refused
from docmile.service.apply import write_changes
from docmile.service.comments import write_comments


def act(auditor: Auditor, document: Document, records: Sequence[FindingRecord]) -> set[str]:
    """Take the audit's action. Returns the ids of the findings that are now mended."""
    action, caller = auditor.definition.action, auditor.caller
    if action == "comment" and records:
        comments = {
            f"comment:{r.id}": (r.span, r.finding.notice.text(caller.language)) for r in records
        }
        for refusal in write_comments(caller, document, comments).rejected:
            if refusal.code == "COMMENTS_UNAVAILABLE":
                raise Refused("COMMENTS_UNAVAILABLE")
    elif action in ("suggest", "fix") and (fixes := _fixes(document, records)):
        keyed = {f"fix:{finding_id}": change for finding_id, change in fixes.items()}
        written = write_changes(caller, document, keyed, suggest=action == "suggest")
        if action == "fix":
            ids = list(fixes)
            return {ids[change.number - 1] for change in written.applied}
    return set()


def _fixes(document: Document, records: Sequence[FindingRecord]) -> dict[str, Change]:
    fixes = {}
    for record in records:
        if (fix := record.finding.safe_fix) is not None:
            # What cannot be changed safely stays in the report.
            with suppress(Refused):
                change = replace_span(document, record.span, fix)
                fixes[record.id] = replace(change, reason=record.finding.kind)
    return fixes
