import pytest

from docmile.edits import codec
from docmile.tools import resolve
from tests.support.documents import IMAGE, docs_json, para
from tests.support.editing import codes, marked
from tests.support.snapshots import anchored
from tests.support.tables import grids
from tests.support.tools import outline_of, refusal

REPORT = """# Goals

We **will** [grow](https://a.example).

- Hire
  - Two people
- Open

# Costs

| Item | 2026 |
|---|---|
| Rent | *900* |

# Risks

1. Rain
2. Snow
3. Wind
"""
GOALS = ["# Goals", "We **will** [grow](https://a.example).", "- Hire", "  - Two people", "- Open"]
RISKS = ["# Risks", "- Rain", "- Snow", "- Wind"]


def move(heading, **where):
    return {"tool": "move_section", "heading": heading, **where}


def headings(raw):
    return [line[2:] for line in marked(raw) if line.startswith("# ")]


@pytest.mark.parametrize(
    ("asked", "order"),
    [
        (move("Goals", after="Costs"), ["Costs", "Goals", "Risks"]),
        (move("goals", after="Risks"), ["Costs", "Risks", "Goals"]),
        (move("Costs", before="Goals"), ["Costs", "Goals", "Risks"]),
        (move("Costs", after="Risks"), ["Goals", "Risks", "Costs"]),
        (move("Risks", before="Goals"), ["Risks", "Goals", "Costs"]),
    ],
)
def test_a_section_moves_with_its_styles_lists_and_tables(bench, asked, order):
    page = bench(REPORT)
    before, after = page.raw(), page.make(asked)
    lines = [line for line in marked(after) if line]
    assert (headings(after), grids(after)) == (order, grids(before))
    assert sorted(lines) == sorted(line for line in marked(before) if line)
    for section in (GOALS, RISKS):
        assert lines[lines.index(section[0]) :][: len(section)] == section


def test_items_move_within_their_list(bench):
    page = bench(REPORT)
    rain, wind = page.at("Rain"), page.at("Wind")
    asked = {"tool": "move_paragraphs", "paragraph_id": rain, "last_id": rain + 1, "after_id": wind}
    assert outline_of(page.make(asked))[-3:] == ["1. Wind", "2. Rain", "3. Snow"]


def test_the_other_side_moves_to_spare_a_picture_or_a_comment(bench):
    page = bench(docs_json(para("One", IMAGE), "Two", "Three", "End"))
    after = page.make({"tool": "move_paragraphs", "paragraph_id": 1, "after_id": 3})
    assert (marked(after), page.keys) == (
        ["Two", "Three", "One\ufffc", "End"],
        ["MOVED_OTHER_SIDE"],
    )
    comment = page.comment("Three")
    after = page.make({"tool": "move_paragraphs", "paragraph_id": 2, "after_id": 0})
    assert (marked(after)[:2], anchored(after)) == (["Three", "Two"], {comment: "Three"})


@pytest.mark.parametrize(
    ("source", "asked", "key"),
    [
        ("# A\n\n## B\n\nx\n\n## C", move("A", after="B"), "CANNOT_MOVE.inside"),
        (REPORT, move("Goals", before="Costs"), "NO_CHANGE"),
        (REPORT, move("Goals", after="Nowhere"), "UNKNOWN_TARGET.heading"),
        (REPORT, move("Goals"), "MISSING_FIELDS"),
        (
            REPORT,
            {"tool": "move_paragraphs", "paragraph_id": 7, "after_id": 9},
            "CANNOT_MOVE.cells",
        ),
        (
            docs_json(para(IMAGE), para(IMAGE), "End"),
            {"tool": "move_paragraphs", "paragraph_id": 1, "after_id": 2},
            "PROTECTED_OBJECT.move",
        ),
    ],
)
def test_a_move_that_cannot_be_made_is_refused(source, asked, key):
    assert refusal(source, asked).notice.key == key


@pytest.mark.parametrize(("heading", "word"), [("Goals", "Hire"), ("Costs", "Rent")])
def test_a_move_is_written_and_undone_whole_or_not_at_all(writer, heading, word):
    page = writer(REPORT)
    proposal = page.propose(move(heading, after="Risks"))
    page.type(" more", after=word)
    before = page.lines()
    assert (codes(page.accept(proposal).rejected), page.lines()) == (["STALE"], before)
    page.apply(move(heading, after="Risks"))
    page.type(" still", after=word)
    before = page.lines()
    assert (codes(page.undo().rejected), page.lines()) == (["UNDO_CONFLICT"], before)


def test_a_move_can_be_suggested(writer):
    page = writer("One.\n\nTwo.\n\nThree.\n\nEnd.")
    page.apply({"tool": "move_paragraphs", "paragraph_id": 1, "after_id": 3}, suggest=True)
    assert page.lines() == ["One.", "Two.", "Three.", "One.", "End."]
    page.undo()
    assert page.lines() == ["One.", "Two.", "Three.", "End."]


def test_a_moved_table_keeps_the_paragraph_that_it_is_put_under(bench):
    page = bench("One\n\nTwo\n\n| a | b |\n|-|-|\n\nThree\n\nFour")
    table = {"tool": "move_paragraphs", "paragraph_id": page.at("a"), "after_id": 1}
    away = {"tool": "move_paragraphs", "paragraph_id": 1, "after_id": page.at("Three")}
    result = page.apply(away, table)
    assert (len(result.applied), codes(result.rejected)) == (1, ["OVERLAP"])


@pytest.mark.parametrize(
    ("change", "is_move"),
    [({"tool": "move_paragraphs", "after_id": 2}, True), ({"tool": "delete_paragraph"}, False)],
)
def test_a_change_stored_without_the_mark_of_a_move_is_still_known_for_one(desk, change, is_move):
    made = resolve(desk("One\n\nTwo\n\nThree").read(), change | {"paragraph_id": 1})
    stored = codec.change_to_json(made)
    del stored["is_move"]
    assert codec.change_from_json(stored).is_move is is_move
