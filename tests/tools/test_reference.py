"""Runs the examples in docs/changes.md."""

import json
import re
from pathlib import Path

import pytest

from docmile.document import read_document
from docmile.importers import markdown_document
from docmile.messages import catalogue
from docmile.service.views import change_view
from docmile.tools import TOOLS, resolve, tool_of
from tests.support.snapshots import snapshot

PAGE = (Path(__file__).parents[2] / "docs" / "changes.md").read_text(encoding="utf-8")
SOURCE = re.search(r"````markdown\n(.*?)````", PAGE, re.DOTALL)[1]
EXAMPLES = [
    json.loads(line)
    for block in re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
    for line in block.splitlines()
]
each_example = pytest.mark.parametrize("example", EXAMPLES, ids=tool_of)


def test_every_tool_has_an_example():
    assert set(map(tool_of, EXAMPLES)) == set(TOOLS)


def test_every_code_on_the_page_exists():
    codes = {key.partition(".")[0] for key in catalogue()}
    assert set(re.findall(r"`([A-Z_]{5,})`", PAGE)) <= codes


def with_threads():
    """The page's document, with the comment and the suggestion that it supposes."""
    source = markdown_document(SOURCE) | {"comments": [{"commentId": "c1", "headPost": {}}]}
    last = source["tabs"][0]["documentTab"]["body"]["content"][-1]["paragraph"]
    last["elements"][0]["textRun"]["suggestedInsertionIds"] = ["s1"]
    return source


def is_about_threads(example):
    return TOOLS[tool_of(example)].topic == "comment"


@pytest.mark.parametrize("example", [*filter(is_about_threads, EXAMPLES)], ids=tool_of)
def test_an_example_about_threads_is_written(writer, example):
    page = writer(with_threads())
    before = page.raw() | {"revisionId": None}
    assert page.apply(example).rejected == []
    assert page.raw() | {"revisionId": None} != before


def test_the_example_of_a_new_document_makes_one(writer):
    (example,) = (each for each in EXAMPLES if tool_of(each) == "create_document")
    assert writer(SOURCE).apply(example).address


def edits_the_page(example):
    return not is_about_threads(example) and tool_of(example) != "create_document"


@pytest.mark.parametrize("example", [*filter(edits_the_page, EXAMPLES)], ids=tool_of)
def test_an_example_is_applied_and_undone(edit, example):
    assert snapshot(edit(SOURCE, example), ids=False) != snapshot(
        markdown_document(SOURCE), ids=False
    )


@each_example
def test_a_printed_change_can_be_given_back(example):
    document = read_document(
        with_threads() if is_about_threads(example) else markdown_document(SOURCE)
    )
    change = resolve(document, example)
    printed = change_view(document, change, 1, "en").model_dump(mode="json")
    assert (change.recovery, resolve(document, printed).steps) == ((), change.steps)
