"""Tables as tests read them, and a bench that holds any tool's change to the writer's laws."""

import pytest

from tests.support.editing import Writer, marked
from tests.support.snapshots import snapshot

BUDGET = """Before.

| Item | 2026 |
|---|---|
| Rent | 900 |
| Power | 100 |
| **Total** | **1000** |

After."""


def tables_of(node):
    """Google's JSON of every table, outer ones first."""
    if isinstance(node, dict):
        if "tableRows" in node:
            yield node
        node = list(node.values())
    for each in node if isinstance(node, list) else ():
        yield from tables_of(each)


def grids(raw):
    """The texts of each table, row by row."""

    def text(cell):
        elements = (e for b in cell["content"] for e in b.get("paragraph", {}).get("elements", ()))
        return "".join(e.get("textRun", {}).get("content", "") for e in elements).strip()

    return [[[*map(text, r["tableCells"])] for r in t["tableRows"]] for t in tables_of(raw)]


def looks(raw, *, borders=True):
    """Each table's column, row and cell styles, which a snapshot leaves out."""

    def own(style):
        kept = {k: v for k, v in style.items() if borders or not k.startswith("border")}
        return {k: v for k, v in kept.items() if v not in ({}, {"unit": "PT"})}

    def row(each):
        return own(each["tableRowStyle"]), [own(c["tableCellStyle"]) for c in each["tableCells"]]

    def columns(table):
        even = [{"widthType": "EVENLY_DISTRIBUTED"}] * table["columns"]
        return table.get("tableStyle", {}).get("tableColumnProperties", even)

    return [(columns(table), [*map(row, table["tableRows"])]) for table in tables_of(raw)]


class Bench(Writer):
    def at(self, text):
        return self.quote(text).paragraph_id

    def make(self, *changes):
        """Applies changes and returns the JSON after them, having checked the laws of an edit.

        The result is what was previewed in memory, undo is exact but for what was announced, and
        redo gives the result again.
        """
        from docmile.edits import apply_steps
        from docmile.tools import resolve_all

        before, document = self.raw(), self.read()
        self.result = self.apply(*changes)
        assert self.result.rejected == []
        after, made = self.raw(), [v.change for v in resolve_all(document, changes)]
        self.keys = [warning.key for change in made for warning in change.warnings]
        predicted = apply_steps(document, [step for change in made for step in change.steps]).raw
        assert (marked(predicted), grids(predicted)) == (marked(after), grids(after))
        inexact = {key for key in self.keys if key.startswith("UNDO_INEXACT")}
        borders = "UNDO_INEXACT.borders" not in inexact
        undone = self.undo()
        assert undone.rejected == []
        ids = not inexact - {"UNDO_INEXACT.borders"}
        assert snapshot(self.raw(), ids=ids) == snapshot(before, ids=ids)
        assert looks(self.raw(), borders=borders) == looks(before, borders=borders)
        redone = self.undo(undone.edit_id)
        assert redone.rejected == []
        assert marked(self.raw()) == marked(after)
        assert looks(self.raw(), borders=borders) == looks(after, borders=borders)
        return after

    def refusal(self, change, **options):
        before, result = self.raw(), self.apply(change, **options)
        assert (result.applied, self.raw()) == ([], before)
        return result.rejected[0].code

    def shown(self):
        """The preview of the last changes: ``[-deleted-]``, ``[+inserted+]``, and its notes."""
        marks = {"keep": "{}", "delete": "[-{}-]", "insert": "[+{}+]"}
        parts = (part for view in self.result.applied for part in view.diff)
        notes = [note for view in self.result.applied for note in view.formatting]
        return "".join(marks[part.kind].format(part.text) for part in parts), notes


@pytest.fixture
def bench(either_google, make_caller):
    """``bench(markdown or Docs JSON)``, in each dialect."""
    return lambda source: Bench(either_google, make_caller(either_google), source)
