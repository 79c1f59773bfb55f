"""Finds a model's highlights in the document, and drops those that do not hold up."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from docmile.assistant.job import Draft, Job, Mark, Severity
from docmile.assistant.prompting.markers import unmarked
from docmile.assistant.validation.document_words import DocumentWords
from docmile.document import Span, find_quote

_SEVERITIES: tuple[Severity, ...] = get_args(Severity)
_LONGEST_COMMENT = 1000


def checked_highlights(job: Job, prose: DocumentWords, drafts: Sequence[Draft]) -> list[Mark]:
    """In reading order, one for each span."""
    marks: dict[tuple[Span, str | None], Mark] = {}
    taken: set[Span] = set()
    for draft in drafts:
        scope = {span.paragraph_id: span for span in draft.scope}
        for raw in draft.highlights:
            if isinstance(raw, Mark):
                marks.setdefault((raw.span, raw.key), raw)
                taken.add(raw.span)
            elif isinstance(raw, Mapping) and draft.source:
                shown = scope or draft.source.shown
                found = (m for m in _located(job, prose, raw, shown) if m.span not in taken)
                for mark in filter(None, (_judged(job, prose, mark) for mark in found)):
                    marks[mark.span, mark.key] = mark
                    taken.add(mark.span)
    return sorted(marks.values(), key=lambda mark: mark.span)


def count_misplaced(job: Job, drafts: Sequence[Draft]) -> int:
    """How many of a model's highlights quote what is not in the paragraph that they name."""
    raws = (raw for draft in drafts for raw in draft.highlights if isinstance(raw, Mapping))
    return sum(not _quoted(job, raw)[1] for raw in raws)


def _quoted(job: Job, raw: Mapping[str, object]) -> tuple[str, list[Span]]:
    """A highlight's quotation, and where its paragraph has it."""
    id_, quote = str(raw.get("paragraph_id")), raw.get("text_to_highlight")
    paragraph = job.document.paragraph(int(id_)) if id_.isdecimal() and len(id_) < 10 else None
    if paragraph is None or not isinstance(quote, str) or not (quote := unmarked(quote).strip()):
        return "", []
    return quote, find_quote(paragraph, quote) or find_quote(paragraph, quote, loose=True)


def _located(
    job: Job, prose: DocumentWords, raw: Mapping[str, object], allowed: Mapping[int, Span]
) -> Iterator[Mark]:
    quote, found = _quoted(job, raw)
    if not found or (within := allowed.get(found[0].paragraph_id)) is None:
        return
    spans = [span for span in found if within.start <= span.start and span.end <= within.end]
    severity: Severity = next((s for s in _SEVERITIES if s == raw.get("severity")), "suggestion")
    replacement = _text(raw.get("replacement"))
    # Which of several was meant is not guessed: each is shown, as a doubt.
    if len(spans) > 1 and severity != "info" and not prose.is_misspelt(quote):
        severity, replacement = "suggestion", ""
    comment = _text(raw.get("comment"))[:_LONGEST_COMMENT]
    for span in spans:
        usable = replacement if replacement and replacement != quote else None
        yield Mark(span, severity, comment, usable, prose.key(span))


def _text(value: object) -> str:
    """One printable line, or nothing."""
    text = " ".join(unmarked(value).split()) if isinstance(value, str) else ""
    return "".join(filter(str.isprintable, text))


def _judged(job: Job, prose: DocumentWords, mark: Mark) -> Mark | None:
    span = mark.span
    if mark.severity == "info":
        return mark
    is_code = span.paragraph_id in job.document.code_ids
    if (is_code and not job.route.says("code")) or prose.is_dismissed(span):
        return None
    words = prose.words_at(span)
    if words and len(prose.accepted_at(span)) == len(words):
        return None
    if mark.severity != "error":
        return mark
    if _is_about_a_name(job, prose, mark):
        return None
    return mark._replace(severity="suggestion") if prose.is_quoted(span) else mark


def _is_about_a_name(job: Job, prose: DocumentWords, mark: Mark) -> bool:
    """Whether the words at fault are all names. Those that the replacement keeps are context."""
    names = prose.names_at(mark.span)
    kept = mark.replacement or ""
    at_fault = [word for word in prose.words_at(mark.span) if word.text not in kept]
    return bool(names and at_fault) and all(word in names for word in at_fault)
