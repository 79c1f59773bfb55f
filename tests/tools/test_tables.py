import pytest

from docmile.edits.tables import PlacedTable
from docmile.errors import Refused
from docmile.tools import resolve
from tests.support.documents import IMAGE, docs_json, para
from tests.support.editing import codes, marked
from tests.support.snapshots import snapshot
from tests.support.tables import BUDGET, grids, looks
from tests.support.tools import refusal

HEAD, RENT, POWER, TOTAL = ["Item", "2026"], ["Rent", "900"], ["Power", "100"], ["Total", "1000"]
GREY = {"backgroundColor": {"color": {"rgbColor": {"red": 0.8}}}}


def change(tool, page, text, **more):
    return {"tool": tool, "paragraph_id": page.at(text), **more}


def row(page, text, *cells, **more):
    return change("insert_table_row", page, text, cells=list(cells), **more)


def on_cells(page, kind, row, column, rows=1, columns=1, **more):
    document = page.read()
    start = PlacedTable(document, document.tables[0][0][0][0].cell).start
    cell = {"tableStartLocation": {"index": start}, "rowIndex": row, "columnIndex": column}
    area = {"tableCellLocation": cell, "rowSpan": rows, "columnSpan": columns}
    page.send({kind: {"tableRange": area, **more}})


@pytest.fixture
def page(bench):
    page = bench(BUDGET)
    shade = {"tableCellStyle": GREY, "fields": "backgroundColor"}
    on_cells(page, "updateTableCellStyle", 0, 0, columns=2, **shade)
    page.restyle("Item", bold=True)
    page.restyle("Rent", italic=True)
    return page


def test_a_row_under_the_header_looks_like_the_data(page):
    after = page.make(row(page, "Item", "Water 😀"))
    assert grids(after) == [[HEAD, ["Water 😀", ""], RENT, POWER, TOTAL]]
    assert "*Water 😀*" in marked(after)
    ((_, rows),) = looks(after)
    assert rows[1] == rows[2] != rows[0]


def test_a_row_goes_above_a_total_unless_told_otherwise(page):
    after = page.make(row(page, "Total", "Water", 30), row(page, "Total", "Due", before=False))
    assert grids(after) == [[HEAD, RENT, POWER, ["Water", "30"], TOTAL, ["Due", ""]]]
    assert page.keys == ["TOTAL_UNCHANGED"]
    assert "Water" in marked(after)
    diff, notes = page.shown()
    assert diff.startswith("Item: [+Water+]\n2026: [+30+]")
    assert "Power" in notes[0]


def test_a_row_without_figures_leaves_the_total_right(page):
    page.make(row(page, "Total", "Water"), row(page, "Rent", "Gas", 0))
    assert page.keys == []


def test_rows_come_and_go_beside_edits_to_their_neighbours(page):
    after = page.make(
        row(page, "Rent", "A"),
        change("delete_table_row", page, "Rent"),
        row(page, "Rent", "B\nC"),
        change("delete_table_row", page, "Item"),
        {"tool": "insert_paragraph", "paragraph_id": page.at("Power") + 1, "text": "kWh"},
        row(page, "Power", "D"),
        {"paragraph_id": 1, "find": "Before", "replace": "Just before"},
    )
    assert grids(after) == [[["A", ""], ["B\nC", ""], ["Power", "100\nkWh"], ["D", ""], TOTAL]]


def test_columns_come_and_go(page):
    after = page.make(
        change("insert_table_column", page, "Item", cells=["No."], before=True),
        change("insert_table_column", page, "2026", cells=["2027", "950"]),
        change("delete_table_column", page, "900"),
    )
    assert grids(after)[0][:2] == [["No.", "Item", "2027"], ["", "Rent", "950"]]
    assert looks(after)[0][1][0][1][2]["backgroundColor"] == GREY["backgroundColor"]
    assert "Rent: [-900-]" in page.shown()[0]


def test_every_column_is_replaced_at_once(page):
    old = [change("delete_table_column", page, text) for text in HEAD]
    after = page.make(*old, change("insert_table_column", page, "Item", cells=["New"]))
    assert grids(after) == [[["New"], [""], [""], [""]]]


def test_a_table_is_removed_and_put_back(page):
    assert marked(page.make(change("delete_table", page, "Rent"))) == ["Before.", "After."]


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("# Here\n\nNext.", ["# Here", "**a**", "**b**", "c", "", "Next."]),
        ("- Here **now**", ["- Here **now**", "**a**", "**b**", "c", "", ""]),
        ("Here\n\n| x |\n|---|", ["Here", "**a**", "**b**", "c", "", "", "x", ""]),
    ],
)
def test_a_new_table_gets_an_empty_line_only_where_google_needs_one(bench, source, lines):
    page = bench(source)
    after = page.make(change("insert_table", page, "Here", rows=[["a", "b"], ["c"]]))
    assert [line.replace("**x**", "x") for line in marked(after)] == lines


def test_merged_cells_are_restored_or_refused(page):
    on_cells(page, "mergeTableCells", 3, 0, columns=2)
    page.make(
        row(page, "Total", "Due", "5", before=False), change("delete_table_row", page, "Total")
    )
    assert grids(page.raw())[0][-1] == ["Due", "5"]
    on_cells(page, "mergeTableCells", 1, 0, rows=2)
    assert page.refusal(change("delete_table_row", page, "900")) == "MERGED_CELLS"
    assert page.refusal(row(page, "900", "x")) == "MERGED_CELLS"
    page.make(change("delete_table_column", page, "Item"))


@pytest.mark.parametrize(
    ("asked", "key"),
    [
        ({"tool": "delete_table_row", "paragraph_id": 2}, "PROTECTED_OBJECT"),
        ({"tool": "delete_table", "paragraph_id": 4}, "PROTECTED_OBJECT"),
        ({"tool": "delete_table_row", "paragraph_id": 1}, "UNKNOWN_TARGET.table"),
        ({"tool": "insert_table_row", "paragraph_id": 2, "cells": [1, 2, 3]}, "TOO_MANY_CELLS.row"),
        ({"tool": "insert_table", "paragraph_id": 1, "rows": [[]]}, "MISSING_FIELDS"),
        (
            {"tool": "insert_table", "paragraph_id": 1, "rows": [[""] * 99] * 99},
            "TOO_MANY_CELLS.table",
        ),
    ],
)
def test_what_cannot_be_done_or_undone_is_refused(asked, key):
    assert refusal(docs_json("A", [["a", para(IMAGE)], ["c", "d"]], "Z"), asked).notice.key == key


def test_changes_that_would_spoil_each_other_are_not_both_made(writer):
    page = writer(BUDGET)
    rows = [{"tool": "delete_table_row", "paragraph_id": id_} for id_ in (2, 4, 6, 8)]
    column = {"tool": "insert_table_column", "paragraph_id": 2, "cells": []}
    result = page.apply(*rows, column, ("Rent", "Lease"))
    assert sorted(codes(result.rejected)) == ["NO_CHANGE", "OVERLAP", "OVERLAP"]
    assert grids(page.raw()) == [[TOTAL]]


def test_a_proposal_and_its_undo_follow_what_others_do_to_the_table(page):
    proposal = page.propose(
        row(page, "Power", "Water", "30"), change("delete_table_row", page, "Rent")
    )
    page.apply(row(page, "Item", "Tax", "7"), ("Power", "Electricity"), ("Before", "Long before"))
    accepted = page.accept(proposal)
    power = ["Electricity", "100"]
    assert grids(page.raw()) == [[HEAD, ["Tax", "7"], power, ["Water", "30"], TOTAL]]
    page.retype("30", "35")
    assert codes(page.undo(accepted.edit_id).rejected) == ["UNDO_CONFLICT"]
    assert grids(page.raw()) == [[HEAD, ["Tax", "7"], RENT, power, ["Water", "35"], TOTAL]]


def test_a_column_is_stale_once_its_rows_are_others(page):
    proposal = page.propose(change("insert_table_column", page, "2026", cells=["2027", "950"]))
    page.apply(row(page, "Item", "Tax"), change("delete_table_row", page, "Rent"))
    assert codes(page.accept(proposal).rejected) == ["STALE"]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("|Item|2026|\n|-|-|\n|Tax|7|\n|Rent|950|", [[HEAD, ["Tax", "7"], ["Rent", "950"]]]),
        ("|Item|2026|\n|-|-|", [[HEAD]]),
        (
            "|Item|2025|2026|\n|-|-|-|\n|Rent|8|900|",
            [[["Item", "2025", "2026"], ["Rent", "8", "900"]]],
        ),
        ("|Item|\n|-|\n|A|\n|B|", [[["Item"], ["A"], ["B"]]]),
        ("|Item|2026|\n|-|-|\n|Rent|900|\n\n|x|\n|-|", [[HEAD, RENT], [["x"]]]),
    ],
)
def test_markdown_resizes_a_table(bench, markdown, expected):
    page = bench("# Costs\n\n|Item|2026|\n|-|-|\n|Rent|900|\n\n# End")
    after = page.make({"tool": "upsert_section", "heading": "Costs", "markdown": markdown})
    assert grids(after) == expected


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        ("One", "{}"),
        ("One", "New.\n\n{}\n\nOld."),
        ("Two", "Old.\n\n{}\n\nNew."),
        ("Two", "{}\n\n- Item"),
        ("Three", "{}"),
    ],
)
def test_markdown_adds_a_table(bench, heading, text):
    page, markdown = bench("# One\n\nOld.\n\n# Two\n\nOld."), text.format("|x|\n|-|")
    lines = marked(page.make({"tool": "upsert_section", "heading": heading, "markdown": markdown}))
    body = lines[lines.index(f"# {heading}") + 1 :]
    body = body[: body.index("# Two")] if heading == "One" else body
    assert [line for line in body if line] == text.format("x").split("\n\n")


@pytest.mark.parametrize(
    "name", ["form-merged-cells-masked", "tables-small", "child-tabs-chips-code-suggestions"]
)
def test_recorded_tables_are_reshaped_and_restored(desk, load_recorded, name):
    page, made, refusals = desk(load_recorded(name)), 0, set()
    for tool in ("insert_table_row", "delete_table_row", "delete_table_column", "delete_table"):
        document = page.read()
        last = document.tables[0][-1][-1][0]
        try:
            built = resolve(document, {"tool": tool, "paragraph_id": last.id, "cells": ["x"]})
        except Refused as refused:
            refusals.add(refused.code)
            continue
        page.take_back(page.write(document, built.steps))
        borders = all(warning.key != "UNDO_INEXACT.borders" for warning in built.warnings)
        assert snapshot(page.raw(), ids=False) == snapshot(document.raw, ids=False)
        assert looks(page.raw(), borders=borders) == looks(document.raw, borders=borders)
        made += 1
    assert made
    assert refusals <= {"MERGED_CELLS", "PROTECTED_OBJECT", "PENDING_SUGGESTION"}
