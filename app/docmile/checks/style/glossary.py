"""A glossary's rows, read as a house style."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from docmile import limits
from docmile.checks.style.house_style import TERM_CHARACTERS, HouseStyle, identity, tidy
from docmile.checks.style.sheet import ColumnRole, Sheet, SheetChoice, SheetRow, role_named
from docmile.errors import BadInput, TooLarge
from docmile.messages import Notice

_ALTERNATIVES = re.compile(r"\s/\s|[;|\n]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f]")
_BLANKS = frozenset({"-", "--", "–", "—", "n/a", "#n/a", "null"})


class StyleFile(NamedTuple):
    """The style in a file, and how the file was read if it is a glossary."""

    style: HouseStyle
    columns: Sequence[ColumnRole] = ()
    headings: bool = False
    warnings: Sequence[Notice] = ()


def read_glossary(sheet: Sheet, choice: SheetChoice) -> StyleFile:
    """The style that a sheet describes, or an error naming the line and what to do."""
    headings, columns = sheet.has_headings(choice), sheet.columns(choice)
    entries = _Entries()
    for row in sheet.rows:
        if not (headings and row.cells == sheet.rows[0].cells):
            entries.add(row.line, _fields(row, columns))
    if not (entries.accepted or entries.rulings):
        raise BadInput("BAD_STYLE.empty")
    if not headings and choice.headings is None:
        # Headings that are unknown words in lower case look just like a rule.
        first = sheet.rows[0]
        entries.warnings.insert(
            0, Notice("GLOSSARY_NO_HEADINGS", line=first.line, found=first.excerpt)
        )
    return StyleFile(entries.style(), columns, headings, entries.warnings)


def _fields(row: SheetRow, columns: Sequence[ColumnRole]) -> dict[str, str]:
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


def _terms(cell: str) -> list[str]:
    return list(filter(None, map(tidy, _ALTERNATIVES.split(cell)))) if cell else []


def _replacements(cell: str, avoid: list[str]) -> list[str]:
    """A cell that repeats the term, as "socis / sòcies" does for "socis", is one replacement."""
    terms = _terms(cell)
    return [tidy(cell)] if len(terms) > 1 and terms[0] in avoid else terms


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
    warnings: list[Notice] = field(default_factory=list)

    def add(self, line: int, fields: dict[str, str]) -> None:
        replacement = fields.get("use", "")
        avoid = self._listed(fields.get("avoid", ""), replacement, line)
        banned = self._listed(fields.get("banned", ""), "", line)
        accepted = _terms(fields.get("accepted", "").replace(", ", ";"))
        use = _replacements(replacement, avoid)
        if any(len(term) > TERM_CHARACTERS for term in (*avoid, *use, *banned, *accepted)):
            raise BadInput("BAD_GLOSSARY.long", line=line, limit=TERM_CHARACTERS)
        if not use and _is_accepted(fields.get("status", ""), line):
            avoid, use = [], avoid
        # Only the first of several replacements can be written; the others stay in the note.
        note = tidy("; ".join(filter(None, [fields.get("note"), *use[1:]])))
        self.accepted += accepted if avoid else accepted + use
        for term in avoid:
            self._rule(_Ruling(line, term, use[0] if use else "", note))
        for term in banned:
            self._rule(_Ruling(line, term, "", note))

    def _listed(self, cell: str, replacement: str, line: int) -> list[str]:
        """The terms to avoid in a cell. A comma may part two or belong to one, so that is said."""
        terms = []
        for term in _terms(cell):
            parts = term.split(", ")
            is_list = "," not in replacement and all(part[:1].islower() for part in parts)
            terms += parts if is_list else [term]
            if len(parts) > 1:
                key = "GLOSSARY_COMMA.list" if is_list else "GLOSSARY_COMMA.phrase"
                self.warnings.append(Notice(key, line=line, found=term))
        return terms

    def _rule(self, ruling: _Ruling) -> None:
        if ruling.avoid == ruling.use:
            self.accepted.append(ruling.use)
            return
        earlier = self.rulings.setdefault(identity(ruling.avoid), ruling)
        if len(self.rulings) > limits.STYLE_TERMS:
            raise TooLarge("STYLE_TOO_LARGE", limit=limits.STYLE_TERMS)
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
    role = role_named(status) if status else "avoid"
    if role not in ("use", "accepted", "avoid", "banned"):
        raise BadInput("BAD_GLOSSARY.status", line=line, found=tidy(status)[:TERM_CHARACTERS])
    return role in ("use", "accepted")
