"""The ``docmile`` command.

Modules here import only Click at the top, and each command loads the rest when it runs: the
libraries behind them take from a tenth of a second to a whole one each.
"""

import atexit
import gc

import click

from docmile.cli import (
    audit,
    check,
    compare,
    demo,
    documents,
    mcp,
    models,
    operate,
    signin,
    style,
    threads,
)
from docmile.cli.reporting import Commands


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="docmile")
def main() -> None:
    """A writing assistant for Google Docs: cited answers, highlights and undoable edits.

    DOC is a document's id or URL. To try it without an account, run: docmile demo
    """
    # Libraries and a document are hundreds of thousands of objects that last until the end. The
    # collector would search them again and again, and once more on the way out.
    gc.set_threshold(200_000, 10, 10)
    atexit.register(gc.freeze)


for command in (
    demo.demo,
    check.check,
    compare.compare,
    documents.read,
    documents.ask,
    documents.accept,
    documents.apply,
    documents.comment,
    threads.comments,
    documents.undo,
    documents.history,
    style.style,
    audit.audit,
    signin.login,
    signin.logout,
    models.models,
    mcp.mcp,
    operate.serve,
    operate.worker,
    operate.doctor,
    operate.stats,
):
    main.add_command(command)
