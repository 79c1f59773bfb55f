import gc
import unicodedata
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docmile.document import read_document
from docmile.importers import markdown_document
from docmile.text.clauses import read_clauses, read_references
from docmile.text.clauses.numerals import readings
from tests.support.documents import document, para
from tests.support.prose import prose


def numbers(*lines):
    return [".".join(clause.number) for clause in read_clauses(prose(*lines))]


@pytest.mark.parametrize(
    ("line", "label", "noun", "number", "title"),
    [
        ("7.3 El preu és fix i no es pot revisar durant el contracte.", "7.3", None, "7.3", ""),
        ("7.3.1. Preu. El preu és fix.", "7.3.1.", None, "7.3.1", "Preu"),
        ("a) el preu;", "a)", None, "a", ""),
        ("(iv) the price; and", "(iv)", None, "iv", ""),
        ("Clàusula setena. Durada", "Clàusula setena.", "clause", "7", "Durada"),
        ("CLAUSULA DÉCIMO TERCERA.- Fuero", "CLAUSULA DÉCIMO TERCERA.-", "clause", "13", "Fuero"),
        ("Tercer.- Notificar-ho a tothom que hi tingui un interès.", "Tercer.-", None, "3", ""),
        ("Article 5 bis", "Article 5 bis", "article", "5 bis", ""),
        ("Annex II – Preus", "Annex II –", "annex", "2", "Preus"),
        ("ANEXO III-A", "ANEXO III-A", "annex", "3 a", ""),
        ("Exhibit B: Fees", "Exhibit B:", "exhibit", "b", "Fees"),
        ("Artículo único. Objeto.", "Artículo único.", "article", "1", "Objeto"),
        ("Disposición final segunda.", "Disposición final segunda.", "final", "2", ""),
        ("2.º Que lo pida antes,", "2.º", None, "2", ""),
        ("Taula\u00a03. Costos", "Taula 3.", "table", "3", "Costos"),
        ("## 4 Results", "4", None, "4", "Results"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_typed_label_is_read(line, label, noun, number, title, form):
    [clause] = read_clauses(prose(unicodedata.normalize(form, line)))
    assert (clause.label, clause.noun, ".".join(clause.number)) == (label, noun, number)
    assert clause.title == unicodedata.normalize(form, title)


@pytest.mark.parametrize(
    "line",
    [
        "Section 15.2 does not apply.",
        "2026. Un any difícil",
        "1.500 euros és el preu.",
        "1.5 million people came.",
        "D. Juan Pérez, vecino de Lugo",
        "U.S. law applies.",
        "30 Main Street",
        "(204) 949-1178",
        "Primer de tot, gràcies.",
        "Title: President",
        "|1. Cell|",
        "> 1. Contents",
    ],
)
def test_what_only_looks_like_a_label_is_none(line):
    assert numbers(line) == []


def test_clauses_nest_by_their_styles_and_run_on_across_chapters():
    lines = ["Capítol I", "Article 1", "1. U:", "a) x", "b) y", "2. Dos", "Capítol II", "Article 2"]
    clauses = read_clauses(prose(*lines))
    assert numbers(*lines) == ["1", "1", "1.1", "1.1.a", "1.1.b", "1.2", "2", "2"]
    assert [clause.last_id for clause in clauses] == [6, 6, 5, 4, 5, 6, 8, 8]
    assert clauses.at(8).previous is clauses.at(2)
    assert clauses.at(8).parent is clauses.at(7)


def test_i_is_a_letter_after_h_unless_ii_follows():
    letters = [f"{letter}) x" for letter in "abcdefgh"]
    assert numbers(*letters, "i) x", "j) x")[-2:] == ["i", "j"]
    assert numbers(*letters, "i) x", "ii) x", "i) x")[-3:] == ["h.i", "h.ii", "i"]


def test_a_series_may_start_again():
    clauses = read_clauses(prose("Rights:", "1. A", "2. B", "Duties:", "1. C", "2. D"))
    assert [c.previous and c.previous.paragraph_id for c in clauses] == [None, 2, None, 5]


def test_text_after_a_list_belongs_to_the_clause_above_it():
    clauses = read_clauses(prose("Article 1", "a) x;", "b) y.", "And so on.", "## Signatures"))
    assert clauses.around(4).label == "Article 1"
    assert clauses.around(5) is None


def test_a_list_draws_labels_from_its_glyphs():
    levels = [
        {"glyphType": "UPPER_ROMAN", "glyphFormat": "Article %0.", "startNumber": 4},
        {"glyphType": "ZERO_DECIMAL", "glyphFormat": "%0.%1"},
        {"glyphType": "ALPHA", "glyphFormat": "(%2)"},
    ]
    items = [para("x", bullet={"listId": "l", "nestingLevel": n}) for n in (0, 1, 2, 2, 1, 0, 1)]
    lists = {"l": {"listProperties": {"nestingLevels": levels}}}
    clauses = read_clauses(document(*items, lists=lists))
    labels = ["Article IV.", "IV.01", "(a)", "(b)", "IV.02", "Article V.", "V.01"]
    assert [clause.label for clause in clauses] == labels
    assert clauses.find("section", ("4", "1", "b")) == [clauses.at(4)]
    assert clauses.at(4).number_span is None


def test_a_markdown_list_goes_on_from_the_number_typed():
    clauses = read_clauses(read_document(markdown_document("1. U\n\na) x\n\n2. Dos\n")))
    assert [clause.number for clause in clauses] == [("1",), ("1", "a"), ("2",)]


def test_a_quoted_article_is_not_the_documents_own():
    lines = [
        "Artículo 1",
        "El artículo 9 dirá:",
        "«Artículo 9.",
        "1. Uno.",
        "2. Dos.»",
        "Artículo 2",
    ]
    assert numbers(*lines) == ["1", "2"]
    assert {r.whose for r in read_clauses(prose(*lines)).references} == {"other"}


@pytest.mark.parametrize(
    ("text", "value", "language", "written"),
    [
        ("7", 12, "en", "12"),
        ("07", 8, "en", "08"),
        ("3r", 4, "ca", "4t"),
        ("2.ª", 3, "es", "3.ª"),
        ("b", 3, "en", "c"),
        ("IV", 9, "en", "IX"),
        ("Setena", 8, "ca", "Vuitena"),
        ("Quart", 3, "ca", "Tercer"),
        ("PRIMERA", 2, "es", "SEGUNDA"),
        ("Primera", 2, "ca", "Segona"),
        ("Décimo", 11, "ca", "Undécimo"),
        ("Dos", 3, "es", "Tres"),
        ("Third", 21, "en", "Twenty-first"),
    ],
)
def test_a_number_is_written_back_in_its_own_form(text, value, language, written):
    assert readings(text)[0].written(value, language) == written


@pytest.mark.parametrize(
    ("first", "language"),
    [("Primer", "ca"), ("Primera", "ca"), ("Primero", "es"), ("Primera", "es"), ("First", "en")],
)
def test_every_ordinal_that_is_written_is_read_again(first, language):
    for value in range(1, 45):
        assert readings(readings(first)[0].written(value, language))[0].value == value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("segons la clàusula 7.3.", "clause 7.3 own"),
        ("a l'annex II i a la taula 3", "annex 2 own, table 3 own"),
        ("Sections 2.1, 4(b)(ii) and 9", "section 2.1 own, section 4.b.ii own, section 9 own"),
        ("la cláusula décima tercera", "clause 13 own"),
        ("el artículo 5 bis de esta ley", "article 5 bis own"),
        ("l'article 211 de la Llei 9/2017", "article 211 other"),
        ("el apartado 2 del artículo 5 del Código Civil", "point 2 other, article 5 other"),
        ("los artículos 3 a 6, ambos inclusive, de la Ley", "article 3 other, article 6 other"),
        ("art. 1124 CC", "article 1124 other"),
        ("Section 4 of the Master Agreement", "section 4 other"),
        ("La Llei 3/2004 ho regula. L'article 7 fixa l'interès.", "article 7 unsure"),
        ("la clàusula 3 i 10 dies més", "clause 3 own"),
        ("un punt de vista, la part que, the table a guest chose, el punt 3/4", ""),
    ],
)
def test_references_are_read_and_told_from_those_into_other_texts(text, expected):
    found = read_references(1, text)
    assert ", ".join(f"{r.noun} {'.'.join(r.number)} {r.whose}" for r in found) == expected


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("el apartado 2", [8]),
        ("el apartado 2 del artículo 1", [4]),
        ("el artículo 1, apartado 2", [2, 4]),
        ("el artículo 1.2.a)", [5]),
        ("el artículo primero", [2]),
        ("el anexo I", [10]),
        ("el artículo 3", []),
    ],
)
def test_a_reference_is_resolved_from_where_it_stands(text, ids):
    lines = ["III. Un antecedente", "Artículo 1", "1. A", "2. B", "a) C", "Artículo 2", "1. D"]
    clauses = read_clauses(prose(*lines, "2. E", f"3. Véase {text}.", "ANEXO I"))
    found = {c.paragraph_id for r in clauses.references for c in clauses.resolve(r)}
    assert sorted(found - {2} if "del artículo" in text else found) == ids


def test_reading_keeps_no_document_alive():
    read = prose("Article 1")
    assert read_clauses(read) is read_clauses(read)
    held = weakref.ref(read)
    del read
    gc.collect()
    assert held() is None


PIECES = (
    "1.|2.|7.3|1.1.1|a)|(i)|ii)|I.|Primer.|Article|Annex|clàusula|apartat|Taula|Disposició final."
    '|bis|de la Llei|del|i|,|«|»|"|(Títol)|3|II|b|setena|##|-|e\u0301|\u00ad|٣|²|İ|ß|\v|:'
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(PIECES.split("|")), max_size=6).map(" ".join), max_size=14)
)
def test_any_text_gives_a_well_formed_tree(lines):
    read = prose(*lines)
    clauses = read_clauses(read)
    for clause in clauses:
        assert clause.paragraph_id <= clause.last_id <= len(lines)
        assert not clause.parent or set(clause.ids) <= set(clause.parent.ids[1:])
        assert not clause.previous or clause.previous.last_id < clause.paragraph_id
        assert clause.text_start <= len(read[clause.paragraph_id].text)
        assert clause.numeral.written(clause.numeral.value + 1, "ca")
    for reference in clauses.references:
        assert reference.span.start < reference.numerals[-1].end <= reference.span.end
        assert set(clauses.resolve(reference)) <= set(clauses)
