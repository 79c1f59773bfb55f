"""What each reading function tells a model."""

import pytest

from docmile.assistant.engines.steps.arithmetic import calculate
from tests.support.assistant import long_markdown
from tests.support.models import uses
from tests.support.steps import ABOUT_COMMENTS, CONTRACT


@pytest.fixture
def told(model_server):
    def told(desk, function, **arguments):
        model_server.queue(uses(function, **arguments), "Res.")
        desk.ask(ABOUT_COMMENTS)
        return model_server.calls[-1].results[0]

    return told


@pytest.mark.parametrize(
    ("function", "arguments", "present", "absent"),
    [
        ("outline", {}, "3 to 5: ## 1. Preu", "24.000"),
        ("outline", {}, "9 to 16: table 1, 4 rows", "Parc"),
        ("read", {"clause": "clàusula 2"}, "{{7}} Jardins Roure", "{{4}}"),
        ("read", {"clause": "2"}, "{{7}} Jardins Roure", "{{4}}"),
        ("read", {"clause": "Garantia"}, "{{7}} Jardins Roure", "{{4}}"),
        ("read", {"first_id": 4, "last_id": 5}, "{{5}} Es paga", "{{6}}"),
        ("search", {"query": "quotes"}, "{{5}} Es paga", "{{7}}"),
        ("mentions", {"texts": ["24.000", "IVA"]}, "2 times. {{4}} {{16}}\nIVA: 0 times", "{{5}}"),
        ("table", {"paragraph_id": 12}, "⟦table 1, row 4⟧\n{{15}} Total\n{{16}} 24.000", "{{4}}"),
        ("count", {"first_id": 4, "last_id": 5}, "Words: 15. Characters: 72. Paragraphs: 2", "{"),
        ("comments", {}, "Comments: 0", "unknown"),
    ],
)
def test_a_function_shows_what_was_asked_for(contract, told, function, arguments, present, absent):
    result = told(contract, function, **arguments)
    assert present in result
    assert absent not in result


def test_the_outline_has_clauses_that_are_not_headings(model_desk, told):
    desk = model_desk(
        "Clàusula primera. Preu\n\nCent euros.\n\nClàusula segona. Termini\n\nUn any."
    )
    assert "3 to 4: Clàusula segona. Termini" in told(desk, "outline")


def test_the_checks_give_each_finding_with_its_place(model_desk, told):
    result = told(model_desk("We will recieve the report on time."), "check")
    assert "{{1}} error «recieve» → «receive»" in result


def test_comments_and_suggestions_come_with_their_places(contract, told):
    comment = {"insertComment": {"range": {"startIndex": 1, "endIndex": 10}, "content": "Quin?"}}
    contract.google.edit(contract.id, [comment])
    typed = {"insertText": {"location": {"index": 1}, "text": "Nou "}}
    contract.google.edit(contract.id, [typed], suggest=True)
    summary, thread, suggestion = told(contract, "comments").split("\n")
    assert "Pending suggestions: 1" in summary
    assert "{{1}} (open, on «Contracte»)" in thread
    assert thread.endswith(": Quin?")
    assert suggestion.endswith("insertion of «Nou » in {{1}}, by Colleague")


def test_a_long_range_is_paged(model_desk, told):
    desk = model_desk(long_markdown(8))
    first = told(desk, "read")
    rest = int(first.rpartition("starts at paragraph ")[2].rstrip("."))
    assert len(first) < desk.caller.settings.context_budget
    assert f"{{{{{rest - 1}}}}}" in first
    assert told(desk, "read", first_id=rest).endswith("30 de juny.")


def test_a_paragraph_longer_than_a_page_can_be_read_to_its_end(model_desk, told):
    desk = model_desk(CONTRACT + "\n" + "Una frase. " * 2000 + "Fi.")
    last = len(desk.caller.read(desk.id).paragraphs)
    offset = int(told(desk, "read", first_id=last).rpartition("offset ")[2].rstrip("."))
    assert told(desk, "read", first_id=last, offset=offset).endswith("Fi.")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("0.1 + 0.2", "0.3"),
        ("84600 * 1.21", "102366"),
        ("round(2.675, 2)", "2.68"),
        (" -(163 - 142) / 7 ", "-3"),
        ("round(1000 * 1.03 ** 2)", "1061"),
    ],
)
def test_arithmetic_is_exact(expression, value):
    assert calculate(expression) == value


@pytest.mark.parametrize(
    "expression", ["1/0", "9**9**9", "1,5 + 2", "1.000.000", "x", "True", "abs(1)", "(" * 999, ""]
)
def test_anything_but_arithmetic_is_refused(expression):
    with pytest.raises(ValueError):  # noqa: PT011
        calculate(expression)
