import pytest

from docmile.checks.proofreading.patterns import Compiler
from docmile.checks.proofreading.rules import Rule
from docmile.text.lexicon import Vocabulary, lexicon
from docmile.text.resources import load


def matches(pattern, text):
    catalan = lexicon("ca", None)
    compiled = Compiler(catalan).pattern(pattern)
    keys = text.split()
    words = [catalan.word(key) for key in keys]
    ends = ((start, compiled.match(words, start)) for start in range(len(words)))
    return [" ".join(keys[start:end]) for start, end in ends if end]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("[la|el]", ["la", "el"]),
        ("@article [@noun&!@m]", ["taula"]),
        ("[@article /t.+|c.+/]", ["la taula", "el cotxe"]),
        ("la _* [cotxe]", ["cotxe"]),
        ("[taula molt? nova]", ["taula nova"]),
        ("[taula _*] i", ["taula nova"]),
        ("[(a>es)] i", ["nova"]),
        ("[cotxe] _", []),
        ("_ [la]", []),
    ],
)
def test_patterns_match_from_their_brackets_outwards(pattern, expected):
    assert matches(pattern, "la taula nova i el cotxe") == expected


@pytest.mark.parametrize(
    ("pattern", "complaint"),
    [("la casa", "brackets"), ("[@nuon]", "no class @nuon"), ("[la? casa]", "optional")],
)
def test_a_faulty_pattern_is_refused(pattern, complaint):
    with pytest.raises(ValueError, match=complaint):
        matches(pattern, "")


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ({"quiet": []}, "at least 1"),
        ({"message": "RULE.nothing"}, "no message"),
        ({"fix": "{1:plural}"}, "slot"),
        ({"swaps": {"a": "b"}}, "swaps"),
        ({"unles": []}, "unles"),
    ],
)
def test_a_faulty_rule_is_refused(fault, complaint):
    sound = {"id": "a", "kind": "typo", "match": ["[a]"], "fires": ["[a]"], "quiet": ["b"]}
    with pytest.raises(ValueError, match=complaint):
        Rule(**sound | fault)


def test_a_faulty_word_list_is_named(tmp_path):
    (tmp_path / "words.toml").write_text('slips = "b>v h"')
    with pytest.raises(ValueError, match=r"words\.toml is not valid"):
        load(Vocabulary, tmp_path / "words.toml")
