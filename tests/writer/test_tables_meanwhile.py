"""Rows and columns are added, removed and put back in tables that others reshape."""

import pytest

from tests.support.editing import codes
from tests.support.tables import grids

pytestmark = pytest.mark.usefixtures("no_pauses")

COSTS = "| Item | 2026 | 2027 |\n|-|-|-|\n| Rent | 900 | 950 |\n| Gas | 70 | 80 |"


def reshape(page, verb, axis, at, *cells, before=False):
    """Returns the id of the edit."""
    change = {"tool": f"{verb}_table_{axis}", "paragraph_id": page.at(at)}
    return page.apply(change | {"cells": [*cells], "before": before}).edit_id


def test_a_column_comes_back_with_a_blank_cell_in_a_new_row(bench):
    page = bench(COSTS)
    removal = reshape(page, "delete", "column", "2026")
    reshape(page, "insert", "row", "Rent", "Water", "30")
    assert page.undo(removal).rejected == []
    assert grids(page.raw())[0][1:] == [
        ["Rent", "900", "950"],
        ["Water", "", "30"],
        ["Gas", "70", "80"],
    ]


@pytest.mark.parametrize(("row", "number"), [("Item", 0), ("Rent", 1), ("Gas", 2)])
def test_a_row_comes_back_with_a_blank_cell_in_a_new_column(bench, row, number):
    page = bench(COSTS)
    label, *figures = grids(page.raw())[0][number]
    removal = reshape(page, "delete", "row", row)
    reshape(page, "insert", "column", "900" if number != 1 else "70", "New", before=True)
    assert page.undo(removal).rejected == []
    assert grids(page.raw())[0][number] == [label, "", *figures]


def test_a_row_does_not_come_back_under_other_columns(bench):
    page = bench(COSTS)
    removal = reshape(page, "delete", "row", "Rent")
    reshape(page, "delete", "column", "2026")
    reshape(page, "insert", "column", "2027", "2028", "85")
    assert codes(page.undo(removal).rejected) == ["UNDO_CONFLICT"]


def test_a_column_is_not_removed_once_its_text_is_in_another_row(bench):
    page = bench("| Item |\n|-|\n| Rent |")
    addition = reshape(page, "insert", "column", "Item", "Due")
    blank = page.read().tables[0][1][1][0]
    page.send({"insertText": {"location": {"index": blank.start}, "text": "Due"}})
    first = page.read().tables[0][0][1][0]
    where = {"startIndex": first.start, "endIndex": first.end - 1}
    page.send({"deleteContentRange": {"range": where}})
    assert codes(page.undo(addition).rejected) == ["UNDO_CONFLICT"]


def test_one_cell_does_not_show_that_its_column_has_shifted(bench):
    page = bench("| Rent is due | 9 |\n|-|-|")
    proposal = page.propose(("due", "paid"))
    page.retype("Rent is due", "75"), page.retype("9", "Rent is due")
    reshape(page, "insert", "column", "75", "New")
    assert codes(page.accept(proposal).rejected) == ["STALE"]


def test_a_new_table_is_not_suggested(bench):
    table = {"tool": "insert_table", "paragraph_id": 1, "rows": [["a", "b"]]}
    assert bench("One\n\nTwo").refusal(table, suggest=True) == "CANNOT_SUGGEST"


def test_a_table_that_was_given_the_text_of_ours_is_not_removed_for_it(bench):
    page = bench("One\n\n| Gas | 9 |\n|-|-|\n\nTwo\n\nThree")
    table = {"tool": "insert_table", "paragraph_id": page.at("Two"), "rows": [["Rent", "9"]]}
    page.apply(table)
    page.retype("Gas", "Swap"), page.retype("Rent", "Gas"), page.retype("Swap", "Rent")
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]


def test_a_later_table_that_was_given_the_text_of_ours_is_not_removed_for_it(bench):
    page = bench("One\n\nTwo\n\nThree\n\nFour\n\nFive")
    table = {"tool": "insert_table", "paragraph_id": 1, "rows": [["Rent", "9"]]}
    ours = page.apply(table).edit_id
    page.apply(table | {"paragraph_id": page.at("Four"), "rows": [["Gas", "9"]]})
    page.retype("Rent", "75"), page.retype("Gas", "Rent")
    assert codes(page.undo(ours).rejected) == ["UNDO_CONFLICT"]


@pytest.mark.parametrize("moved", [False, True])
def test_a_paragraph_does_not_come_back_in_another_row(bench, moved):
    page = bench("| Item | Cost |\n|-|-|\n| Rent | 900 |\n\nEnd")
    page.type("\nA month", after="900")
    removal = page.apply({"tool": "delete_paragraph", "paragraph_id": page.at("A month")}).edit_id
    if moved:
        page.retype("Rent", "Gas"), page.retype("Cost", "Rent"), page.retype("Item", "Due")
    reshape(page, "delete", "row", "900")
    assert codes(page.undo(removal).rejected) == ["UNDO_CONFLICT"]


def test_a_small_table_is_not_told_from_a_new_one_beside_it(bench):
    page = bench("One\n\nTwo")
    table = {"tool": "insert_table", "paragraph_id": 1, "rows": [["Rent", "9"]]}
    ours = page.apply(table).edit_id
    page.apply(table | {"rows": [["Gas", "9"]]})
    page.retype("Rent", "75"), page.retype("Gas", "Rent")
    assert codes(page.undo(ours).rejected) == ["UNDO_CONFLICT"]


def test_rows_of_three_cells_are_taken_back_in_any_order(bench):
    page = bench(COSTS)
    before = grids(page.raw())
    added = [reshape(page, "insert", "row", "Item", f"a{n}", f"b{n}", f"c{n}") for n in range(5)]
    for number in (0, 3, 2, 4, 1):
        assert page.undo(added[number]).rejected == []
    assert grids(page.raw()) == before
