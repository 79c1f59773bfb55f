"""Every check on a document, behind the one call that fixes, highlights and audits share."""

import hashlib
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from docmile.checks.finding import Finding
from docmile.checks.proofreading.proofreader import Checked, Proofreader, skipped_notice
from docmile.checks.quotations import quoted_spans
from docmile.checks.structure.structure import LONG_SENTENCE, structure_findings
from docmile.checks.style.house_style import HouseStyle
from docmile.checks.style.terms import TermFinder
from docmile.document import Document, Paragraph, Span
from docmile.messages import Language, Notice
from docmile.search.questions import WORD
from docmile.text.letters import bare

Check = Literal["proofreading", "style", "structure"]
ALL: tuple[Check, ...] = get_args(Check)

_OPAQUE = "\ufffc"
_QUOTED = 0.7
_NEARBY = 40


class Remark(NamedTuple):
    paragraph_id: int
    finding: Finding
    key: str
    """A digest that names the finding in this document wherever its text moves.

    The same fault in the same words has the same key, so one dismissal silences every repeat.
    """

    @property
    def span(self) -> Span:
        return Span(self.paragraph_id, self.finding.start, self.finding.end)


@dataclass(frozen=True, slots=True)
class Review:
    findings: tuple[Remark, ...]
    """In reading order. Only structure findings may overlap others."""
    skipped: tuple[int, ...]
    """The ids of the paragraphs not proofread, because their language is not supported."""
    warning: Notice | None
    """What to tell a person about those."""


def review(
    document: Document,
    style: HouseStyle,
    checks: Collection[Check] = ALL,
    paragraph_ids: Iterable[int] | None = None,
    *,
    dictionaries: Path | None = None,
    default: Language = "en",
) -> Review:
    """Check a document, or some paragraphs in the light of all of it.

    Code, tables of contents and text proposed for deletion are left alone, nothing quoted gets
    more than a suggestion, and what the style has dismissed or turned off is left out. ``default``
    is the language to assume when the text does not tell.
    """
    texts = [readable_text(document, paragraph) for paragraph in document.paragraphs]
    ids = range(1, len(texts) + 1) if paragraph_ids is None else sorted(set(paragraph_ids))
    found: dict[int, list[Finding]] = {id_: [] for id_ in ids if texts[id_ - 1].strip()}
    results: list[Checked] = []
    if "style" in checks:
        terms = _term_finder(style)
        for id_, findings in found.items():
            findings += terms.find(texts[id_ - 1])
    if "proofreading" in checks:
        indexes = [id_ - 1 for id_ in found]
        results = _proofreader(style, dictionaries).check(texts, only=indexes, default=default)
        for result in results:
            found[result.index + 1] = _beside(found[result.index + 1], result.findings)
    if "structure" in checks:
        for id_, finding in structure_findings(document, texts):
            found.get(id_, []).append(finding)
    skipped = tuple(result.index + 1 for result in results if result.language is None)
    return Review(_remarks(document, style, texts, found), skipped, skipped_notice(results))


def readable_text(document: Document, paragraph: Paragraph) -> str:
    """A paragraph's text with what must be left alone blotted out, offset for offset."""
    if paragraph.container.in_contents or paragraph.id in document.code_ids:
        return ""
    runs, text = paragraph.runs, paragraph.text
    # A whole paragraph in a typewriter font that is not a code block is prose.
    mixed = any(run.text.strip() and not run.is_object and not run.monospaced for run in runs)
    hidden = [run.suggestion == "deletion" or (mixed and run.monospaced) for run in runs]
    if not any(hidden):
        return text
    parts = (
        _OPAQUE * len(r.text) if hide else r.text for r, hide in zip(runs, hidden, strict=True)
    )
    # What is left of a word that is partly hidden is no word either.
    touched = re.compile(rf"(?<![\w{_OPAQUE}])\w*+{_OPAQUE}[\w{_OPAQUE}]*")
    return touched.sub(lambda word: _OPAQUE * len(word[0]), "".join(parts))


@lru_cache(maxsize=8)
def _term_finder(style: HouseStyle) -> TermFinder:
    return TermFinder(style)


@lru_cache(maxsize=8)
def _proofreader(style: HouseStyle, dictionaries: Path | None) -> Proofreader:
    accepted = (*style.accepted, *(entry.use for entry in style.preferred))
    return Proofreader(dictionaries, accepted, style.disabled_rules)


def _beside(terms: list[Finding], errors: Sequence[Finding]) -> list[Finding]:
    """Where the house style has ruled on some words, the proofreader's opinion is dropped."""
    ruled = {offset for term in terms for offset in range(term.start, term.end)}
    return terms + [error for error in errors if ruled.isdisjoint(range(error.start, error.end))]


def _remarks(
    document: Document, style: HouseStyle, texts: Sequence[str], found: dict[int, list[Finding]]
) -> tuple[Remark, ...]:
    dismissed, disabled = frozenset(style.dismissed), frozenset(style.disabled_rules)
    remarks = []
    for id_, findings in found.items():
        text = texts[id_ - 1]
        quoted = bytearray(len(text) + 1)
        for start, end in quoted_spans(text, _previous(texts, id_)) if findings else ():
            quoted[start:end] = b"\1" * (end - start)
        for finding in sorted(findings, key=lambda finding: finding.start):
            key = _key(document.id, text, finding)
            if key not in dismissed and finding.rule not in disabled:
                softened = finding.sure and quoted[finding.start]
                kept = replace(finding, confidence=_QUOTED) if softened else finding
                remarks.append(Remark(id_, kept, key))
    return tuple(remarks)


def _previous(texts: Sequence[str], id_: int) -> str:
    return next(filter(None, reversed(texts[max(id_ - 3, 0) : id_ - 1])), "")


def _key(document_id: str, text: str, finding: Finding) -> str:
    """A term or a misspelling is itself anywhere; a fault of grammar goes with the next word."""
    written = text[finding.start : finding.end]
    if finding.rule == LONG_SENTENCE:
        parts = WORD.findall(bare(written))[:4]
    elif finding.kind in ("style", "structure") or finding.rule == "spelling":
        parts = [written.lower(), str(dict(finding.message.details).get("date", ""))]
    else:
        following = WORD.findall(bare(text[finding.end : finding.end + _NEARBY]))
        parts = [written.lower(), *following[:1]]
    source = "\0".join([document_id, finding.rule, *parts])
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:20]
