"""A report as a file: HTML, JSON or CSV."""

import csv
import io
from typing import Literal

from jinja2 import Environment, PackageLoader

from docmile.audits.views import Report
from docmile.messages import Language, Notice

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
)
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def export(report: Report, form: Format, language: Language) -> bytes:
    if form == "json":
        return report.model_dump_json().encode()
    if form == "html":
        return _html(report, language).encode()
    # Without the mark, Excel misreads every accent.
    return _csv(report).encode("utf-8-sig")


def _html(report: Report, language: Language) -> str:
    pages = Environment(loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)
    return pages.get_template("report.html").render(
        report=report,
        language=language,
        totals=summary(report, language),
        word=lambda name: Notice(f"AUDIT_WORD.{name}").text(language),
    )


def summary(report: Report, language: Language) -> str:
    totals = report.totals
    return Notice("AUDIT_TOTALS", documents=totals.documents, **totals.model_dump()).text(language)


def _csv(report: Report) -> str:
    """A row for each finding, and one for each document that has an error or no findings."""
    out = io.StringIO()
    # Every cell is quoted, so that a spreadsheet that splits at semicolons finds no formula either.
    writer = csv.DictWriter(
        out, ("document_id", "title", "url", "status", *_FINDING_COLUMNS), quoting=csv.QUOTE_ALL
    )
    writer.writeheader()
    for document in report.documents:
        common = {"document_id": document.id} | document.model_dump(
            include={"title", "url", "status"}
        )
        rows = [
            f.model_dump(include=set(_FINDING_COLUMNS))
            for f in document.findings + document.resolved
        ]
        if document.error:
            rows.append({"comment": document.error.message})
        for row in rows or [{}]:
            writer.writerow(
                {name: _as_spreadsheet_text(value) for name, value in (common | row).items()}
            )
    return out.getvalue()


def _as_spreadsheet_text(value: object) -> object:
    """A leading apostrophe has a spreadsheet take the rest for text."""
    risky = isinstance(value, str) and (
        value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))
    )
    return f"'{value}" if risky else value
