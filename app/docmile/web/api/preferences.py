"""The house style and saved instructions."""

from typing import cast

from apiflask import APIBlueprint
from flask import request
from pydantic import BaseModel, Field

from docmile import limits
from docmile.checks.style.house_style import HouseStyle, TermText
from docmile.service import library, style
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


class Dismissals(Body):
    keys: list[TermText] = Field(max_length=limits.STYLE_TERMS, fail_fast=True)
    """The `key` of each highlight."""


@blueprint.get("/style")
@blueprint.output(style.Styles)
def get_style() -> style.Styles:
    """Get the organisation's house style and the caller's own."""
    return style.get_style(caller())


@blueprint.put("/style/<scope>")
@blueprint.input(InScope, location="path", arg_name="path")
@blueprint.input(HouseStyle, arg_name="body")
@blueprint.output(style.Styles)
def set_style(path: InScope, body: HouseStyle, **_: str) -> style.Styles:
    """Replace a house style. Only an administrator may replace the organisation's."""
    return style.set_style(caller(), path.scope, body)


@blueprint.post("/style/<scope>/import")
@blueprint.input(InScope, location="path", arg_name="path")
@blueprint.input(Upload, location="query", arg_name="upload")
@blueprint.output(style.Styles)
@blueprint.doc(extensions={"requestBody": _FILE})
def import_style(path: InScope, upload: Upload, **_: str) -> style.Styles:
    """Add a TOML style or a CSV glossary, sent as the body, to a house style."""
    data = cast(BoundedRequest, request).body()
    return style.import_style(caller(), path.scope, data, upload.name)


@blueprint.post("/style/dismissals")
@blueprint.input(Dismissals, arg_name="body")
@blueprint.output(style.Styles)
def dismiss(body: Dismissals) -> style.Styles:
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
