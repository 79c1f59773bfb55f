"""replace_term, the paragraph tools and set_table_cell."""

import pytest

from docmile.edits import ReplaceAll
from tests.support.documents import document
from tests.support.tools import outline_of, refusal, resolved

LIST = "# Títol\n\n1. Un\n   1. Fill\n2. Dos\n\nFinal."
BUDGET = "| Partida | 2025 | 2026 |\n|-|-|-|\n| Obra | 100 | **200** |\n| Educació | 5 | |"


def term(find, replace):
    return {"tool": "replace_term", "find": find, "replace": replace}


def cell(row, column, text, **more):
    return {"tool": "set_table_cell", "row": row, "column": column, "text": text, **more}


def test_a_term_changes_only_as_a_whole_word_with_its_case_and_accents(edit):
    source = "La mes, el més, Mes, mesos i l'mes.\n\n- **mes** a mes"
    assert outline_of(edit(source, term("mes", "any"))) == [
        "L'any, el més, Mes, mesos i l'any.",
        "- any a any",
    ]


def test_a_term_is_left_in_code_and_addresses_and_that_is_said(edit):
    source = "Usa acme, `acme` o www.acme.com.\n\n```\nacme = 1\n```"
    after = outline_of(edit(source, term("acme", "zenit")))
    assert after[:2] == ["Usa zenit, acme o www.acme.com.", "acme = 1"]
    (warning,) = resolved(source, term("acme", "zenit")).warnings
    assert warning.text().endswith(": 3.")


def test_a_figure_is_not_found_inside_a_longer_one(edit):
    after = edit("Són 500, no 1.500 ni 500,25: 500.", term("500", "750"))
    assert outline_of(after) == ["Són 750, no 1.500 ni 500,25: 750."]


def test_a_term_stays_inside_the_selection():
    change = resolved("Un gat.\n\nDos: gat, gat.", term("gat", "peix"), select="Dos: gat,")
    assert (change.added, change.replace_all) == ("peix", None)


def test_google_is_asked_to_replace_all_when_that_is_the_same(edit, either_google):
    source = "Acme creix.\n\n- **Acme** guanya."
    proved = resolved(source, term("Acme", "Zenit")).replace_all
    assert proved == ReplaceAll("Acme", "Zenit", ("t.0",), 2)
    assert outline_of(edit(source, term("Acme", "Zenit"))) == ["Zenit creix.", "- Zenit guanya."]
    assert [list(each) for each in either_google.writes[0].body["requests"]] == [["replaceAllText"]]


@pytest.mark.parametrize(
    "other", ["màssa", "massat", "maßa", "ma**ssa**", "`massa`", "[massa](https://example.com)"]
)
def test_ranges_are_used_when_google_might_do_something_else(other):
    assert resolved(f"Una massa i {other}.", term("massa", "pasta")).replace_all is None


def test_a_term_that_is_not_there_is_refused():
    assert refusal("Els mesos.", term("mes", "any")).code == "HALLUCINATION"


@pytest.mark.parametrize(
    ("given", "place", "line"),
    [
        ({"paragraph_id": 1}, 1, "Nou"),
        ({"paragraph_id": 1, "before": True}, 0, "Nou"),
        ({"paragraph_id": 2}, 3, "2. Nou"),
        ({"paragraph_id": 3}, 3, "  2. Nou"),
        ({"paragraph_id": 4, "before": True}, 3, "2. Nou"),
        ({"paragraph_id": 4, "kind": "paragraph"}, 4, "Nou"),
        ({"paragraph_id": 5}, 5, "Nou"),
        ({"paragraph_id": 5, "kind": "bullet"}, 5, "- Nou"),
    ],
)
def test_a_new_paragraph_is_like_its_neighbour(edit, given, place, line):
    after = outline_of(edit(LIST, {"tool": "insert_paragraph", "text": "Nou", **given}))
    assert (after[place], len(after)) == (line, 6)


@pytest.mark.parametrize("paragraph_id", [1, 4, 5])
def test_a_paragraph_is_deleted_once_confirmed(edit, paragraph_id):
    change = {"tool": "delete_paragraph", "paragraph_id": paragraph_id}
    expected = ["# Títol", "1. Un", "  1. Fill", "2. Dos", "Final."]
    del expected[paragraph_id - 1]
    assert outline_of(edit(LIST, change)) == expected
    assert resolved(LIST, change).needs_confirmation


def test_a_paragraph_that_has_changed_is_not_deleted():
    change = {"tool": "delete_paragraph", "paragraph_id": 4, "original_text": "Tres"}
    assert refusal(LIST, change).code == "STALE"


def test_heading_levels_are_set_and_cleared(edit):
    levels = [{"tool": "set_heading_level", "paragraph_id": n, "level": n - 1} for n in (1, 5)]
    after = outline_of(edit(LIST, *levels))
    assert (after[0], after[-1]) == ("Títol", "#### Final.")


@pytest.mark.parametrize(
    "change",
    [
        {"tool": "set_heading_level", "level": 2},
        {"tool": "insert_paragraph", "text": "Nou"},
    ],
)
def test_a_selected_word_stands_for_its_paragraph(change):
    assert resolved("Un gat.\n\nDos.", change | {"paragraph_id": 1}, select="Un").splices
    assert refusal("Un gat.\n\nDos.", change | {"paragraph_id": 2}, "Un").code == "OUT_OF_SCOPE"


def test_cells_are_set_by_their_labels(edit):
    after = edit(BUDGET, cell("Obra", 2026, 250), cell("educacio", "2026", "7\n8"))
    cells = [line[2:] for line in outline_of(after) if line.startswith("|")]
    assert cells[3:] == ["Obra", "100", "250", "Educació", "5", "7", "8"]


def test_labels_may_stand_below_a_title_and_beside_numbers(edit):
    table = [["Pla", "", ""], ["#", "Tasca", "Qui"], ["1", "Obra", "Anna"]]
    after = edit(document("", table, "").raw, cell("Obra", "Qui", "Pau"))
    assert outline_of(after)[-2] == "| Pau"


def test_a_cell_must_be_one_and_only_one():
    twice = f"Un.\n\n{BUDGET}\n\nDos.\n\n{BUDGET}"
    assert refusal(twice, cell("Obra", "2030", "1")).code == "UNKNOWN_TARGET"
    assert refusal(twice, cell("Obra", "2025", "1")).code == "AMBIGUOUS"
    assert resolved(twice, cell("Obra", "2025", "1", paragraph_id=12)).paragraph_id == 16


def test_deleting_all_of_a_cell_says_that_the_cell_stays():
    change = resolved(BUDGET, {"tool": "delete_paragraph", "paragraph_id": 3})
    assert [warning.code for warning in change.warnings] == ["CELL_STAYS"]
