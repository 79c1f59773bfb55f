"""The commands for audits."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from docmile.cli.context import current_caller
from docmile.cli.reporting import Command, json_option, output_option, report

if TYPE_CHECKING:
    from docmile.audits.definition import Definition
    from docmile.audits.views import AuditView, Report
    from docmile.service.caller import Caller

_FORMATS = ("html", "json", "csv")
_FAILS_ON = {"error": "errors", "new": "new", "any": "open"}

audit_argument = click.argument("audit_id")
targets_argument = click.argument("targets", metavar="TARGET…", nargs=-1, required=True)
run_option = click.option("--run", "run_id", help="A run's id.  [default: the last that wrote]")


def definition_options(command: Command) -> Command:
    """Adds the options that describe an audit, each named after a field of ``Definition``."""
    for option in (
        click.option("--digest/--no-digest", default=None, help="Send a summary after each run."),
        click.option("--model-tokens", type=click.IntRange(1), help="Budget of the model check."),
        click.option(
            "--action",
            type=click.Choice(["report", "comment", "suggest", "fix"]),
            help="What to do about findings. A new audit reports.",
        ),
        click.option(
            "--check",
            "checks",
            multiple=True,
            type=click.Choice(["proofreading", "style", "structure", "consistency", "model"]),
            help="Repeat it for several. A new audit has all but model.",
        ),
        click.option("--name", help="Shown in lists and digests."),
    ):
        command = option(command)
    return command


@click.group()
def audit() -> None:
    """Check many documents, now or on a schedule.

    A TARGET is a document or a Drive folder, by id or URL.
    """


@audit.command()
@targets_argument
@definition_options
@click.option(
    "--fail-on",
    type=click.Choice(list(_FAILS_ON)),
    help="Exit with 1 on such findings, or if a document could not be checked.",
)
@output_option(*_FORMATS)
@json_option
def run(fail_on: str | None, output: Path | None, as_json: bool, **options: Any) -> None:
    """Audit now. Run again on the same targets, it reads only what has changed."""
    from docmile.audits import foreground, manage
    from docmile.audits import report as reports
    from docmile.cli.audit_views import progress_bar
    from docmile.service.local import local_credentials

    caller = current_caller()
    definition = _definition(caller, options)
    credentials = local_credentials(caller.settings, caller.db)
    audit_id = manage.one_off(caller, definition).id
    with progress_bar() as watch:
        foreground.run_now(caller, credentials, audit_id, watch)
    found = reports.report(caller, audit_id)
    _present(caller, found, output, as_json)
    totals = found.totals
    nothing_checked = totals.failed == totals.documents and (totals.failed or fail_on)
    if nothing_checked or (fail_on and (totals.failed or getattr(totals, _FAILS_ON[fail_on]))):
        click.get_current_context().exit(1)


@audit.command()
@targets_argument
@definition_options
@click.option("--cron", required=True, help='Five fields: "0 9 * * 1" is Mondays at 9:00.')
@click.option("--timezone", default="UTC", show_default=True, help="Such as Europe/Madrid.")
@json_option
def schedule(as_json: bool, **options: Any) -> None:
    """Have workers audit on a schedule, as you or as the service account."""
    from docmile.audits import manage

    caller = current_caller()
    _show(caller, manage.create(caller, _definition(caller, options)), as_json)


@audit.command()
@audit_argument
@click.argument("targets", metavar="[TARGET]…", nargs=-1)
@definition_options
@click.option("--cron", help="A new schedule.")
@click.option("--no-cron", is_flag=True, help="Run only when asked.")
@click.option("--timezone", help="Such as Europe/Madrid.")
@json_option
def edit(audit_id: str, no_cron: bool, as_json: bool, **options: Any) -> None:
    """Change an audit, keeping its history.

    What is not given stays as it is. Targets, or checks, replace all the earlier ones.
    """
    from docmile.audits import manage

    changes = _given(options)
    if no_cron and changes.setdefault("cron", None):
        raise click.UsageError("Give --cron or --no-cron, not both.")
    if not changes:
        raise click.UsageError("Say what to change: give targets, or an option such as --action.")
    caller = current_caller()
    with _usage_errors():
        _show(caller, manage.edit(caller, audit_id, changes), as_json)


@audit.command()
@audit_argument
@run_option
@json_option
def edits(audit_id: str, run_id: str | None, as_json: bool) -> None:
    """List what a run wrote."""
    from docmile.audits import writes
    from docmile.cli import audit_views

    caller = current_caller()
    run_id = run_id or writes.last_writing_run(caller, audit_id)
    report(writes.run_edits(caller, audit_id, run_id), as_json, audit_views.edits)


@audit.command()
@audit_argument
@run_option
@json_option
def undo(audit_id: str, run_id: str | None, as_json: bool) -> None:
    """Take back all that a run wrote. Later runs do not write it again."""
    from docmile.audits import writes
    from docmile.cli import audit_views

    caller = current_caller()
    result = writes.undo_run(caller, audit_id, run_id or writes.last_writing_run(caller, audit_id))
    report(result, as_json, audit_views.undone)
    if result.left:
        click.get_current_context().exit(1)


@audit.command("list")
@click.option("--all", "everyone", is_flag=True, help="Every user's, not only yours.")
@json_option
def list_(everyone: bool, as_json: bool) -> None:
    """List audits, with their last and next runs."""
    from docmile.audits import manage
    from docmile.cli import audit_views

    report(manage.list_audits(current_caller(), everyone=everyone), as_json, audit_views.audits)


@audit.command("report")
@audit_argument
@output_option(*_FORMATS)
@json_option
def report_(audit_id: str, output: Path | None, as_json: bool) -> None:
    """Show what an audit's last run found."""
    from docmile.audits import report as reports

    caller = current_caller()
    _present(caller, reports.report(caller, audit_id), output, as_json)


def _add_switch(name: str, help_: str) -> None:
    @audit.command(name, help=help_)
    @audit_argument
    @json_option
    def switch(audit_id: str, as_json: bool) -> None:
        from docmile.audits import manage

        caller = current_caller()
        _show(caller, getattr(manage, name.replace("-", "_"))(caller, audit_id), as_json)


_add_switch("start", "Have a worker run an audit now.")
_add_switch("pause", "Stop an audit's schedule, and any run under way.")
_add_switch("resume", "Put a paused audit back on its schedule.")
_add_switch("take-over", "Make someone else's audit your own.")


@audit.command()
@audit_argument
@json_option
def remove(audit_id: str, as_json: bool) -> None:
    """Delete an audit, its schedule and its findings."""
    from docmile.audits import manage

    manage.remove(current_caller(), audit_id)
    click.echo(json.dumps({"removed": audit_id}) if as_json else f"Removed audit {audit_id}.")


def _definition(caller: "Caller", options: dict[str, Any]) -> "Definition":
    from docmile.audits.definition import Definition

    settings = caller.settings
    as_service = not settings.access_token and (
        settings.service_account or settings.ambient_credentials
    )
    with _usage_errors():
        return Definition(**_given(options), service_account=bool(as_service))


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, ())}


@contextmanager
def _usage_errors() -> Iterator[None]:
    from pydantic import ValidationError

    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        raise click.UsageError(f"Invalid {problem['loc'][0]}: {problem['msg']}.") from None


def _show(caller: "Caller", view: "AuditView", as_json: bool) -> None:
    from docmile.audits import manage
    from docmile.cli import audit_views

    workers = manage.list_audits(caller).workers
    report(view, as_json, lambda view: audit_views.audit(view, workers))


def _present(caller: "Caller", found: "Report", output: Path | None, as_json: bool) -> None:
    from docmile.audits.export import export
    from docmile.cli import audit_views
    from docmile.errors import BadInput

    if output:
        form: Any = output.suffix.lower()[1:]
        try:
            output.write_bytes(export(found, form, caller.language))
        except OSError as error:
            details = {"name": str(output), "cause": str(error.strerror), "id": found.audit.id}
            raise BadInput("REPORT_NOT_SAVED", **details) from None
    report(found, as_json, lambda found: audit_views.report(found, caller.language))
