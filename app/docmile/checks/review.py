"""Runs the checks on a document: the one call that fixes, highlights and audits share."""

import hashlib
import re
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from docmile.checks.finding import OFFLINE_CHECKS, CheckName, Finding
from docmile.checks.quotations import quoted_spans
from docmile.checks.registry import CheckInput, Skipped, checks_in
from docmile.checks.style.house_style import HouseStyle
from docmile.document import Document, Paragraph, Run
from docmile.messages import Language, Notice
from docmile.search.words import WORD
from docmile.text.letters import bare

_OPAQUE = "\ufffc"
_NEARBY = 40


class Review(NamedTuple):
    """What the checks found, and what they could not judge."""

    findings: tuple[Finding, ...]
    """In reading order. Proofreading and style findings never overlap each other."""
    skipped: tuple[int, ...]
    """The ids of the paragraphs that a check could not judge."""
    warning: Notice | None
    """What to tell a person about those."""
    dismissed: tuple[Finding, ...] = ()
    """Found too, but the reader has asked not to see them."""


def review(
    document: Document,
    style: HouseStyle,
    checks: Collection[CheckName] = OFFLINE_CHECKS,
    paragraph_ids: Iterable[int] | None = None,
    *,
    dictionaries: Path | None = None,
    default: Language = "en",
    texts: Mapping[int, str] | None = None,
    known_clean: Container[int] = (),
) -> Review:
    """Check a document, or some paragraphs in the light of all of it.

    Code, tables of contents and text proposed for deletion are left alone, nothing quoted gets
    more than a suggestion, and what the style has dismissed or turned off is left out. ``default``
    is the language to assume when the text does not tell. ``texts`` are read in place of
    ``readable_texts``, and the paragraphs ``known_clean`` are not proofread.
    """
    texts = readable_texts(document) if texts is None else texts
    ids = texts if paragraph_ids is None else sorted(set(paragraph_ids))
    found: dict[int, list[Finding]] = {id_: [] for id_ in ids if texts[id_].strip()}
    given = CheckInput(document, texts, list(found), style, dictionaries, default, known_clean)
    skipped: tuple[int, ...] = ()
    warning = None
    for check in (one for name in OFFLINE_CHECKS if name in checks for one in checks_in(name)):
        for result in check(given):
            if isinstance(result, Skipped):
                skipped, warning = (*skipped, *result.paragraph_ids), warning or result.notice
            else:
                found.get(result.span.paragraph_id, []).append(result)
    reported, dismissed = list(_reported(given, found)), frozenset(style.dismissed)
    shown = tuple(finding for finding in reported if finding.key not in dismissed)
    return Review(shown, skipped, warning, tuple(f for f in reported if f.key in dismissed))


def readable_texts(document: Document) -> dict[int, str]:
    return {paragraph.id: readable_text(document, paragraph) for paragraph in document.paragraphs}


def readable_text(document: Document, paragraph: Paragraph) -> str:
    """A paragraph's text with what must be left alone blotted out, offset for offset."""
    if paragraph.container.in_contents or paragraph.id in document.code_ids:
        return ""
    runs, text = paragraph.runs, paragraph.text
    if not any(r.suggestion or r.monospaced or "baselineOffset" in r.style for r in runs):
        return text
    # A whole paragraph in a typewriter font that is not a code block is prose.
    mixed = any(run.text.strip() and not run.is_object and not run.monospaced for run in runs)
    hidden = [run.suggestion == "deletion" or (mixed and run.monospaced) for run in runs]
    if any(hidden):
        parts = (_blotted(r.text) if hide else r.text for r, hide in zip(runs, hidden, strict=True))
        # What is left of a word that is partly hidden is no word either.
        touched = re.compile(rf"(?<![\w{_OPAQUE}])\w*+{_OPAQUE}[\w{_OPAQUE}]*")
        text = touched.sub(lambda word: _blotted(word[0]), "".join(parts))
    return _without_note_marks(text, runs)


def _without_note_marks(text: str, runs: Sequence[Run]) -> str:
    """Blots out superscripts, except after a digit, where they are part of a number: "1st"."""
    pieces, start = [], 0
    for run in runs:
        piece = text[start : start + len(run.text)]
        raised = run.style.get("baselineOffset") == "SUPERSCRIPT"
        pieces.append(
            _blotted(piece) if raised and not text[start - 1 : start].isdigit() else piece
        )
        start += len(piece)
    return "".join(pieces) + text[start:]


def _blotted(text: str) -> str:
    return _OPAQUE * len(text)


def _reported(given: CheckInput, found: Mapping[int, list[Finding]]) -> Iterator[Finding]:
    """The findings with their keys, less those turned off, and softened inside quotations."""
    disabled = frozenset(given.style.disabled_rules)
    for id_, findings in found.items():
        if not findings:
            continue
        text = given.texts[id_]
        quoted = bytearray(len(text) + 1)
        for start, end in quoted_spans(text, _previous(given.texts, id_)):
            quoted[start:end] = b"\1" * (end - start)
        for finding in sorted(_style_first(findings), key=lambda finding: finding.span.start):
            key = dismissal_key(given.document.id, finding.rule, *_identity(finding, text))
            if finding.rule not in disabled:
                softened = finding.sure and quoted[finding.span.start]
                yield replace(
                    finding, key=key, severity="suggestion" if softened else finding.severity
                )


def _style_first(findings: list[Finding]) -> list[Finding]:
    """Where the house style has ruled on some words, the proofreader's opinion is dropped."""
    ruled = {offset for f in findings if f.check == "style" for offset in f.offsets}
    return [f for f in findings if f.check != "proofreading" or ruled.isdisjoint(f.offsets)]


def _previous(texts: Mapping[int, str], id_: int) -> str:
    return texts.get(id_ - 1) or texts.get(id_ - 2, "")


def _identity(finding: Finding, text: str) -> tuple[str, ...]:
    """A term or a misspelling is itself anywhere; a fault of grammar goes with the next word."""
    written, end = finding.text_in(text).lower(), finding.span.end
    if finding.check != "proofreading" or finding.rule == "spelling":
        # The empty part is in the keys that people have dismissed already.
        return finding.identity or (written, "")
    return written, *WORD.findall(bare(text[end : end + _NEARBY]))[:1]


def dismissal_key(document_id: str, rule: str, *identity: str) -> str:
    """A finding's key. Dismissals are stored by it, so it must never change."""
    source = "\0".join([document_id, rule, *identity])
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:20]
