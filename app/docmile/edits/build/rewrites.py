"""Changes made from new text: a fix to a few letters, or a rewrite of whole paragraphs."""

import re
from collections.abc import Callable, Iterator, Sequence
from weakref import WeakKeyDictionary

from docmile.document import Document, Paragraph, Span, Style, fold
from docmile.edits.build.diff import NewToken, Surroundings, diff
from docmile.edits.change import Change
from docmile.edits.content import Piece, are_neighbours, inline_pieces, newline_of, text_of
from docmile.edits.protection import checked, refuse_inside_object, refuse_suggestions
from docmile.edits.sequences import shared_ends
from docmile.edits.splice import Splice
from docmile.edits.step import Range
from docmile.edits.styles import prevailing
from docmile.edits.tags import read_tags, write_tags
from docmile.edits.words import StyledToken, is_plain_word, split_words, tokenize
from docmile.errors import Refused
from docmile.messages import Notice

Dress = Callable[[Style], Style]
_Spans = Span | Sequence[Span]
"""Part of a paragraph, or of several that follow one another, their texts joined by newlines."""

_NEWLINES = re.compile("\r\n?|[\x85\u2029]")
_UNWRITABLE = re.compile("[\x00-\x08\x0c-\x1f\ue000-\uf8ff\ufdd0-\ufdef]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_PLACEHOLDER = re.compile("(⟨[^⟨⟩\n]*⟩)")

# Kept so that a thousand fixes in one paragraph do not each weigh all of its runs.
_base_styles: WeakKeyDictionary[Paragraph, Style] = WeakKeyDictionary()


def replace_span(document: Document, span: Span, text: str) -> Change:
    """Puts ``text`` in place of a quotation, touching as few graphemes as will do.

    Quotes, apostrophes and spaces keep the document's form, unless they are all that differs.
    """
    refuse_suggestions(document[span.paragraph_id], span.start, span.end)
    splices = (
        _respelled(document, span, text)
        or rewritten(document, [span], [(text, None)])
        or rewritten(document, [span], [(text, None)], exact=_is_mark)
    )
    change = Change(
        tool="find_replace",
        span=span,
        steps=tuple(splices),
        quoted=(range_of(document, [span]),),
        warnings=dropped_characters(text),
        find=document.text_of(span),
        replace=text,
    )
    return checked(document, change)


def _respelled(document: Document, span: Span, new: str) -> list[Splice]:
    """One plain word in one style for another. Most fixes are that, and need no diff."""
    paragraph = document[span.paragraph_id]
    old, runs = paragraph.text[span.start : span.end], paragraph.runs_in(span.start, span.end)
    if len(runs) != 1 or runs[0].is_object or not is_plain_word(old + new):
        return []
    prefix, suffix = shared_ends(old, new)
    suffix = min(suffix, min(len(old), len(new)) - prefix)
    gone, added = old[prefix : len(old) - suffix], new[prefix : len(new) - suffix]
    if not (gone and added):
        return []
    style, start = runs[0].style, paragraph.index_at(span.start + prefix)
    return [Splice(paragraph.segment, start, (Piece(gone, style),), (Piece(added, style),))]


def rewrite_span(document: Document, passage: _Spans, text: str, *, tags: bool = False) -> Change:
    """Makes a passage read ``text``, leaving alone the words that stay.

    With ``tags``, those that ``tagged`` wrote say where each style goes in the new text.
    """
    spans = _spans(passage)
    old = _pieces(document, spans)
    base = base_style(document[spans[0].paragraph_id])
    styled = read_tags(text, old, base) if tags else None
    parts = [(piece.text, _always(piece.style)) for piece in styled or ()] or [(text, None)]
    splices = rewritten(document, spans, parts)
    if not splices:
        # In prose, a straight quote for a curly one is more likely careless typing than a wish.
        in_code = spans[0].paragraph_id in document.code_ids
        splices = rewritten(document, spans, parts, exact=_is_mark if in_code else _is_typographic)
    change = Change(
        tool="rewrite",
        span=spans[0],
        steps=tuple(splices),
        quoted=(range_of(document, spans),),
        warnings=dropped_characters(text),
        original_text=text_of(old),
        new_text=text_of(styled) if styled else text,
    )
    return checked(document, change, whole=True)


def tagged(document: Document, passage: _Spans) -> str:
    """The passage's text, with a tag around each stretch that has a style of its own."""
    spans = _spans(passage)
    return write_tags(_pieces(document, spans), base_style(document[spans[0].paragraph_id]))


def _is_mark(word: str) -> bool:
    """Whether it is some kind of quote, apostrophe, space or hyphen."""
    return fold(word) in ("'", '"', " ", "-")


def _is_typographic(word: str) -> bool:
    return _is_mark(word) and not word.isascii()


def _is_guillemet(word: str) -> bool:
    return word in ("«", "»")


def rewritten(
    document: Document,
    spans: Sequence[Span],
    parts: Sequence[tuple[str, Dress | None]],
    *,
    exact: Callable[[str], bool] = _is_guillemet,
) -> list[Splice]:
    """The splices that turn a passage into the texts of ``parts``, one after another.

    Only the ``exact`` characters are written over their look-alikes.
    """
    first, last = document[spans[0].paragraph_id], document[spans[-1].paragraph_id]
    refuse_inside_object(first, spans[0].start)
    refuse_inside_object(last, spans[-1].end)
    old = _whole_placeholders(tokenize(_pieces(document, spans)))
    names = {token.text for token in old if _PLACEHOLDER.fullmatch(token.text)}
    new = [
        NewToken(word, restyle, exact(word))
        for text, restyle in parts
        for word in _words(writable(text), names)
    ]
    surroundings = Surroundings(
        first.segment,
        first.index_at(spans[0].start),
        base_style(first),
        newline_of(document, last),
        left=next(inline_pieces(first, max(spans[0].start - 1, 0), spans[0].start), None),
        right=next(inline_pieces(last, spans[-1].end, spans[-1].end + 1), None),
    )
    if first is last:
        return diff(old, new, surroundings)
    return _across_paragraphs(old, new, surroundings)


def _across_paragraphs(
    old: list[StyledToken], new: list[NewToken], surroundings: Surroundings
) -> list[Splice]:
    if surroundings.right:
        return diff(old, new, surroundings)
    # The closing newline takes part, so that a merge can give it the first paragraph's layout.
    closed = [*old, StyledToken("\n", (surroundings.newline,))]
    return diff(closed, [*new, NewToken("\n")], surroundings._replace(closed=True))


def writable(text: str) -> str:
    """``text`` as Google would store it, so that no later index is thrown off."""
    if _SURROGATE.search(text):
        raise Refused("BAD_TEXT")
    return _UNWRITABLE.sub("", _NEWLINES.sub("\n", text))


def dropped_characters(text: str) -> tuple[Notice, ...]:
    count = len(_UNWRITABLE.findall(text.replace("\r", "")))
    return (Notice("CHARACTERS_DROPPED", count=count),) if count else ()


def base_style(paragraph: Paragraph) -> Style:
    """The style of a paragraph's ordinary text."""
    if paragraph not in _base_styles:
        pieces = inline_pieces(paragraph, 0, len(paragraph.text))
        _base_styles[paragraph] = prevailing(pieces, paragraph.newline.style)
    return _base_styles[paragraph]


def range_of(document: Document, spans: Sequence[Span]) -> Range:
    first, last = document[spans[0].paragraph_id], document[spans[-1].paragraph_id]
    return Range(first.segment, first.index_at(spans[0].start), last.index_at(spans[-1].end))


def _spans(passage: _Spans) -> Sequence[Span]:
    return [passage] if isinstance(passage, Span) else passage


def _pieces(document: Document, spans: Sequence[Span]) -> list[Piece]:
    paragraphs = [document[span.paragraph_id] for span in spans]
    if not are_neighbours(paragraphs):
        raise Refused("NOT_EDITABLE.apart")
    pieces: list[Piece] = []
    for paragraph, span in zip(paragraphs, spans, strict=True):
        start = span.start if paragraph is paragraphs[0] else 0
        end = span.end if paragraph is paragraphs[-1] else len(paragraph.text)
        pieces += inline_pieces(paragraph, start, end)
        pieces.append(newline_of(document, paragraph))
    return pieces[:-1]


def _always(style: Style) -> Dress | None:
    return lambda _: style


def _whole_placeholders(tokens: list[StyledToken]) -> list[StyledToken]:
    """Joins into one token any typed text that spells the placeholder of an object nearby."""
    names = {token.text for token in tokens if token.is_object}
    joined: list[StyledToken] = []
    opened = 0
    for token in tokens if names else ():
        if token.text == "⟨":
            opened = len(joined)
        joined.append(token)
        if token.text == "⟩" and (text := "".join(t.text for t in joined[opened:])) in names:
            pieces = tuple(piece for part in joined[opened:] for piece in part.pieces)
            joined[opened:] = [StyledToken(text, pieces)]
    return joined or tokens


def _words(text: str, names: set[str]) -> Iterator[str]:
    """The tokens of new text, in which each of the placeholders ``names`` is one."""
    for part in _PLACEHOLDER.split(text) if names else [text]:
        yield from [part] if part in names else split_words(part)
