"""The checks of ``docmile doctor --live`` on tables and footnotes: one write each, or two."""

from docmile.workspace.scratch import Scratch, delete, insert, name_style
from docmile.workspace.transport import ApiJson

_START = {"index": 3}
"""Of the table that ``_start_table`` makes."""
_RED = {"color": {"rgbColor": {"red": 1}}}
_POINTS = {"magnitude": 40, "unit": "PT"}


def _start_table(scratch: Scratch, *requests: ApiJson) -> None:
    """The paragraph ``a``, a table of ``1 2`` over ``3 4``, and the paragraph ``b``."""
    texts = (insert(index, text) for index, text in ((13, "4"), (11, "3"), (8, "2"), (6, "1")))
    scratch.start("a\nb", _new_table(2, 2), delete(15, 16), *texts, *requests)


def _new_table(rows: int, columns: int) -> ApiJson:
    return {"insertTable": {"location": {"index": 2}, "rows": rows, "columns": columns}}


def _at(row: int, column: int) -> ApiJson:
    cell = {"tableStartLocation": _START, "rowIndex": row, "columnIndex": column}
    return {"tableCellLocation": cell}


def _area(row: int, column: int, columns: int = 1) -> ApiJson:
    return {"tableRange": _at(row, column) | {"rowSpan": 1, "columnSpan": columns}}


def _table(scratch: Scratch) -> ApiJson:
    table: ApiJson = scratch.tab["body"]["content"][2]["table"]
    return table


def _cells(scratch: Scratch) -> list[list[ApiJson]]:
    return [row["tableCells"] for row in _table(scratch)["tableRows"]]


def _texts(scratch: Scratch) -> list[list[str]]:
    def text(cell: ApiJson) -> str:
        return str(cell["content"][0]["paragraph"]["elements"][0]["textRun"]["content"].strip())

    return [[text(cell) for cell in row] for row in _cells(scratch)]


def a_table_comes_and_goes_between_paragraphs(scratch: Scratch) -> bool:
    _start_table(scratch)
    made = (scratch.text, _texts(scratch)) == ("a\nb\n", [["1", "2"], ["3", "4"]])
    scratch.write(delete(3, 19))
    return made and (scratch.text, len(scratch.tab["body"]["content"])) == ("a\nb\n", 3)


def a_heading_keeps_its_id_above_a_new_table(scratch: Scratch) -> bool:
    scratch.start("a\nb", name_style(1, "HEADING_2"))
    before = [each["paragraphStyle"] for each in scratch.paragraphs]
    scratch.write(_new_table(1, 1), delete(8, 9))
    return [each["paragraphStyle"] for each in scratch.paragraphs] == before


def rows_and_columns_come_and_go_by_number(scratch: Scratch) -> bool:
    _start_table(
        scratch,
        {"insertTableRow": _at(0, 0) | {"insertBelow": True}},
        {"insertTableColumn": _at(0, 0) | {"insertRight": False}},
        {"deleteTableRow": _at(0, 0)},
        {"deleteTableColumn": _at(0, 2)},
        insert(8, "x"),
    )
    return _texts(scratch) == [["", "x"], ["", "3"]]


def cells_rows_and_columns_take_their_styles(scratch: Scratch) -> bool:
    border = {"color": _RED, "width": {"magnitude": 2, "unit": "PT"}, "dashStyle": "DOT"}
    cell = {"backgroundColor": _RED, "borderRight": border}
    row, column = {"minRowHeight": _POINTS}, {"widthType": "FIXED_WIDTH", "width": _POINTS}

    def update(kind: str, key: str, style: ApiJson, where: ApiJson) -> ApiJson:
        return {kind: where | {key: style, "fields": ",".join(style)}}

    whole = {"tableStartLocation": _START}
    _start_table(
        scratch,
        update("updateTableCellStyle", "tableCellStyle", cell, _area(0, 0)),
        update("updateTableRowStyle", "tableRowStyle", row, whole | {"rowIndices": [1]}),
        update("updateTableColumnProperties", "tableColumnProperties", column, whole),
        {"pinTableHeaderRows": whole | {"pinnedHeaderRowsCount": 1}},
    )
    first, second = (each["tableRowStyle"] for each in _table(scratch)["tableRows"])
    return bool(
        cell.items() <= _cells(scratch)[0][0]["tableCellStyle"].items()
        and (first.get("tableHeader"), second["minRowHeight"]) == (True, _POINTS)
        and _table(scratch)["tableStyle"]["tableColumnProperties"] == [column, column]
    )


def merged_cells_keep_their_indexes(scratch: Scratch) -> bool:
    merges = ({"mergeTableCells": _area(row, 0, 2)} for row in (0, 1))
    unmerge = {"unmergeTableCells": _area(1, 0, 2)}
    scratch.start("a", _new_table(2, 2), *merges, unmerge, insert(13, "x"))
    spans = [row[0]["tableCellStyle"]["columnSpan"] for row in _cells(scratch)]
    return (spans, _texts(scratch)) == ([2, 1], [["", ""], ["", "x"]])


def a_footnote_starts_blank_and_goes_with_its_reference(scratch: Scratch) -> bool:
    scratch.start("ab", {"createFootnote": {"location": {"index": 2}}})
    notes = [note["content"] for note in scratch.tab["footnotes"].values()]
    blank = [
        [part["paragraph"]["elements"][0]["textRun"]["content"].strip() for part in n]
        for n in notes
    ]
    scratch.write(delete(2, 3))
    return (blank, scratch.text) == ([[""]], "ab\n") and not scratch.tab.get("footnotes")


TABLE_CHECKS = (
    a_table_comes_and_goes_between_paragraphs,
    a_heading_keeps_its_id_above_a_new_table,
    rows_and_columns_come_and_go_by_number,
    cells_rows_and_columns_take_their_styles,
    merged_cells_keep_their_indexes,
    a_footnote_starts_blank_and_goes_with_its_reference,
)
