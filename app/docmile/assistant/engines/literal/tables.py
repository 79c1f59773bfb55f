"""A row with its values, a row or column by its label, and a cell by both."""

import re
from collections.abc import Iterator, Sequence

from docmile.assistant.engines.literal.places import Raw, after_verb, before_verb
from docmile.assistant.job import Job
from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.literals import without_place
from docmile.assistant.routing.meaning import subject_matter
from docmile.assistant.routing.new_text import new_text, until_place, without_closing
from docmile.assistant.routing.positions import find_positions
from docmile.assistant.routing.targets import find_target
from docmile.assistant.routing.words import Words
from docmile.document import Paragraph, Table
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.shared.cells import text_of

_SEPARATORS = (r"\s*[|\t]\s*", r"\s*;\s*", r",\s+|(?<!\d),|,(?!\d)")
"""Between values, the first that is there. The comma of "91,5" is none."""
_POSITIONS: tuple[Cue, ...] = ("after", "before", "at_end", "at_start")


def new_row(job: Job) -> list[Raw]:
    """As in "afegeix una fila a la taula de l'annex I: Llar d'infants, 350, 8"."""
    words = after_verb(job)
    noun = next(words.spans("row"), None)
    if job.instruction.action not in ("add", "put", "compose") or _is_plural(words, noun):
        return []
    place, values = _place_and_values(words, job)
    link = next(place.spans("after", "before"), None)
    label = until_place(without_place(place[link.stop :], 1)) if link else place[:0]
    where = place[: link.start] + place[link.stop + len(label) :] if link else place
    tables = _tables(where.without("row", "vague", "brand_new", "at_end", "at_start"), job)
    rows = _lines(label, tables, "row") if link else []
    tables = [job.document.tables[row.cell.table] for row in rows if row.cell] if link else tables
    if len(tables) > 1 or not noun:
        tables = [table for table in tables if len(_cells(values, table)) == len(table[0])]
    if len(tables) != 1 or not (cells := _cells(values, tables[0])):
        return []
    change = {"tool": "insert_table_row", "cells": cells}
    if link:
        before = place[link.start :].opens("before")
        return [change | {"paragraph_id": rows[0].id, "before": before}]
    if place.has("at_start"):
        return [change | {"paragraph_id": tables[0][0][0][0].id, "before": False}]
    return [change | {"paragraph_id": tables[0][-1][0][0].id}]


def _is_plural(words: Words, noun: range | None) -> bool:
    return noun is not None and words.key(noun.start).endswith("s")


def _place_and_values(words: Words, job: Job) -> tuple[Words, Words]:
    """No values unless they are said to be a row, or to go in a table."""
    if link := next(words.spans("as_row"), None):
        return words[link.stop :], without_closing(words[: link.start], ())
    head = next(words.split(":"))
    names_a_row = words[:3].has("row") or (words.opens("locative") and words[:10].has("row"))
    if len(head) < len(words) and (names_a_row or (head.opens("locative") and head.has("table"))):
        rest = words[len(head) + 1 :]
        values = rest[: _place_after_values(rest, job)]
        return head.without("with_values") + rest[len(values) :], without_closing(values, ())
    link = next(words.spans("with_values"), None) or next(words.spans("row"), None)
    if not (names_a_row and link):
        return words, words[:0]
    values = without_place(words[link.stop :], 1)
    values = values[: min((at.start for at in values.spans(*_POSITIONS)), default=len(values))]
    return words[: link.start] + words[link.stop + len(values) :], without_closing(values, ())


def _place_after_values(words: Words, job: Job) -> int:
    """Where "sota Impremta" or "al final" starts; "send before Friday" is a value."""
    tables = list(job.document.tables.values())
    for link in words.spans(*_POSITIONS):
        last, rest = words[max(link.start - 1, 0) : link.start], words[link.stop :]
        if last and "," not in rest and (last.is_figure or _lines(rest, tables, "row")):
            return link.start
    return len(words)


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
    join = max(words.spans("conjunction"), key=lambda at: at.start, default=range(0))
    first, second = words[: join.start], words[join.stop :]
    is_another = len(cells) + 1 < len(table[0]) and (second.is_given or len(second) == 1)
    if join and (is_another or not first):
        cells += filter(None, (first.typed, second.typed))
    else:
        cells.append(last)
    quoted = [Words.of(cell, values.grammar) for cell in cells]
    if _outruns_its_figure(quoted[-1], table[-1][min(len(cells), len(table[-1])) - 1]):
        return []
    return [each.text if each.is_quote else each.source.strip() for each in quoted]


def _outruns_its_figure(value: Words, neighbour: Sequence[Paragraph]) -> bool:
    """Whether it is "300 i suma-ho", in a column of figures."""
    like = Words.of(text_of(neighbour), value.grammar)
    return like.is_figure and value.is_figure and not new_text(value, like)


def removed_lines(job: Job) -> list[Raw]:
    """As in "elimina la fila del consultori", "delete the Rent row" or "quita la última fila"."""
    words = after_verb(job)
    if job.instruction.action != "remove" or words.has("bold", "italic"):
        return []
    if not words.has("row", "column"):
        return _removed_by_label(words, job)
    axis = _axis(words)
    if _is_plural(words, noun := next(words.spans(axis))):
        names = [*_listed(words[: noun.start] + words[noun.stop :])]
        lines = [line_named(words[noun.start : noun.stop] + name, job) for name in names]
        lines = lines if len(lines) > 1 else []
    else:
        lines = [line_named(words, job)]
    tool = f"delete_table_{axis}"
    return [{"tool": tool, "paragraph_id": line[0].id} for line in lines] if all(lines) else []


def _listed(words: Words) -> Iterator[Words]:
    for part in words.split(","):
        yield part.until("conjunction")
        yield from filter(None, [part[len(part.until("conjunction")) + 1 :]])


def _removed_by_label(words: Words, job: Job) -> list[Raw]:
    """As in "treu Neteja de la taula", if that is all that a row's first cell says."""
    label = without_place(words, 1, links=("locative", "genitive"))
    place = words[len(label) :]
    tables = _tables(place, job) if place.has("table") and _keys(label) else []
    rows = [row for table in tables for row in table[1:] if _label(row[0], words) == _keys(label)]
    return (
        [{"tool": "delete_table_row", "paragraph_id": rows[0][0][0].id}] if len(rows) == 1 else []
    )


def header_named(words: Words, job: Job) -> list[Paragraph]:
    """The first row of the one table that "la capçalera de la taula" means."""
    tables = _tables(words.without("header_row"), job) if words.has("header_row") else []
    return [paragraph for cell in tables[0][0] for paragraph in cell] if len(tables) == 1 else []


def line_named(words: Words, job: Job) -> list[Paragraph]:
    """The paragraphs of the one row or column that they name, or that is selected."""
    axis = _axis(words)
    if not words.has(axis):
        return []
    lead = words[: next(words.spans(axis)).start]
    if lead.opens("genitive", "locative") and lead.has("table", "section"):
        # "De la taula la fila Llum" says where first.
        words = words[len(lead) :] + (lead[:-1] if lead[-1:].has("article") else lead)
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
        if value and all(value[n:].is_given for n in range(len(value)))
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
    return _keys(Words.of(text_of(cell), like.grammar))


def _keys(words: Words) -> list[str]:
    """The words that tell one label from another."""
    rest = words.without("article", "genitive", "locative", "row", "column")
    unquoted = Words.of(rest.text, words.grammar) if rest.is_quote else rest
    return [key for key in unquoted.without("article", "genitive", "locative") if key not in ",."]
