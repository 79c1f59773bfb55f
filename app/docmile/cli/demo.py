"""The command that demonstrates Docmile with no account or key."""

from pathlib import Path

import click


@click.command()
@click.argument(
    "files",
    metavar="[FILE]…",
    nargs=-1,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
@click.option("--once", is_flag=True, help="Stop after the tour.")
@click.option(
    "--port", type=click.IntRange(0, 65535), help="For the web app.  [default: 8080 if free]"
)
def demo(files: tuple[Path, ...], once: bool, port: int | None) -> None:
    """Take a tour, then try the web app, against a local stand-in for Google.

    Each FILE (.docx, Markdown, text or Docs JSON) is loaded beside the sample documents. The files
    are not changed, and nothing is kept when the demo ends.
    """
    from docmile.cli.demo_server import listen_on, open_demo
    from docmile.cli.tour import give_tour

    with open_demo(files) as running:
        if once:
            give_tour(running)
            return
        with listen_on(port) as listener:
            give_tour(running)
            running.serve(listener)
