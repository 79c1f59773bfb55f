"""The commands that show and fill the house style."""

from typing import TYPE_CHECKING, BinaryIO

import click

from docmile.cli.reporting import json_option, report
from docmile.cli.signin import current_caller

if TYPE_CHECKING:
    from rich.text import Text

    from docmile.service.style import Styles, StyleScope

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
@organisation_option
@json_option
def import_(file: BinaryIO, scope: "StyleScope", as_json: bool) -> None:
    """Add the terms in a TOML file or a CSV glossary."""
    from docmile import limits
    from docmile.files import read_bytes
    from docmile.service.style import import_style

    data = read_bytes(file, limits.REQUEST_BYTES)
    report(import_style(current_caller(), scope, data, file.name), as_json, _view)


@style.command()
@organisation_option
@click.confirmation_option(prompt="Remove every term, note and dismissal?")
@json_option
def clear(scope: "StyleScope", as_json: bool) -> None:
    """Empty a style."""
    from docmile.checks.style.house_style import HouseStyle
    from docmile.service.style import set_style

    report(set_style(current_caller(), scope, HouseStyle.from_json({})), as_json, _view)


def _view(styles: "Styles") -> "Text":
    from rich.text import Text

    from docmile.cli.terminal import styled

    lines = []
    for title, held in (("Organisation", styles.organisation), ("Personal", styles.personal)):
        entries = [
            *(f"accepted   {word}" for word in held.accepted),
            *(f"preferred  {term.avoid} → {term.use}  {term.note}" for term in held.preferred),
            *(f"banned     {term.term}  {term.note}" for term in held.banned),
            *(f"rule off   {rule}" for rule in held.disabled_rules),
            *(f"note       {note}" for note in held.notes.splitlines() if note),
            *([f"dismissed  {len(held.dismissed)}"] if held.dismissed else []),
        ]
        lines += [Text(title, "bold"), *(styled(f"  {e.rstrip()}") for e in entries or ["(empty)"])]
    return Text("\n").join(lines)
