"""The command that serves Docmile to other assistants."""

from pathlib import Path

import click

from docmile.cli.context import open_client


@click.command()
@click.option("--read-only", is_flag=True, help="Offer no tool that writes.")
@click.option(
    "--files",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Let it read the files in this folder too.",
)
def mcp(read_only: bool, folder: Path | None) -> None:
    """Serve the Model Context Protocol over standard input and output."""
    from docmile.mcp.server import create_server

    create_server(open_client(), read_only=read_only, folder=folder).run()
