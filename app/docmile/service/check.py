"""Checks a document by rule, with no instruction and no model. Nothing is written."""

from collections.abc import Collection

from docmile.checks.finding import OFFLINE_CHECKS, CheckName, gravest_first
from docmile.checks.review import review
from docmile.errors import BadInput
from docmile.messages import Notice
from docmile.service.caller import Caller
from docmile.service.files import is_file_id
from docmile.service.replies import save_reply
from docmile.service.schemas.check import CheckResult, FindingInContext
from docmile.service.schemas.results import Checked, Message
from docmile.service.style import effective_style
from docmile.service.views import highlights_of
from docmile.text.excerpts import words_around
from docmile.workspace.ids import document_id


def check(caller: Caller, doc: str, checks: Collection[CheckName] | None = None) -> CheckResult:
    """Runs those checks, or all that need no model."""
    if unknown := [name for name in checks or () if name not in OFFLINE_CHECKS]:
        raise BadInput("UNKNOWN_CHECK", name=str(unknown[0]), known=", ".join(OFFLINE_CHECKS))
    names = [name for name in OFFLINE_CHECKS if not checks or name in checks]
    document, language = caller.read(document_id(doc)), caller.language
    style, dictionaries = effective_style(caller), caller.settings.dictionaries
    found = review(document, style, names, dictionaries=dictionaries, default=language)
    findings = gravest_first(found.findings)
    hidden = Notice("FINDINGS_HIDDEN", count=len(found.dismissed)) if found.dismissed else None
    empty = None if any(p.text.strip() for p in document.paragraphs) else Notice("NO_TEXT")
    checked = Checked.of(names)
    errors = sum(finding.sure for finding in findings)
    totals = Notice("CHECK_TOTALS", errors=errors, suggestions=len(findings) - errors)
    highlights = []
    for highlight in highlights_of(document, findings, language):
        text = document[highlight.paragraph_id].text
        before, after = words_around(text, highlight.start, highlight.end)
        highlights.append(FindingInContext(**dict(highlight), before=before, after=after))
    return CheckResult(
        document_id=document.id,
        title=document.title,
        revision_id=document.revision_id,
        reply_id=None if is_file_id(document.id) else save_reply(caller, document, (), findings),
        summary=f"{checked.text(language)} {totals.text(language)}",
        checked=checked,
        highlights=highlights,
        warnings=[
            Message.of(notice, language) for notice in filter(None, (empty, found.warning, hidden))
        ],
    )
