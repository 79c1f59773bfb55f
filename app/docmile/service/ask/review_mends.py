"""Brings back a review's findings, so that "fix it all" makes the mends that were shown."""

from docmile.checks.finding import Finding, FindingKind
from docmile.document import Document
from docmile.edits.rebase.places import Rebase
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.service.caller import Caller
from docmile.service.replies import refuse_outdated_mends
from docmile.service.style import effective_style
from docmile.store import proposals


def reviewed_findings(caller: Caller, reply_id: str, document: Document) -> list[Finding] | None:
    """A review's findings where they are now, each with its replacement or else its first mend.

    Those that were dismissed, or whose words have been edited since, are settled. None if the
    review is no longer kept.
    """
    if (reply := proposals.load(caller.db, caller.user_id, reply_id)) is None:
        return None
    rebase, findings = Rebase(reply.snapshot, document), []
    dismissed = frozenset(effective_style(caller).dismissed)
    for mark in (mark for mark in reply.marks if mark.key not in dismissed):
        place, text = mark.mends[0] if mark.mends else (mark.span, mark.replacement)
        try:
            refuse_outdated_mends(reply, mark, rebase)
            span = rebase.exact_span(reply.places[place])
        except Refused:
            continue
        kind: FindingKind = "consistency" if mark.mends else "model"
        notice = Notice("MODEL_FINDING", comment=mark.comment)
        findings.append(Finding("review", kind, span, notice, text, key=mark.key))
    return findings
