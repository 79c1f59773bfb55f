"""Finds strings and comments without a syntax tree, so that it works on broken code too."""

import re
from bisect import bisect_right

from docmile.tools.code.grammars import PYTHON, CodeGrammar

_ONE_LINE = r""" "(?:\\.|[^"\\\n])*+"? | '(?:\\.|[^'\\\n])*+' | “[^”\n]*+”? | ‘[^’\n]*+’? """
_TRIPLE = r' """.*?(?:"""|\Z) '
_PYTHON = re.compile(rf"{_TRIPLE} | '''.*?(?:'''|\Z) | \#[^\n]* | {_ONE_LINE}", re.S | re.X)
_OTHERS = re.compile(
    rf"""{_TRIPLE} | `(?:\\.|[^`\\])*+`? | R"\(.*?(?:\)"|\Z) | /\*.*?(?:\*/|\Z) | //[^\n]*
       | \#include[^\n]* | (?<!\S)\#[ ][^\n]* | {_ONE_LINE}""",
    re.S | re.X,
)


class Literals:
    def __init__(self, source: str, grammar: CodeGrammar) -> None:
        pattern = _PYTHON if grammar is PYTHON else _OTHERS
        self._source = source
        self._ranges = [found.span() for found in pattern.finditer(source)]

    def around(self, start: int, end: int) -> tuple[int, int] | None:
        """The string or comment that these offsets lie inside, without being all of it."""
        place = bisect_right(self._ranges, start, key=lambda found: found[0]) - 1
        if place < 0 or self._ranges[place] == (start, end):
            return None
        return self._ranges[place] if max(start + 1, end) <= self._ranges[place][1] else None

    def blanked(self) -> str:
        """The source with spaces for its strings and comments, line breaks in them included."""
        pieces, done = [], 0
        for start, end in self._ranges:
            pieces += [self._source[done:start], " " * (end - start)]
            done = end
        return "".join([*pieces, self._source[done:]])
