"""Drops the reminder to check a table's total where another change sees to it."""

from collections.abc import Sequence
from dataclasses import replace

from docmile.document import Document
from docmile.edits import Change, changed_spans
from docmile.edits.tables import PlacedTable
from docmile.messages import Notice
from docmile.tools import Verdict
from docmile.tools.shared.tables import total_rows

_REMINDER = Notice("TOTAL_UNCHANGED")


def with_totals_seen_to(document: Document, verdicts: Sequence[Verdict]) -> list[Verdict]:
    changes = [verdict.change for verdict in verdicts if verdict.change]
    if not any(_REMINDER in change.warnings for change in changes):
        return list(verdicts)
    edited = (
        document[span.paragraph_id].cell for c in changes for span in changed_spans(document, c)
    )
    updated = {
        cell.table
        for cell in edited
        if cell and cell.row in total_rows(PlacedTable(document, cell))
    }

    def settled(change: Change) -> Change:
        cell = document[change.paragraph_id].cell
        if not (cell and cell.table in updated):
            return change
        return replace(change, warnings=tuple(w for w in change.warnings if w != _REMINDER))

    return [replace(v, change=settled(v.change)) if v.change else v for v in verdicts]
