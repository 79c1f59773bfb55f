"""The commands that show and fill the house style."""

from typing import TYPE_CHECKING, BinaryIO

import click

from docmile.cli.context import current_caller
from docmile.cli.reporting import json_option, report

if TYPE_CHECKING:
    from rich.text import Text

    from docmile.checks.style.house_style import HouseStyle
    from docmile.service.schemas.style import Styles
    from docmile.service.style import StyleScope

organisation_option = click.option(
    "--organisation",
    "scope",
    flag_value="organisation",
    default="personal",
    help="The style for everyone, not your own.",
)


@click.group()
def style() -> None:
    """Show or add to the house style."""


@style.command()
@json_option
def show(as_json: bool) -> None:
    """Print the organisation's style and your own."""
    from docmile.service.style import get_style

    report(get_style(current_caller()), as_json, _view)


@style.command("import")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--columns",
    default="",
    metavar="ROLE,…",
    help="What each column holds: avoid, use, note, banned, accepted, status or skip.",
)
@click.option("--headings/--no-headings", default=None, help="Whether the first row is headings.")
@organisation_option
@json_option
def import_(
    file: BinaryIO, columns: str, headings: bool | None, scope: "StyleScope", as_json: bool
) -> None:
    """Add the terms in a TOML file or a CSV glossary, and print what was read."""
    from docmile import limits
    from docmile.checks.style.sheet import NEEDS_CHOICE, SheetChoice
    from docmile.errors import BadInput
    from docmile.files import read_bytes
    from docmile.service.style import import_style

    choice, caller = SheetChoice.of(columns, headings=headings), current_caller()
    data = read_bytes(file, limits.REQUEST_BYTES)
    try:
        styles = import_style(caller, scope, data, file.name, choice)
    except BadInput as error:
        if error.notice.key not in NEEDS_CHOICE:
            raise
        raise BadInput("BAD_GLOSSARY.options", problem=error.notice.text(caller.language)) from None
    report(styles, as_json, _view)


@style.command()
@organisation_option
@click.confirmation_option(prompt="Remove every term, note and dismissal?")
@json_option
def clear(scope: "StyleScope", as_json: bool) -> None:
    """Empty a style."""
    from docmile.checks.style.house_style import HouseStyle
    from docmile.service.style import set_style

    report(set_style(current_caller(), scope, HouseStyle()), as_json, _view)


def _view(styles: "Styles") -> "Text":
    from rich.text import Text

    from docmile.cli.terminal import styled

    if read := styles.imported:
        how = f"columns    {', '.join(read.columns)} ({'with' if read.headings else 'no'} headings)"
        sections = {"Read": [how] * bool(read.columns) + _entries(read.style)}
        if read.removed.size:
            sections["Removed or replaced, since the file says otherwise"] = _entries(read.removed)
    else:
        sections = {
            "Organisation": _entries(styles.organisation),
            "Personal": _entries(styles.personal),
        }
    lines = []
    for title, entries in sections.items():
        lines += [Text(title, "bold"), *(styled(f"  {e.rstrip()}") for e in entries or ["(empty)"])]
    warnings = [*(read.warnings if read else ()), *styles.warnings]
    lines += [styled(f"Warning: {warning.message}", "yellow") for warning in warnings]
    return Text("\n").join(lines)


def _entries(held: "HouseStyle") -> list[str]:
    return [
        *(f"accepted   {word}" for word in held.accepted),
        *(f"preferred  {term.avoid} → {term.use}  {term.note}" for term in held.preferred),
        *(f"banned     {term.term}  {term.note}" for term in held.banned),
        *(f"rule off   {rule}" for rule in held.disabled_rules),
        *(f"note       {note}" for note in held.notes.splitlines() if note),
        *([f"dismissed  {len(held.dismissed)}"] if held.dismissed else []),
    ]
