"""Shows a text with its findings marked: ``[wrong→right]`` if sure, ``{doubt→right}`` if not."""

import re

import pytest

MARK = re.compile(r"[\[{]([^\]}→]+)→[^\]}]*[\]}]")


def marked(text, findings):
    for finding in reversed(findings):
        change = f"{finding.text_in(text)}→{finding.replacement or ''}"
        mark = f"[{change}]" if finding.sure else f"{{{change}}}"
        text = text[: finding.span.start] + mark + text[finding.span.end :]
    return text


def corrected(text, findings):
    """The text with its sure findings fixed."""
    for finding in reversed(findings):
        if finding.safe_fix is not None:
            text = text[: finding.span.start] + finding.safe_fix + text[finding.span.end :]
    return text


@pytest.fixture
def proofreads():
    """Asserts that paragraphs, once their marks are taken out, get exactly those findings."""
    from docmile.checks.proofreading.proofreader import Proofreader

    def check(*paragraphs, default="ca", **options):
        texts = [MARK.sub(r"\1", paragraph) for paragraph in paragraphs]
        results = Proofreader(**options).check(texts, default=default)
        found = [marked(text, result.findings) for text, result in zip(texts, results, strict=True)]
        assert found == list(paragraphs)

    return check
