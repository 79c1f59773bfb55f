"""A report as a file: HTML, JSON or CSV."""

from collections.abc import Iterator
from typing import Literal

from docmile.audits.views import Report
from docmile.messages import Language, Notice
from docmile.reports import page, spreadsheet

Format = Literal["html", "json", "csv"]

MEDIA_TYPES: dict[Format, str] = {
    "html": "text/html",
    "json": "application/json",
    "csv": "text/csv",
}

_FINDING_COLUMNS = (
    "state",
    "severity",
    "kind",
    "rule",
    "paragraph_id",
    "text_to_highlight",
    "replacement",
    "comment",
    "fix_state",
)


def export(report: Report, form: Format, language: Language) -> bytes:
    if form == "json":
        return report.model_dump_json().encode()
    if form == "html":
        return page("audit.html", language, report=report, totals=summary(report, language))
    return spreadsheet(
        ("document_id", "title", "url", "status", *_FINDING_COLUMNS, "related"), _rows(report)
    )


def summary(report: Report, language: Language) -> str:
    """The totals, after whatever keeps them from being whole. With nothing read there are none."""
    totals, warning = report.totals, report.warning.message if report.warning else ""
    if not (totals.checked or totals.unchanged or totals.open):
        return warning or Notice("RUN_INCOMPLETE.never").text(language)
    counts = Notice("AUDIT_TOTALS", documents=totals.documents, **totals.model_dump())
    return f"{warning} {counts.text(language)}".strip()


def _rows(report: Report) -> Iterator[dict[str, object]]:
    """A row for each finding, and one for each document that has an error or no findings."""
    # In a run that missed only some documents, their own rows say so.
    if report.warning and not report.runs[0].measured:
        yield {"status": "incomplete", "comment": report.warning.message}
    for document in report.documents:
        common = {"document_id": document.id} | document.model_dump(
            include={"title", "url", "status"}
        )
        rows = [
            f.model_dump(include=set(_FINDING_COLUMNS))
            | {"related": "; ".join(f"{p.text} (§{p.paragraph_id})" for p in f.related)}
            for f in document.findings + document.resolved
        ]
        if document.error:
            rows.append({"comment": document.error.message})
        yield from (common | row for row in rows or [{}])
