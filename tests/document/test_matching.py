import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile.document import Span, find_quote, fold, select_spans, select_text
from docmile.errors import BadInput
from tests.support.documents import content, document, para, run


def found(text, quote, **options):
    doc = document(text)
    return [doc.text_of(span) for span in find_quote(doc[1], quote, **options)]


@pytest.mark.parametrize(
    ("text", "quote", "expected"),
    [
        (para("Un ", run("gran", {"bold": True}), " dia"), "gran dia", ["gran dia"]),
        ("Llegeix l’informe", "l'informe", ["l’informe"]),
        ("Diu «prou» ara", '"prou"', ["«prou»"]),
        ("Val 10\u00a0€", "10 €", ["10\u00a0€"]),
        ("L'a\u0300rea nova", "àrea", ["a\u0300rea"]),
        ("un docu\u00adment", "document", ["docu\u00adment"]),
        ("El pressupost es alt", "es", ["es"]),
        ("gat i gat", "gat", ["gat", "gat"]),
        ("aaa", "aa", ["aa", "aa"]),
        ("informacio", "cio", ["cio"]),
        ("cafe\u0301", "cafe", []),
        ("👩‍💻", "👩", []),
        ("🇦🇩🇪🇸", "🇩🇪", []),
        (para({"inlineObjectElement": {}}), "image", []),
        ("Hola", "hola", []),
        ("Hola", "", []),
        ("un  dos", "un dos", []),
    ],
)
def test_a_quote_matches_what_a_reader_would_take_for_it(text, quote, expected):
    assert found(text, quote) == expected


def test_loose_matching_disregards_white_space():
    assert found("un \t dos\vtres", " un dos tres", loose=True) == ["un \t dos\vtres"]


@given(st.lists(st.sampled_from(["à", "e\u0301", "’", " ", "x", "😀", "\u00ad"])), st.data())
def test_any_part_is_found_in_either_normal_form(graphemes, data):
    start = data.draw(st.integers(0, len(graphemes)))
    part = "Q" + "".join(graphemes[start:]) + "Z"
    text = "".join(graphemes[:start]) + part
    for form in ("NFC", "NFD"):
        assert [fold(hit) for hit in found(text, unicodedata.normalize(form, part))] == [fold(part)]


def test_a_selection_crosses_paragraphs_and_line_breaks():
    doc = document("First one. ", "", "Second\vline here")
    assert select_text(doc, "one.\r\n\r\nSecond\nline") == (
        Span(1, 6, 11),
        Span(2, 0, 0),
        Span(3, 0, 11),
    )


def test_a_heading_is_selected_rather_than_its_entry_in_the_contents():
    doc = document({"tableOfContents": {"content": content("Intro")}}, "Intro")
    assert select_text(doc, "Intro") == (Span(2, 0, 5),)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Hola", "SELECTION_AMBIGUOUS"),
        ("Adeu", "SELECTION_NOT_FOUND"),
        (" \n", "SELECTION_NOT_FOUND"),
        ("Preu deu", "SELECTION_NOT_FOUND"),
    ],
)
def test_a_selection_that_is_not_one_place_is_an_error(text, code):
    with pytest.raises(BadInput) as raised:
        select_text(document("Hola", [["Preu", "deu"]], "Hola"), text)
    assert raised.value.code == code


def test_spans_choose_between_repeats_while_they_hold_their_text():
    doc = document("Hola", "Hola", "món")
    assert select_spans(doc, [Span(2, 0, 4)], "Hola") == (Span(2, 0, 4),)
    assert select_spans(doc, [Span(9, 0, 3)], "món") == (Span(3, 0, 3),)
    with pytest.raises(BadInput, match="more than once"):
        select_spans(doc, [Span(3, 0, 3)], "Hola")
