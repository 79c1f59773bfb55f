"""Finds a link to a heading that is gone."""

from collections.abc import Iterator
from itertools import groupby

from docmile.checks.consistency.shared import finding
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Run, Span
from docmile.messages import Notice, excerpt


def check(given: CheckInput) -> Iterator[Finding]:
    document = given.document
    headings = {paragraph.style.get("headingId") for paragraph in document.paragraphs}
    tabs = {tab.id for tab in document.tabs}
    for id_ in given.paragraph_ids:
        for (tab, heading), group in groupby(document[id_].runs, _target):
            # A document that was read without its other tabs cannot tell what they hold.
            if heading and heading not in headings and (tab is None or tab in tabs):
                runs = list(group)
                span = Span(id_, runs[0].offset, runs[-1].end)
                notice = Notice("BROKEN_LINK", found=excerpt(document.text_of(span)))
                yield finding("link", span, notice)


def _target(run: Run) -> tuple[str | None, str | None]:
    link = run.style.get("link", {}) if run.suggestion != "deletion" else {}
    heading = link.get("heading", {})
    return heading.get("tabId"), heading.get("id") or link.get("headingId")
