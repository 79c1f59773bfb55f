"""Changes of one batch that meet at one place, or that stand or fall together."""

import pytest

from docmile.edits import merge_paragraphs, remove_paragraphs, without_overlaps
from docmile.service.replies import save_reply
from docmile.tools import resolve_all
from tests.support.editing import codes, marked
from tests.support.tables import BUDGET, grids

pytestmark = pytest.mark.usefixtures("no_pauses")

CLAUSES = (
    "1\\. Scope of it\n\n2\\. Price of it\n\n3\\. Term of it\n\n4\\. Law of it\n\nSee clause 4."
)
TWO_GO = [{"tool": "delete_paragraph", "paragraph_id": id_} for id_ in (1, 3)]
STORY = "The first paragraph is here.\n\nThe second one follows it.\n\nThe third one ends it."
MOVE = {"tool": "move_paragraphs", "paragraph_id": 1, "after_id": 3}


def proposal_of(page, changes):
    document = page.caller.read(page.id)
    return save_reply(page.caller, document, [v.change for v in resolve_all(document, changes)])


def restyle(page, text, kind="Text", **style):
    fields = {"range": page.range(text), f"{kind.lower()}Style": style, "fields": ",".join(style)}
    page.send({f"update{kind}Style": fields})


@pytest.mark.parametrize("order", [1, -1])
def test_a_new_table_goes_above_words_that_are_put_before_the_next_paragraph(bench, order):
    table = {"tool": "insert_table", "paragraph_id": 1, "rows": [["a", "b"]]}
    words = {"paragraph_id": 2, "new_text": "Now two"}
    after = bench("One\n\ntwo").make(*[table, words][::order])
    assert marked(after) == ["One", "a", "b", "Now two"]


@pytest.mark.parametrize("axis", ["row", "column"])
def test_a_line_is_removed_once_however_often_it_is_asked(bench, axis):
    page = bench(BUDGET if axis == "row" else "Before.\n\n| Rent | 900 |\n|-|-|\n\nAfter.")
    change = {"tool": f"delete_table_{axis}", "paragraph_id": page.at("Rent")}
    result = page.apply(change, change)
    assert (len(result.applied), codes(result.rejected)) == (1, ["OVERLAP"])


@pytest.mark.parametrize("before", [True, False])
@pytest.mark.parametrize("beside", ["Item", "2026"])
@pytest.mark.parametrize("order", [1, -1])
def test_all_columns_give_way_to_a_new_one_and_come_back(bench, before, beside, order):
    page = bench(BUDGET)
    first, last = (
        {"tool": "delete_table_column", "paragraph_id": page.at(text)} for text in ("Item", "2026")
    )
    new = {"tool": "insert_table_column", "paragraph_id": page.at(beside), "cells": ["New"]}
    after = page.make(*[first, new | {"before": before}, last][::order])
    assert grids(after) == [[["New"], [""], [""], [""]]]


@pytest.mark.parametrize("joined", ["here.", "follows it."])
def test_a_layout_is_not_undone_on_a_paragraph_that_has_taken_in_another(bench, joined):
    page = bench(STORY)
    page.apply({"tool": "format_paragraph", "paragraph_id": 2, "alignment": "center"})
    place = page.range(joined)
    newline = {"startIndex": place["endIndex"], "endIndex": place["endIndex"] + 1}
    page.send({"deleteContentRange": {"range": place | newline}})
    restyle(page, "second", "Paragraph", alignment="CENTER")
    merged = page.raw()
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]
    assert page.raw() == merged


@pytest.mark.parametrize("style", [{"italic": True}, {"kind": "Paragraph", "alignment": "END"}])
def test_a_move_and_its_undo_do_not_bring_back_an_older_look(bench, style):
    page = bench(STORY)
    proposal = page.propose(MOVE)
    restyle(page, "first", **style)
    assert codes(page.accept(proposal).rejected) == ["STALE"]
    page = bench(STORY)
    page.apply(MOVE)
    restyle(page, "first", **style)
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]


def test_a_move_is_not_held_up_by_the_restyling_of_what_it_passes(bench):
    page = bench(STORY)
    proposal = page.propose(MOVE)
    restyle(page, "second", italic=True)
    assert page.accept(proposal).rejected == []
    assert marked(page.raw())[0] == "The *second* one follows it."


def test_changes_that_share_a_renumbering_are_accepted_together(bench):
    page = bench(CLAUSES)
    before, proposal = page.raw(), proposal_of(page, [*TWO_GO, *page.fixes(("See", "Read"))])
    for number in (1, 2):
        assert codes(page.accept(proposal, [number]).rejected) == ["GROUP_INCOMPLETE"]
    assert page.raw() == before
    assert page.accept(proposal, [1, 2]).rejected == []
    assert marked(page.raw()) == ["1. Price of it", "2. Law of it", "See clause 2."]
    assert page.undo().rejected == []
    assert marked(page.raw()) == marked(before)


def test_a_group_falls_with_any_of_its_changes(bench):
    page = bench(CLAUSES)
    proposal = proposal_of(page, TWO_GO)
    page.send({"deleteContentRange": {"range": page.range("Scope ")}})
    assert codes(page.accept(proposal).rejected) == ["STALE", "GROUP_INCOMPLETE"]
    page = bench(CLAUSES)
    page.apply(*TWO_GO)
    page.send({"deleteContentRange": {"range": page.range("See clause 2.")}})
    assert {*codes(page.undo().rejected)} == {"UNDO_CONFLICT", "GROUP_INCOMPLETE"}


@pytest.mark.parametrize("old", ["Text.", "| Item | Note |\n|-|-|\n| Rent | due |\n\nEnd."])
def test_markdown_cells_keep_their_emphasis(bench, old):
    table = "| Item | Note |\n|-|-|\n| Rent | due *now* |\n| [Power](https://a.example) | **9** |"
    change = {"tool": "upsert_section", "heading": "Costs", "markdown": f"{table}\n\nEnd."}
    lines = marked(bench(f"# Costs\n\n{old}").make(change))
    assert lines[-5:-1] == ["Rent", "due *now*", "[Power](https://a.example)", "**9**"]


def test_a_paragraph_is_not_both_merged_and_removed(bench):
    document = bench(STORY).read()
    merge = merge_paragraphs(document, document.paragraphs[1:])
    removal = remove_paragraphs(document, document.paragraphs[2:])
    assert without_overlaps([merge, merge, removal])[1] == [1, 2]


def test_a_table_elsewhere_is_not_taken_for_one_that_is_gone(bench):
    page = bench(f"| Rent | 900 |\n|-|-|\n\n{STORY}")
    proposal = page.propose(("900", "950"))
    page.apply({"tool": "delete_table", "paragraph_id": page.at("Rent")})
    page.apply({"tool": "insert_table", "paragraph_id": page.at("third"), "rows": [["Gas", "900"]]})
    assert codes(page.accept(proposal).rejected) == ["STALE"]


def test_an_alignment_that_someone_has_changed_again_is_not_undone(bench):
    page = bench(STORY)
    page.apply({"tool": "format_paragraph", "paragraph_id": 2, "alignment": "right"})
    restyle(page, "second", "Paragraph", alignment="CENTER")
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]


def test_a_footnote_on_a_line_with_no_words_gets_its_text(bench):
    note = {"tool": "add_footnote", "paragraph_id": 2, "find": "\xa0", "text": "Note."}
    assert marked(bench("One\n\n&nbsp;\n\nTwo").make(note))[-1] == " Note."


def test_a_footnote_gets_its_text_though_another_is_blank(bench):
    page = bench("&nbsp;\n\nOne\n\n&nbsp;\n\nTwo")
    page.send({"createFootnote": {"location": {"index": 2}}})
    page.apply({"tool": "add_footnote", "paragraph_id": 3, "find": "\xa0", "text": "Note."})
    assert [p.text.strip() for p in page.read().paragraphs if p.kind == "footnote"] == ["", "Note."]


def test_a_split_is_not_undone_across_a_new_table(bench):
    page = bench("The first half is here. The second one follows it.")
    page.apply(
        {"paragraph_id": 1, "new_text": "The first half is here.\nThe second one follows it."}
    )
    split = page.history()[0]
    page.apply({"tool": "insert_table", "paragraph_id": 1, "rows": [["Gas", "900"]]})
    assert codes(page.undo(split.edit_id).rejected) == ["UNDO_CONFLICT"]


@pytest.mark.parametrize("typed", ["\n", " "])
def test_a_footnote_whose_white_space_someone_has_changed_is_not_removed(bench, typed):
    page = bench(STORY)
    page.apply({"tool": "add_footnote", "paragraph_id": 1, "find": "first", "text": "Note."})
    page.type(typed, after="Note.")
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]


def test_changes_that_cancel_out_send_no_empty_batch(bench):
    page = bench("One\n\n&nbsp;\n\n| a | b |\n|-|-|\n\nTwo")
    page.retype("\xa0", "")
    blank = {"tool": "insert_paragraph", "paragraph_id": 2, "text": ""}
    result = page.apply(blank, {"tool": "delete_paragraph", "paragraph_id": 2})
    assert (result.edit_id, codes(result.rejected)) == (None, ["NO_CHANGE"] * 2)
