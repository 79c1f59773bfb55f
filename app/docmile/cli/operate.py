"""The commands for whoever runs Docmile for others."""

from typing import TYPE_CHECKING

import click

from docmile.cli.context import current_caller
from docmile.cli.reporting import json_option, report

if TYPE_CHECKING:
    from rich.console import RenderableType

    from docmile.cli.checkup import Checkup
    from docmile.service.stats import Stats

_STOP_SECONDS = 25
_MARKS = {"ok": ("✓", "green"), "note": ("•", "yellow"), "failed": ("✗", "red")}


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    default=8080,
    envvar="PORT",
    show_default=True,
    show_envvar=True,
)
@click.option("--workers", type=click.IntRange(1), default=2, show_default=True, help="Processes.")
@click.option("--threads", type=click.IntRange(1), default=64, show_default=True, help="In each.")
def serve(host: str, port: int, workers: int, threads: int) -> None:
    """Run the API and the web app."""
    from docmile.settings import load_settings
    from docmile.web.readiness import require_gunicorn

    require_gunicorn()
    from docmile.web import server

    server.serve(load_settings(), host, port, workers=workers, threads=threads)


@click.command()
@click.option("--metrics-port", type=click.IntRange(1, 65535), help="Serve metrics on this port.")
@click.option("--metrics-host", default="127.0.0.1", show_default=True, help="And on this address.")
def worker(metrics_port: int | None, metrics_host: str) -> None:
    """Run scheduled audits until stopped. On PostgreSQL, start as many as you like."""
    import logging.config
    import time
    from contextlib import suppress

    from docmile.audits.worker import Worker
    from docmile.metrics import serve_metrics
    from docmile.settings import load_settings
    from docmile.store.database import open_database
    from docmile.web import logs

    settings = load_settings()
    logging.config.dictConfig(logs.configuration(settings.log_level))
    if metrics_port:
        serve_metrics(metrics_host, metrics_port)
    _stop_on_signals()
    with suppress(KeyboardInterrupt), Worker(settings, open_database(settings)):
        while True:
            time.sleep(3600)


def _stop_on_signals() -> None:
    """Stop cleanly if that can be done in time. DBOS waits for ever for a database that is down."""
    import os
    import signal
    from threading import Timer

    def stop(*_: object) -> None:
        deadline = Timer(_STOP_SECONDS, os._exit, [1])
        deadline.daemon = True
        deadline.start()
        raise KeyboardInterrupt

    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, stop)


@click.command()
@click.option("--live", is_flag=True, help="Also test Google on a new scratch document.")
@click.option("--scratch", metavar="DOC", help="Do so on this blank document instead.")
@json_option
def doctor(live: bool, scratch: str | None, as_json: bool) -> None:
    """Check the configuration and say what to fix."""
    from docmile.cli.checkup import check_up

    checkup = check_up(live=live or bool(scratch), scratch=scratch)
    report(checkup, as_json, _checkup_view)
    if not checkup.ok:
        click.get_current_context().exit(1)


@click.command()
@click.option("--days", type=click.IntRange(1, 36500), default=30, show_default=True)
@json_option
def stats(days: int, as_json: bool) -> None:
    """Show how edits, tokens and feedback add up, for all users."""
    from docmile.service.stats import stats

    report(stats(current_caller().db, days), as_json, _stats_view)


def _checkup_view(checkup: "Checkup") -> "RenderableType":
    from rich.text import Text

    from docmile.cli.terminal import styled

    return Text("\n").join(
        Text.assemble(_MARKS[check.status], (f" {check.name}: ", "bold"), styled(check.message))
        for check in checkup.checks
    )


def _stats_view(stats: "Stats") -> "RenderableType":
    from rich.console import Group

    from docmile.cli.terminal import table

    if not stats.tools and not stats.tasks:
        return f"Nothing was asked or changed in the last {stats.days} days."
    share = stats.structural_share
    tools = [
        (t.tool, t.changes, f"{t.success_rate:.0%}", t.recovered, f"{1000 * t.mean_seconds:.1f}")
        for t in stats.tools
    ]
    tasks = [
        (t.task, t.asks, t.input_tokens, t.output_tokens, t.thumbs_up, t.thumbs_down)
        for t in stats.tasks
    ]
    return Group(
        f"The last {stats.days} days."
        + ("" if share is None else f" Structural edits {share:.0%}, text edits {1 - share:.0%}."),
        table(("Tool", "Changes", "Success", "Recovered", "Mean ms"), tools),
        table(("Rejection", "Changes"), list(stats.rejections.items())),
        table(("Task", "Asks", "Tokens in", "Tokens out", "Thumbs up", "Thumbs down"), tasks),
    )
