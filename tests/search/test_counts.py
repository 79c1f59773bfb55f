import pytest

from docmile.document import Span
from docmile.search.counts import count
from tests.support.prose import prose

MINUTES = prose(
    "# Attendees",
    "- Ruth Cole, councillor",
    "- Tom Hill, councillor",
    "- Ann Lee – mayor",
    "# Decisions",
    "1. Buy vans:",
    "a) one red;",
    "b) one blue.",
    "2. Close the depot.",
    "That was all.",
    "# Actions",
    "|Task|Owner|Due|",
    "|Order|Tom|May|",
    "|Sell|Ann|June|",
)


@pytest.mark.parametrize(
    ("question", "language", "expected"),
    [
        ("How many words does the document have?", "en", [("words", 37)]),
        ("Quantes paraules té?", "ca", [("words", 37)]),
        ("How many words are there in Attendees?", "en", [("words", 9)]),
        ("¿Cuántas filas tiene la tabla?", "es", [("rows", 2)]),
        ("how many columns in the actions table", "en", [("columns", 3)]),
        ("How many tables are there?", "en", [("tables", 1)]),
        ("How many items are in the list?", "en", [("items", 3), ("items", 2)]),
        ("How many councillors attended?", "en", [("items", 3)]),
        ("How many decisions are there?", "en", [("items", 2)]),
        ("How many attendees voted against?", "en", []),
        ("How many depots may I close?", "en", []),
        ("How many words may a poem have?", "en", []),
        ("Do councillors count as attendees?", "en", []),
        ("How many?", "en", []),
    ],
)
def test_what_is_asked_for_is_counted_exactly(question, language, expected):
    assert [one[:2] for one in count(MINUTES, question, language)] == expected


def test_a_selection_is_counted_to_the_character():
    selected = [Span(2, 0, 9)]
    assert count(MINUTES, "count the words", "en", selected)[0].number == 2
    assert count(MINUTES, "count the characters", "en", selected)[0].number == 9


def test_clauses_are_counted_by_their_labels_and_not_by_the_last_number():
    contract = prose("## Clause 1. Rent", "1.1. Monthly.", "## Clause 2. Pets", "## Clause 4. Keys")
    assert [one[:2] for one in count(contract, "How many clauses?", "en")] == [("clauses", 3)]
