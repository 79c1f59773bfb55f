"""From the editor's selection, through the real script, to spans; and back again."""

import random
from collections import Counter
from dataclasses import asdict, replace

import pytest

from docmile.document import Span, read_document
from docmile.document.editor import certain_selection, editor_target, likely_selection
from docmile.errors import BadInput
from tests.evals import selections
from tests.support.documents import body, content, docs_json, para, tab

IMAGE = {"inlineObjectElement": {"inlineObjectId": "picture"}}
PERSON = {"person": {"personProperties": {"name": "Núria"}}}
PAGE_NUMBER = {"autoText": {"type": "PAGE_NUMBER"}}
ITEM = {"bullet": {"listId": "list"}}
NOTES = {"footnotes": {"note": {"content": content("See the annex.")}}}
REPLY = {
    "tabs": [
        tab(
            "t.0",
            body(
                "The plan is short.",
                para("👩‍👧 ", IMAGE, PERSON, " ", PAGE_NUMBER, " sent\vthe plan \ue907today."),
                {"sectionBreak": {}},
                para("Buy milk", **ITEM),
                para("Buy milk", **ITEM),
                [["Yes", "Yes"], ["No", ("Yes", "Perhaps")]],
                "",
                para("The end.", {"footnoteReference": {"footnoteId": "note"}}),
            )
            | NOTES
            | {"headers": {"top": {"content": content("Draft")}}},
            tab("t.child", body("The plan is short.")),
        )
    ]
}
DOCUMENT = read_document(REPLY)


def at(paragraph_id, text):
    start = DOCUMENT[paragraph_id].text.index(text)
    return Span(paragraph_id, start, start + len(text))


PLACES = {
    "a cursor": [Span(1, 4, 4)],
    "a cursor in a blank paragraph": [Span(10, 0, 0)],
    "part of a paragraph": [at(1, "plan")],
    "text after emoji, an image and chips": [at(2, "the plan")],
    "text around a line break and a hidden element": [at(2, "sent\vthe plan ⟨hidden⟩to")],
    "the second of two equal list items": [at(4, "milk")],
    "one of several equal cells": [at(6, "Yes")],
    "a later paragraph in a cell": [at(9, "haps")],
    "a header": [at(12, "Draft")],
    "a footnote": [at(13, "annex")],
    "a second tab": [at(14, "plan")],
}
SELECTIONS = PLACES | {
    "an image alone": [at(2, "⟨image⟩")],
    "several paragraphs": [at(1, "short."), DOCUMENT[2].span, at(3, "Buy")],
    "a whole table": [DOCUMENT[n].span for n in range(5, 10)],
}


@pytest.fixture
def editor(script, either_behaviour):
    script.open(REPLY, either_behaviour)
    return script


def select(editor, *spans):
    first, last = DOCUMENT[spans[0].paragraph_id], DOCUMENT[spans[-1].paragraph_id]
    start, end = first.index_at(spans[0].start), last.index_at(spans[-1].end)
    editor.act("select", *first.segment, start=start, end=end)
    return editor.selection()


def edit(editor, kind, span, text=""):
    index = DOCUMENT[span.paragraph_id].index_at(span.start)
    editor.act("edit", kind=kind, index=index, text=text)


def refusal(selected, document=DOCUMENT):
    with pytest.raises(BadInput) as refused:
        likely_selection(document, selected)
    return refused.value.code


@pytest.mark.parametrize("spans", SELECTIONS.values(), ids=SELECTIONS)
def test_a_selection_is_found_exactly(editor, spans):
    assert certain_selection(DOCUMENT, select(editor, *spans)) == tuple(spans)


@pytest.mark.parametrize("spans", PLACES.values(), ids=PLACES)
def test_what_is_revealed_is_what_is_then_selected(editor, spans):
    assert editor.serve("reveal", asdict(editor_target(DOCUMENT, *spans))) == {"value": None}
    assert certain_selection(DOCUMENT, editor.selection()) == tuple(spans)


def test_a_place_is_revealed_after_the_editor_has_moved_it_and_not_after_it_is_gone(editor):
    target = asdict(editor_target(DOCUMENT, at(11, "end")))
    edit(editor, "copy", at(1, "The"))
    editor.serve("reveal", target)
    assert editor.shown["text"] == "end"
    edit(editor, "type", at(11, "end"), "bitter ")
    assert editor.serve("reveal", target) == {"failure": "PLACE_LOST"}


@pytest.mark.parametrize(
    ("kind", "where"),
    [("copy", at(1, "The")), ("type", at(1, "The")), ("type", at(2, "sent"))],
    ids=["its position", "its neighbour", "its own text"],
)
def test_one_witness_may_differ(editor, kind, where):
    edit(editor, kind, where, "Unseen ")
    selected = select(editor, at(2, "the plan"))
    assert certain_selection(DOCUMENT, selected) is None
    assert likely_selection(DOCUMENT, selected) == (at(2, "the plan"),)


def test_unseen_words_are_not_taken_for_the_same_words_elsewhere(editor):
    edit(editor, "type", at(1, "is"), "The end. ")
    editor.act("selectText", text="The end.")
    assert refusal(editor.selection()) == "SELECTION_NOT_FOUND"


@pytest.mark.parametrize(
    ("saved", "typed", "start", "end"),
    [
        (["List item 5"], ["List List item 5item 5"], 6, 17),
        (["Footnote Alpha"], ["Footnote AlpFoo Alpha"], 1, 13),
        (["Gone", "Twin", "End"], ["Twin", "Twin", "End"], 6, 10),
    ],
    ids=["retyped inside itself", "part of a word", "a copy"],
)
def test_typing_that_imitates_saved_text_is_refused(script, saved, typed, start, end):
    script.open(docs_json(*typed))
    script.act("select", start=start, end=end)
    stale = read_document(docs_json(*saved))
    assert refusal(script.selection(), stale) == "SELECTION_NOT_FOUND"


def test_a_cell_in_an_unseen_row_is_not_taken_for_the_one_at_its_path(script):
    script.open(docs_json([["Ann", "No"], ["Eve", "Yes"], ["Bob", "Yes"]], ""))
    script.act("selectText", text="Yes")
    stale = read_document(docs_json([["Ann", "No"], ["Bob", "Yes"]], ""))
    assert refusal(script.selection(), stale) == "SELECTION_NOT_FOUND"


def test_a_moved_selection_that_stands_twice_is_refused(script):
    verse = ["Row,", "row your boat", "gently."]
    script.open(docs_json("Unseen", *verse, *verse))
    script.act("selectText", text="boat")
    stale = read_document(docs_json(*verse, *verse))
    assert refusal(script.selection(), stale) == "SELECTION_NOT_FOUND"


def test_a_selection_in_one_of_two_equal_footnotes_is_refused(script):
    twins = {"footnotes": {name: {"content": content("Ibid.")} for name in "ab"}}
    reply = docs_json("Text", **twins)
    script.open(reply)
    script.act("selectText", segment="b", text="Ibid")
    assert refusal(script.selection(), read_document(reply)) == "SELECTION_AMBIGUOUS"


@pytest.mark.parametrize(
    "fault", [{"start": -1}, {"start": 9}, {"end": 99}, {"end": 4}, {"text": "Other words here."}]
)
def test_a_malformed_selection_is_refused(editor, fault):
    selected = select(editor, at(1, "plan"))
    broken = replace(selected, paragraphs=[replace(selected.paragraphs[0], **fault)])
    assert refusal(broken) == "SELECTION_NOT_FOUND"
    assert refusal(replace(selected, paragraphs=[])) == "SELECTION_NOT_FOUND"
    assert refusal(replace(selected, tab_id="t.gone")) == "SELECTION_NOT_FOUND"


def test_random_selections_in_recorded_documents_are_never_wrong(
    script, recorded, either_behaviour
):
    chance = random.Random(0)
    steady = Counter()
    for trial in (selections.selections, selections.reveals):
        steady += trial(script, recorded, either_behaviour, chance, 10)
    lagging = selections.selections_after_typing(script, recorded, either_behaviour, chance, 10)
    assert steady["wrong"] == lagging["wrong"] == 0
    assert steady["right"]
