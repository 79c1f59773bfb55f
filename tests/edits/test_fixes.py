"""Positions, matching and styles of a fix. ``Desk.check`` also undoes and redoes every case."""

import pytest

from docmile.document import Span, read_document
from docmile.edits import combine, replace_span, rewrite_span, without_overlaps, word_diff
from docmile.errors import Refused
from tests.support.documents import IMAGE, body, content, docs_json, para, run, tab
from tests.support.snapshots import anchored

ANNA = {"person": {"personId": "p", "personProperties": {"name": "Anna", "email": "a@example.com"}}}


def refusal(action, *arguments):
    with pytest.raises(Refused) as refused:
        action(*arguments)
    return refused.value.code


def test_an_emoji_takes_two_indexes(desk):
    page = desk("😀 Hola mon")
    assert page.fix("mon", "món") == ["😀 Hola món"]
    (splice,) = page.change.splices
    assert (splice.start, splice.end, splice.new_text) == (10, 11, "ó")


def test_blank_paragraphs_and_images_take_their_indexes(desk):
    page = desk(docs_json("Un", "", para(IMAGE, "dos")))
    assert page.fix("dos", "tretze") == ["Un", "", "\ufffctretze"]
    assert page.change.splices[0].range[1:] == (6, 9)


def test_every_request_names_its_tab(desk):
    page = desk({"tabs": [tab("t.a", body("poma")), tab("t.b", body("pera"))]})
    assert page.fix("pera", "pruna") == ["poma", "pruna"]
    places = [each.get("range") or each["location"] for r in page.requests for each in r.values()]
    assert {place["tabId"] for place in places} == {"t.b"}


def test_a_header_starts_at_index_zero(desk):
    page = desk(
        docs_json("Cos", headers={"kix.h": {"headerId": "kix.h", "content": content("Unforme")}})
    )
    assert page.fix("Unforme", "Informe") == ["Cos", "Informe"]
    assert page.sent("deleteContentRange")[0]["range"] == {
        "tabId": "t.0",
        "segmentId": "kix.h",
        "startIndex": 0,
        "endIndex": 1,
    }


def test_a_cell_is_fixed_inside_it(desk):
    page = desk(docs_json("", [["Preu", "deu euors"]], ""))
    assert page.fix("euors", "euros") == ["", "Preu", "deu euros", ""]


def test_a_passage_cannot_cross_cells():
    document = read_document(docs_json("", [["Preu", "deu"]], ""))
    spans = [document[2].span, document[3].span]
    assert refusal(rewrite_span, document, spans, "Preu deu") == "NOT_EDITABLE"


def test_the_last_newline_is_never_deleted(desk):
    page = desk("Adéu")
    assert page.fix("Adéu", "") == [""]
    assert page.sent("deleteContentRange")[0]["range"]["endIndex"] == 5


@pytest.mark.parametrize("thing", [ANNA, run("\ue907")])
def test_a_chip_stays_when_the_word_beside_it_is_fixed(desk, thing):
    page = desk(docs_json(para("Responsable: ", thing, " dema")))
    text = page.read()[1].text
    assert page.rewrite(text.replace("dema", "demà"))[0].endswith(" demà")
    assert page.change.removed == "a"


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ("Mira **aqui** ara", "aqui", "allà", "Mira **allà** ara"),
        ("Mira [aqui](http://a.b) ara", "aqui", "allà", "Mira [allà](http://a.b) ara"),
        ("Mira [aqui](http://a.b) ara", "aqui", "on", "Mira [on](http://a.b) ara"),
        ("[Aqui](http://a.b) és", "Aqui", "Allí", "[Allí](http://a.b) és"),
        ("Mira [aqu](http://a.b) ara", "aqu", "aquí", "Mira [aquí](http://a.b) ara"),
        ("Mira [aquí](http://a.b) ara", "aquí ara", "aquí, ara", "Mira [aquí](http://a.b), ara"),
        ("[un](http://a.b)[+](http://c.d)", "un", "dos", "[dos](http://a.b)[+](http://c.d)"),
        ("Un **gran** dia", "gran dia", "bon matí", "Un **bon** matí"),
        ("**Tot negre**", "Tot negre", "Res", "**Res**"),
        ("- *sol*", "sol", "lluna", "- *lluna*"),
        ("H**2**O pura", "H2O", "H2S", "H**2**S pura"),
        ("**ca**sa", "ca", "cam", "**cam**sa"),
    ],
)
def test_a_fixed_word_keeps_its_style_and_spreads_it_nowhere(desk, before, old, new, after):
    assert desk(before).fix(old, new) == [after]


def test_a_link_without_its_usual_look_is_not_given_one(desk):
    link = {"link": {"url": "http://a.b"}}
    page = desk(docs_json(para("Mira ", run("aqui", link))))
    page.fix("aqui", "aquí")
    assert all(run.style == link for run in read_document(page.after)[1].runs[1:])


def test_a_word_that_links_to_a_deleted_heading_can_be_fixed(desk):
    link = {"link": {"heading": {"id": "h.gone", "tabId": "t.0"}}}
    page = desk(docs_json(para("Vegeu la ", run("seccio", link), ".")))
    document = page.read()
    page.write(document, replace_span(document, page.quote("seccio"), "secció").splices)
    assert page.read()[1].text == "Vegeu la secció."


def test_a_comma_is_one_insertion_and_no_deletion(desk):
    page = desk("Hola amic meu")
    assert page.fix("Hola amic", "Hola, amic") == ["Hola, amic meu"]
    assert [each["text"] for each in page.sent("insertText")] == [","]
    assert not page.sent("deleteContentRange")


def test_a_swapped_word_costs_three_requests(desk):
    page = desk("Un [gran](http://a.b) dia")
    page.fix("gran", "petit")
    assert len(page.requests) == 3


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ("l’infrome", "l'infrome", "l'informe", "l’informe"),
        ("10\u00a0euors", "10 euors", "10 euros", "10\u00a0euros"),
        ("cafe\u0301s bo", "cafés bo", "cafés bons", "cafe\u0301s bons"),
        ("cafe\u0300", "cafè", "cafès", "cafe\u0300s"),
    ],
)
def test_unchanged_characters_keep_the_documents_own_form(desk, before, old, new, after):
    assert desk(before).fix(old, new) == [after]


@pytest.mark.parametrize(
    ("old", "new"),
    [("e\u0301", "e\u0300"), ("🇫🇷", "🇫🇮"), ("👩\u200d💻", "👩\u200d🔬"), ("👍", "👍🏽")],
)
def test_a_grapheme_is_replaced_whole(desk, old, new):
    page = desk(f"a {old} b")
    assert page.fix(old, new) == [f"a {new} b"]
    assert (page.change.removed, page.change.added) == (old, new)


def test_characters_that_google_strips_or_rejects_shift_nothing(desk):
    page = desk("un **dos** tres")
    assert page.fix("un dos", "\x00u\ue000na\ufdd0 d\x1fues") == ["una **dues** tres"]
    assert page.warnings() == ["CHARACTERS_DROPPED"]


def test_half_a_character_is_refused(desk):
    assert refusal(desk("un").fix, "un", "u\ud83d") == "BAD_TEXT"


def test_a_fix_that_a_reader_could_not_see_is_no_change(desk):
    assert refusal(desk("cafè").fix, "cafè", "cafe\u0300") == "NO_CHANGE"


@pytest.mark.parametrize(
    ("old", "new"),
    [("l’any", "l'any"), ('"bo"', "“bo”"), ('"be"', "«bé»"), ("10 km", "10\u00a0km")],
)
def test_a_kind_of_quote_or_space_can_be_changed_on_purpose(desk, old, new):
    assert desk(f"Diu **{old}** ara").fix(old, new) == [f"Diu **{new}** ara"]


@pytest.mark.parametrize("new", ["Pressupost", "pressupòs", "presupost", "import"])
def test_a_comment_and_a_named_range_stay_on_a_fixed_word(desk, new):
    page = desk("El pressupost es alt")
    comment = page.comment("pressupost")
    page.send({"createNamedRange": {"name": "n", "range": page.range("pressupost")}})
    page.fix("pressupost", new)
    assert anchored(page.after) == {comment: new, "n": new}


def test_a_word_keeps_a_comment_that_google_would_not_show(desk):
    page = desk("El pressupost es alt")
    comment = page.comment("pressupost")
    blind = read_document(
        page.google.document(page.id) | {"commentsViewMode": "COMMENTS_VIEW_MODE_OMITTED"}
    )
    page.write(blind, replace_span(blind, page.quote("pressupost"), "deute").splices)
    assert anchored(page.raw()) == {comment: "deute"}


def test_a_comment_elsewhere_in_the_paragraph_is_not_touched(desk):
    page = desk("El pressupost es alt")
    comment = page.comment("pressupost")
    page.rewrite("El pressupost és alt")
    assert anchored(page.raw()) == {comment: "pressupost"}
    assert page.warnings() == []


def test_removing_all_of_a_comments_text_is_announced(desk):
    page = desk("El pressupost anual es alt")
    page.comment("anual")
    page.send({"createNamedRange": {"name": "n", "range": page.range("anual")}})
    page.rewrite("El pressupost es alt")
    assert page.warnings() == ["COMMENT_TEXT_REMOVED", "NAMED_RANGE_REMOVED"]


def test_a_pending_suggestion_is_refused_and_the_rest_of_its_paragraph_is_not(desk):
    page = desk("Són bons i barats")
    page.type("molt ", before="bons", suggest=True)
    assert refusal(page.rewrite, "Són dolents i barats") == "PENDING_SUGGESTION"
    assert refusal(page.fix, "molt", "força") == "PENDING_SUGGESTION"
    assert refusal(page.fix, "bons", "tan bons") == "PENDING_SUGGESTION"
    assert page.fix("barats", "cars") == ["Són molt bons i cars"]


def test_a_table_of_contents_is_not_editable():
    contents = {"tableOfContents": {"content": content("Títol", at=2)}}
    document = read_document(docs_json(contents, "Títol"))
    assert refusal(replace_span, document, Span(1, 0, 5), "Nom") == "NOT_EDITABLE"


def test_changes_collide_only_over_the_same_words(desk):
    page = desk("la casa es gran i es nova\n\nfi")
    document = page.read()

    def fix(old, new):
        return replace_span(document, page.quote(old), new)

    changes = [
        fix("casa es gran", "casa és gran"),
        fix("es gran i", "es grossa i"),
        fix("gran", "grana"),
        rewrite_span(document, document[1].span, "una casa es gran i es nova"),
        fix("fi", "final"),
    ]
    assert without_overlaps(changes)[1] == [2, 3]
    assert refusal(combine, changes) == "OVERLAP"


def test_a_diff_shows_whole_words_and_a_little_around_them(desk):
    page = desk("paraula " * 30 + "dema al mati " + "mot " * 50 + "fi")
    document = page.read()
    change = replace_span(document, page.quote("dema al mati"), "demà al matí")
    first, *middle, last = word_diff(document, change.splices)
    assert middle == [
        ("delete", "dema"),
        ("insert", "demà"),
        ("keep", " al "),
        ("delete", "mati"),
        ("insert", "matí"),
    ]
    assert first[1].startswith("…paraula")
    assert last[1].endswith("mot…")
