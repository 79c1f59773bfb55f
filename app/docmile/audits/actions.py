"""Comments on findings, or fixes them, through the same writer and journal as any edit.

Each write is keyed by its finding's id, so none is made twice: not after a crash, and not after a
person has resolved the comment, rejected the suggestion or undone the fix.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from docmile.audits.auditor import Auditor
from docmile.audits.findings import Finding
from docmile.document import Document
from docmile.edits import Change, replace_span
from docmile.errors import Refused
from docmile.service.apply import write_changes
from docmile.service.comments import write_comments


def act(auditor: Auditor, document: Document, findings: Sequence[Finding]) -> set[str]:
    """Take the audit's action. Returns the ids of the findings that are now mended."""
    action, caller = auditor.definition.action, auditor.caller
    if action == "comment" and findings:
        comments = {f"comment:{f.id}": (f.span, f.comment(caller.language)) for f in findings}
        for refusal in write_comments(caller, document, comments).rejected:
            if refusal.code == "COMMENTS_UNAVAILABLE":
                raise Refused("COMMENTS_UNAVAILABLE")
    elif action in ("suggest", "fix") and (fixes := _fixes(document, findings)):
        keyed = {f"fix:{finding_id}": change for finding_id, change in fixes.items()}
        written = write_changes(caller, document, keyed, suggest=action == "suggest")
        if action == "fix":
            ids = list(fixes)
            return {ids[change.number - 1] for change in written.applied}
    return set()


def _fixes(document: Document, findings: Sequence[Finding]) -> dict[str, Change]:
    fixes = {}
    for finding in findings:
        if finding.severity == "error" and finding.replacement is not None:
            # What cannot be changed safely stays in the report.
            with suppress(Refused):
                change = replace_span(document, finding.span, finding.replacement)
                fixes[finding.id] = replace(change, reason=finding.kind)
    return fixes
