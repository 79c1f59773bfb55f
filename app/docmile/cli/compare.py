"""The command that compares two versions of a document."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from docmile.cli.context import open_client
from docmile.cli.reporting import json_option, output_option, report, save_report

if TYPE_CHECKING:
    from rich.text import Text

    from docmile.messages import Language
    from docmile.service.schemas.compare import Comparison, MeaningChange, RevisionView


@click.command()
@click.argument("old")
@click.argument("new")
@output_option("html", "json")
@json_option
def compare(old: str, new: str, output: Path | None, as_json: bool) -> None:
    """Show what differs, clause by clause, with changes of fact or meaning first.

    OLD and NEW are documents or files. Nothing is changed.
    """
    from docmile.reports import page

    client = open_client()
    result, language = client.compare(old, new), client.language
    if output and output.suffix.lower() == ".html":
        save_report(
            output, page("comparison.html", language, result=result, where=_where, sides=_sides)
        )
    elif output:
        save_report(output, result.model_dump_json().encode())
    report(result, as_json, lambda result: _view(result, language))


def _where(change: "RevisionView") -> str:
    before, after = (
        (clause or f"§{ids[0]}") if ids else ""
        for clause, ids in (
            (change.old_clause, change.old_paragraph_ids),
            (change.new_clause, change.new_paragraph_ids),
        )
    )
    return f"{before} → {after}" if change.kind == "moved" and before != after else after or before


def _sides(change: "MeaningChange") -> str:
    return " → ".join(f"«{side}»" if side else "∅" for side in (change.old, change.new))


def _view(result: "Comparison", language: "Language") -> "Text":
    from rich.text import Text

    from docmile.cli import views
    from docmile.cli.terminal import styled
    from docmile.messages import Notice

    lines = []
    for change in result.changes:
        kind = Notice(f"REVISION.{change.kind}").text(language)
        lines.append(Text.assemble((f"{kind}  ", "bold"), styled(_where(change), "cyan")))
        for each in change.meaning:
            lines.append(styled(f"     ! {_sides(each)}", "yellow"))
        lines.append(Text.assemble(" " * 5, views.word_diff(change.diff), "\n"))
    return Text("\n").join([*lines, Text(result.summary, "bold")])
