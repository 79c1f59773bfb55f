"""Every kind of change, as a person writes it in CHANGES.json and as a model replies.

Each shape's docstring is also what a model is told about it.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from docmile import limits
from docmile.errors import Refused


def _not_boolean(value: object) -> object:
    return None if isinstance(value, bool) else value


Number = Annotated[int, BeforeValidator(_not_boolean), Field(gt=-(2**31), lt=2**31)]
Text = Annotated[str, Field(max_length=limits.TEXT_CHARACTERS)]
Quote = Annotated[Text, Field(min_length=1)]
Name = Annotated[Text, Field(pattern=r"\S")]


class _Shape(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)


class FindReplace(_Shape):
    """Replaces `find`, which must be quoted exactly and occur once in the paragraph."""

    tool: Literal["find_replace"] = "find_replace"
    paragraph_id: Number
    find: Quote
    replace: Text
    reason: Text | None = None


class Rewrite(_Shape):
    """Gives the whole paragraph a new text. A line break starts another paragraph."""

    tool: Literal["rewrite"] = "rewrite"
    paragraph_id: Number
    original_text: Text | None = None
    new_text: Text
    reason: Text | None = None


class UpsertSection(_Shape):
    """Replaces the text under `heading` with `markdown`, which must repeat what is to stay. If
    there is no such heading, adds the section after the one named in `after`, or at the end."""

    tool: Literal["upsert_section"]
    heading: Name
    markdown: Text
    after: Text | None = None
    paragraph_id: Number | None = None


class ReplaceTerm(_Shape):
    """Changes a whole word or phrase everywhere outside code. Case and accents must match."""

    tool: Literal["replace_term"]
    find: Name
    replace: Text


class InsertParagraph(_Shape):
    """Adds a paragraph after that one, or `before` it. Beside a list item it is another item,
    unless `kind` says otherwise."""

    tool: Literal["insert_paragraph"]
    paragraph_id: Number
    text: Text
    before: bool = False
    kind: Literal["paragraph", "bullet", "number"] | None = None


class DeleteParagraph(_Shape):
    """Removes a whole paragraph or list item."""

    tool: Literal["delete_paragraph"]
    paragraph_id: Number
    original_text: Text | None = None


class SetHeadingLevel(_Shape):
    """Makes a paragraph a heading of `level` 1 to 6, or normal text with 0."""

    tool: Literal["set_heading_level"]
    paragraph_id: Number
    level: Annotated[Number, Field(ge=0, le=6)]


class FormatText(_Shape):
    """Turns emphasis on (true) or off (false) in `find`, which must occur once in the paragraph,
    or else in all of the paragraph that is selected."""

    tool: Literal["format_text"]
    paragraph_id: Number
    find: Quote | None = None
    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    strikethrough: bool | None = None


class SetTableCell(_Shape):
    """Sets the cell in the row labelled `row` and the column headed `column`. `paragraph_id` is
    any paragraph of the table, in case several tables have those labels."""

    tool: Literal["set_table_cell"]
    row: Name
    column: Name
    text: Text
    paragraph_id: Number | None = None


class UpsertCodeBlock(_Shape):
    """Replaces or adds the whole function, class or method called `name` (`Class.method` for a
    method) in the code block that holds the paragraph."""

    tool: Literal["upsert_code_block"]
    paragraph_id: Number
    name: Name
    code: Name


class AstEdit(_Shape):
    """In the code block that holds the paragraph, either renames the identifier `rename` `to`
    another, or replaces the one expression or statement quoted in `node` with `code`."""

    tool: Literal["ast_edit"]
    paragraph_id: Number
    rename: Name | None = None
    to: Name | None = None
    node: Name | None = None
    code: Text | None = None

    @model_validator(mode="after")
    def _one_pair(self) -> Self:
        given = {name for name, value in self if value is not None} - {"tool", "paragraph_id"}
        if given not in ({"rename", "to"}, {"node", "code"}):
            raise ValueError("rename and to, or node and code")
        return self


Structural = (
    UpsertSection
    | ReplaceTerm
    | InsertParagraph
    | DeleteParagraph
    | SetHeadingLevel
    | FormatText
    | SetTableCell
    | UpsertCodeBlock
    | AstEdit
)
Shape = FindReplace | Rewrite | Structural

SHAPES: Mapping[str, type[Shape]] = {
    "upsert_section": UpsertSection,
    "replace_term": ReplaceTerm,
    "insert_paragraph": InsertParagraph,
    "delete_paragraph": DeleteParagraph,
    "set_heading_level": SetHeadingLevel,
    "format_text": FormatText,
    "set_table_cell": SetTableCell,
    "upsert_code_block": UpsertCodeBlock,
    "ast_edit": AstEdit,
    "find_replace": FindReplace,
    "rewrite": Rewrite,
}
TEXTUAL = ("find_replace", "rewrite")
STRUCTURAL = tuple(tool for tool in SHAPES if tool not in TEXTUAL)
UNKNOWN = "unknown"


def parse_change(raw: object) -> Shape:
    """Unknown keys and nulls are ignored, so the changes that ``ask`` prints can be given back."""
    if isinstance(raw, Shape):
        return raw
    fields, tool = _fields(raw), tool_of(raw)
    if tool == UNKNOWN:
        if "tool" in fields:
            raise Refused("UNKNOWN_TOOL", tools=", ".join(STRUCTURAL))
        raise Refused("MISSING_FIELDS.shape")
    try:
        return SHAPES[tool].model_validate(fields)
    except ValidationError as error:
        if any(problem["type"] in ("string_too_long", "too_long") for problem in error.errors()):
            raise Refused("TOO_LARGE.text", limit=limits.TEXT_CHARACTERS) from None
        names = dict.fromkeys(
            str(problem["loc"][0]) for problem in error.errors() if problem["loc"]
        )
        raise Refused(
            "MISSING_FIELDS", fields=", ".join(names) or "rename+to / node+code"
        ) from None


def tool_of(raw: object) -> str:
    """The tool that a change names or implies, however broken it is."""
    fields = _fields(raw)
    if "tool" in fields:
        return fields["tool"] if str(fields["tool"]) in SHAPES else UNKNOWN
    if "new_text" in fields and not fields.get("find"):
        return "rewrite"
    if "find" in fields or "replace" in fields:
        return "find_replace"
    return "rewrite" if "original_text" in fields else UNKNOWN


def paragraph_of(raw: object) -> int | None:
    """The paragraph that a change names, however broken it is."""
    named = _fields(raw).get("paragraph_id")
    return named if type(named) is int and abs(named) < 2**31 else None


def _fields(raw: object) -> dict[str, Any]:
    if isinstance(raw, Shape):
        raw = dict(raw)
    if not isinstance(raw, Mapping):
        return {}
    if isinstance(arguments := raw.get("arguments"), Mapping) and arguments:
        raw = {"tool": raw.get("tool"), **arguments}
    return {key: value for key, value in raw.items() if value is not None}
