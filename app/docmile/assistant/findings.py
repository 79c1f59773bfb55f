"""What our own rules and a plain search find, as drafts. Both engines use them."""

import re
from collections.abc import Collection, Iterator, Mapping

from docmile.assistant.intent import Strategy
from docmile.assistant.job import Draft, Fix, Job, Mark, Proposal, Severity
from docmile.checks.review import ALL, Check, Remark, review
from docmile.document import Paragraph, Span, fold
from docmile.messages import Notice
from docmile.text.letters import unaccented

CHECKS: Mapping[Strategy, Collection[Check]] = {
    "errors": ("proofreading", "style"),
    "suggestions": ALL,
    "structure": ("structure",),
    "all": ALL,
}

_LETTERS = {
    "a": "aàáâä", "e": "eèéêë", "i": "iìíîï", "o": "oòóôö", "u": "uùúûü", "c": "cç", "n": "nñ",
}  # fmt: skip


def rule_findings(job: Job, checks: Collection[Check]) -> Proposal:
    """Highlights; or, for a fix, the sure findings as changes and the others as highlights."""
    reviewed = review(
        job.document,
        job.style,
        checks,
        job.scope_ids,
        dictionaries=job.settings.dictionaries,
        default=job.language,
    )
    scope = {span.paragraph_id: span for span in job.route.scope}
    fixes, marks = [], []
    for remark in reviewed.findings:
        finding, allowed = remark.finding, scope.get(remark.paragraph_id, remark.span)
        if not allowed.start <= finding.start <= finding.end <= allowed.end:
            continue
        if job.route.intent.writes and finding.sure and finding.replacement is not None:
            fixes.append(Fix(remark.span, finding.replacement, finding.kind))
        else:
            marks.append(_mark(remark, job))
    warnings = [reviewed.warning] if reviewed.warning else []
    return Proposal(None, [Draft(fixes, marks, job.route.scope)], warnings, read_all=not scope)


def _mark(remark: Remark, job: Job) -> Mark:
    finding = remark.finding
    severity: Severity = "error" if finding.sure else "suggestion"
    comment = finding.message.text(job.language)
    return Mark(remark.span, severity, comment, finding.replacement, remark.key)


def mentions(job: Job) -> Proposal:
    """Every use of the keywords in any case, with or without accents, singular or plural."""
    document, scope = job.document, job.route.scope
    spans = scope or [paragraph.span for paragraph in document.paragraphs if paragraph.editable]
    marks: dict[Span, Mark] = {}
    for term in filter(str.strip, job.route.intent.keywords):
        comment = Notice("MENTION", term=term).text(job.language)
        for whole_words in (True, False):
            pattern = _pattern(term, whole_words)
            found = [m for s in spans for m in _matches(document[s.paragraph_id], s, pattern)]
            marks |= {span: Mark(span, "info", comment) for span in found}
            if found or len(term) < 4:
                break
    return Proposal(
        drafts=[Draft(highlights=list(marks.values()), scope=scope)], read_all=not scope
    )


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
    plural = "(?:e?s|os)?" if len(term) > 3 and term[-1].isalpha() else ""
    return re.compile(rf"(?:(?<!\w)|(?!\w)){body}{plural}(?:(?!\w)|(?<!\w))", re.IGNORECASE)


def _matches(paragraph: Paragraph, within: Span, pattern: re.Pattern[str]) -> Iterator[Span]:
    folded = paragraph.folded
    for found in pattern.finditer(folded.text):
        start, end = folded.origin(found.start()), folded.origin(found.end())
        if within.start <= start and end <= within.end:
            yield Span(paragraph.id, start, end)
