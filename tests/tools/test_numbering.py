import pytest

from docmile.document import read_document
from docmile.edits import apply_steps
from docmile.importers import markdown_document
from docmile.tools import resolve_all
from tests.support.editing import codes, marked
from tests.support.tables import grids
from tests.support.tools import outline_of, refusal

RENUMBER = {"tool": "renumber"}
CONTRACT = """# 1. Scope

See clause 3.2 and clause 2.

# 2. Price

2.1. It is paid monthly, as clause 2.2 says.

2.2. It is fixed.

# 3. Term

3.1. One year.

3.2. It renews, under article 3 of Law 9/2017."""


def outcome(lines, *changes):
    """The lines after some changes, made in memory, and the codes of their warnings."""
    source = (
        lines
        if isinstance(lines, str)
        else "\n\n".join(lines).replace(". ", "\\. ").replace(") ", "\\) ")
    )
    document = read_document(markdown_document(source))
    made = [verdict.change for verdict in resolve_all(document, changes)]
    after = apply_steps(document, [step for change in made for step in change.steps])
    warnings = [w.code for change in made for w in change.warnings if w.code != "UNDO_INEXACT"]
    return [paragraph.text for paragraph in after.paragraphs], warnings


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1. A|2. B|4. C|See clause 4.", "1. A|2. B|3. C|See clause 3."),
        ("2. A|1. B|3. C|See clause 1.", "1. A|2. B|3. C|See clause 2."),
        (
            "1. A:|a) x|c) y|d) z|2. B:|a) w|See clause 1(d).",
            "1. A:|a) x|b) y|c) z|2. B:|a) w|See clause 1(c).",
        ),
        ("Annex I|Annex III|Annex IV|See Annex IV.", "Annex I|Annex II|Annex III|See Annex III."),
        (
            "Clàusula primera. Objecte|Clàusula tercera. Preu|Clàusula quarta. Pagament|"
            "Ho diu la clàusula quarta i la clàusula 3.",
            "Clàusula primera. Objecte|Clàusula segona. Preu|Clàusula tercera. Pagament|"
            "Ho diu la clàusula tercera i la clàusula 2.",
        ),
        (
            "Artículo 1. A|Artículo 3. B|Artículo 3 bis. C|Artículo 4. D|Según el artículo 3 bis.",
            "Artículo 1. A|Artículo 2. B|Artículo 2 bis. C|Artículo 3. D|Según el artículo 2 bis.",
        ),
        (
            "1. A|1.1. x|3. B|3.1. y|3.3. z|See clause 3.3.",
            "1. A|1.1. x|2. B|2.1. y|2.2. z|See clause 2.2.",
        ),
    ],
)
def test_numbers_are_mended_in_their_own_form_with_their_references(before, after):
    assert outcome(before.split("|"), RENUMBER) == (after.split("|"), [])


def test_a_reference_that_is_in_doubt_is_left_with_a_warning():
    lines = ["1. A", "2. B", "2. C", "5. D", "See clause 2 and clause 4."]
    after, warnings = outcome(lines, RENUMBER)
    assert after == ["1. A", "2. B", "3. C", "4. D", lines[-1]]
    assert sorted(warnings) == ["REFERENCE_LOST", "REFERENCE_UNSURE"]


def test_numbers_that_are_in_order_are_no_change():
    assert refusal(CONTRACT, RENUMBER).notice.key == "NO_CHANGE.numbers"
    assert refusal("# Annex I\n\n# Annex II-A\n\n# Annex II-B", RENUMBER).code == "NO_CHANGE"


def test_a_moved_clause_takes_its_numbers_and_references_along(bench):
    page = bench(CONTRACT.replace("It is fixed.", "It is fixed.\n\n|See clause 3|\n|-|\n\nEnd."))
    after = page.make({"tool": "move_section", "heading": "clause 2", "after": "Term"})
    assert grids(after) == [[["See clause 2"]]]
    assert marked(after)[1:8] == [
        "See clause 2.2 and clause 3.",
        "# 2. Term",
        "2.1. One year.",
        "2.2. It renews, under article 3 of Law 9/2017.",
        "# 3. Price",
        "3.1. It is paid monthly, as clause 3.2 says.",
        "3.2. It is fixed.",
    ]


@pytest.mark.parametrize(
    ("asked", "after", "warnings"),
    [
        ([{"tool": "delete_paragraph", "paragraph_id": 1}], "1. B|2. C|See clause 2.", []),
        (
            [{"tool": "delete_paragraph", "paragraph_id": 3}],
            "1. A|2. B|See clause 3.",
            ["REFERENCE_LOST"],
        ),
        (
            [{"tool": "delete_paragraph", "paragraph_id": n} for n in (1, 2)],
            "1. C|See clause 1.",
            [],
        ),
        (
            [{"tool": "insert_paragraph", "paragraph_id": 1, "text": "2. N"}],
            "1. A|2. N|3. B|4. C|See clause 4.",
            [],
        ),
        (
            [{"tool": "move_paragraphs", "paragraph_id": 1, "after_id": 3}],
            "1. B|2. C|3. A|See clause 2.",
            [],
        ),
        (
            [{"tool": "move_paragraphs", "paragraph_id": 3, "after_id": 0}],
            "1. C|2. A|3. B|See clause 1.",
            [],
        ),
    ],
)
def test_numbers_follow_clauses_that_come_and_go(asked, after, warnings):
    lines, said = outcome(["1. A", "2. B", "3. C", "See clause 3."], *asked)
    told = ("RENUMBERED", "IN_GROUP")
    assert (lines, [code for code in said if code not in told]) == (after.split("|"), warnings)


def test_a_subclause_takes_the_number_of_its_new_holder():
    lines, _ = outcome(CONTRACT, {"tool": "move_paragraphs", "paragraph_id": 4, "after_id": 7})
    assert lines[1] == "See clause 3.3 and clause 2."
    assert [line[:3] for line in lines[3:]] == ["2.1", "3. ", "3.1", "3.2", "3.3"]
    assert lines[6] == "3.2. It is paid monthly, as clause 2.1 says."


def test_a_prefix_that_never_was_the_holders_number_stays():
    lines = ["3. Ports", "2.1. A", "2.2. B", "End."]
    after, _ = outcome(lines, {"tool": "move_paragraphs", "paragraph_id": 2, "after_id": 3})
    assert after == ["3. Ports", "2.1. B", "2.2. A", "End."]


def test_a_gap_that_was_there_is_not_closed_unasked():
    lines = ["1. A", "2. B", "5. C"]
    assert outcome(lines, {"tool": "delete_paragraph", "paragraph_id": 1}) == (
        lines[1:],
        ["NUMBERS_LEFT"],
    )
    move = {"tool": "move_paragraphs", "paragraph_id": 2, "after_id": 3}
    assert outcome(lines, move)[0] == ["1. A", "2. C", "5. B"]


@pytest.mark.parametrize("moved", [4, 8, 9])
def test_a_letter_out_of_order_is_still_a_letter(moved):
    lines = [f"{letter}. Item {letter}" for letter in "abcdefghijk"]
    after, _ = outcome(
        lines, {"tool": "move_paragraphs", "paragraph_id": moved, "after_id": moved + 1}
    )
    assert [line[0] for line in after] == [line[0] for line in lines]
    assert after[moved][-1] == lines[moved - 1][-1]


def test_references_follow_an_automatic_list(bench):
    page = bench("1. Scope\n2. Price\n3. Term\n\nSee clause 2.")
    after = page.make({"tool": "insert_paragraph", "paragraph_id": 1, "text": "Parties"})
    assert outline_of(after)[2:] == ["3. Price", "4. Term", "See clause 3."]


def test_a_renumbering_is_undone_whole_or_not_at_all(writer):
    page = writer("# 1. Scope\n\n# 3. Price\n\nSee clause 3 for it.")
    page.apply(RENUMBER)
    page.retype("clause 2", "the annex")
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]
    assert page.lines()[1] == "# 2. Price"
