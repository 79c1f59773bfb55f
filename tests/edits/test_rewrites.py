import pytest

from docmile.document import Span, read_document
from docmile.edits import before_and_after, changed_spans, rewrite_span, tagged, untagged
from docmile.errors import Refused
from tests.support.documents import IMAGE, docs_json, para, run

RULE = {"horizontalRule": {}}
URL = "(http://a.b)"


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        ("És un **gran** dia", "És un bon dia", "És un **bon** dia"),
        ("És un **gran** dia", "És un dia magnífic i gran", "És un dia magnífic i **gran**"),
        (
            "**El pla nou** es va aprovar ahir al ple",
            "Ahir al ple es va aprovar el pla nou",
            "Ahir al ple es va aprovar **el pla nou**",
        ),
        (
            f"[La guia]{URL} explica com es fa tot això",
            "Com es fa tot això ho explica la guia",
            f"Com es fa tot això ho explica [la guia]{URL}",
        ),
        (f"Mira [aquí]{URL} ara", "Mira just aquí mateix ara", f"Mira just [aquí]{URL} mateix ara"),
        (f"Mira [aquí]{URL}", "Mira aquí mateix", f"Mira [aquí]{URL} mateix"),
        (f"[aquí]{URL}", "Mira aquí ara", f"Mira [aquí]{URL} ara"),
        (f"Mira l'[infrome]{URL}.", "Mira l'informe anual.", f"Mira l'[informe]{URL} anual."),
        (f"[la guia]{URL} diu", "la nova guia diu", f"[la nova guia]{URL} diu"),
        ("**Nota:** cal fer-ho", "Nota: ara cal fer-ho", "**Nota:** ara cal fer-ho"),
        ("**Tot en negreta**", "Tot en negreta i més", "**Tot en negreta i més**"),
        ("un dos tres", "un **dos** [tres](x)", "un **dos** [tres](x)"),
    ],
)
def test_words_keep_or_take_the_style_that_a_reader_expects(desk, before, text, after):
    assert desk(before).rewrite(text) == [after]


def test_new_text_is_never_markdown(desk):
    page = desk("un dos")
    page.rewrite("# un **dos**")
    assert [(r.text, dict(r.style)) for r in read_document(page.after)[1].runs if r.style] == []


def test_kept_words_are_not_touched(desk):
    page = desk("La casa es molt gran i te un jardi")
    page.rewrite("La casa es gran i te un hort")
    assert (page.change.removed, page.change.added) == ("molt jardi", "hort")


def test_a_link_that_goes_is_announced(desk):
    page = desk(f"Mira-ho tot [aquí]{URL} ara")
    assert page.rewrite("Mira-ho tot ara") == ["Mira-ho tot ara"]
    assert page.warnings() == ["LINK_REMOVED"]


def test_tags_carry_emphasis_and_links_into_a_translation(desk):
    page = desk(f"Llegiu [l'informe vermell]{URL} **avui**, Anna")
    document = page.read()
    shown = tagged(document, document[1].span)
    assert shown == "Llegiu <a1>l'informe vermell</a1> <b2>avui</b2>, Anna"
    assert untagged(shown) == document[1].text
    assert page.rewrite("<b2>Today</b2>, Anna, read <a1>the red report</a1>", tags=True) == [
        f"**Today**, Anna, read [the red report]{URL}"
    ]
    assert page.change.new_text == "Today, Anna, read the red report"


def test_a_translation_without_tags_still_keeps_its_link(desk):
    (line,) = desk(f"Llegiu ara [això]{URL}").rewrite("Please go and read this", tags=True)
    assert line.count(URL) == 1
    assert line.startswith("Please go and ")


@pytest.mark.parametrize("text", ["<b1>x", "x</b1>", "<b7>x</b7>", "<b1>x</a1>"])
def test_broken_tags_are_refused(desk, text):
    with pytest.raises(Refused, match="style tag"):
        desk("un **dos**").rewrite(text, tags=True)


def test_text_that_looks_like_a_tag_stays_text(desk):
    page = desk("Cel·la <b1> i **dos**")
    assert page.rewrite("Casella <b1> i dos", tags=True) == ["Casella <b1> i **dos**"]


@pytest.mark.parametrize(
    "text", ["a b ⟨rule⟩ c", "a ⟨rule⟩ b ⟨image⟩ c", "a ⟨imatge⟩ b ⟨rule⟩ c", ""]
)
def test_dropping_or_reordering_an_object_is_refused(desk, text):
    with pytest.raises(Refused) as refused:
        desk(docs_json(para("a ", IMAGE, " b ", RULE, " c"))).rewrite(text)
    assert refused.value.code == "PROTECTED_OBJECT"


def test_words_may_move_around_an_object(desk):
    page = desk(docs_json(para(IMAGE, " un dos tres quatre")))
    assert page.rewrite("un dos tres quatre ⟨image⟩") == ["un dos tres quatre \ufffc"]


def test_a_typed_placeholder_is_text(desk):
    source = docs_json(para("Escriu ⟨image⟩ per veure ", IMAGE, " aquí"))
    assert desk(source).rewrite("Escriu per veure ⟨image⟩ aquí") == ["Escriu per veure \ufffc aquí"]
    assert desk("res").rewrite("res ⟨image⟩") == ["res ⟨image⟩"]
    with pytest.raises(Refused):
        desk(source).rewrite("Escriu ⟨image⟩ per veure aquí")


def test_a_span_cannot_end_inside_a_placeholder():
    document = read_document(docs_json(para(IMAGE, " a")))
    with pytest.raises(Refused):
        rewrite_span(document, Span(1, 0, 3), "x")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_newline_splits_the_paragraph_in_its_own_shape(desk, newline):
    page = desk("- Llet i **ous**\n- Pa")
    assert page.rewrite(f"Llet{newline}ous") == ["- Llet", "- **ous**", "- Pa"]
    assert len({p.bullet["listId"] for p in read_document(page.after).paragraphs}) == 1


def test_a_line_break_stays_inside_the_paragraph(desk):
    assert desk("un dos").rewrite("un\vdos") == ["un\vdos"]


def test_an_empty_paragraph_is_filled_in_its_newlines_style(desk):
    empty = {"paragraph": {"elements": [run("\n", {"bold": True})]}}
    assert desk(docs_json(empty, "fi")).rewrite("nou") == ["**nou**", "fi"]


def test_several_paragraphs_are_rewritten_as_one_passage(desk):
    page = desk("# Títol\n\nUn **dos**.\n\nTres quatre.\n\nFi")
    spans = [Span(2, 3, 7), Span(3, 0, 4)]
    after = page.check(lambda document: rewrite_span(document, spans, "dos i tres"))
    assert after == ["# Títol", "Un **dos** i tres quatre.", "Fi"]


def test_a_change_says_what_it_touches(desk):
    document = desk("Un\n\nLa casa es gran").read()
    change = rewrite_span(document, document[2].span, "La casa és gran")
    assert changed_spans(document, change) == [Span(2, 8, 9)]
    assert before_and_after(document, change) == ("La casa es gran", "La casa és gran")


@pytest.mark.parametrize("vocabulary", [1, 20_000])
def test_an_enormous_paragraph_is_changed_only_where_it_differs(vocabulary):
    words = [f"w{n % vocabulary}" for n in range(20_000)]
    document = read_document(docs_json(" ".join(words)))
    words[100], words[-100] = "primer", "segon"
    change = rewrite_span(document, document[1].span, " ".join(words))
    assert change.added == "primersegon"


def test_a_rewrite_can_set_typographic_quotes_but_does_not_flatten_them(desk):
    assert desk("""l'any "bo" ara""").rewrite("l’any “bo” ara") == ["l’any “bo” ara"]
    assert desk("l’any “bo” ara").rewrite("l'any «bo» avui") == ["l’any «bo» avui"]
    with pytest.raises(Refused) as refusal:
        desk("l’any «bo»").rewrite('l\'any "bo"')
    assert refusal.value.code == "NO_CHANGE"


def test_curly_quotes_in_code_can_be_straightened(desk):
    assert 'print("a")' in desk("```\nprint(“a”)\n```").rewrite('print("a")')[0]
