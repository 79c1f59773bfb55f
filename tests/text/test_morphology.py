import pytest

from docmile.text.lexicon import lexicon

GRAMMAR = {"noun", "adj", "m", "f", "sg", "pl", "verb", "inf", "ger", "part", "enclitic"}


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("taula", "noun f sg"),
        ("problemes", "noun m pl"),
        ("imatges", "noun f pl"),
        ("segles", "noun m pl"),
        ("centre", "noun m sg"),
        ("temps", "noun m sg pl"),
        ("compra", "noun f sg verb"),
        ("europees", "adj f pl"),
        ("especial", "m f sg"),
        ("aprovada", "adj part f sg"),
        ("oberts", "adj part m pl"),
        ("agrada", "verb"),
        ("aprovara", "verb"),
        ("tingués", "verb"),
        ("veure'l", "inf enclitic"),
        ("tenint", "ger"),
    ],
)
def test_readings_are_derived_from_the_dictionary(word, expected):
    tags = {tag.removeprefix("@") for tag in lexicon("ca", None).word(word).tags}
    assert tags & GRAMMAR == set(expected.split())


@pytest.mark.parametrize(
    ("word", "feature", "expected"),
    [
        ("plaça", "pl", "places"),
        ("països", "sg", "país"),
        ("necessari", "f", "necessària"),
        ("noves", "m", "nous"),
        ("taula", "m", None),
    ],
)
def test_words_are_inflected(word, feature, expected):
    assert lexicon("ca", None).morphology.inflect(word, feature) == expected
