import tomllib

import pytest

from docmile.messages import LANGUAGES
from docmile.search.questions import Question
from docmile.search.terms import TextVocabulary
from docmile.search.words import words_of
from docmile.text.resources import DATA


def found(question, asked_in, text, written_in):
    """The words of the text that stand for any term of the question, the likest first."""
    vocabulary = TextVocabulary(words_of(text), written_in)
    forms = [vocabulary.forms_of(term) for term in Question.parse(question, asked_in).terms]
    pairs = sorted((-likeness, word) for one in forms for word, likeness in one.items())
    return [word for _, word in pairs]


@pytest.mark.parametrize(
    ("question", "asked_in", "word", "written_in"),
    [
        ("prohibido", "es", "prohibicion", "es"),
        ("pierdo", "es", "perder", "es"),
        ("sancions", "ca", "sancio", "ca"),
        ("subscribe", "en", "subscription", "en"),
        ("walk away", "en", "terminate", "en"),
        ("walking away", "en", "terminate", "en"),
        ("fer servir", "ca", "utilitzar", "ca"),
        ("How long?", "en", "duration", "en"),
        ("lloguer", "ca", "renta", "es"),
        ("boia", "ca", "boya", "es"),
        ("pharmacy", "en", "farmacia", "es"),
        ("warehuose", "en", "warehouse", "en"),
    ],
)
def test_a_word_is_found_in_another_form(question, asked_in, word, written_in):
    assert found(question, asked_in, word, written_in) == [word]


@pytest.mark.parametrize(
    ("question", "asked_in", "text", "written_in"),
    [
        ("consell", "ca", "con cono conde", "es"),
        ("sancions", "ca", "sana sanes", "ca"),
        ("antelación", "es", "ante", "es"),
        ("walk", "en", "terminate", "en"),
        ("horse", "en", "house hose", "en"),
        ("Who is Vilardell?", "en", "vilandell", "en"),
        ("2025", "en", "20250 2026", "en"),
    ],
)
def test_a_word_that_only_looks_alike_is_not(question, asked_in, text, written_in):
    assert found(question, asked_in, text, written_in) == []


def test_the_word_itself_counts_for_more_than_its_family_and_that_than_a_synonym():
    text = "vedar prohibición prohibidos"
    assert found("prohibido", "es", text, "es") == ["prohibidos", "prohibicion", "vedar"]


def test_every_language_has_the_same_meanings():
    files = (tomllib.loads((DATA / one / "synonyms.toml").read_text("utf-8")) for one in LANGUAGES)
    assert len({tuple(file["meanings"]) for file in files}) == 1
