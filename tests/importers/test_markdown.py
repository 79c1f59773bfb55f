"""Markdown and text as documents."""

import pytest

from docmile.document import read_document
from docmile.importers import markdown_document, text_document
from docmile.sandbox.docs.load import load
from docmile.sandbox.docs.render import render
from tests.support.snapshots import snapshot


def test_markdown_becomes_headings_lists_emphasis_images_and_code():
    source = "## T\n\n*a* <b>&amp;\n\n1. b\n   1. c\n\n![d](https://x.example)\n\n```\n e\n```"
    heading, prose, outer, inner, image, code = snapshot(markdown_document(source))["t.0", ""]
    assert heading.style["namedStyleType"] == "HEADING_2"
    assert (prose.text, prose.characters[0]) == ("a <b>&", ("a", {"italic": True}))
    assert inner.bullet == outer.bullet | {"nestingLevel": 1}
    assert "inlineObjectElement" in image.characters[0][0]
    assert code.text == " e"
    assert code.characters[0][1]["weightedFontFamily"]["fontFamily"] == "Roboto Mono"


@pytest.mark.parametrize("read", [markdown_document, text_document])
@pytest.mark.parametrize(
    "source",
    [
        "",
        "😀 **a😀** ![i](https://x.example)\n\n---",
        "|a|😀|\n|-|-|\n||b|\n\n|c|\n|-|",
        "```\na\n\n```",
    ],
)
def test_indexes_are_those_that_the_sandbox_counts(read, source):
    imported = read(source)
    assert imported["tabs"] == render(load(imported))["tabs"]


def test_a_no_break_space_after_a_mark_still_makes_a_heading_or_an_item():
    document = read_document(markdown_document("#\xa0Preu\xa0anual\n\n-\xa0Reg"))
    found = [(paragraph.kind, paragraph.text) for paragraph in document.paragraphs]
    assert found == [("heading", "Preu\xa0anual"), ("list_item", "Reg")]
