from hypothesis import given
from hypothesis import strategies as st

from docmile.comparison import redline
from docmile.document import read_document
from docmile.importers import markdown_document, text_document

CLAUSES = {
    "Rent": "The tenant shall pay 1,500.50 euros each month to the landlord.",
    "Pets": "The tenant may not keep animals on the premises.",
    "Repairs": "The landlord shall mend the roof and the outer walls.",
    "Notices": "Notices are given in writing at the addresses above.",
}


def lease(order=tuple(CLAUSES), **texts):
    parts = (f"## {n}. {name}\n\n{(CLAUSES | texts)[name]}" for n, name in enumerate(order, 1))
    return read_document(markdown_document("\n\n".join(parts)))


def side(revision, left_out):
    return "".join(text for kind, text in revision.diff if kind != left_out)


def test_changes_of_meaning_come_before_rewordings():
    new = lease(
        Rent="The tenant shall pay 1,500.50 euros every month to the landlord.",
        Pets="The tenant may keep animals on the premises.",
    )
    grave, slight = redline(lease(), new, "en")
    assert (grave.new[0].where, grave.of_substance) == ("2. Pets", True)
    assert (slight.new[0].where, slight.of_substance) == ("1. Rent", False)


def test_a_figure_changes_whole():
    (change,) = redline(lease(), lease(Rent=CLAUSES["Rent"].replace("500", "600")), "en")
    assert change.diff[1:3] == [("delete", "1,500.50"), ("insert", "1,600.50")]


def test_a_moved_clause_is_one_move_and_what_changed_in_it_is_still_shown():
    new = lease(("Pets", "Repairs", "Notices", "Rent"), Rent=CLAUSES["Rent"].replace("500", "900"))
    changed, moved, renumbered = redline(lease(), new, "en")
    assert (changed.kind, changed.differences[0].kind) == ("changed", "fact")
    assert (moved.kind, moved.old[0].where, moved.new[0].where) == ("moved", "1. Rent", "4. Rent")
    assert [line.label for line in renumbered.new] == ["1.", "2.", "3."]


def test_a_reference_that_follows_its_clause_is_no_change_of_meaning():
    def cited(number, days=9, order=("Rent", "Repairs", "Notices")):
        return lease(order, Rent=f"Rent stops for {days} days if clause {number} is broken.")

    def meaning(new):
        changes = redline(cited(3, order=tuple(CLAUSES)), new, "en")
        return [change.in_brief for change in changes if change.differences]

    assert meaning(cited(2)) == []
    assert meaning(cited(2, days=5)) == ["9 days → 5 days"]
    assert meaning(cited(1)) == ["3 → 1"]


def test_a_table_is_compared_by_rows():
    table = "| Item | Cost |\n|-|-|\n| Paint and brushes | {} |\n{}| Doors | 80 |"
    old, new = (table.format(*each) for each in [(40, ""), (45, "| Locks | 12 |\n")])
    changes = redline(*(read_document(markdown_document(text)) for text in (old, new)), "en")
    assert [(change.kind, side(change, "delete")) for change in changes] == [
        ("changed", "Paint and brushes | 45"),
        ("added", "Locks | 12"),
    ]


LINES = st.lists(
    st.lists(st.sampled_from(["rent", "is", "due", "not", "now", "pay"]), min_size=1).map(" ".join)
)


@given(LINES, LINES)
def test_every_difference_is_accounted_for(old, new):
    changes = redline(*(read_document(text_document("\n".join(x))) for x in (old, new)), "en")
    assert bool(changes) == (old != new)
    edits = [change for change in changes if change.kind != "moved"]
    gone, come = ([side(each, kind) for each in edits] for kind in ("insert", "delete"))
    assert sorted(filter(None, old + come)) == sorted(filter(None, new + gone))
