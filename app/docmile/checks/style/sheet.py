"""The rows of a glossary saved from a spreadsheet, and what each of its columns holds.

Columns are recognised by their headings in Catalan, Spanish or English. With no headings they are
the term to avoid, the term to use and a note. Whatever could be read two ways is an error.
"""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple, cast, get_args

from docmile import limits
from docmile.checks.style.house_style import TERM_CHARACTERS, tidy
from docmile.errors import BadInput, TooLarge
from docmile.text.letters import bare
from docmile.text.resources import Data, WordSet, pooled

ColumnRole = Literal["avoid", "use", "note", "banned", "accepted", "status", "skip"]
COLUMN_ROLES: tuple[ColumnRole, ...] = get_args(ColumnRole)
NEEDS_CHOICE = ("BAD_GLOSSARY.first_row", "BAD_GLOSSARY.headings", "BAD_GLOSSARY.unlabelled")
"""The refusals that a ``SheetChoice`` answers."""

_DELIMITERS = "\t;,|"
_OPENING_ROWS = 30
"""How far down the headings may be, below titles."""
_SAMPLE = 50_000
"""Characters read to tell the delimiter."""
_TERM_ROLES = frozenset({"avoid", "use", "banned", "accepted"})


class SheetRow(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def excerpt(self) -> str:
        return tidy(", ".join(filter(None, self.cells)))[:TERM_CHARACTERS]


class SheetChoice(NamedTuple):
    """What a person says about a sheet. What they leave out is told from the sheet itself."""

    columns: Sequence[ColumnRole] = ()
    headings: bool | None = None
    """Whether the first row of the table holds headings."""

    @classmethod
    def of(cls, columns: str, *, headings: bool | None = None) -> "SheetChoice":
        """``columns`` as a person types them: "use,avoid,note"."""
        roles = [role.strip().lower() or "skip" for role in columns.split(",")] if columns else []
        if unknown := [role for role in roles if role not in COLUMN_ROLES]:
            known = ", ".join(COLUMN_ROLES)
            raise BadInput("BAD_GLOSSARY.role", found=unknown[0][:TERM_CHARACTERS], known=known)
        return cls(cast(list[ColumnRole], roles), headings)


class Sheet:
    """A sheet's rows from the top of its table: titles above it and empty rows are left out."""

    def __init__(self, text: str) -> None:
        most = limits.STYLE_TERMS + _OPENING_ROWS
        rows = list(islice(_rows(text, _delimiter(text)), most + 1))
        if len(rows) > most:
            raise TooLarge("STYLE_TOO_LARGE", limit=limits.STYLE_TERMS)
        if not rows:
            raise BadInput("BAD_STYLE.empty")
        self._heading = _heading(rows)
        self.rows = rows[rows.index(self._heading) if self._heading else _top(rows) :]

    def has_headings(self, choice: SheetChoice) -> bool:
        if choice.headings is not None:
            return choice.headings
        first = self.rows[0]
        if not self._heading and first.filled < 2:
            raise BadInput("BAD_GLOSSARY.unlabelled", line=first.line)
        if not self._heading and _may_be_headings(self.rows):
            raise BadInput("BAD_GLOSSARY.first_row", line=first.line, found=first.excerpt)
        return self._heading is not None

    def columns(self, choice: SheetChoice) -> list[ColumnRole]:
        if not choice.columns:
            return _labelled(self.rows[0]) if self.has_headings(choice) else _unlabelled(self.rows)
        roles = list(choice.columns)
        if _TERM_ROLES.isdisjoint(roles) or roles.count("use") > 1:
            raise BadInput("BAD_GLOSSARY.columns")
        return roles + ["skip"] * (len(self.rows[0].cells) - len(roles))


def _rows(text: str, delimiter: str, *, strict: bool = True) -> Iterator[SheetRow]:
    # Spaces after a closing quote are harmless, but would fail the check for an unclosed one.
    source = io.StringIO(text.replace(f'" {delimiter}', f'"{delimiter}'), newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            row = SheetRow(line, [cell.strip() for cell in cells])
            if any(row.cells) and not cells[0].startswith(("# ", "sep=", "```")):
                yield row
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput("BAD_GLOSSARY.quote", line=line) from None


def _delimiter(text: str) -> str:
    """The delimiter that yields headings, or else the one that splits the most rows."""

    def merit(delimiter: str) -> tuple[int, int]:
        rows = list(islice(_rows(text[:_SAMPLE], delimiter, strict=False), _OPENING_ROWS))
        heading = _heading(rows)
        labels = sum(bool(role_named(cell)) for cell in heading.cells) if heading else 0
        return labels if labels > 1 else 0, sum(len(row.cells) > 1 for row in rows)

    return max(_DELIMITERS, key=merit)


class _HeadingWords(Data):
    replace_with: WordSet
    instead_of: WordSet
    unclear: WordSet
    roles: dict[str, WordSet]


@cache
def _heading_words() -> _HeadingWords:
    return pooled(_HeadingWords, "glossary.toml")


@cache
def _roles() -> dict[str, str]:
    return {word: role for role, words in _heading_words().roles.items() for word in words}


def _words(heading: str) -> list[str]:
    return re.findall(r"[a-z]+", bare(re.sub(r"\(.*?\)|['’]", "", heading[:80])))


def role_named(heading: str) -> str:
    """What a column holds, going by its heading; empty if that says nothing we know."""
    words = _words(heading)
    roles = [_roles().get(word) for word in words]
    if None in roles:
        return ""
    if "not" in roles:
        return "avoid" if {"use", "accepted"} & {*roles} else ""
    if "avoid" in roles and words[-1] in _heading_words().replace_with:
        return "use"
    if "instead" in roles:
        return "avoid" if words[-1] in _heading_words().instead_of else "use"
    ranked = ("note", "status", "banned", "avoid", "use", "accepted", "term")
    return next((role for role in ranked if role in roles), "")


def _heading(rows: list[SheetRow]) -> SheetRow | None:
    """The row of headings: the first with several cells if any is known, or a lone known one."""
    labelled = [(row, sum(map(bool, map(role_named, row.cells)))) for row in rows[:_OPENING_ROWS]]
    wide = [(row, known) for row, known in labelled if row.filled > 1]
    for row, known in wide:
        if known > 1:
            return row
        if _is_lower_case(row):  # The terms have begun, and some of them may look like headings.
            break
    if wide:
        return wide[0][0] if wide[0][1] else None
    return next((row for row, known in labelled if known), None)


def _top(rows: list[SheetRow]) -> int:
    """Where a table with no headings starts: past a title, if an empty row sets that off."""
    first = next((index for index, row in enumerate(rows) if row.filled > 1), 0)
    return first if first and rows[first].line > rows[first - 1].line + 1 else 0


def _pair(row: SheetRow) -> list[str]:
    return [cell for cell in row.cells if cell and not cell.isdigit()][:2]


def _is_lower_case(row: SheetRow) -> bool:
    return all(cell[0].islower() for cell in _pair(row))


def _may_be_headings(rows: list[SheetRow]) -> bool:
    """Whether the first row has the words of headings, or capitals that the rest mostly lack."""
    first, *rest = rows[:_OPENING_ROWS]
    labels = [_words(cell) for cell in _pair(first)]
    unclear = _heading_words().unclear
    if any(words and all(w in unclear or w in _roles() for w in words) for words in labels):
        return True
    # A name and its full or mended form are no headings, whatever their capitals.
    forms = sorted(map("".join, labels), key=len)
    if len(forms) < 2 or forms[0] in forms[1] or not all(c[0].isupper() for c in _pair(first)):
        return False
    return 2 * sum(map(_is_lower_case, rest)) >= len(rest) > 0


def _labelled(heading: SheetRow) -> list[ColumnRole]:
    """The role of each column. A column that is just "term" takes the role left free."""
    roles = [role_named(cell) for cell in heading.cells]
    if "use" in roles and "avoid" not in roles and "term" not in roles:
        roles = ["avoid" if role == "banned" else role for role in roles]
    if "avoid" in roles and "use" not in roles:
        stand_in = "term" if "term" in roles else "accepted"
        roles = ["use" if role == stand_in else role for role in roles]
    elif {"use", "status"} & {*roles} and "avoid" not in roles:
        roles = ["avoid" if role == "term" else role for role in roles]
    meaningful = _TERM_ROLES & {*roles}
    unknown = any(cell and not role for cell, role in zip(heading.cells, roles, strict=True))
    half_a_pair = len(meaningful) == 1 and meaningful <= {"avoid", "use"} and "status" not in roles
    if not meaningful or (half_a_pair and unknown) or roles.count("use") > 1:
        raise BadInput("BAD_GLOSSARY.headings", line=heading.line, found=heading.excerpt)
    return [role if role in COLUMN_ROLES else "skip" for role in roles]


def _unlabelled(rows: list[SheetRow]) -> list[ColumnRole]:
    """Avoid, use and note, past empty columns and one of numbers."""
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
    if all(row.cells[margin].isdigit() for row in rows):
        margin += 1
    skipped: list[ColumnRole] = ["skip"] * margin
    return [*skipped, "avoid", "use", "note"]
