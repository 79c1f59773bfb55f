"""Runs the examples written beside every rule of every language."""

import re

import pytest

from docmile.checks.finding import SURE
from docmile.checks.proofreading.proofreader import Proofreader
from docmile.checks.proofreading.rules import rules
from docmile.messages import LANGUAGES

MARK = re.compile(r"\[([^\]→]+)(?:→([^\]]*))?\]")

every_rule = pytest.mark.parametrize(
    ("language", "rule"),
    [
        pytest.param(language, rule, id=f"{language}.{rule.id}")
        for language in LANGUAGES
        for rule in rules(language)
    ],
)


def findings_in(text, language):
    return Proofreader().check([text], language=language)[0].findings


@every_rule
def test_a_rule_fires_on_its_examples(language, rule):
    for example in rule.fires:
        text = MARK.sub(r"\1", example)
        findings = findings_in(text, language)
        own = [finding for finding in findings if finding.rule == f"{language}.{rule.id}"]
        assert own, (example, findings)
        assert [(f.text_in(text), f.replacement) for f in own] == [
            mark.groups() for mark in MARK.finditer(example)
        ], example
        for finding in own:
            assert finding.sure == (rule.confidence >= SURE), example
            assert all(finding.notice.text(spoken) for spoken in LANGUAGES)


@every_rule
def test_a_rule_stays_quiet_on_correct_text(language, rule):
    """Nothing may be fixed in a quiet example, and a doubtful rule may not even suggest."""
    for text in rule.quiet:
        doubtful = f"{language}.{rule.id}" if rule.confidence < SURE else None
        assert not [f for f in findings_in(text, language) if f.sure or f.rule == doubtful], text
