"""Changes a word or phrase everywhere, in one request when Google would do exactly the same."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import regex

from docmile import limits
from docmile.document import Document, Span, fold
from docmile.document.text_index import TextIndex
from docmile.edits import Change, ReplaceAll, replace_span
from docmile.errors import Refused
from docmile.messages import Language, Notice
from docmile.text.articles import fit_article
from docmile.text.detection import guess_language, language_of
from docmile.tools.shared.spacing import carry
from docmile.tools.shared.targets import once_per_document, within
from docmile.tools.shared.terms import at_each_occurrence, whole_occurrences
from docmile.tools.tool import Arguments, Name, Options, Text, tool

_MOST_NAMED, _NEAR = 10, 80
_IGNORED = regex.compile(r"[\p{M}\p{Cf}\x00-\x09\x0e-\x1f]")
_UNDECOMPOSED = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "·": ""}
)


class ReplaceTerm(Arguments):
    """Changes a whole word or phrase everywhere outside code. Case and accents must match.
    The article before it is mended."""

    tool: Literal["replace_term"]
    find: Name
    replace: Text


@tool(ReplaceTerm, rank=40, topic="everywhere", quotes=("find",), corrects=True, word_for_word=True)
def replace_term(document: Document, given: ReplaceTerm, options: Options) -> Change:
    found = list(whole_occurrences(document, given.find, options.scope))
    if len(found) * len(given.replace) > limits.CHANGED_CHARACTERS:
        raise Refused("TOO_LARGE.changes", limit=limits.CHANGED_CHARACTERS)

    mended, doubtful = set(), set()

    def retype(span: Span) -> Change:
        text, new = (
            document[span.paragraph_id].text,
            carry(given.find, given.replace, document.text_of(span)),
        )
        fitted = fit_article(text, span.start, span.end, new, _language_at(document, span))
        wider = span._replace(start=fitted.start)
        if fitted.doubtful or not within(wider, options.scope):
            doubtful.add(span)
        if wider == span or not within(wider, options.scope):
            return replace_span(document, span, new)
        mended.add(span)
        return replace_span(document, wider, fitted.text)

    change, spans = at_each_occurrence(document, given.find, found, retype)
    provable = not (change.warnings or mended) and _google_would_agree(document, given, spans)
    if ids := sorted({span.paragraph_id for span in doubtful.intersection(spans)}):
        places = ", ".join(map(str, ids[:_MOST_NAMED])) + "…" * (len(ids) > _MOST_NAMED)
        change = change.with_warnings([Notice("CHECK_AGREEMENT", term=given.replace, ids=places)])
    tab_ids = tuple(dict.fromkeys(filter(None, (_tab_of(document, span) for span in spans))))
    return replace(
        change,
        replace_all=ReplaceAll(given.find, given.replace, tab_ids, len(spans))
        if provable
        else None,
    )


def _language_at(document: Document, span: Span) -> Language:
    near = document[span.paragraph_id].text[max(span.start - _NEAR, 0) : span.end + _NEAR]
    return guess_language(near, _language(document)) if len(near) > _NEAR else _language(document)


_language = once_per_document(language_of)


def _tab_of(document: Document, span: Span) -> str | None:
    return document[span.paragraph_id].segment.tab_id


def _google_would_agree(document: Document, given: ReplaceTerm, spans: Sequence[Span]) -> bool:
    """Whether ``replaceAllText`` provably changes these spans, only them, and in the same way.

    It ignores accents and word boundaries, gives each replacement the style of the first
    character, and replaces the whole match, which would move what is anchored to it.
    """
    plain = given.find.isprintable() and given.replace.isprintable() and given.replace != ""
    if not plain or document.comments or document.named_ranges:
        return False
    if not all(_is_uniform(document, span, given.find) for span in spans):
        return False
    term, texts = _skeleton(given.find), _skeletons(document)
    expected = Counter(_tab_of(document, span) for span in spans)
    return bool(term) and all(
        count == sum(1 for _ in texts[tab_id].starts(term)) for tab_id, count in expected.items()
    )


@once_per_document
def _skeletons(document: Document) -> dict[str | None, TextIndex]:
    texts: dict[str | None, list[str]] = {}
    for paragraph in document.paragraphs:
        texts.setdefault(paragraph.segment.tab_id, []).append(paragraph.text)
    return {tab_id: TextIndex(_skeleton("\n".join(each))) for tab_id, each in texts.items()}


def _is_uniform(document: Document, span: Span, term: str) -> bool:
    runs = document[span.paragraph_id].runs_in(span.start, span.end)
    alike = all(
        run.style == runs[0].style and not (run.suggestion or run.is_object) for run in runs
    )
    return alike and "link" not in runs[0].style and document.text_of(span) == term


def _skeleton(text: str) -> str:
    """Text with every difference removed that Google's matching might overlook."""
    letters = unicodedata.normalize("NFKD", fold(text)).casefold()
    return _IGNORED.sub("", letters).translate(_UNDECOMPOSED)
