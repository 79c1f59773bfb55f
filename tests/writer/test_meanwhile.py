"""What others do between a preview and its acceptance, or an edit and its undo, is kept."""

import pytest

from docmile.edits import merge_paragraphs
from docmile.service.apply import write_changes
from tests.support.editing import Writer, codes
from tests.support.snapshots import snapshot

pytestmark = pytest.mark.usefixtures("no_pauses")

SPLIT = {"paragraph_id": 1, "new_text": "La casa és gran.\nTé un jardí."}
WHOLE = "La casa és gran. Té un jardí."


@pytest.fixture
def page(either_google, make_caller):
    return Writer(either_google, make_caller(either_google), f"{WHOLE}\n\nFi")


def reshape(page, text, **style):
    """None resets a value."""
    values = {name: value for name, value in style.items() if value is not None}
    update = {"range": page.range(text), "paragraphStyle": values, "fields": ",".join(style)}
    page.send({"updateParagraphStyle": update})


def shapes(page):
    (lines,) = snapshot(page.raw(), ids=False).values()
    return [(line.style, line.bullet) for line in lines]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda page: reshape(page, "casa", alignment="END"),
        lambda page: reshape(page, "casa", alignment=None),
        lambda page: reshape(page, "casa", namedStyleType="HEADING_2"),
        lambda page: page.send(
            {
                "createParagraphBullets": {
                    "range": page.range("casa"),
                    "bulletPreset": "BULLET_DISC_CIRCLE_SQUARE",
                }
            }
        ),
    ],
)
def test_both_halves_of_a_split_take_the_shape_that_the_paragraph_has_now(page, meanwhile):
    reshape(page, "casa", alignment="CENTER")
    proposal = page.propose(SPLIT)
    meanwhile(page)
    reshaped, last = shapes(page)
    assert page.accept(proposal).rejected == []
    assert shapes(page) == [reshaped, reshaped, last]
    assert page.undo().rejected == []
    assert shapes(page) == [reshaped, last]


def test_a_heading_does_not_bring_back_an_alignment_that_someone_took_off(page):
    reshape(page, "casa", alignment="CENTER")
    proposal = page.propose({"tool": "set_heading_level", "paragraph_id": 1, "level": 2})
    reshape(page, "casa", alignment=None)
    assert page.accept(proposal).rejected == []
    style, _ = shapes(page)[0]
    assert (style["namedStyleType"], style.get("alignment", "START")) == ("HEADING_2", "START")


def test_an_alignment_is_not_set_over_one_that_someone_took_off(page):
    reshape(page, "casa", alignment="CENTER")
    proposal = page.propose({"tool": "format_paragraph", "paragraph_id": 1, "alignment": "right"})
    reshape(page, "casa", alignment=None)
    assert codes(page.accept(proposal).rejected) == ["STALE"]


def test_words_written_with_a_split_follow_a_later_text_style(page):
    proposal = page.propose({"paragraph_id": 1, "new_text": "La casa és gran i\namb un jardí."})
    page.restyle(WHOLE, italic=True)
    page.accept(proposal)
    assert page.lines() == ["*La casa és gran i*", "*amb un jardí.*", "Fi"]


def test_a_split_is_not_undone_over_a_shape_that_only_its_first_half_was_given(page):
    edit = page.apply(SPLIT).edit_id
    reshape(page, "casa", namedStyleType="HEADING_1")
    assert codes(page.undo(edit).rejected) == ["UNDO_CONFLICT"]
    reshape(page, "jardí", namedStyleType="HEADING_1")
    assert page.undo(edit).rejected == []
    assert page.lines() == [f"# {WHOLE}", "Fi"]


def test_sentences_typed_around_a_paragraph_do_not_make_its_rewrite_stale(page):
    proposal = page.propose({"paragraph_id": 1, "new_text": "Una casa és gran. Té un hort!"})
    page.type(" I un pou.", after="jardí.")
    page.type("La veus? ", before="La casa")
    assert page.accept(proposal).rejected == []
    assert page.lines()[0] == "La veus? Una casa és gran. Té un hort! I un pou."


def test_removing_text_that_has_been_commented_on_since_is_warned_of(page):
    proposal = page.propose((" Té un jardí.", ""))
    page.comment("jardí")
    assert codes(page.accept(proposal).warnings) == ["COMMENT_TEXT_REMOVED"]


def test_a_last_sentence_comes_back_before_one_that_was_typed_since(page):
    page.apply((" Té un jardí.", ""))
    page.type(" És blanca.", after="gran.")
    assert page.undo().rejected == []
    assert page.lines()[0] == f"{WHOLE} És blanca."


def test_a_last_sentence_that_someone_has_typed_again_does_not_come_back_twice(page):
    page.apply((" Té un jardí.", ""))
    page.type(" Té un jardí.", after="gran.")
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]


def test_a_suggestion_that_someone_has_typed_in_is_not_withdrawn(page):
    page.apply(("jardí", "hort bonic"), ("Fi", "Final"), suggest=True)
    page.type(" ben", after="hort")
    result = page.undo()
    assert "hort ben bonic" in page.lines()[0]
    assert page.lines()[1] == "Fi"
    assert codes(result.rejected) == ["UNDO_CONFLICT"]


@pytest.mark.parametrize("fix", [("jardí", "jardí. I un pou"), ("La casa", "La veus? La casa")])
def test_an_insertion_that_could_be_read_as_another_is_made_once(page, fix):
    first, second = page.propose(fix), page.propose(fix)
    page.google.faults.fail("write", 503, after=True)
    assert page.accept(first).edit_id
    assert codes(page.accept(second).rejected) == ["STALE"]
    assert page.lines()[0] == WHOLE.replace(*fix)


RENT = "The rent is 900 euros a month."


@pytest.mark.parametrize("late", ["undo", "accept"])
def test_a_figure_is_not_followed_into_another_cell(writer, late):
    page = writer("| Item | 2026 | 2027 |\n|-|-|-|\n| Rent | 900 | 800 |")
    made = page.apply(("900", "950")) if late == "undo" else page.propose(("900", "950"))
    ours = "950" if late == "undo" else "900"
    page.retype(ours, "975"), page.retype("800", ours)
    before = page.lines()
    assert (page.undo() if late == "undo" else page.accept(made)).rejected
    assert page.lines() == before


def test_a_copy_is_not_taken_for_its_original(writer):
    page = writer("Flat A\n\nFlat B\n\nEnd")
    page.apply({"tool": "insert_paragraph", "paragraph_id": 1, "text": RENT})
    proposal = page.propose(("900", "950"))
    page.type(", bills included", after="month"), page.type(f"\n{RENT}", after="Flat B")
    page.accept(proposal), page.undo(page.history()[-1].edit_id)
    assert page.lines()[2:] == ["Flat B", RENT, "End"]


@pytest.mark.parametrize("word", ["La", "jardí"])
def test_a_change_of_format_touches_only_what_it_names(page, word):
    proposal = page.propose({"tool": "format_text", "paragraph_id": 1, "bold": True})
    page.restyle(word, link={"url": "u:"})
    assert page.accept(proposal).rejected == []
    page.restyle("casa", italic=True)
    assert page.undo().rejected == []
    assert page.lines()[0] == WHOLE.replace(word, f"[{word}](u:)").replace("casa", "*casa*")


def test_words_that_someone_has_linked_in_part_are_not_replaced(page):
    proposal = page.propose(("Té un jardí", "Fa goig"))
    page.restyle("Té un", link={"url": "u:"}), page.restyle("ar", italic=True)
    assert codes(page.accept(proposal).rejected) == ["STALE"]


def test_formatting_that_someone_took_off_does_not_bar_the_way_back(page):
    page.apply(("Fi", "Final"))
    page.apply({"tool": "format_text", "paragraph_id": 1, "find": "casa", "bold": True})
    page.restyle("casa", bold=False)
    assert codes(page.undo().rejected) == ["ALREADY_UNDONE"]
    assert page.undo().edit_id
    assert page.lines() == [WHOLE, "Fi"]


@pytest.mark.parametrize(("typed", "place"), [({"after": "jardí."}, 3), ({"before": "Fi"}, 2)])
def test_a_paragraph_comes_back_between_its_blank_lines(page, typed, place):
    page.type("\nClàusula\n\n", before="Fi")
    page.apply({"tool": "delete_paragraph", "paragraph_id": 3})
    page.type("\nNova" if "after" in typed else "Nova\n", **typed)
    assert page.undo().rejected == []
    assert page.lines()[place - 1 : place + 2] == ["", "Clàusula", ""]


def test_both_halves_of_an_undone_merge_keep_the_shape_it_was_given(page):
    page.type("\n", after="gran.")
    document = page.read()
    write_changes(page.caller, document, {"k": merge_paragraphs(document, document.paragraphs[:2])})
    reshape(page, "casa", alignment="CENTER")
    assert page.undo().rejected == []
    assert [style.get("alignment") for style, _ in shapes(page)] == ["CENTER", "CENTER", None]


def test_a_paragraph_has_no_place_between_two_that_have_been_merged(writer):
    page = writer("The flat has been let.\n\nNobody wants a garage.\n\nEnd")
    proposal = page.propose({"tool": "insert_paragraph", "paragraph_id": 1, "text": RENT})
    document = page.read()
    write_changes(page.caller, document, {"k": merge_paragraphs(document, document.paragraphs[:2])})
    assert codes(page.accept(proposal).rejected) == ["STALE"]


def test_a_new_layout_does_not_bring_back_an_alignment_that_was_taken_off(page):
    reshape(page, "casa", alignment="CENTER")
    proposal = page.propose({"tool": "format_paragraph", "paragraph_id": 1, "kind": "bullet"})
    reshape(page, "casa", alignment=None)
    assert page.accept(proposal).rejected == []
    style, bullet = shapes(page)[0]
    assert bullet
    assert "alignment" not in style


def test_a_move_back_above_a_table_does_not_bring_back_an_older_look(bench):
    page = bench(f"{RENT}\n\nCosts\n\n| Gas | 70 |\n|-|-|\n\nFlat A\n\nEnd")
    move = page.propose({"tool": "move_paragraphs", "paragraph_id": 1, "after_id": 5})
    page.apply({"tool": "delete_paragraph", "paragraph_id": 2})
    assert page.accept(move).rejected == []
    reshape(page, "rent", alignment="CENTER")
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]


def test_another_kind_of_list_does_not_take_away_a_depth_that_someone_has_set(writer):
    page = writer("1. Rent\n2. Gas\n\nEnd")
    proposal = page.propose({"tool": "format_paragraph", "paragraph_id": 2, "kind": "bullet"})
    items = page.range("Rent") | {"endIndex": page.range("Gas")["endIndex"]}
    page.send({"deleteParagraphBullets": {"range": items}})
    page.type("\t", before="Gas")
    preset = {"bulletPreset": "NUMBERED_DECIMAL_ALPHA_ROMAN"}
    page.send({"createParagraphBullets": {"range": items, **preset}})
    assert page.lines() == ["- Rent", "  - Gas", "End"]
    assert codes(page.accept(proposal).rejected) == ["STALE"]
