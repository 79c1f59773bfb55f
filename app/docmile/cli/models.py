"""The command that fetches the local models."""

import click

from docmile.cli.reporting import json_option, report


@click.group()
def models() -> None:
    """The local verifier and ranker, which need the extra `local`."""


@models.command()
@click.argument("roles", nargs=-1, type=click.Choice(["verifier", "ranker"]))
@json_option
def download(roles: tuple[str, ...], as_json: bool) -> None:
    """Fetch both models from Hugging Face (1.1 GB), or only the one named."""
    from rich.text import Text

    from docmile.cli.downloads import download_models

    report(download_models(roles), as_json, lambda done: Text("\n".join(map(str, done.models))))
