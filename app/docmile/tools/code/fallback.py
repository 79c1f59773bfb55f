"""Text replacement for when a code tool cannot use the syntax tree."""

import re
from collections.abc import Sequence
from dataclasses import replace

from docmile.edits import Change
from docmile.messages import Notice
from docmile.tools.code.grammars import PYTHON
from docmile.tools.code.listing import Listing
from docmile.tools.shared.passage import TextEdit, as_find_replace, edited
from docmile.tools.shared.recovery import CONTEXT
from docmile.tools.shared.spacing import Offsets

_CONTEXT_LINES = 5
_BRACKET = re.compile(r"[(){};]")


def as_text_change(listing: Listing, edits: Sequence[TextEdit]) -> Change:
    """The edits as one find and replace, quoting five more lines on each side where there are."""
    start, end = listing.line_start(edits[0].start), listing.line_end(edits[-1].end)
    for _ in range(_CONTEXT_LINES):
        start, end = listing.line_start(max(start - 1, 0)), listing.line_end(end + 1)
    inside = [TextEdit(edit.start - start, edit.end - start, edit.text) for edit in edits]
    quoted = listing.text[start:end]
    change = as_find_replace(listing.change(edits), quoted, edited(quoted, inside))
    return replace(
        change,
        recovery=(CONTEXT,),
        warnings=(*change.warnings, *([] if listing.syntax.parses else [Notice("CODE_UNPARSED")])),
    )


def words_named(listing: Listing, name: str) -> list[Offsets]:
    """Where a name stands outside strings and comments, and not as an attribute."""
    pattern = rf"(?<![\w$])(?<![^.]\.)(?<!->)(?<!::){re.escape(name)}(?![\w$])"
    return [found.span() for found in re.finditer(pattern, listing.literals.blanked())]


def definitions_named(listing: Listing, name: str) -> list[Offsets | None]:
    """Definitions known by their first line; None for one whose end cannot be told."""
    name = re.escape(name)
    header = rf"""^[ \t]*+( (?:\w+[ ])* (?:def|class|function\*?|struct|interface|enum)[ ]+{name}\b
      | (?:export[ ])?(?:const|let|var)[ ]+{name}[ ]*=[ ]*(?:async|function|\()
      | (?!(?:return|else|if|while|for|switch|new|await)\b)
        (?:[\w<>\[\]:,*&]+[ ]+[*&]*)*{name}[ ]*\((?=[^;=]*\{{) )"""
    code = listing.literals.blanked()
    starts = [found.start(1) for found in re.finditer(header, code, re.MULTILINE | re.VERBOSE)]
    by_indent = listing.syntax.grammar is PYTHON
    ends = ((None if by_indent else _closing_brace(listing, code, s)) for s in starts)
    return [
        (start, end) if (end := brace or _last_indented(listing, code, start)) else None
        for start, brace in zip(starts, ends, strict=True)
    ]


def _closing_brace(listing: Listing, code: str, start: int) -> int | None:
    """The end of a body, if counting braces and reading the indent agree on it."""
    depth = 0
    for bracket in _BRACKET.finditer(code, start):
        depth += (bracket[0] in "({") - (bracket[0] in ")}")
        if depth == 0 and bracket[0] in "};":
            end = bracket.end() + code.startswith(";", bracket.end())
            last = _last_indented(listing, code, start) or listing.line_end(end)
            aligned = listing.indent_at(end) == listing.indent_at(start)
            return end if aligned and end <= last else None
    return None


def _last_indented(listing: Listing, code: str, start: int) -> int | None:
    """The end of the lines indented under a header, with the bracket that closes them."""
    depth, end = len(listing.indent_at(start)), listing.line_end(start)
    first_end = end
    for line in re.compile(r"\n([ \t]*+)(\S[^\n]*)").finditer(code, listing.line_end(start)):
        closes = len(line[1]) == depth and line[2][0] in "{})"
        if len(line[1]) <= depth and not closes:
            break
        end = line.end()
        if closes and line[2].rstrip() in ("}", "};"):
            break
    # A last line that is only a string or a comment was blanked, but belongs to the body too.
    tail = re.compile(rf"(?:\n[ \t]{{{depth + 1},}}\S[^\n]*)*").match(listing.source, end)
    end = tail.end() if tail else end
    return end if end > first_end or listing.syntax.grammar is PYTHON else None
