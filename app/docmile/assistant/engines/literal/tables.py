"""A row with its values, a row or column by its label, and a cell by both."""

import re
from collections.abc import Iterator, Sequence

from docmile.assistant.engines.literal.places import Raw, after_verb, before_verb
from docmile.assistant.job import Job
from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.literals import is_given, until_place, without_place
from docmile.assistant.routing.meaning import subject_matter
from docmile.assistant.routing.positions import find_positions
from docmile.assistant.routing.targets import find_target
from docmile.assistant.routing.words import Words
from docmile.document import Paragraph, Table
from docmile.errors import Refused
from docmile.messages import excerpt

_SEPARATORS = (r"\s*[|\t]\s*", r"\s*;\s*", r",\s+|(?<!\d),|,(?!\d)")
"""Between values, the first that is there. The comma of "91,5" is none."""


def new_row(job: Job) -> list[Raw]:
    """As in "afegeix una fila a la taula de l'annex I: Llar d'infants, 350, 8"."""
    words = after_verb(job)
    names_a_row = words[:3].has("row") or (words.opens("locative") and words[:10].has("row"))
    if job.instruction.action not in ("add", "put", "compose") or not names_a_row:
        return []
    place, values = _place_and_values(words)
    link = next(place.spans("after", "before"), None)
    label = until_place(without_place(place[link.stop :], 1)) if link else place[:0]
    where = place[: link.start] + place[link.stop + len(label) :] if link else place
    tables = _tables(where.without("row", "vague", "brand_new", "at_end"), job)
    if link:
        rows = _lines(label, tables, "row")
        tables = [job.document.tables[row.cell.table] for row in rows if row.cell]
    if len(tables) > 1:
        tables = [table for table in tables if len(_cells(values, table)) == len(table[0])]
    if len(tables) != 1 or not (cells := _cells(values, tables[0])):
        return []
    change = {"tool": "insert_table_row", "cells": cells}
    if not link:
        return [change | {"paragraph_id": tables[0][-1][0][0].id}]
    before = place[link.start :].opens("before")
    return [change | {"paragraph_id": rows[0].id, "before": before}] if len(rows) == 1 else []


def _place_and_values(words: Words) -> tuple[Words, Words]:
    if ":" in words:
        colon = [*words].index(":")
        return words[:colon].without("with_values"), words[colon + 1 :]
    if link := next(words.spans("with_values"), None) or next(words.spans("row"), None):
        values = without_place(words[link.stop :], 1)
        values = values[: next((s.start for s in values.spans("after", "before")), len(values))]
        return words[: link.start] + words[link.stop + len(values) :], values
    return words, words[:0]


def _cells(values: Words, table: Table) -> list[str]:
    """Empty if they may be a description of the values, as "les dades de març" is."""
    if len(values.quotes) > 1 and not values.without("conjunction").keeping(str.isalnum):
        return values.quotes
    text = values.text if values.is_quote else values.typed
    separator = next((each for each in _SEPARATORS if re.search(each, text)), None)
    if separator is None:
        return [text] if values.is_quote or (values and len(table[0]) == 1) else []
    *cells, last = re.split(separator, text.strip("| "))
    words = Words.of(last, values.grammar)
    joins = [*words.spans("conjunction")]
    if joins and (joins[-1].start == 0 or len(cells) + 1 < len(table[0])):
        halves = words[: joins[-1].start].typed, words[joins[-1].stop :].typed
        cells += filter(None, halves)
    else:
        cells.append(last)
    quoted = (Words.of(cell, values.grammar) for cell in cells)
    return [each.text if each.is_quote else each.source.strip() for each in quoted]


def removed_line(job: Job) -> list[Raw]:
    """As in "elimina la fila del consultori", "delete the Rent row" or "quita la última fila"."""
    words = after_verb(job)
    if job.instruction.action != "remove" or words.has("bold", "italic"):
        return []
    tool = f"delete_table_{_axis(words)}"
    return [{"tool": tool, "paragraph_id": line.id} for line in line_named(words, job)[:1]]


def line_named(words: Words, job: Job) -> list[Paragraph]:
    """The paragraphs of the one row or column that they name, or that is selected."""
    axis = _axis(words)
    if not words.has(axis):
        return []
    label = without_place(words, 2, links=("locative", "genitive"))
    label = until_place(label) if _keys(until_place(label)) else label
    lines = _lines(label, _tables(words[len(label) :], job), axis)
    # In "la fila de Diseño del presupuesto" only the labels tell where the place starts.
    for link in words.spans("genitive", "locative"):
        if not lines and _keys(words[: link.start]):
            lines = _lines(words[: link.start], _tables(words[link.start :], job), axis)
    if not label.without(axis, "article", "here"):
        selected = (job.document[span.paragraph_id] for span in job.instruction.selection)
        lines = [*{(p.cell.table, getattr(p.cell, axis)): p for p in selected if p.cell}.values()]
    if len(lines) > 1:
        raise Refused("TARGET_AMBIGUOUS", name=excerpt(label.text))
    if not (lines and (at := lines[0].cell)):
        return []
    cells = (cell for row in job.document.tables[at.table] for cell in row)
    paragraphs = (paragraph for cell in cells for paragraph in cell)
    return [p for p in paragraphs if p.cell and getattr(p.cell, axis) == getattr(at, axis)]


def _axis(words: Words) -> Cue:
    return "row" if words.has("row") else "column"


def cell_value(job: Job) -> list[Raw]:
    """As in "posa el total de 2027 a 900" or "posa 900 al total de 2027": a row and a column."""
    said, words = job.instruction, after_verb(job)
    if said.action not in ("put", "change") or said.selection:
        return []
    sides = [(words[: at.start], words[at.stop :]) for at in words.spans("to_value", "separator")]
    if said.action == "put":
        sides += [(words[at.stop :], words[: at.start]) for at in words.spans("locative")]
    found = {
        (tuple(paragraph.id for paragraph in cell), value.text if value.is_quote else value.typed)
        for name, value in sides
        if value and all(is_given(value[n:]) for n in range(len(value)))
        for cell in _cells_named(name, _tables(words[:0], job))
    }
    if len(found) != 1:
        return []
    ids, text = found.pop()
    return [{"paragraph_id": ids[0], "new_text": text}] if len(ids) == 1 else []


def _cells_named(words: Words, tables: Sequence[Table]) -> list[Sequence[Paragraph]]:
    """Those whose row and column have just these words, or failing that, all of them."""
    named = {*_keys(words)}
    fitting = [
        (cell, own | above == named)
        for table in tables
        for row in table[1:]
        for head, cell in zip(table[0], row, strict=False)
        for label in row[:2]
        if label is not cell
        for own, above in [({*_label(label, words)}, {*_label(head, words)})]
        if named <= own | above and named & own - above and named & above - own
    ]
    return [cell for cell, is_exact in fitting if is_exact] or [cell for cell, _ in fitting]


def _tables(words: Words, job: Job) -> list[Table]:
    """Those in the place that they name, or in the selection, or else all."""
    document = job.document
    words = before_verb(job) + words
    target = find_target(words, document)
    if not target and subject_matter(words.without("locative")):
        return []
    spans = job.instruction.selection
    if target and not (spans and target.implied):
        spans = target.spans
    if not (target or spans):
        return list(document.tables.values())
    cells = (document[span.paragraph_id].cell for span in spans)
    return [document.tables[n] for n in dict.fromkeys(cell.table for cell in cells if cell)]


def _lines(words: Words, tables: Sequence[Table], axis: Cue) -> list[Paragraph]:
    """A paragraph of each row or column with that place or label, or failing that, those words."""
    lines = [[*_cells_by_line(table, axis)] for table in tables]
    positions = find_positions(words, axis)
    if positions and (placed := [line for each in lines for line in positions.pick(each)]):
        return [line[0][0] for line in placed]
    if not (wanted := _keys(words)):
        return []
    labelled = [(line, [_label(cell, words) for cell in line]) for each in lines for line in each]
    found = [line for line, labels in labelled if wanted in labels] or [
        line for line, labels in labelled if any({*wanted} <= {*label} for label in labels)
    ]
    return [line[0][0] for line in found]


def _cells_by_line(table: Table, axis: Cue) -> Iterator[Sequence[Sequence[Paragraph]]]:
    """The cells that may label each: any of a row, the head of a column."""
    return iter(table) if axis == "row" else ([cell] for cell in table[0])


def _label(cell: Sequence[Paragraph], like: Words) -> list[str]:
    return _keys(Words.of(" ".join(paragraph.text for paragraph in cell), like.grammar))


def _keys(words: Words) -> list[str]:
    """The words that tell one label from another."""
    rest = words.without("article", "genitive", "locative", "row", "column")
    unquoted = Words.of(rest.text, words.grammar) if rest.is_quote else rest
    return [key for key in unquoted.without("article", "genitive", "locative") if key not in ",."]
