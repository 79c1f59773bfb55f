"""The house style and saved instructions."""

from typing import cast

from apiflask import APIBlueprint
from flask import request
from pydantic import BaseModel, Field

from docmile import limits
from docmile.checks.style.house_style import HouseStyle, TermText
from docmile.checks.style.sheet import COLUMN_ROLES, SheetChoice
from docmile.service import library, style
from docmile.service.schemas.style import ImportPreview, Styles
from docmile.web.api.shapes import Body
from docmile.web.bodies import BoundedRequest
from docmile.web.context import caller

blueprint = APIBlueprint("preferences", __name__)

_FILE = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
}


class InScope(BaseModel):
    scope: style.StyleScope


class Upload(BaseModel):
    name: str = Field("", max_length=255, description="The file's name, which tells its format.")
    columns: str = Field(
        "",
        max_length=1000,
        description=f"What each column of a glossary holds, with commas: {', '.join(COLUMN_ROLES)}",
    )
    headings: bool | None = Field(None, description="Whether a glossary's first row is headings.")

    @property
    def choice(self) -> SheetChoice:
        return SheetChoice.of(self.columns, headings=self.headings)


class Replacing(BaseModel):
    version: str | None = Field(
        None, description="The version that was read. If it is no longer current, 409."
    )


class Dismissals(Body):
    keys: list[TermText] = Field(max_length=limits.STYLE_TERMS, fail_fast=True)
    """The `key` of each highlight."""


@blueprint.get("/style")
@blueprint.output(Styles)
def get_style() -> Styles:
    """Get the organisation's house style and the caller's own."""
    return style.get_style(caller())


@blueprint.put("/style/<scope>")
@blueprint.input(InScope, location="path", arg_name="path")
@blueprint.input(Replacing, location="query", arg_name="replacing")
@blueprint.input(HouseStyle, arg_name="body")
@blueprint.output(Styles)
def set_style(path: InScope, replacing: Replacing, body: HouseStyle, **_: str) -> Styles:
    """Replace a house style. Only an administrator may replace the organisation's."""
    return style.set_style(caller(), path.scope, body, replacing.version)


@blueprint.post("/style/<scope>/import")
@blueprint.input(InScope, location="path", arg_name="path")
@blueprint.input(Upload, location="query", arg_name="upload")
@blueprint.output(Styles)
@blueprint.doc(extensions={"requestBody": _FILE})
def import_style(path: InScope, upload: Upload, **_: str) -> Styles:
    """Add a TOML style or a CSV glossary, sent as the body, to a house style."""
    data = cast(BoundedRequest, request).body()
    return style.import_style(caller(), path.scope, data, upload.name, upload.choice)


@blueprint.post("/style/<scope>/import/preview")
@blueprint.input(InScope, location="path", arg_name="path")
@blueprint.input(Upload, location="query", arg_name="upload")
@blueprint.output(ImportPreview)
@blueprint.doc(extensions={"requestBody": _FILE})
def preview_import(path: InScope, upload: Upload, **_: str) -> ImportPreview:
    """Say how a file would be read, and what importing it would add and remove."""
    data = cast(BoundedRequest, request).body()
    return style.preview_import(caller(), path.scope, data, upload.name, upload.choice)


@blueprint.post("/style/dismissals")
@blueprint.input(Dismissals, arg_name="body")
@blueprint.output(Styles)
def dismiss(body: Dismissals) -> Styles:
    """Never show the caller these findings again."""
    return style.dismiss(caller(), body.keys)


@blueprint.get("/instructions")
@blueprint.output(library.SavedInstructions)
def get_instructions() -> library.SavedInstructions:
    """List the caller's saved instructions."""
    return library.saved_instructions(caller())


@blueprint.put("/instructions")
@blueprint.input(library.SavedInstructions, arg_name="body")
@blueprint.output(library.SavedInstructions)
def set_instructions(body: library.SavedInstructions) -> library.SavedInstructions:
    """Replace the caller's saved instructions."""
    return library.save_instructions(caller(), body)
