"""Indents new code like the code around it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from docmile.tools.code.grammars import CodeGrammar
from docmile.tools.code.listing import Listing
from docmile.tools.code.literals import Literals

_FENCED = re.compile(r"\s*```[\w+]*\n(.*?)\n?```\s*", re.DOTALL)
_CONTINUES_BLOCK = re.compile(r"\s*([)\]}]|(else|elif|except|finally)\b)")
_DEFAULT_UNIT = "    "
_TAB_WIDTH = 4


def unfenced(code: str) -> str:
    """Code without a Markdown fence, or blank lines, around it."""
    code = code.replace("\r\n", "\n").replace("\v", "\n")
    fenced = _FENCED.fullmatch(code)
    return re.sub(r"\A(?:[ \t]*\n)+", "", fenced[1] if fenced else code).rstrip()


def fit(code: str, listing: Listing, offset: int, indent: str | None = None) -> str:
    """``code`` as it should be written at ``offset``, where its first line is already indented.

    It may come unindented, indented as a whole, or indented but for its first line.
    """
    indent = listing.indent_at(offset) if indent is None else indent
    code = unfenced(code)
    lines = code.split("\n")
    verbatim = _inside_strings(code, listing.syntax.grammar)
    movable = [line for n, line in enumerate(lines) if n and line.strip() and n not in verbatim]
    unit = _unit(listing.source.split("\n"))
    base = _base(lines[0], movable, _width(indent), _width(unit or _DEFAULT_UNIT))
    own_unit = _unit([" " * base + lines[0].lstrip(), *movable])
    step = _width(own_unit or unit or _DEFAULT_UNIT)

    def placed(line: str) -> str:
        extra = max(_width(line) - base, 0)
        levels, rest = divmod(extra, step) if unit else (0, extra)
        return indent + (unit or "") * levels + " " * rest + line.lstrip() if line.strip() else ""

    rest = (line if n in verbatim else placed(line) for n, line in enumerate(lines) if n)
    return "\n".join([lines[0].lstrip(), *rest])


def indent_unit(listing: Listing) -> str:
    return _unit(listing.source.split("\n")) or _DEFAULT_UNIT


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _width(line: str) -> int:
    return len(_margin(line).expandtabs(_TAB_WIDTH))


def _opens_block(line: str) -> bool:
    return line.rstrip().endswith((":", "{", "(", "["))


def _unit(lines: Sequence[str]) -> str | None:
    """The commonest step by which a block is indented."""
    written = (line for line in lines if line.strip())
    steps = Counter(
        "\t" if "\t" in _margin(inner) else " " * (_width(inner) - _width(outer))
        for outer, inner in pairwise(written)
        if _opens_block(outer) and _width(inner) > _width(outer)
    )
    return steps.most_common(1)[0][0] if steps else None


def _base(first: str, others: Sequence[str], target: int, usual_step: int) -> int:
    """The indent that the first line has, or had before it was stripped."""
    if _width(first) or not others:
        return _width(first)
    shallowest = min(others, key=_width)
    least = _width(shallowest)
    if first.startswith("@") or _CONTINUES_BLOCK.match(shallowest):
        return least
    if _opens_block([first, *others][others.index(shallowest)]):
        # The shallowest line is a body, so the first stood one step further out.
        step = _width(_unit(others) or "") or (
            usual_step if least == target + usual_step else least
        )
        return max(least - step, 0)
    return target if least >= target else 0


def _inside_strings(code: str, grammar: CodeGrammar) -> set[int]:
    """The lines whose indent is part of a string's value. Docstrings and comments may move."""
    literals = Literals(code, grammar)
    starts = accumulate(len(line) + 1 for line in code.split("\n"))
    return {
        number
        for number, start in enumerate(starts, 1)
        if (held := literals.around(start - 1, start))
        and code[held[0]] != "/"
        and not code[max(held[0] - 200, 0) : held[0]].rstrip().endswith(":")
    }
