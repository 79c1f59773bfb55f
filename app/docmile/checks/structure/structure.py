"""Findings on how a document is put together. All of them are suggestions."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from docmile.checks.finding import Finding
from docmile.checks.structure.variants import two_spellings
from docmile.checks.structure.weekdays import wrong_weekdays
from docmile.document import Document, Paragraph, Run
from docmile.messages import Detail, Notice
from docmile.text.detection import guess_language
from docmile.text.tokens import split_sentences, tokenize

LONG_SENTENCE = "long-sentence"

_LONGEST_SENTENCE = 50
_LONGEST_HEADING = 80
_SHORTEST_BODY = 40
"""Characters under a bold line below which the two are more likely a signature or an address."""
_BREAKS = ("page break", "column break", "rule")

_TO_FILL = """
    insert add enter your name date company client address title amount number placeholder pending
    inserir insereix afegir afegeix posar completar omplir revisar pendent nom data empresa import
    adreça insertar añadir poner rellenar pendiente nombre fecha cliente importe dirección todo
"""
_PLACEHOLDER = re.compile(
    rf"""
      \{{\{{[^{{}}]{{1,80}}\}}\}} | <<[A-Za-z_]{{2,40}}>>
    | \[(?i:{"|".join(_TO_FILL.split())})\b[^\[\]]{{0,80}}\](?!\()
    | \[(?!SIC\])(?:[A-ZÀ-Ý]{{2,}}[ _][A-ZÀ-Ý _]{{2,40}}|X+|\?+|_+)\]
    | \b(?:TBD|TBC|FIXME|(?i:lorem[ ]ipsum))\b
    # "TODO" is a Spanish word, and "XXX" a Roman numeral.
    | (?<![A-ZÀ-Ý][ ])\bTODO(?=[ ]?[:(]|[ ]*$) | ^TODO(?=[ ](?!el|l[aoe]|es|un|que|s[eu])[a-z])
    | \b(?i:xx[/-]xx[/-]\w{{2,4}}|x{{4,}}|xx+(?=[ ]?[%€$]))(?!\w)
    | \b(?:xxx|XXX)\b(?![ ]?(?:[A-ZÀ-Ý]|edici|ani?ni?vers)) | (?<![\w?])\?{{3,}}
    """,
    re.VERBOSE,
)


def structure_findings(document: Document, texts: Sequence[str]) -> Iterator[tuple[int, Finding]]:
    """Each finding with its paragraph's id. ``texts`` has what is to be read of each paragraph."""
    yield from _skipped_levels(document)
    yield from _empty_sections(document)
    yield from _bold_headings(document, texts)
    for id_, text in enumerate(texts, 1):
        for finding in (*_placeholders(text), *_long_sentences(text)):
            yield id_, finding
    spellings = two_spellings(texts, guess_language(" ".join(texts)))
    for index, finding in (*spellings, *wrong_weekdays(texts)):
        yield index + 1, finding


def _on(paragraph: Paragraph, rule: str, key: str, **details: Detail) -> tuple[int, Finding]:
    start, end = len(paragraph.text) - len(paragraph.text.lstrip()), len(paragraph.text.rstrip())
    return paragraph.id, Finding(start, end, "structure", rule, Notice(key, **details))


def _skipped_levels(document: Document) -> Iterator[tuple[int, Finding]]:
    for above, below in pairwise(document.outline):
        if below.level > above.level + 1 and below.heading.segment == above.heading.segment:
            levels = {"level": below.level, "above": above.level, "expected": above.level + 1}
            yield _on(below.heading, "skipped-level", "SKIPPED_LEVEL", **levels)


def _empty_sections(document: Document) -> Iterator[tuple[int, Finding]]:
    for section in document.outline:
        body = (document[id_] for id_ in section.body)
        # A long "heading" is a paragraph in the wrong style, and an image is content by itself.
        titled = len(section.heading.text) <= 2 * _LONGEST_HEADING and _lettered(section.heading)
        if titled and not any(map(_has_content, body)):
            yield _on(section.heading, "empty-section", "EMPTY_SECTION")


def _has_content(paragraph: Paragraph) -> bool:
    written = any(run.text.strip() and run.kind not in _BREAKS for run in paragraph.runs)
    return written or bool(paragraph.cell or paragraph.raw.get("positionedObjectIds"))


def _bold_headings(document: Document, texts: Sequence[str]) -> Iterator[tuple[int, Finding]]:
    written = (p for p in document.paragraphs if texts[p.id - 1].strip())
    for line, below in pairwise(written):
        text = line.text.strip()
        short = len(text) <= _LONGEST_HEADING and text[-1] not in ".,;:!" and ": " not in text
        if short and line.kind == "paragraph" and line.segment == below.segment and _is_bold(line):
            prose = len(below.text) >= _SHORTEST_BODY and not _is_bold(below)
            if below.kind in ("list_item", "table_cell") or (below.kind == "paragraph" and prose):
                yield _on(line, "bold-heading", "BOLD_HEADING")


def _lettered(paragraph: Paragraph) -> list[Run]:
    return [run for run in paragraph.runs if not run.is_object and any(map(str.isalpha, run.text))]


def _is_bold(paragraph: Paragraph) -> bool:
    return {bool(run.style.get("bold")) for run in _lettered(paragraph)} == {True}


def _placeholders(text: str) -> Iterator[Finding]:
    for match in _PLACEHOLDER.finditer(text):
        notice = Notice("LEFTOVER_PLACEHOLDER", found=match[0])
        yield Finding(*match.span(), "structure", "placeholder", notice, confidence=0.7)


def _long_sentences(text: str) -> Iterator[Finding]:
    if text.count(" ") >= _LONGEST_SENTENCE:
        for tokens in split_sentences(tokenize(text)):
            words = sum(token.kind != "mark" and token.text[-1] not in "'’" for token in tokens)
            if words > _LONGEST_SENTENCE:
                notice = Notice("LONG_SENTENCE", words=words)
                yield Finding(tokens[0].start, tokens[-1].end, "structure", LONG_SENTENCE, notice)
