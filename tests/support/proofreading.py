"""Shows a text with its findings marked: ``[wrong→right]`` if sure, ``{doubt→right}`` if not."""

import re

import pytest

MARK = re.compile(r"[\[{]([^\]}→]+)→[^\]}]*[\]}]")


def marked(text, findings):
    for finding in reversed(findings):
        change = f"{text[finding.start : finding.end]}→{finding.replacement or ''}"
        mark = f"[{change}]" if finding.sure else f"{{{change}}}"
        text = text[: finding.start] + mark + text[finding.end :]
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
