import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile.document import Anchor, Segment, read_document
from docmile.errors import BadInput, TooLarge
from tests.support.documents import IMAGE, MONO, body, content, document, para, run, tab


def texts(doc):
    return [paragraph.text for paragraph in doc.paragraphs]


def test_every_recorded_document_reads_with_googles_own_indexes(recorded):
    doc = read_document(recorded)
    assert [p.id for p in doc.paragraphs] == list(range(1, len(doc.paragraphs) + 1))
    for paragraph in doc.paragraphs:
        assert "".join(part.text for part in paragraph.runs) == paragraph.text
        assert paragraph.index_at(len(paragraph.text)) == paragraph.end - 1
        assert doc.paragraph_at(paragraph.segment, paragraph.start) is paragraph


@given(st.lists(st.one_of(st.text("aé😀\ue907 ", min_size=1), st.just(IMAGE)), max_size=6))
def test_offsets_and_indexes_convert_both_ways(parts):
    paragraph = document(para(*parts))[1]
    edges = [n for n in range(len(paragraph.text) + 1) if not paragraph.inside_object(n)]
    assert [paragraph.offset_at(paragraph.index_at(n)) for n in edges] == edges
    assert paragraph.index_at(edges[-1]) == paragraph.end - 1


def test_an_emoji_takes_two_indexes():
    assert document("😀 Hola mon")[1].index_at(len("😀 Hola m")) == 10


def test_blank_paragraphs_and_images_keep_their_indexes():
    doc = document("Un", "", para(IMAGE, "dos"))
    assert texts(doc) == ["Un", "", "⟨image⟩dos"]
    assert doc[3].index_at(len("⟨image⟩")) == 6


def test_objects_are_placeholders_and_chips_show_their_names():
    person = {"person": {"personProperties": {"name": "Anna\n⟩", "email": "a@example.com"}}}
    equation = {"equation": {}, "size": 7}
    paragraph = document(para(person, equation, "\ue907\uf0b7", {"hologram": {}}, "!"))[1]
    assert paragraph.text == "⟨Anna⟩⟨equation⟩⟨hidden⟩⟨symbol⟩⟨object⟩!"
    assert [part.size for part in paragraph.runs] == [1, 7, 1, 1, 1, 1]


def test_tabs_are_read_depth_first_with_their_headers_and_footnotes():
    notes = [{"footnoteReference": {"footnoteId": key}} for key in "za"]
    first = body(para(*notes)) | {
        "headers": {"h": {"content": content("Header")}},
        "footnotes": {"a": {"content": content("Second")}, "z": {"content": content("First")}},
    }
    doc = read_document(
        {"tabs": [tab("a", first, tab("child", body("Child"))), tab("b", body("B"))]}
    )
    assert [(p.text, p.kind, *p.segment) for p in doc.paragraphs[1:]] == [
        ("Header", "header", "a", "h"),
        ("First", "footnote", "a", "z"),
        ("Second", "footnote", "a", "a"),
        ("Child", "paragraph", "child", None),
        ("B", "paragraph", "b", None),
    ]
    assert doc[2].start == 0


def test_the_older_shape_and_unknown_blocks_read():
    doc = read_document(body("One", {"somethingNew": {}}, "Two"))
    assert texts(doc) == ["One", "Two"]
    assert doc[1].segment == Segment(None)
    assert doc[1].newline_protected


def test_nested_tables_read_in_order():
    doc = document("Before", [["a", ("b", [["inner"]], "")]], "After")
    assert texts(doc) == ["Before", "a", "b", "inner", "", "After"]
    assert doc[4].cell.parent == doc[3].cell
    assert [[[p.text for p in cell] for cell in row] for row in doc.tables[0]] == [
        [["a"], ["b", ""]]
    ]


def test_a_table_of_contents_is_not_editable():
    doc = document({"tableOfContents": {"content": content("Intro")}}, "Intro")
    assert [(p.kind, p.editable) for p in doc.paragraphs] == [
        ("table_of_contents", False),
        ("paragraph", True),
    ]


def test_a_section_runs_to_the_next_heading_as_high():
    one, two = "HEADING_1", "HEADING_2"
    doc = document(
        para("A", style=one), "x", para("B", style=two), para(style=one), para("C", style=one)
    )
    assert [(s.heading.text, list(s.body)) for s in doc.outline] == [
        ("A", [2, 3, 4]),
        ("B", [4]),
        ("C", []),
    ]


def test_numbering_restarts_under_each_item():
    lists = {"l": {"listProperties": {"nestingLevels": [{"glyphType": "DECIMAL"}] * 2}}}
    items = [para("x", bullet={"listId": "l", "nestingLevel": depth}) for depth in (0, 1, 1, 0, 1)]
    assert list(document(*items, lists=lists).item_numbers.values()) == [1, 1, 2, 2, 1]


def test_only_open_comments_are_anchors():
    anchors = {key: {"ranges": [{"startIndex": 1, "endIndex": 3}]} for key in "ab"}
    threads = [
        {"commentId": "open", "anchorId": "a", "status": "OPEN"},
        {"commentId": "done", "anchorId": "b", "status": "RESOLVED"},
    ]
    reply = {"tabs": [tab("t", body("Text") | {"commentAnchors": anchors})], "comments": threads}
    assert read_document(reply).comments == (Anchor("open", Segment("t"), 1, 3),)


def mono(text):
    return para(run(text, MONO))


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        (["Text", "", mono("a = 1"), "", mono("b = 2"), "", "Text"], [("monospaced", [3, 4, 5])]),
        ([para("\ue907", run("a = 1", MONO)), "\ue907"], [("native", [1, 2])]),
        (["\ue907", para("\ue907", run("a = 1", MONO)), "\ue907"], [("native", [2, 3])]),
        (["", [[("def f():", "    return 1")]], ""], [("cell", [2, 3])]),
        (["", [["A note in a box, for the reader."]], ""], []),
        ([para("Call ", run("f()", MONO))], []),
        ([mono("This letter was typed in a font with a fixed width.")], []),
    ],
)
def test_code_blocks(blocks, expected):
    found = document(*blocks).code_blocks
    assert [(block.kind, [p.id for p in block.paragraphs]) for block in found] == expected


@pytest.mark.parametrize("reply", [{}, [], {"tabs": 3}, {"body": {"content": [{"paragraph": 1}]}}])
def test_other_json_is_refused(reply):
    with pytest.raises(BadInput, match="not a Google Docs document"):
        read_document(reply)


def test_endless_nesting_is_refused():
    block = "deep"
    for _ in range(70):
        block = [[(block, "")]]
    with pytest.raises(TooLarge):
        document(block)
