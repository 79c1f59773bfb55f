"""What our own rules and a plain search find, as drafts. Both engines use them."""

import re
from collections.abc import Collection, Iterator, Sequence

from docmile.assistant.job import Coverage, Draft, Job, Proposal
from docmile.checks.finding import CheckName, Finding
from docmile.checks.review import review
from docmile.document import Document, Paragraph, Selection, Span, fold
from docmile.messages import Notice
from docmile.text.letters import unaccented
from docmile.text.resources import AnyOf, Data, pooled

_LETTERS = {
    "a": "aàáâä", "e": "eèéêë", "i": "iìíîï", "o": "oòóôö", "u": "uùúûü", "c": "cç", "n": "nñ",
}  # fmt: skip


class _MentionWords(Data):
    plurals: AnyOf


def rule_findings(job: Job, checks: Collection[CheckName]) -> Proposal:
    """Highlights; or, for a fix, the sure findings as changes and the others as highlights."""
    reviewed = review(
        job.document,
        job.style,
        checks,
        job.scope_ids,
        dictionaries=job.settings.dictionaries,
        default=job.language,
    )
    scope = {span.paragraph_id: span for span in job.scope}
    fixes: list[Finding] = []
    marks: list[Finding] = []

    def in_scope(finding: Finding) -> bool:
        allowed = scope.get(finding.span.paragraph_id, finding.span)
        return allowed.start <= finding.span.start <= finding.span.end <= allowed.end

    for finding in filter(in_scope, reviewed.findings):
        fixable = job.task.writes and finding.safe_fix is not None
        (fixes if fixable else marks).append(finding)
    warnings = [reviewed.warning] if reviewed.warning else []
    if hidden := sum(map(in_scope, reviewed.dismissed)):
        warnings.append(Notice("FINDINGS_HIDDEN", count=hidden))
    coverage = Coverage(tuple(checks), job.scope_ids)
    return Proposal(None, [Draft(fixes, marks, job.scope)], warnings, not scope, coverage)


def review_mends(findings: Sequence[Finding]) -> Proposal:
    """A review's replacements as changes. What has none is highlighted again, and counted."""
    fixes = [finding for finding in findings if finding.replacement is not None]
    left = [finding for finding in findings if finding.replacement is None]
    warnings = [Notice("CANNOT_DO.unmended", count=len(left))] if left else []
    return Proposal(drafts=[Draft(fixes, left)], warnings=warnings)


def mentions(job: Job) -> Proposal:
    """The uses of the instruction's keywords, as highlights."""
    marks = {
        span: Finding("mention", "mention", span, Notice("MENTION", term=term), None, "info")
        for term in job.instruction.keywords
        for span in uses_of(term, job.document, job.scope)
    }
    draft = Draft(highlights=list(marks.values()), scope=job.scope)
    return Proposal(drafts=[draft], read_all=not job.scope)


def uses_of(term: str, document: Document, scope: Selection = ()) -> list[Span]:
    """In any case, with or without accents, singular or plural; failing that, inside a word."""
    spans = scope or [paragraph.span for paragraph in document.paragraphs if paragraph.editable]

    def found(*, whole_words: bool) -> list[Span]:
        pattern = _pattern(term, whole_words)
        return [
            use for span in spans for use in _matches(document[span.paragraph_id], span, pattern)
        ]

    return found(whole_words=True) or (found(whole_words=False) if len(term) > 3 else [])


def _pattern(term: str, whole_words: bool) -> re.Pattern[str]:
    def letter(character: str) -> str:
        return (
            f"[{_LETTERS[character]}]"
            if character in _LETTERS
            else re.escape(character) + "·?" * (character == "l")
        )

    words = unaccented(fold(term).lower()).split()
    body = r"\s+".join("".join(map(letter, word)) for word in words) or "(?!)"
    if not whole_words:
        return re.compile(body, re.IGNORECASE)
    endings = pooled(_MentionWords, "checks.toml", "mentions").plurals
    plural = f"{endings}?" if len(term) > 3 and term[-1].isalpha() else ""
    return re.compile(rf"(?:(?<!\w)|(?!\w)){body}{plural}(?:(?!\w)|(?<!\w))", re.IGNORECASE)


def _matches(paragraph: Paragraph, within: Span, pattern: re.Pattern[str]) -> Iterator[Span]:
    folded = paragraph.folded
    for found in pattern.finditer(folded.text):
        start, end = folded.origin(found.start()), folded.origin(found.end())
        if within.start <= start and end <= within.end:
            yield Span(paragraph.id, start, end)
