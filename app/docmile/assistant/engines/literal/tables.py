"""Rows and columns by their labels, and a cell by both."""

from collections.abc import Iterator, Sequence

from docmile.assistant.engines.literal.places import Raw, after_verb, before_verb
from docmile.assistant.job import Job
from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.literals import without_place
from docmile.assistant.routing.new_text import until_place, without_closing
from docmile.assistant.routing.positions import find_positions
from docmile.assistant.routing.subjects import subject_matter
from docmile.assistant.routing.targets import find_target
from docmile.assistant.routing.words import Words
from docmile.document import Paragraph, Table
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.shared.cells import text_of


def is_plural(words: Words, noun: range | None) -> bool:
    return noun is not None and words.key(noun.start).endswith("s")


def removed_lines(job: Job) -> list[Raw]:
    """As in "elimina la fila del consultori", "delete the Rent row" or "quita la última fila"."""
    words = without_closing(after_verb(job).until("because"))
    if job.instruction.action != "remove" or words.has("bold", "italic"):
        return []
    if not words.has("row", "column"):
        return _removed_by_label(words, job)
    axis = _axis(words)
    if is_plural(words, noun := next(words.spans(axis))):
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
    tables = tables_named(place, job) if place.has("table") and _keys(label) else []
    rows = [row for table in tables for row in table[1:] if _label(row[0], words) == _keys(label)]
    return (
        [{"tool": "delete_table_row", "paragraph_id": rows[0][0][0].id}] if len(rows) == 1 else []
    )


def header_named(words: Words, job: Job) -> list[Paragraph]:
    """The first row of the one table that "la capçalera de la taula" means."""
    tables = tables_named(words.without("header_row"), job) if words.has("header_row") else []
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
    lines = lines_labelled(label, tables_named(words[len(label) :], job), axis)
    # In "la fila de Diseño del presupuesto" only the labels tell where the place starts.
    for link in words.spans("genitive", "locative"):
        if not lines and _keys(words[: link.start]):
            lines = lines_labelled(
                words[: link.start], tables_named(words[link.start :], job), axis
            )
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
        for cell in _cells_named(name, tables_named(words[:0], job))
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


def tables_named(words: Words, job: Job) -> list[Table]:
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


def lines_labelled(words: Words, tables: Sequence[Table], axis: Cue) -> list[Paragraph]:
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
    rest = words.without("article", "genitive", "locative", "row", "column", "labelled")
    unquoted = Words.of(rest.text, words.grammar) if rest.is_quote else rest
    return [key for key in unquoted.without("article", "genitive", "locative") if key not in ",."]
