"""What Docmile itself wrote between an edit and its undo is read from the journal, not guessed."""

import pytest

from docmile.service.apply import fix_highlights
from docmile.writer import trail
from tests.support.editing import codes
from tests.support.tables import grids

pytestmark = pytest.mark.usefixtures("no_pauses")


def line(page, verb, axis, at, *cells, before=False):
    change = {"tool": f"{verb}_table_{axis}", "paragraph_id": page.at(at)}
    return page.apply(change | {"cells": [*cells], "before": before}).edit_id


def test_rows_of_one_cell_are_taken_back_in_any_order(bench):
    page = bench("| Item |\n|-|\n| Rent |")
    added = [line(page, "insert", "row", "Item", f"Row {n}") for n in range(3)]
    for number in (1, 0):
        assert page.undo(added[number]).rejected == []
        line(page, "insert", "row", "Item", f"Later {number}")
    assert grids(page.raw()) == [[["Item"], ["Later 0"], ["Later 1"], ["Row 2"], ["Rent"]]]


def test_a_cell_is_not_taken_for_one_whose_column_was_removed(bench):
    page = bench("| Rent | Not paid |\n|-|-|")
    proposal = page.propose(("paid", "due"))
    page.retype("Rent", "Not paid")
    page.apply({"tool": "delete_table_column", "paragraph_id": page.read().tables[0][0][1][0].id})
    assert codes(page.accept(proposal).rejected) == ["STALE"]
    assert grids(page.raw()) == [[["Not paid"]]]


def test_an_edit_is_undone_in_its_own_paragraph_after_an_equal_one_was_added(writer):
    page = writer("Start\n\nRent is 900.\n\nEnd")
    first = page.apply(("900", "950")).edit_id
    page.apply({"tool": "insert_paragraph", "paragraph_id": 1, "text": "Rent is 950."})
    page.type(" here", after="End")
    assert page.undo(first).rejected == []
    assert page.lines() == ["Start", "Rent is 950.", "Rent is 900.", "End here"]


def test_a_highlight_is_fixed_in_its_own_paragraph_after_an_equal_one_was_added(writer):
    page = writer("Start\n\nRent is dew.\n\nEnd")
    reply = page.highlight(("dew", "due"))
    page.apply({"tool": "insert_paragraph", "paragraph_id": 1, "text": "Rent is dew."})
    assert fix_highlights(page.caller, reply).rejected == []
    assert page.lines() == ["Start", "Rent is dew.", "Rent is due.", "End"]


def test_a_short_paragraph_is_followed_where_it_was_moved(writer):
    page = writer("One\n\nRent 900\n\nTwo\n\nThree\n\nFour\n\nFive")
    first = page.apply(("900", "950")).edit_id
    page.apply({"tool": "move_paragraphs", "paragraph_id": 2, "after_id": 5})
    assert page.undo(first).rejected == []
    assert page.lines() == ["One", "Two", "Three", "Four", "Rent 900", "Five"]


@pytest.mark.parametrize("longest", [1, trail.MOST_WRITES])
def test_words_that_were_replaced_and_put_back_are_the_same_words(writer, monkeypatch, longest):
    monkeypatch.setattr(trail, "MOST_WRITES", longest)
    page = writer("The rent is 900 a month.\n\nEnd")
    first = page.apply(("900", "950")).edit_id
    second = page.apply(("950", "975")).edit_id
    page.type("New. ", before="The rent")
    assert page.undo(second).rejected == page.undo(first).rejected == []
    assert page.lines() == ["New. The rent is 900 a month.", "End"]


def test_a_letter_is_not_taken_back_from_a_word_that_was_fixed_again(writer):
    page = writer("Una cas gran.")
    first = page.apply(("cas", "casa")).edit_id
    page.apply(("casa", "pasa"))
    (conflict,) = page.undo(first).rejected
    assert (conflict.code, "casa" in conflict.message) == ("UNDO_CONFLICT", True)


def test_a_paragraph_that_was_cut_and_put_back_is_the_same(writer):
    page = writer("Start\n\nCosts\n\nRent is 900.\n\nEnd")
    first = page.apply(("900", "950")).edit_id
    cut = page.range("Rent is 950.")
    page.send({"deleteContentRange": {"range": cut | {"endIndex": cut["endIndex"] + 1}}})
    page.apply(("Start", "Lease"))
    page.type("Rent is 950.\n", before="End")
    assert page.undo(first).rejected == []
    assert page.lines() == ["Lease", "Costs", "Rent is 900.", "End"]


def test_a_layout_does_not_go_to_text_that_has_replaced_its_paragraph(writer):
    page = writer("One\n\nCosts\n\nTwo")
    proposal = page.propose({"tool": "set_heading_level", "paragraph_id": 2, "level": 2})
    page.apply({"paragraph_id": 2, "new_text": "Nothing is owed"})
    assert codes(page.accept(proposal).rejected) == ["STALE"]


def test_footnotes_are_filled_in_a_table_that_their_own_batch_reshapes(bench):
    page = bench("| 975 | |\n|-|-|\n| Due | 975 |")
    cells = [row[0][0] for row in page.read().tables[0]]
    notes = [
        {"tool": "add_footnote", "paragraph_id": cell.id, "find": cell.text, "text": text}
        for cell, text in zip(cells, ("First.", "Second."), strict=True)
    ]
    column = {"tool": "insert_table_column", "paragraph_id": cells[0].id, "cells": ["a"]}
    assert page.apply(*notes, column).rejected == []
    assert [p.text.strip() for p in page.read().paragraphs[-2:]] == ["First.", "Second."]


def test_a_paragraph_is_not_added_to_a_cell_that_the_same_batch_removes(bench):
    page = bench("| Item | Cost |\n|-|-|\n| Rent | 900 |")
    at = {"paragraph_id": page.at("Rent")}
    above = {"tool": "insert_paragraph", "text": "Flat", "before": True}
    result = page.apply(at | {"tool": "delete_table_column"}, at | above)
    assert codes(result.rejected) == ["OVERLAP"]


def test_a_removed_row_is_known_to_a_proposal_that_was_accepted_in_part_since(bench):
    page = bench("| 975 | Rent |\n|-|-|\n| Due | Gas |\n\nEnd")
    proposal = page.propose(("975", "900"), ("End", "Close"))
    page.retype("Rent", "Swap"), page.retype("Gas", "Rent")
    page.apply({"tool": "delete_table_row", "paragraph_id": page.at("975")})
    assert page.accept(proposal, [2]).rejected == []
    page.retype("Due", "975")
    assert codes(page.accept(proposal, [1]).rejected) == ["STALE"]


def test_paragraphs_for_one_place_come_in_order_whatever_was_written_between(writer):
    page = writer("One\n\nTwo\n\nThree")
    new = [{"tool": "insert_paragraph", "paragraph_id": 1, "text": text} for text in "AB"]
    proposal = page.propose(*new)
    page.apply(("Three", "Last"))
    page.accept(proposal, [1])
    page.type(" words", after="Last")
    assert page.accept(proposal, [2]).rejected == []
    assert page.lines() == ["One", "A", "B", "Two", "Last words"]
