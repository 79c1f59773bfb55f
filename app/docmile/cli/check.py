"""The command that checks a document or a file before it is signed."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from docmile.cli.context import open_client
from docmile.cli.reporting import json_option, output_option, report, save_report

if TYPE_CHECKING:
    from rich.text import Text

    from docmile.messages import Language
    from docmile.service.schemas.check import CheckResult, FindingInContext

_COLUMNS = (
    "severity",
    "check",
    "rule",
    "paragraph_id",
    "before",
    "text_to_highlight",
    "after",
    "replacement",
    "comment",
)


@click.command()
@click.argument("doc", metavar="DOC|FILE")
@click.option(
    "--check",
    "checks",
    multiple=True,
    type=click.Choice(["consistency", "proofreading", "style", "structure"]),
    help="Repeat it for several.  [default: all]",
)
@click.option(
    "--fail-on", type=click.Choice(["error", "any"]), help="Exit with 1 on such findings."
)
@output_option("html", "json", "csv")
@json_option
def check(
    doc: str, checks: tuple[Any, ...], fail_on: str | None, output: Path | None, as_json: bool
) -> None:
    """Check figures, references, terms, dates and spelling. Nothing is changed.

    FILE is .docx, Markdown, text or Docs JSON, and needs no account.
    """
    client = open_client()
    result = client.check(doc, checks=checks)
    if output:
        save_report(output, _export(result, output.suffix.lower(), client.language))
    report(result, as_json, lambda result: check_view(result, client.language))
    if fail_on and any(fail_on in ("any", found.severity) for found in result.highlights):
        click.get_current_context().exit(1)


def _groups(result: "CheckResult") -> "dict[str, list[FindingInContext]]":
    groups: dict[str, list[FindingInContext]] = {}
    for found in result.highlights:
        groups.setdefault(str(found.check), []).append(found)
    return groups


def _export(result: "CheckResult", suffix: str, language: "Language") -> bytes:
    from docmile.reports import page, spreadsheet

    if suffix == ".html":
        return page("check.html", language, result=result, groups=_groups(result))
    if suffix == ".csv":
        rows = (found.model_dump(include={*_COLUMNS}) for found in result.highlights)
        return spreadsheet(_COLUMNS, rows)
    return result.model_dump_json().encode()


def check_view(result: "CheckResult", language: "Language") -> "Text":
    from rich.text import Text

    from docmile.cli import views
    from docmile.cli.terminal import styled
    from docmile.messages import Notice

    lines = [styled(result.title, "bold")]
    for name, findings in _groups(result).items():
        heading = Notice(f"CHECK_NAME.{name}").text(language).capitalize()
        lines += [Text(), Text(heading, "bold underline"), *map(views.highlight, findings)]
    warnings = [views.messages([], result.warnings)] if result.warnings else []
    return Text("\n").join([*lines, Text(), *warnings, Text(result.summary, "bold")])
