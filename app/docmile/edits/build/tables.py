"""Changes that add or remove rows, columns and tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat

from docmile import limits
from docmile.document import Document, Paragraph, Span, Style
from docmile.edits.block_splice import BlockSplice, parts, with_room_for_tables
from docmile.edits.build.blocks import Block, Inline, new_paragraphs
from docmile.edits.build.rewrites import base_style, dropped_characters, range_of, writable
from docmile.edits.change import Change, Footprint
from docmile.edits.content import Layout, Piece, compact
from docmile.edits.plan.tables import has_disputed_borders, pinned_rows
from docmile.edits.splice import Splice
from docmile.edits.table_line import TableLine, emptying
from docmile.edits.tables import EVEN_COLUMN, SPANS, Axis, CellValue, Line, PlacedTable, TableValue
from docmile.edits.warnings import warnings_for
from docmile.errors import Refused
from docmile.messages import Notice

CellText = str | Block
"""A block has emphasis of its own."""
Texts = Sequence[CellText]

_SINGLE = dict.fromkeys(SPANS, 1)
_PADDING = {"magnitude": 5, "unit": "PT"}
_PLAIN_CELL = _SINGLE | {f"padding{side}": _PADDING for side in ("Left", "Right", "Top", "Bottom")}
_PLAIN_ROW = {"minRowHeight": {"unit": "PT"}}
_NOT_COPIED = {"headingId", "pageBreakBefore", "tabStops"}
_INDENTS = {"indentFirstLine", "indentStart"}


def insert_line(table: PlacedTable, axis: Axis, number: int, texts: Texts, like: int) -> Change:
    """A new row or column with that number, which looks ``like`` another. Missing cells are empty.

    One modelled on the header row, for want of any other, is neither bold nor shaded.
    """
    table.refuse_irregular()
    places, plain = table.places(axis, like), axis == "row" and like == 0 < number
    if len(texts) > len(places):
        raise Refused(f"TOO_MANY_CELLS.{axis}", given=len(texts), count=len(places))
    cells = tuple(
        _cell_like(table, row, column, text, plain=plain)
        for (row, column), text in zip(places, chain(texts, repeat("")), strict=False)
    )
    style = {k: v for k, v in table.line_style(axis, like).items() if k != "tableHeader"}
    if axis == "row" and number < pinned_rows(table):
        style["tableHeader"] = True
    step = TableLine.adding(table, axis, number, Line(cells, style))
    warnings = _dropped_from(texts)
    if axis == "column" and _outgrows_page(table, style):
        warnings += (Notice("TABLE_TOO_WIDE"),)
    change = _line_change(table, step, max(number - 1, 0), warnings)
    # A column's values are for these rows, and for no others that take their places.
    labels = [row[0][0].span for row in table.cells] if axis == "column" else []
    return replace(change, quoted=tuple(range_of(table.document, [span]) for span in labels))


def remove_line(table: PlacedTable, axis: Axis, number: int) -> Change:
    """Removes a row or a column, and with the only one its table."""
    if table.count(axis) == 1:
        return remove_table(table)
    step = TableLine.removing(table, axis, number)
    warnings = warnings_for(table.document, emptying(table, axis, number))
    if has_disputed_borders(table, table.places(axis, number)):
        warnings.append(Notice("UNDO_INEXACT.borders"))
    return _line_change(table, step, number, warnings)


def _line_change(
    table: PlacedTable, step: TableLine, shown: int, warnings: Sequence[Notice]
) -> Change:
    # A table's rows can change together, or its columns, but not both.
    first = 3 * table.start + 1 + (step.axis == "row")
    shared = Footprint(table.segment, first, 3 * table.start + 3, shared=True)
    own = [Footprint(r.segment, 3 * r.start + 3, 3 * r.end) for r in step.replacements]
    row, column = table.places(step.axis, shown)[0]
    return Change(
        tool=f"{'delete' if step.removes else 'insert'}_table_{step.axis}",
        span=table.cells[row][column][0].span,
        steps=(step,),
        footprint=(shared, *(own if step.removes else ())),
        warnings=tuple(dict.fromkeys(warnings)),
        needs_confirmation=step.removes,
    )


def _outgrows_page(table: PlacedTable, added: Style) -> bool:
    tab = next(tab for tab in table.document.tabs if tab.id == table.segment.tab_id)
    page = tab.raw.get("documentStyle", {})

    def points(style: Style, name: str = "width") -> float:
        return float(style.get(name, {}).get("magnitude", 0))

    room = (
        points(page.get("pageSize", {})) - points(page, "marginLeft") - points(page, "marginRight")
    )
    return bool(points(added)) and 0 < room < sum(map(points, (*table.columns, added)))


def _cell_like(
    table: PlacedTable, row: int, column: int, text: CellText, *, plain: bool
) -> CellValue:
    model = table.cells[row][column][0]
    left_out = _NOT_COPIED if model.bullet is None else _NOT_COPIED | _INDENTS
    layout = {name: value for name, value in model.style.items() if name not in left_out}
    style, cell = dict(base_style(model)), {**table.cell_style(row, column), **_SINGLE}
    if plain:
        layout["namedStyleType"] = "NORMAL_TEXT"
        style = {k: v for k, v in style.items() if k not in ("bold", "foregroundColor")}
        cell["backgroundColor"] = {}
    return _cell(text, style, Layout(layout), cell)


def _cell(text: CellText, style: Style, layout: Layout, cell: Style) -> CellValue:
    newline, pieces = Piece("\n", style, layout), []
    for run in _runs(text):
        lines = (Piece(line, run.restyle(style)) for line in writable(run.text).split("\n"))
        pieces += [piece for line in lines for piece in (newline, line)][1:]
    return CellValue(compact([*pieces, newline]), cell)


def _runs(text: CellText) -> Sequence[Inline]:
    return (Inline(text),) if isinstance(text, str) else text.runs


def _dropped_from(texts: Iterable[CellText]) -> tuple[Notice, ...]:
    return dropped_characters("".join(run.text for text in texts for run in _runs(text)))


def new_table(document: Document, near: Paragraph, rows: Sequence[Texts]) -> TableValue:
    """A table in the font of the text around it. Of several rows, the first is bold."""
    (newline,) = new_paragraphs(document, near, [Block.of("", "paragraph")])
    font = {k: v for k, v in newline.style.items() if k in ("fontSize", "weightedFontFamily")}
    direction = {name: value for name, value in near.style.items() if name == "direction"}
    layout = Layout({"namedStyleType": "NORMAL_TEXT", "lineSpacing": 100} | direction)
    width = _width(rows)
    lines = []
    for number, texts in enumerate(rows):
        style = font | {"bold": True} if number == 0 < len(rows) - 1 else font
        padded = (*texts, *[""] * (width - len(texts)))
        lines.append(Line(tuple(_cell(t, style, layout, _PLAIN_CELL) for t in padded), _PLAIN_ROW))
    return TableValue(tuple(lines), (EVEN_COLUMN,) * width)


def _width(rows: Sequence[Texts]) -> int:
    width = max(map(len, rows))
    if width * len(rows) > limits.TABLE_CELLS:
        raise Refused("TOO_MANY_CELLS.table", limit=limits.TABLE_CELLS)
    return width


def insert_table(document: Document, above: Paragraph, rows: Sequence[Texts]) -> Change:
    """A table after a paragraph, with an empty paragraph below if none is there."""
    step = BlockSplice(above.segment, above.end, (), (new_table(document, above, rows),))
    blank = new_paragraphs(document, above, [Block.of("", "paragraph")])
    step = with_room_for_tables(document, step, blank)
    change = keeping_neighbours(document, block_change(document, above.span, [step]), step)
    return change.with_warnings(_dropped_from(chain.from_iterable(rows)))


def keeping_neighbours(document: Document, change: Change, step: BlockSplice) -> Change:
    """A new table needs a paragraph on each side, so no other change may remove those."""
    edges = (step.new[0], step.start - 1), (step.new[-1], step.start)
    indexes = (index for block, index in edges if isinstance(block, TableValue))
    beside = (document.paragraph_at(step.segment, index) for index in indexes)
    kept = (Footprint(step.segment, 3 * p.end - 1, 3 * p.end - 1) for p in beside if p)
    return replace(change, footprint=(*change.footprint, *kept))


def remove_table(table: PlacedTable) -> Change:
    step = BlockSplice(table.segment, table.start, (table.value(),), ())
    change = block_change(table.document, table.cells[0][0][0].span, [step])
    return replace(change, needs_confirmation=True)


def rebuild_table(table: PlacedTable, rows: Sequence[Texts]) -> Change:
    """Replaces a table with one of another shape, whose cells look like the nearest old ones."""
    old, width = table.value(), _width(rows)
    lines = []
    for number, texts in enumerate(rows):
        row = min(number, len(old.rows) - 1)
        cells = (
            _cell_like(table, row, min(n, len(old.columns) - 1), text, plain=row == 0 < number)
            for n, text in enumerate(texts)
        )
        lines.append(Line(tuple(cells), old.rows[row].style if row == number else _PLAIN_ROW))
    step = BlockSplice(
        table.segment, table.start, (old,), (TableValue(tuple(lines), (EVEN_COLUMN,) * width),)
    )
    change = block_change(table.document, table.cells[0][0][0].span, [step])
    return replace(change, needs_confirmation=True)


def block_change(document: Document, span: Span, steps: Sequence[BlockSplice]) -> Change:
    """The change that some steps make, with its warnings and footprint, or ``Refused``."""
    for step in steps:
        step.refuse_damage(document)
    lost = [splice for step in steps for splice in step.lost(document)]
    warnings = warnings_for(document, lost + [s for step in steps for s in _additions(step)])
    if any(_has_disputed_borders(document, step) for step in steps):
        warnings.append(Notice("UNDO_INEXACT.borders"))
    footprint = (
        Footprint(r.segment, 3 * r.start + 1, 3 * r.end - 1)
        if r.start < r.end
        else Footprint(r.segment, 3 * r.start, 3 * r.start)
        for step in steps
        for r in step.replacements
    )
    return Change(
        tool="insert_table",
        span=span,
        steps=tuple(steps),
        footprint=tuple(footprint),
        warnings=tuple(dict.fromkeys(warnings)),
    )


def _additions(step: BlockSplice) -> Iterator[Splice]:
    """All that is new as one splice, so that a link that only moves is not reported as lost."""
    if step.new:
        yield Splice(step.segment, step.start, (), step.flat.new)


def _has_disputed_borders(document: Document, step: BlockSplice) -> bool:
    starts = (start for start, part in parts(step.old, step.start) if isinstance(part, TableValue))
    tables = (PlacedTable.at(document, step.segment, start) for start in starts)
    return any(
        has_disputed_borders(table, table.places("row", row))
        for table in tables
        for row in range(table.count("row"))
    )
