"""Text without case or accents, for comparing what people type with what was written."""

import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f\u00ad·]")


def bare(text: str) -> str:
    """Any text in lower case, with no accents, cedillas, tildes or middle dots."""
    lower = text.lower()
    return lower if lower.isascii() else _MARKS.sub("", unicodedata.normalize("NFD", lower))
