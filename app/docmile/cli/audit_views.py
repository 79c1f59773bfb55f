"""Audits as a person reads them in a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from docmile.audits.export import summary
from docmile.audits.views import AuditList, AuditView, DocumentReport, Report, RunView
from docmile.audits.writes import RunEdits, RunUndone
from docmile.cli.terminal import console, styled
from docmile.cli.views import finding_line
from docmile.messages import Language

_NO_WORKER = "No worker is running, so nothing will start. Run docmile worker."


@contextmanager
def progress_bar() -> Iterator[Callable[[RunView], None]]:
    errors = console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Listing", total=None)

        def watch(run: RunView) -> None:
            if run.listed:
                done = run.totals.documents - run.totals.pending
                bar.update(task, description="Checking", completed=done, total=run.totals.documents)

        yield watch


def report(found: Report, language: Language) -> Text:
    lines = [line for document in found.documents for line in _document(document)]
    lines.append(
        Text(summary(found, language), "bold") if found.runs else Text("It has not run yet.")
    )
    if found.runs and found.runs[0].error:
        lines.append(styled(found.runs[0].error.message, "yellow"))
    if found.runs and (count := found.runs[0].edits):
        lines.append(Text(f"Edits written: {count}. See: docmile audit edits {found.audit.id}"))
    return Text("\n").join([*lines, Text(f"Audit {found.audit.id}", "dim")])


def audits(listed: AuditList) -> Text:
    lines = [line for view in listed.audits for line in _audit(view)]
    if not listed.workers and any(map(_needs_worker, listed.audits)):
        lines.append(Text(_NO_WORKER, "yellow"))
    return Text("\n").join(lines) or Text("No audits yet.")


def audit(view: AuditView, workers: int) -> Text:
    return audits(AuditList(audits=[view], workers=workers))


def edits(written: RunEdits) -> Text:
    lines = []
    for each in written.edits:
        lines.append(_heading(each.title or each.document_id, each.url))
        edit = each.edit
        lines.append(styled(f"  {edit.edit_id}  {edit.status.replace('_', ' ')}  {edit.summary}"))
    closing = f"Run {written.run_id}. Edits: {written.count}. docmile audit undo takes them back."
    return Text("\n").join([*lines, Text(closing, "dim")])


def undone(result: RunUndone) -> Text:
    left = [
        styled(f"{e.title or e.document_id}: {e.reason.message}", "yellow") for e in result.left
    ]
    return Text("\n").join([*left, Text(f"Edits undone: {result.undone}.")])


def _heading(title: str, url: str) -> Text:
    return Text.assemble(styled(title, "bold"), (f"  {url}", "dim"))


def _needs_worker(view: AuditView) -> bool:
    return bool(view.next_run or (view.last_run and view.last_run.status == "queued"))


def _document(document: DocumentReport) -> Iterator[Text]:
    if not (document.findings or document.error):
        return
    yield _heading(document.title or document.id, document.url)
    if document.error:
        yield styled(
            f"  {document.error.message}", "red" if document.status == "failed" else "yellow"
        )
    for finding in document.findings:
        yield Text.assemble(
            ("  new " if finding.state == "new" else "      ", "magenta"), finding_line(finding)
        )
    yield Text()


def _audit(view: AuditView) -> Iterator[Text]:
    definition = view.definition
    name = definition.name or ", ".join(definition.targets[:3])
    owner = "" if view.own else f"  {view.owner or 'service account'}"
    yield Text.assemble((f"{view.id}  ", "cyan"), styled(name, "bold"), styled(owner, "dim"))
    when = f'"{definition.cron}" in {definition.timezone}' if definition.cron else "on request"
    yield styled(f"  {', '.join(definition.checks)}; {definition.action}; {when}")
    if view.paused:
        yield styled(
            f"  Paused. {view.pause_reason.message if view.pause_reason else ''}", "yellow"
        )
    if view.next_run:
        yield Text(f"  Next run: {view.next_run:%Y-%m-%d %H:%M %Z}")
    if view.last_run:
        yield styled(f"  {_run(view.last_run)}")


def _run(run: RunView) -> str:
    totals = f"{run.totals.documents} documents, {run.totals.open} open findings."
    outcome = trouble.message if (trouble := run.error or run.warning) else totals
    return f"Last run: {run.started_at.astimezone():%Y-%m-%d %H:%M}, {run.status}. {outcome}"
