"""Finds a model's highlights in the document, and drops those that do not hold up."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import get_args

from docmile.assistant.job import Draft, Job
from docmile.assistant.prompting.markers import unmarked
from docmile.assistant.validation.document_words import DocumentWords
from docmile.assistant.validation.fixes import respelt
from docmile.assistant.validation.length import undoubled
from docmile.checks.finding import Finding, Severity
from docmile.document import Span, find_quote
from docmile.messages import Notice
from docmile.text.meaning import differences

_SEVERITIES: tuple[Severity, ...] = get_args(Severity)
_LONGEST_COMMENT = 1000


def checked_highlights(job: Job, known: DocumentWords, drafts: Sequence[Draft]) -> list[Finding]:
    """In reading order, one for each span."""
    findings: dict[tuple[Span, str | None], Finding] = {}
    taken: set[Span] = set()
    for draft in drafts:
        scope = {span.paragraph_id: span for span in draft.scope}
        for raw in draft.highlights:
            if isinstance(raw, Finding):
                findings.setdefault((raw.span, raw.key), raw)
                taken.add(raw.span)
            elif isinstance(raw, Mapping) and draft.source:
                shown = scope or draft.source.shown
                found = (m for m in _findings_of(job, known, raw, shown) if m.span not in taken)
                for finding in filter(None, (_checked(job, known, finding) for finding in found)):
                    findings[finding.span, finding.key] = finding
                    taken.add(finding.span)
    return sorted(findings.values(), key=lambda finding: finding.span)


def count_misplaced(job: Job, drafts: Sequence[Draft]) -> int:
    """How many of a model's highlights quote what is not in the paragraph that they name."""
    raws = (raw for draft in drafts for raw in draft.highlights if isinstance(raw, Mapping))
    return sum(not _quotation(job, raw)[1] or _related(job, raw) is None for raw in raws)


def _quotation(job: Job, raw: Mapping[str, object]) -> tuple[str, list[Span]]:
    """A highlight's quotation, and where its paragraph has it."""
    return _quoted(job, str(raw.get("paragraph_id")), raw.get("text_to_highlight"))


def _related(job: Job, raw: Mapping[str, object]) -> tuple[Span, ...] | None:
    """The other side of a contradiction, if it names one. None if those words are not there."""
    id_, quote = raw.get("related_paragraph_id"), raw.get("related_text")
    if not (id_ or quote):
        return ()
    return tuple(_quoted(job, str(id_ or raw.get("paragraph_id")), quote)[1][:1]) or None


def _quoted(job: Job, id_: str, quote: object) -> tuple[str, list[Span]]:
    paragraph = job.document.paragraph(int(id_)) if id_.isdecimal() and len(id_) < 10 else None
    if paragraph is None or not isinstance(quote, str) or not (quote := unmarked(quote).strip()):
        return "", []
    return quote, find_quote(paragraph, quote) or find_quote(paragraph, quote, loose=True)


def _findings_of(
    job: Job, known: DocumentWords, raw: Mapping[str, object], allowed: Mapping[int, Span]
) -> Iterator[Finding]:
    quote, found = _quotation(job, raw)
    if not found or (within := allowed.get(found[0].paragraph_id)) is None:
        return
    if (related := _related(job, raw)) is None:
        return
    spans = [span for span in found if within.start <= span.start and span.end <= within.end]
    severity: Severity = next((s for s in _SEVERITIES if s == raw.get("severity")), "suggestion")
    # Only the author knows which side of a contradiction is right.
    replacement = "" if related else _text(raw.get("replacement"))
    # Which of several was meant is not guessed: each is shown, as a doubt.
    if len(spans) > 1 and severity != "info" and not known.is_misspelt(quote):
        severity, replacement = "suggestion", ""
    comment = _text(raw.get("comment"))[:_LONGEST_COMMENT]
    notice = Notice("MODEL_FINDING", comment=comment)
    # Replacements can be written all at once, so one that alters the meaning is only told.
    if replacement and spans and _alters_meaning(job, known, spans[0], replacement):
        notice = Notice("MODEL_FINDING.other_meaning", comment=comment, fix=replacement)
        replacement = ""
    for span in spans:
        usable = replacement if replacement and replacement != quote else None
        yield Finding(
            "model", "model", span, notice, usable, severity, related, key=known.key(span)
        )


def _alters_meaning(job: Job, known: DocumentWords, span: Span, replacement: str) -> bool:
    before = job.document[span.paragraph_id].text
    after = before[: span.start] + replacement + before[span.end :]
    readable = respelt(undoubled(before), undoubled(after), known.is_misspelt)
    found = differences(readable, undoubled(after), known.language(span.paragraph_id))
    return any(difference.kind != "content" for difference in found)


def _text(value: object) -> str:
    """One printable line, or nothing."""
    text = " ".join(unmarked(value).split()) if isinstance(value, str) else ""
    return "".join(filter(str.isprintable, text))


def _checked(job: Job, known: DocumentWords, finding: Finding) -> Finding | None:
    span = finding.span
    if finding.severity == "info":
        return finding
    is_code = span.paragraph_id in job.document.code_ids
    if (is_code and not job.instruction.says("code")) or known.is_dismissed(span):
        return None
    if finding.related:
        return finding  # Names and accepted words can contradict each other too.
    words = known.words_at(span)
    if words and len(known.accepted_at(span)) == len(words):
        return None
    if finding.severity != "error":
        return finding
    if _is_about_a_name(job, known, finding):
        return None
    return replace(finding, severity="suggestion") if known.is_quoted(span) else finding


def _is_about_a_name(job: Job, known: DocumentWords, finding: Finding) -> bool:
    """Whether the words at fault are all names. Those that the replacement keeps are context."""
    names = known.names_at(finding.span)
    kept = finding.replacement or ""
    at_fault = [word for word in known.words_at(finding.span) if word.text not in kept]
    return bool(names and at_fault) and all(word in names for word in at_fault)
