"""Audits: schedules, runs and reports."""

from typing import Any

from apiflask import APIBlueprint
from flask import Response
from pydantic import BaseModel, Field

from docmile import limits
from docmile.audits import export, manage, report, targets, writes
from docmile.audits.definition import Address, Definition, OneLine
from docmile.audits.views import AuditList, AuditView, Report
from docmile.messages import Language
from docmile.web.api.shapes import Body
from docmile.web.context import caller

blueprint = APIBlueprint("audits", __name__)

_FILE: dict[int | str, Any] = {
    200: {
        "description": "The report.",
        "content": {media_type: {} for media_type in export.MEDIA_TYPES.values()},
    }
}


class NewAudit(Definition, Body):
    request_id: OneLine | None = None
    """Any unique text. A request that is repeated with it makes no second audit."""


class AuditChanges(Definition, Body):
    """The fields to change. One that is left out keeps its value, not the default."""

    targets: list[Address] = Field([], min_length=1, max_length=limits.AUDIT_TARGETS)


class EditPage(BaseModel):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(20, ge=1, le=20, description="Edits. Each takes a call to Google.")


class Whose(BaseModel):
    all: bool = Field(False, description="Every user's. For administrators.")


class Page(BaseModel):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(50, ge=0, le=1000, description="Documents; the totals are of all of them.")


class Form(BaseModel):
    format: export.Format = "html"
    language: Language | None = Field(None, description="In place of Accept-Language.")


class Opening(Body):
    document_id: str
    finding_id: str | None = None


@blueprint.get("/audits")
@blueprint.input(Whose, location="query", arg_name="whose")
@blueprint.output(AuditList)
def list_audits(whose: Whose) -> AuditList:
    """List audits, the newest first."""
    return manage.list_audits(caller(), everyone=whose.all)


@blueprint.post("/audits")
@blueprint.input(NewAudit, arg_name="body")
@blueprint.output(AuditView, status_code=201)
def create_audit(body: NewAudit) -> AuditView:
    """Create an audit. It runs on its schedule, or when started."""
    definition = Definition.model_validate(body.model_dump(exclude={"request_id"}))
    return manage.create(caller(), definition, body.request_id)


@blueprint.post("/audits/targets")
@blueprint.input(NewAudit, arg_name="body")
@blueprint.output(targets.TriedTargets)
def try_targets(body: NewAudit) -> targets.TriedTargets:
    """Say whether an audit could open its targets. Nothing is saved."""
    return targets.try_targets(caller(), body)


@blueprint.patch("/audits/<audit_id>")
@blueprint.input(AuditChanges, arg_name="body")
@blueprint.output(AuditView)
def edit_audit(audit_id: str, body: AuditChanges) -> AuditView:
    """Change an audit, keeping its runs and findings."""
    return manage.edit(caller(), audit_id, body.model_dump(exclude_unset=True))


@blueprint.get("/audits/<audit_id>")
@blueprint.output(AuditView)
def get_audit(audit_id: str) -> AuditView:
    """Get an audit, with the progress of its last run."""
    return manage.get(caller(), audit_id)


@blueprint.delete("/audits/<audit_id>")
@blueprint.output({}, status_code=204)
def remove_audit(audit_id: str) -> str:
    """Delete an audit, its schedule and its findings."""
    manage.remove(caller(), audit_id)
    return ""


@blueprint.post("/audits/<audit_id>/start")
@blueprint.output(AuditView, status_code=202)
def start_audit(audit_id: str) -> AuditView:
    """Have a worker run an audit now, unless one is already."""
    return manage.start(caller(), audit_id)


@blueprint.post("/audits/<audit_id>/pause")
@blueprint.output(AuditView)
def pause_audit(audit_id: str) -> AuditView:
    """Stop an audit's schedule, and any run under way."""
    return manage.pause(caller(), audit_id)


@blueprint.post("/audits/<audit_id>/resume")
@blueprint.output(AuditView)
def resume_audit(audit_id: str) -> AuditView:
    """Put a paused audit back on its schedule."""
    return manage.resume(caller(), audit_id)


@blueprint.post("/audits/<audit_id>/take-over")
@blueprint.output(AuditView)
def take_over_audit(audit_id: str) -> AuditView:
    """Make someone else's audit the caller's own. For administrators."""
    return manage.take_over(caller(), audit_id)


@blueprint.get("/audits/<audit_id>/report")
@blueprint.input(Page, location="query", arg_name="page")
@blueprint.output(Report)
def get_report(audit_id: str, page: Page) -> Report:
    """Get the trend of an audit's runs, and its documents with their findings, the worst first."""
    return report.report(caller(), audit_id, page.offset, page.limit)


@blueprint.get("/audits/<audit_id>/export")
@blueprint.input(Form, location="query", arg_name="form")
@blueprint.doc(responses=_FILE)
def export_report(audit_id: str, form: Form) -> Response:
    """Download the whole report."""
    reader = caller().speaking(form.language or caller().language)
    found = report.report(reader, audit_id)
    return Response(
        export.export(found, form.format, reader.language),
        mimetype=export.MEDIA_TYPES[form.format],
        headers={
            "Content-Disposition": f"attachment; filename=audit-{found.audit.id}.{form.format}"
        },
    )


@blueprint.post("/audits/<audit_id>/open")
@blueprint.input(Opening, arg_name="body")
@blueprint.output(report.OpenedFindings)
def open_findings(audit_id: str, body: Opening) -> report.OpenedFindings:
    """Find an audit's findings in a document as it is now, as highlights ready to fix."""
    return report.open_findings(caller(), audit_id, body.document_id, body.finding_id)


@blueprint.get("/audits/<audit_id>/runs/<run_id>/edits")
@blueprint.input(EditPage, location="query", arg_name="page")
@blueprint.output(writes.RunEdits)
def list_run_edits(audit_id: str, run_id: str, page: EditPage) -> writes.RunEdits:
    """List what a run wrote."""
    return writes.run_edits(caller(), audit_id, run_id, page.offset, page.limit)


@blueprint.post("/audits/<audit_id>/runs/<run_id>/undo")
@blueprint.input(EditPage, location="query", arg_name="page")
@blueprint.output(writes.RunUndone)
def undo_run(audit_id: str, run_id: str, page: EditPage) -> writes.RunUndone:
    """Take back a page of a run's edits. Go on from `next_offset` to undo the whole run."""
    return writes.undo_run(caller(), audit_id, run_id, page.offset, page.limit)
