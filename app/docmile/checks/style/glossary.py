"""A glossary saved from a spreadsheet, read as a house style.

Columns are recognised by their headings in Catalan, Spanish or English. With no headings they are
the term to avoid, the term to use and a note. Whatever could be read two ways is an error.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import NamedTuple

from docmile.checks.style.house_style import TERM_CHARACTERS, HouseStyle, identity, tidy
from docmile.errors import BadInput
from docmile.text.letters import bare
from docmile.text.resources import Data, WordSet, pooled

_DELIMITERS = "\t;,|"
_OPENING_ROWS = 30
"""How far down the headings may be, below titles and empty rows."""
_SAMPLE = 50_000
"""Characters read to tell the delimiter."""
_ALTERNATIVES = re.compile(r"\s/\s|[;|\n]|,\s")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f]")
_BLANKS = frozenset({"-", "--", "–", "—", "n/a", "#n/a", "null"})


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def read_glossary(text: str) -> HouseStyle:
    """The style that a CSV glossary describes, or an error naming the line and what to do."""
    rows = list(_rows(text, _delimiter(text)))
    heading = _heading(rows)
    if heading:
        columns, body = _columns(heading), [row for row in rows if row.line > heading.line]
    else:
        columns, body = _unlabelled(rows)
    entries = _Entries()
    for row in body:
        if row.filled and not (heading and row.cells == heading.cells):
            entries.add(row.line, _fields(row, columns))
    if not (entries.accepted or entries.rulings):
        raise BadInput("BAD_STYLE.empty")
    return entries.style()


def _rows(text: str, delimiter: str, *, strict: bool = True) -> Iterator[_Row]:
    # Spaces after a closing quote are harmless, but would fail the check for an unclosed one.
    source = io.StringIO(text.replace(f'" {delimiter}', f'"{delimiter}'), newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if not (cells and cells[0].startswith(("# ", "sep=", "```"))):
                yield _Row(line, [cell.strip() for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput("BAD_GLOSSARY.quote", line=line) from None


def _delimiter(text: str) -> str:
    """The delimiter that yields headings, or else the one that splits the most rows."""

    def merit(delimiter: str) -> tuple[int, int]:
        rows = list(islice(_rows(text[:_SAMPLE], delimiter, strict=False), _OPENING_ROWS))
        heading = _heading(rows)
        labels = sum(bool(_role(cell)) for cell in heading.cells) if heading else 0
        return labels if labels > 1 else 0, sum(len(row.cells) > 1 for row in rows)

    return max(_DELIMITERS, key=merit)


class _HeadingWords(Data):
    replace_with: WordSet
    instead_of: WordSet
    roles: dict[str, WordSet]


@cache
def _heading_words() -> _HeadingWords:
    return pooled(_HeadingWords, "glossary.toml")


@cache
def _roles() -> dict[str, str]:
    return {word: role for role, words in _heading_words().roles.items() for word in words}


def _role(heading: str) -> str:
    """What a column holds, going by its heading; empty if that says nothing we know."""
    words = re.findall(r"[a-z]+", bare(re.sub(r"\(.*?\)|['’]", "", heading[:80])))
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


def _heading(rows: list[_Row]) -> _Row | None:
    """The row of headings: the first with several cells if any is known, or a lone known one."""
    opening = rows[:_OPENING_ROWS]
    labelled = [(row, sum(bool(_role(cell)) for cell in row.cells)) for row in opening]
    if found := next((row for row, known in labelled if known > 1), None):
        return found
    wide = next(((row, known) for row, known in labelled if row.filled > 1), None)
    if wide and wide[1]:
        return wide[0]
    return next((row for row, known in labelled if known and not wide), None)


def _columns(heading: _Row) -> list[str]:
    """The role of each column. A column that is just "term" takes the role left free."""
    roles = [_role(cell) for cell in heading.cells]
    if "use" in roles and "avoid" not in roles and "term" not in roles:
        roles = ["avoid" if role == "banned" else role for role in roles]
    if "avoid" in roles and "use" not in roles:
        stand_in = "term" if "term" in roles else "accepted"
        roles = ["use" if role == stand_in else role for role in roles]
    elif {"use", "status"} & {*roles} and "avoid" not in roles:
        roles = ["avoid" if role == "term" else role for role in roles]
    meaningful = {"avoid", "use", "banned", "accepted"} & {*roles}
    unknown = any(cell and not role for cell, role in zip(heading.cells, roles, strict=True))
    half_a_pair = len(meaningful) == 1 and meaningful <= {"avoid", "use"} and "status" not in roles
    if not meaningful or (half_a_pair and unknown) or roles.count("use") > 1:
        found = tidy(", ".join(filter(None, heading.cells)))[:TERM_CHARACTERS]
        raise BadInput("BAD_GLOSSARY.headings", line=heading.line, found=found)
    return roles


def _unlabelled(rows: list[_Row]) -> tuple[list[str], list[_Row]]:
    """Columns and rows of a glossary with no headings, past a title set off by an empty row."""
    first = next((index for index, row in enumerate(rows) if row.filled > 1), None)
    if first is None or (first and rows[first - 1].filled):
        line = next((row.line for row in rows if row.filled), 1)
        raise BadInput("BAD_GLOSSARY.unlabelled", line=line)
    body = rows[first:]
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in body if row.filled)
    if all(row.cells[margin].isdigit() for row in body if row.filled):
        margin += 1
    return [""] * margin + ["avoid", "use", "note"], body


def _fields(row: _Row, columns: list[str]) -> dict[str, str]:
    """A row's cells by role. Cells past the last column can only be the rest of a note."""
    if any(map(_CONTROL.search, row.cells)):
        raise BadInput("BAD_GLOSSARY.control", line=row.line)
    extra = list(filter(None, row.cells[len(columns) :]))
    if extra and columns[-1] != "note":
        raise BadInput("BAD_GLOSSARY.cells", line=row.line)
    fields: dict[str, list[str]] = {}
    for role, cell in [*zip(columns, row.cells, strict=False), *(("note", cell) for cell in extra)]:
        if cell and cell.lower() not in _BLANKS:
            fields.setdefault(role, []).append(cell)
    return {role: (", " if role == "note" else "\n").join(cells) for role, cells in fields.items()}


def _terms(cell: str, line: int) -> list[str]:
    terms = list(filter(None, map(tidy, _ALTERNATIVES.split(cell))))
    if any(len(term) > TERM_CHARACTERS for term in terms):
        raise BadInput("BAD_GLOSSARY.long", line=line, limit=TERM_CHARACTERS)
    return terms


class _Ruling(NamedTuple):
    line: int
    avoid: str
    use: str
    note: str


@dataclass
class _Entries:
    """The terms read so far."""

    accepted: list[str] = field(default_factory=list)
    rulings: dict[str, _Ruling] = field(default_factory=dict)

    def add(self, line: int, fields: dict[str, str]) -> None:
        avoid, use, banned, accepted = (
            _terms(fields.get(role, ""), line) for role in ("avoid", "use", "banned", "accepted")
        )
        if not use and _is_accepted(fields.get("status", ""), line):
            avoid, use = [], avoid
        # Only the first of several replacements can be written; the others stay in the note.
        note = tidy("; ".join(filter(None, [fields.get("note"), *use[1:]])))
        self.accepted += accepted if avoid else accepted + use
        for term in avoid:
            self._rule(_Ruling(line, term, use[0] if use else "", note))
        for term in banned:
            self._rule(_Ruling(line, term, "", note))

    def _rule(self, ruling: _Ruling) -> None:
        if ruling.avoid == ruling.use:
            self.accepted.append(ruling.use)
            return
        earlier = self.rulings.setdefault(identity(ruling.avoid), ruling)
        if earlier.use.casefold() != ruling.use.casefold():
            raise BadInput(
                "BAD_GLOSSARY.conflict", line=ruling.line, earlier=earlier.line, term=ruling.avoid
            )

    def style(self) -> HouseStyle:
        rulings = self.rulings.values()
        preferred = [{"avoid": r.avoid, "use": r.use, "note": r.note} for r in rulings if r.use]
        banned = [{"term": r.avoid, "note": r.note} for r in rulings if not r.use]
        return HouseStyle.from_json(
            {"accepted": self.accepted, "preferred": preferred, "banned": banned}
        )


def _is_accepted(status: str, line: int) -> bool:
    """Whether a status cell approves of its term. An empty one does not."""
    role = _role(status) if status else "avoid"
    if role not in ("use", "accepted", "avoid", "banned"):
        raise BadInput("BAD_GLOSSARY.status", line=line, found=tidy(status)[:TERM_CHARACTERS])
    return role in ("use", "accepted")
