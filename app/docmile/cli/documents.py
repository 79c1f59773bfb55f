"""The commands that read, ask about and edit a document."""

import re
from typing import TYPE_CHECKING, BinaryIO, Literal

import click

from docmile.cli.context import open_client
from docmile.cli.reporting import at_terminal, json_option, report

if TYPE_CHECKING:
    from docmile.client import Docmile
    from docmile.service.schemas.ask import AskResult
    from docmile.service.schemas.results import ApplyResult

suggest_option = click.option(
    "--suggest", is_flag=True, help="Write tracked suggestions instead of edits."
)


def _numbers(ctx: click.Context, _option: click.Parameter, value: str | None) -> list[int] | None:
    if value is None:
        return None
    value = value.upper().replace("H", "") if ctx.command.name == "comment" else value
    if not re.fullmatch(r"[ ,]*(?:[0-9]{1,9}(?:[ ,]+|$))+", value):
        raise click.BadParameter("give the numbers shown in the preview, such as 1,3")
    return [int(number) for number in value.replace(",", " ").split()]


def _occurrences(_ctx: click.Context, _option: click.Parameter, value: str) -> dict[int, list[int]]:
    spared: dict[int, list[int]] = {}
    for name in value.replace(",", " ").split():
        if not (numbers := re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})", name)):
            raise click.BadParameter("give the places shown in the preview, such as 1.3,1.7")
        spared.setdefault(int(numbers[1]), []).append(int(numbers[2]))
    return spared


only_option = click.option(
    "--only", metavar="N,…", callback=_numbers, help="Just these, numbered as in the preview."
)


@click.command()
@click.argument("doc", metavar="DOC|FILE")
@json_option
def read(doc: str, as_json: bool) -> None:
    """Print a document's paragraphs with their ids."""
    from docmile.cli import views

    report(open_client().read(doc), as_json, views.document)


@click.command()
@click.argument("doc", metavar="DOC|FILE")
@click.argument("instruction")
@click.option("--select", metavar="TEXT", help="The selected text; it must occur once.")
@click.option("--tab", metavar="TAB", help="The tab that new text goes to: its title or id.")
@click.option(
    "--with",
    "others",
    metavar="DOC|FOLDER",
    multiple=True,
    help="Read this too. Repeat it for several.",
)
@click.option(
    "--mode",
    type=click.Choice(["edit", "chat"]),
    default="edit",
    show_default=True,
    help="Chat mode never changes anything.",
)
@click.option("--apply", is_flag=True, help="Write the changes.")
@suggest_option
@click.option("--yes", is_flag=True, help="Confirm a rewrite or a deletion beforehand.")
@click.option("--dry-run", is_flag=True, help="Show the intent and context; call no model.")
@click.option("--conversation", metavar="ID", help="Follow up on this conversation_id.")
@json_option
def ask(
    doc: str,
    instruction: str,
    select: str | None,
    tab: str | None,
    others: tuple[str, ...],
    mode: Literal["edit", "chat"],
    apply: bool,
    suggest: bool,
    yes: bool,
    dry_run: bool,
    conversation: str | None,
    as_json: bool,
) -> None:
    """Ask a question, look for problems or request an edit.

    Changes are only previewed unless --apply or --suggest is given.
    """
    if apply and suggest:
        raise click.UsageError("Give --apply or --suggest, not both.")
    if not instruction.strip():
        raise click.UsageError('INSTRUCTION is empty. Say what you want, such as "Fix the typos".')

    from docmile.cli import views
    from docmile.cli.progress import Watcher
    from docmile.cli.terminal import console

    client = open_client()
    with Watcher(quiet=as_json) as watcher:
        result = client.ask(
            doc,
            instruction,
            selection=select,
            tab=tab,
            with_documents=others,
            mode=mode,
            apply=apply,
            suggest=suggest,
            confirm=yes,
            dry_run=dry_run,
            conversation_id=conversation,
            listener=watcher,
        )
    awaits_confirmation = (apply or suggest) and result.requires_confirmation and not yes
    asking = awaits_confirmation and at_terminal()
    if (asking or not as_json) and (shown := views.reply(result, with_answer=not watcher.answered)):
        console(stderr=as_json).print(shown)
    if asking:
        result = _confirmed(client, result, suggest)
    if as_json or views.next_step(result):
        report(result, as_json, views.next_step)


def _confirmed(client: "Docmile", result: "AskResult", suggest: bool) -> "AskResult":
    """Asks once for the changes that are waiting, and apart for each that may alter the meaning."""
    waiting = result.unwritten
    numbers = [c.number for c in waiting if not c.held and result.intent.requires_confirmation]
    if numbers and not click.confirm("Write these changes?", err=True):
        return result
    question = "Change {} may alter the meaning. Write it?".format
    numbers += [c.number for c in waiting if c.held and click.confirm(question(c.number), err=True)]
    if not (result.proposal_id and numbers):
        return result
    from docmile.cli import views
    from docmile.cli.terminal import console

    written = client.accept(result.proposal_id, only=numbers, suggest=suggest)
    after = result.with_written(written)
    if trouble := views.messages(written.rejected, after.warnings[len(result.warnings) :]):
        console(stderr=True).print(trouble)
    return after


@click.command()
@click.argument("proposal_id")
@only_option
@click.option(
    "--leave-out",
    metavar="N.M,…",
    default="",
    callback=_occurrences,
    help="Spare these places of a replacement.",
)
@suggest_option
@json_option
def accept(
    proposal_id: str,
    only: list[int] | None,
    leave_out: dict[int, list[int]],
    suggest: bool,
    as_json: bool,
) -> None:
    """Write exactly the changes that ask previewed.

    Of several, one that may alter the meaning is written only if --only names it.
    """
    _finish(
        open_client().accept(proposal_id, only=only, leave_out=leave_out, suggest=suggest), as_json
    )


@click.command()
@click.argument("doc")
@click.argument("file", metavar="CHANGES.json", type=click.File("rb"))
@suggest_option
@json_option
def apply(doc: str, file: BinaryIO, suggest: bool, as_json: bool) -> None:
    """Write the changes in a file, or in standard input with "-".

    \b
    {"changes": [{"paragraph_id": 3, "find": "teh", "replace": "the"}]}
    """
    from docmile import limits
    from docmile.errors import BadInput
    from docmile.files import check_nesting, read_json

    given = read_json(file, limits.REQUEST_BYTES)
    changes = given.get("changes") if isinstance(given, dict) else given
    if not isinstance(changes, list):
        raise BadInput("BAD_FILE.changes", name=file.name)
    check_nesting(given, file, limits.NESTING)
    _finish(open_client().apply(doc, changes, suggest=suggest), as_json)


@click.command()
@click.argument("reply_id")
@only_option
@json_option
def comment(reply_id: str, only: list[int] | None, as_json: bool) -> None:
    """Post the highlights that ask found as comments on their text."""
    from docmile.cli import views

    result = open_client().comment(reply_id, only=only)
    report(result, as_json, views.comments)
    if result.rejected and not result.posted:
        click.get_current_context().exit(1)


@click.command()
@click.argument("doc")
@click.argument("edit_id", required=False)
@json_option
def undo(doc: str, edit_id: str | None, as_json: bool) -> None:
    """Take back an edit: by default, the newest one still standing.

    Whatever anyone has written since is kept. Undoing an undo, by its id, redoes the edit.
    """
    _finish(open_client().undo(doc, edit_id), as_json)


@click.command()
@click.argument("doc")
@json_option
def history(doc: str, as_json: bool) -> None:
    """List your edits to a document, newest first."""
    from docmile.cli import views

    report(open_client().history(doc), as_json, views.history)


def _finish(result: "ApplyResult", as_json: bool) -> None:
    from docmile.cli import views

    report(result, as_json, views.outcome)
    if result.edit_id is None:
        click.get_current_context().exit(1)
