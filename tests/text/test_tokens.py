import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile.text.letters import match_case
from docmile.text.tokens import sentences, tokenize, words


def test_an_elided_article_is_a_word_and_attached_pronouns_are_not():
    assert words("L’àrea d'en Pau: porta-ho al col·legi, don't") == [
        *("l'", "àrea", "d'", "en", "pau", "porta-ho", "al", "col·legi", "don't")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "⟨Anna Puig⟩",
        "https://example.org/a?b=c",
        "www.example.org",
        "anna@example.org",
        "informe_final.pdf",
        "/etc/hosts",
        "#etiqueta",
        "--force",
        "utf8",
        "la" * 30,
        "print()",
        "`el codi`",
        "{{nom del client}}",
        "\ufffc\ufffc\ufffc",
    ],
)
def test_what_is_not_prose_is_one_opaque_token(text):
    assert [(token.kind, token.text) for token in tokenize(f"a {text}.")[1:]] == [
        ("opaque", text),
        ("mark", "."),
    ]


@pytest.mark.parametrize(
    "expected",
    [
        ["Plou.", "Qui ve?", "Ningú!"],
        ["El Sr. Puig i J. Mas signen la pàg. 3.", "Costa 3.500,50 euros."],
        ["Va dir: «Prou.»", "I va marxar… sense pressa."],
        ["«Vens?», va dir."],
    ],
)
def test_sentences_end_at_their_closing_marks_but_not_at_abbreviations(expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in sentences(text)] == expected


def test_a_line_break_ends_a_sentence():
    assert sentences("Un vers\v\vi un altre") == [(0, 7), (9, 19)]


@given(st.text() | st.text("al'’·-. ⟨⟩\v\u0300@/1"))
def test_tokens_cover_everything_but_spaces(text):
    position = 0
    for token in tokenize(text):
        assert not text[position : token.start].strip()
        assert text[token.start : token.end] == token.text != ""
        position = token.end
    assert not text[position:].strip()


@pytest.mark.parametrize(
    ("written", "expected"), [("area", "àrea"), ("Area", "Àrea"), ("AREA", "ÀREA"), ("A", "Àrea")]
)
def test_a_replacement_takes_the_case_of_what_it_replaces(written, expected):
    assert match_case("àrea", written) == expected
