import pytest

from tests.support.editing import marked
from tests.support.snapshots import snapshot
from tests.support.tools import outline_of, refusal


def lines(raw):
    return snapshot(raw)["t.0", ""]


def text(**fields):
    return {"tool": "format_text", "paragraph_id": 1, **fields}


def paragraph(**fields):
    return {"tool": "format_paragraph", "paragraph_id": 1, **fields}


def test_colours_and_size_are_set_shown_and_taken_away(bench):
    page = bench("Pay **now** please.")
    after = page.make(text(find="now", color="Vermell", highlight="#ff0", size=14))
    assert lines(after)[0].characters[4][1] == {
        "bold": True,
        "foregroundColor": {"color": {"rgbColor": {"red": 1}}},
        "backgroundColor": {"color": {"rgbColor": {"red": 1, "green": 1}}},
        "fontSize": {"magnitude": 14, "unit": "PT"},
    }
    assert all(value in " ".join(page.shown()[1]) for value in ("#ff0000", "#ffff00", "14"))
    after = page.make(text(color="none", highlight=False, size=11))
    assert [style for _, style in lines(after)[0].characters if style] == [{"bold": True}] * 3


def test_a_link_is_set_on_part_of_another_and_removed(bench):
    page = bench("See [the old list](https://a.example) here.")
    assert marked(page.make(text(find="list", link="https://b.example"))) == [
        "See [the old ](https://a.example)[list](https://b.example) here."
    ]
    assert marked(page.make(text(link="none"))) == ["See the old list here."]


def test_every_occurrence_of_a_term_is_formatted(bench):
    page = bench("Acme and Acmes.\n\n# Acme\n\nRun `Acme` now.")
    after = page.make({"tool": "format_text", "find": "Acme", "italic": True})
    assert (marked(after), page.keys) == (
        ["*Acme* and Acmes.", "# *Acme*", "Run Acme now."],
        ["TERM_LEFT"],
    )


def test_a_paragraph_is_aligned(bench):
    page = bench("# *Title*\n\nText.")
    after = page.make(paragraph(alignment="CENTER"))
    assert [line.style.get("alignment") for line in lines(after)] == ["CENTER", None]
    assert (marked(after)[0], len(page.shown()[1])) == ("# *Title*", 1)
    assert "alignment" not in lines(page.make(paragraph(alignment="left")))[0].style


def test_paragraphs_become_one_list_and_text_again(bench):
    page = bench("1\\. One\n\n2\\. Two\n\nThree\n\nEnd.")
    before = lines(page.raw())
    assert outline_of(page.make(paragraph(last_id=2, kind="number")))[:2] == ["1. One", "2. Two"]
    assert outline_of(page.make(paragraph(paragraph_id=3, kind="number")))[2] == "3. Three"
    after = page.make(paragraph(last_id=3, kind="paragraph"))
    assert outline_of(after) == ["One", "Two", "Three", "End."]
    assert [line.style for line in lines(after)] == [line.style for line in before]


@pytest.mark.parametrize(
    ("asked", "key"),
    [
        (text(color="loud"), "BAD_FORMAT.color"),
        (text(link="javascript:alert(1)"), "BAD_FORMAT.link"),
        (text(size=0), "MISSING_FIELDS"),
        ({"tool": "format_text", "bold": True}, "MISSING_FIELDS"),
        (paragraph(), "MISSING_FIELDS"),
        (paragraph(alignment="left"), "NO_CHANGE"),
        (paragraph(kind="bullet", last_id=9), "UNKNOWN_PARAGRAPH"),
    ],
)
def test_formatting_that_cannot_be_set_is_refused(asked, key):
    assert refusal("Text.", asked).notice.key == key
