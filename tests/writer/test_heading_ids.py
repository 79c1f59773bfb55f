"""Links to a heading, and the ids that they lead to, which no request sets."""

import pytest

from docmile.edits import merge_paragraphs
from docmile.service.replies import save_reply
from docmile.tools import resolve
from tests.support.documents import docs_json, para, run
from tests.support.editing import Writer, codes
from tests.support.snapshots import snapshot

pytestmark = pytest.mark.usefixtures("no_pauses")

LINK = {"link": {"heading": {"id": "h.1", "tabId": "t.0"}}, "underline": True}
SEE = para("See ", run("the annex", LINK), " now")
FIX = ("the annex", "our prices")


def with_id(text, style="HEADING_1"):
    return para(text, paragraphStyle={"namedStyleType": style, "headingId": "h.1"})


def linked(page):
    runs = (run for paragraph in page.read().paragraphs for run in paragraph.runs)
    return "".join(run.text for run in runs if run.style.get("link") == LINK["link"])


def id_of(page, text):
    return page.quote(text).paragraph_id


def accept_with_merge(page, first, raw):
    """Merges a paragraph with the next, in one batch with another change."""
    document, above = page.caller.read(page.id), id_of(page, first)
    merge = merge_paragraphs(document, [document[above], document[above + 1]])
    return page.accept(save_reply(page.caller, document, [merge, resolve(document, raw)]))


@pytest.fixture
def page_of(either_google, make_caller):
    return lambda *blocks: Writer(either_google, make_caller(either_google), docs_json(*blocks))


@pytest.fixture(params=["above", "below", "beside"])
def page(request, page_of):
    annex = with_id("Annex"), "Costs"
    orders = {"above": (SEE, "Gap", *annex), "below": (*annex, "Gap", SEE), "beside": (SEE, *annex)}
    return page_of(*orders[request.param], "End")


def test_a_link_is_kept_when_its_heading_gets_another_level(page):
    before = snapshot(page.raw())
    page.apply(FIX, {"tool": "set_heading_level", "paragraph_id": id_of(page, "Annex"), "level": 2})
    assert (linked(page), page.landed()) == ("our prices", 1)
    undone = page.undo()
    assert snapshot(page.raw()) == before
    page.undo(undone.edit_id)
    assert linked(page) == "our prices"


def test_a_link_is_set_before_its_heading_becomes_normal_text(page):
    level = {"tool": "set_heading_level", "paragraph_id": id_of(page, "Annex"), "level": 0}
    written = page.apply(FIX, level)
    assert (linked(page), page.landed()) == ("our prices", 1)
    assert "UNDO_INEXACT" in codes(written.applied[1].warnings)
    assert page.undo().rejected == []
    assert "# Annex" in page.lines()
    assert page.read()[id_of(page, "See")].text == "See the annex now"


def test_a_link_is_set_before_its_heading_is_merged(page):
    written = accept_with_merge(page, "Annex", *page.fixes(FIX))
    assert (linked(page), page.landed()) == ("our prices", 1)
    assert "UNDO_INEXACT" in codes(written.applied[0].warnings)
    keeps_id = page.read()[id_of(page, "Annex Costs")].style["headingId"] == "h.1"
    assert page.undo().rejected == []
    assert {"# Annex", "Costs"} <= {*page.lines()}
    assert linked(page) == "the annex" or not keeps_id


def test_a_link_that_is_put_back_just_above_its_heading_is_set(page_of):
    page = page_of(SEE, with_id("Annex"), "End")
    before = snapshot(page.raw())
    page.apply({"tool": "delete_paragraph", "paragraph_id": 1})
    page.undo()
    assert snapshot(page.raw()) == before


def test_a_row_comes_back_with_the_heading_that_it_linked_to(page_of):
    page = page_of("Start", with_id("Annex"), "Costs", [["a", "b"], [SEE, "c"], ["d", "e"]], "End")
    before = [paragraph.text for paragraph in page.read().paragraphs]
    page.apply(
        {"tool": "delete_paragraph", "paragraph_id": 2},
        {"tool": "delete_table_row", "paragraph_id": id_of(page, "See")},
    )
    assert page.undo().rejected == []
    assert [paragraph.text for paragraph in page.read().paragraphs] == before


def test_a_table_with_a_link_is_moved_while_its_heading_is_merged(page_of):
    page = page_of(with_id("Annex"), "Costs", "One", [[SEE, "c"]], "Two", "Three", "End")
    see = id_of(page, "See")
    move = {"tool": "move_paragraphs", "paragraph_id": see, "last_id": see + 1, "after_id": see + 2}
    assert accept_with_merge(page, "Annex", move).rejected == []
    texts = [paragraph.text for paragraph in page.read().paragraphs if paragraph.text]
    assert texts == ["Annex Costs", "One", "Two", "See the annex now", "c", "Three", "End"]


def test_a_paragraph_that_is_put_back_takes_no_id_from_normal_text_below_it(page_of):
    page = page_of("Start", para("Very ", run("old", {"bold": True})), with_id("B", "NORMAL_TEXT"))
    before = snapshot(page.raw())
    page.apply({"tool": "delete_paragraph", "paragraph_id": 2})
    page.undo()
    assert snapshot(page.raw()) == before
