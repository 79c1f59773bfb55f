"""Finds paragraphs that are quoted whole, as when a law gives another's article a new wording."""

from collections.abc import Iterator, Mapping

_CLOSING = {"«": "»", "“": "”", '"': '"'}
_LONGEST = 160
"""A quotation that is still open after this many paragraphs was never closed."""


def quoted_paragraphs(texts: Mapping[int, str]) -> Iterator[int]:
    """Each paragraph from one that starts by opening a quotation to one that ends by closing it."""
    pending: list[int] = []
    opening = ""
    for id_, whole in texts.items():
        if not pending and whole.lstrip()[:1] not in _CLOSING:
            continue
        text = whole.strip().rstrip(".;,")
        if text[:1] in _CLOSING and (not pending or text[0] == opening):
            opening, text = text[0], text[1:]
            # “Services” means… closes at once, and is no quotation.
            closes_early = _surplus(text[:-1], opening) and not text.endswith(_CLOSING[opening])
            if closes_early or _CLOSING[opening] in text[:-1].partition(opening)[0]:
                pending = []
                continue
        pending.append(id_)
        if _surplus(text, opening):
            if text.endswith(_CLOSING[opening]):
                yield from pending
            pending = []
        elif len(pending) > _LONGEST:
            pending = []


def _surplus(text: str, opening: str) -> bool:
    """Whether the text closes a quotation that it did not open."""
    if opening == _CLOSING[opening]:
        return text.count(opening) % 2 == 1
    return text.count(_CLOSING[opening]) > text.count(opening)
