"""Finds a date that no calendar has: "31 de novembre"."""

from collections.abc import Iterator

from docmile.checks.consistency.shared import finding
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.messages import Notice

_MONTHS = 12


def check(given: CheckInput) -> Iterator[Finding]:
    for paragraph in given.facts.with_figures:
        for date in paragraph.dates:
            # "12/25/2026" is an American date in any text, and "15/30/2020" more likely a code.
            has_month = (date.month or 1) <= _MONTHS
            if not date.possible and (has_month or (date.day or 1) > _MONTHS):
                notice = Notice("IMPOSSIBLE_DATE", found=date.text)
                yield finding("date", paragraph.span(date), notice, certain=has_month)
