import pytest

from docmile.document import read_document
from docmile.edits import (
    Block,
    Inline,
    combine,
    insert_blocks,
    merge_paragraphs,
    remove_paragraphs,
    replace_paragraphs,
    replace_span,
    rewrite_span,
    set_heading_level,
)
from docmile.errors import Refused
from tests.support.documents import docs_json, para, run
from tests.support.snapshots import snapshot

TABLE = "| a | b |\n|-|-|"


def remove(*ids):
    return lambda document: remove_paragraphs(document, [document[n] for n in ids])


def insert(paragraph_id, *blocks, before=False):
    return lambda document: insert_blocks(document, document[paragraph_id], blocks, before=before)


def lists(raw):
    return [p.bullet and p.bullet["listId"] for p in read_document(raw).paragraphs]


@pytest.mark.parametrize(
    ("source", "ids", "after"),
    [
        ("Un\n\nDos\n\n# Tres", [2], ["Un", "# Tres"]),
        ("# Un\n\nDos", [1], ["Dos"]),
        ("# Un\n\nDos", [2], ["# Un"]),
        ("- Un\n\nDos", [2], ["- Un"]),
        ("Un\n\n- Dos\n- Tres", [2, 3], ["Un"]),
        ("Un\n\nDos", [1, 2], [""]),
        (f"# Títol\n\nEsborra'm\n\n{TABLE}", [2], ["# Títol", "**a**", "**b**", ""]),
        (f"Sol\n\n{TABLE}", [1], ["", "**a**", "**b**", ""]),
    ],
)
def test_paragraphs_are_removed_and_their_neighbours_keep_their_shape(desk, source, ids, after):
    lines = desk(source).check(remove(*ids))
    assert [line.strip("*") for line in lines] == [line.strip("*") for line in after]


def test_a_cell_keeps_one_paragraph_whatever_is_removed(desk):
    page = desk(docs_json("", [[("un", "dos"), "b"]], ""))
    after = page.check(lambda document: combine([remove(2)(document), remove(3)(document)]))
    assert after == ["", "", "b", ""]


@pytest.mark.parametrize(
    ("source", "change", "after"),
    [
        ("# Un\n\nDos", insert(1, Block.of("Nou", "paragraph")), ["# Un", "Nou", "Dos"]),
        ("# Un", insert(1, Block.of("Nou", "paragraph")), ["# Un", "Nou"]),
        ("# Un", insert(1, Block.of("Nou", "paragraph"), before=True), ["Nou", "# Un"]),
        ("- Un", insert(1, Block.of("Nou", "heading", 2)), ["- Un", "## Nou"]),
        ("[Un](http://a.b)", insert(1, Block.of("Nou")), ["[Un](http://a.b)", "Nou"]),
        ("Un", insert(1, Block.of("a\nb")), ["Un", "a", "b"]),
        (
            "Un\n\nFi",
            insert(
                1, Block.of("a", "number"), Block.of("b", "bullet", 1), Block.of("\tc", "number")
            ),
            ["Un", "- a", "  - b", "- \tc", "Fi"],
        ),
        (
            "Un",
            insert(
                1, Block((Inline("a "), Inline("b", bold=True), Inline("c", link="http://a.b")))
            ),
            ["Un", "a **b**[c](http://a.b)"],
        ),
    ],
)
def test_new_paragraphs_have_the_shape_that_was_asked(desk, source, change, after):
    assert desk(source).check(change) == after


def test_a_paragraph_is_added_at_the_end_of_a_cell_and_before_a_table(desk):
    page = desk(docs_json("Un", [["a", "b"]], ""))
    both = lambda d: combine([insert(1, Block.of("Dos"))(d), insert(2, Block.of("c"))(d)])  # noqa: E731
    assert page.check(both) == ["Un", "Dos", "a", "c", "b", ""]


@pytest.mark.parametrize(("anchor", "before"), [(1, True), (1, False), (2, False)])
def test_a_new_item_joins_its_list(desk, anchor, before):
    page = desk("1. Un\n2. Dos\n\nFi")
    page.check(insert(anchor, Block.of("Nou"), before=before))
    assert len(set(lists(page.after)[:3])) == 1
    assert page.warnings() == []
    assert not page.sent("createParagraphBullets")


@pytest.mark.parametrize("item", [1, 2, 3])
def test_a_removed_item_comes_back_into_its_list(desk, item):
    page = desk("1. Un\n2. Dos\n3. Tres\n\nFi")
    page.check(remove(item))
    assert page.warnings() == []


def test_what_undo_cannot_restore_is_said_beforehand(desk):
    page = desk("# Títol\n\n- Sol\n\nFi")
    page.check(remove(1, 2))
    assert page.warnings() == ["UNDO_INEXACT.heading", "UNDO_INEXACT.list"]


def test_a_list_item_rewritten_as_plain_paragraphs_has_no_bullet(desk):
    page = desk("- Llet")
    blocks = [Block.of("Cal llet.", "paragraph"), Block.of("I ous.", "paragraph")]
    assert page.check(lambda d: replace_paragraphs(d, d.paragraphs, blocks)) == [
        "Cal llet.",
        "I ous.",
    ]
    assert not any("indentStart" in p.style for p in read_document(page.after).paragraphs)


def test_replacing_paragraphs_keeps_what_did_not_change(desk):
    page = desk("Un **dos** tres.\n\nEs treu del tot.\n\n- Quatre cinc sis\n\nFi")
    blocks = [Block.of("Un dos tres.", "paragraph"), Block.of("Quatre cinc set", "bullet")]
    after = page.check(lambda d: replace_paragraphs(d, d.paragraphs[:3], blocks))
    assert after == ["Un **dos** tres.", "- Quatre cinc set", "Fi"]
    assert page.change.added == "et"


@pytest.mark.parametrize(
    ("source", "after"),
    [
        ("# Un\n\n*dos*\n\nFi", ["# Un *dos*", "Fi"]),
        ("- Un\n\n**dos**", ["- Un **dos**"]),
        ("Un\n\n- dos\n- Fi", ["Un dos", "- Fi"]),
    ],
)
def test_merged_paragraphs_take_the_shape_of_the_first(desk, source, after):
    assert desk(source).check(lambda d: merge_paragraphs(d, d.paragraphs[:2])) == after


def test_a_heading_level_keeps_the_text_styles_and_the_id(desk):
    page = desk("# Un *dos* [tres](http://a.b)")
    heading_id = page.read()[1].style["headingId"]
    assert page.check(lambda d: set_heading_level(d, d[1], 3)) == [
        "### Un *dos* [tres](http://a.b)"
    ]
    assert read_document(page.after)[1].style["headingId"] == heading_id
    assert page.warnings() == []


def test_bold_that_a_bold_heading_absorbs_comes_back_with_the_undo(desk):
    named = {"styles": [{"namedStyleType": "HEADING_1", "textStyle": {"bold": True}}]}
    page = desk(docs_json(para("Un ", run("dos", {"bold": True})), namedStyles=named))
    assert page.check(lambda d: set_heading_level(d, d[1], 1)) == ["# Un dos"]


@pytest.mark.parametrize("word", [Inline("dos", italic=True), Inline("tres")])
def test_absorbed_bold_comes_back_to_a_word_that_changed_as_well(desk, word):
    named = {"styles": [{"namedStyleType": "HEADING_1", "textStyle": {"bold": True}}]}
    page = desk(docs_json(para("Un gat ", run("dos", {"bold": True})), namedStyles=named))
    heading = Block((Inline("Un gat "), word), "heading", 1)
    (line,) = page.check(lambda d: replace_paragraphs(d, [d[1]], [heading]))
    assert line.replace("*", "") == f"# Un gat {word.text}"


@pytest.mark.parametrize(
    "holder",
    [para("a", {"footnoteReference": {"footnoteId": "f"}}), para("a", positionedObjectIds=["p"])],
)
def test_a_paragraph_that_holds_an_object_is_not_removed(holder):
    with pytest.raises(Refused) as refused:
        remove(1)(read_document(docs_json(holder, "Fi")))
    assert refused.value.code == "PROTECTED_OBJECT"


@pytest.mark.parametrize("text", ["", "x", "xyz"])
def test_styling_a_new_item_does_not_style_its_bullet(desk, text):
    page = desk("- **Un**\n- Dos")
    page.check(insert(1, Block((Inline(text, italic=True),))))
    assert [line.bullet["textStyle"] for line in snapshot(page.after)["t.0", ""]] == [{}] * 3


def test_a_paragraph_of_several_links_comes_back_before_another_link(desk):
    page = desk("[un](http://a.b)[dos](http://c.d)\n\n[tres](http://c.d)")
    assert page.check(remove(1)) == ["[tres](http://c.d)"]


def test_a_link_to_a_heading_is_set_though_a_paragraph_is_added_above_that(desk):
    page = desk("Vegeu aqui ara\n\nEntremig\n\n# Annex")
    page.restyle("aqui", link={"headingId": page.read()[3].style["headingId"]})
    lines = page.check(
        lambda d: combine(
            [
                replace_span(d, page.quote("aqui", d), "on"),
                insert_blocks(d, d[2], [Block.of("Nou")]),
            ]
        )
    )
    assert lines == ["Vegeu [on](None) ara", "Entremig", "Nou", "# Annex"]


@pytest.mark.parametrize(
    ("source", "removed", "after"), [("1. u\n2. d\n\nfi", 2, 1), ("x\n\n1. u\n2. d", 2, 2)]
)
def test_a_removed_item_returns_to_its_list_past_paragraphs_added_beside_it(
    desk, source, removed, after
):
    page = desk(source)
    added = [Block.of("nou", "heading", 2), Block.of("text", "paragraph")]
    document = page.read()
    changes = [
        remove_paragraphs(document, [document[removed]]),
        insert_blocks(document, document[after], added),
    ]
    page.take_back(page.write(document, combine(changes).splices))
    assert snapshot(page.raw()) == snapshot(document.raw)


def test_items_come_back_into_their_list_when_the_one_above_was_made_a_heading(desk):
    page = desk("1. Un\n2. Dos\n3. Tres\n\nFi")
    document = page.read()
    changes = (
        set_heading_level(document, document[1], 2),
        remove_paragraphs(document, document.paragraphs[1:3]),
    )
    page.take_back(page.write(document, [step for change in changes for step in change.steps]))
    assert [p.bullet["listId"] for p in page.read().paragraphs[:3]] == [
        document[1].bullet["listId"]
    ] * 3


def test_a_link_to_a_heading_is_kept_when_the_same_batch_splits_that_heading(desk):
    page = desk("Vegeu aquí\n\nObres noves")
    document = page.read()
    page.write(document, set_heading_level(document, document[2], 1).steps)
    heading = page.read()[2].style["headingId"]
    page.restyle("aquí", link={"headingId": heading})
    document = page.read()
    fix = replace_span(document, page.quote("aquí"), "més avall")
    page.write(
        document, [*fix.steps, *rewrite_span(document, document[2].span, "Obres\nnoves").steps]
    )
    assert all("link" in run.style for run in page.read()[1].runs_in(7, 16))
