"""Text without case or accents, for comparing what people type with what was written."""

import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """``text`` in lower case with no accents, cedillas or tildes."""
    return _MARKS.sub("", unicodedata.normalize("NFD", text.lower()))
