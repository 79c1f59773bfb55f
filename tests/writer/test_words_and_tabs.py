"""Edits end where words do, and go to the tab that is meant."""

import pytest

from docmile.service.ask import AskRequest, ask
from tests.support.documents import body, tab
from tests.support.editing import codes, failure


def told(page, instruction, doc=None, **more):
    request = AskRequest(instruction=instruction, apply=True, confirm=True, **more)
    return ask(page.caller, doc or page.id, request)


@pytest.mark.parametrize(
    ("text", "old", "new", "result"),
    [
        ("The art, an art\xadist.", "art", "craft", "The craft, an art\xadist."),
        (
            "The art, a cart, an art\u200bist.",
            "art",
            "craft",
            "The craft, a cart, an art\u200bist.",
        ),
        ("東京は大きい。私は東京に行く。", "東京", "大阪", "大阪は大きい。私は大阪に行く。"),
        ("The ﬁnal ofﬁce.", "final", "last", "The last ofﬁce."),
        ("The ﬁnal ofﬁce.", "office", "offices", "The ﬁnal offices."),
    ],
)
def test_whole_words_are_replaced_however_they_are_encoded(writer, text, old, new, result):
    page = writer(text)
    told(page, f'Replace "{old}" with "{new}"')
    assert page.lines() == [result]


def test_half_a_ligature_is_not_matched(writer):
    page = writer("ﬁ")
    assert page.apply({"paragraph_id": 1, "find": "i", "replace": "o"}).rejected


def test_an_invisible_character_does_not_make_two_misspelt_words(writer):
    text = "La infor\u200bmación de la reunión es muy importante para el equipo de la empresa."
    assert told(writer(text), "Corrige las faltas").changes == []


@pytest.mark.parametrize("find", [" Friday ", " Friday", " on  Friday "])
def test_padding_in_a_quotation_does_not_glue_words(writer, find):
    page = writer("It is due on Friday.")
    new = find.strip().replace("  ", " ").replace("Friday", "next Monday")
    page.apply({"paragraph_id": 1, "find": find + " " * (find == " Friday"), "replace": new})
    assert page.lines() == ["It is due on next Monday."]


@pytest.mark.parametrize("form", ["[{}](u:)", "**{}**"])
@pytest.mark.parametrize(
    ("old", "new"), [("website", "web site"), ("email", "e-mail"), ("perque", "per què")]
)
def test_a_word_that_becomes_two_keeps_its_look(desk, form, old, new):
    line = f"Mira el {form} abans de marxar"
    assert desk(line.format(old)).fix(old, new) == [line.format(new)]
    reworded = f"Mira bé el {new} just abans de marxar"
    assert desk(line.format(old)).rewrite(reworded) == [reworded.replace(new, form.format(new))]


def test_a_new_sub_item_keeps_its_depth_and_the_numbers_below(desk):
    from docmile.edits import Block, insert_blocks

    page = desk("1. Un\n2. Dos")
    document = page.read()
    page.write(document, insert_blocks(document, document[1], [Block.of("a", "number", 1)]).steps)
    assert page.lines() == ["- Un", "  - a", "- Dos"]
    assert page.read().item_numbers == {1: 1, 2: 1, 3: 2}


@pytest.fixture
def tabbed(writer):
    tabs = [tab("t.0", body("Un")), tab("t.1", body("Dos"))]
    tabs[1]["tabProperties"]["title"] = "Annex nou"
    return writer({"tabs": tabs})


@pytest.mark.parametrize(
    ("instruction", "more"),
    [
        ('Afegeix "Gràcies." al final', {"tab": "t.1"}),
        ('Afegeix "Gràcies." al final', {"tab": "annex nou"}),
        ('Afegeix "Gràcies." al final de la pestanya Annex nou', {"tab": "t.0"}),
        ('Añade "Gràcies." al final de la pestaña "Annex nou"', {}),
        ('Add "Gràcies." to the end of the Annex nou tab', {}),
    ],
)
def test_new_text_goes_to_the_tab_that_is_open_or_named(tabbed, instruction, more):
    assert told(tabbed, instruction, **more).warnings == []
    assert tabbed.lines() == ["Un", "Dos", "Gràcies."]


def test_the_tab_is_taken_from_the_address_or_else_named_in_the_reply(tabbed):
    address = f"https://docs.google.com/document/d/{tabbed.id}/edit?tab=t.1"
    told(tabbed, 'Afegeix "A" al final', address)
    assert codes(told(tabbed, 'Afegeix "B" al final').warnings) == ["TAB_USED"]
    assert tabbed.lines() == ["Un", "B", "Dos", "A"]
    assert failure(told, tabbed, 'Afegeix "C" al final', tab="Cap") == "UNKNOWN_TAB"
