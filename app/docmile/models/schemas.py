"""JSON schemas in the subset that Gemini documents, which other servers accept too."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from docmile.models.protocol import Schema

_KEPT = ("type", "description", "enum", "required", "minItems", "maxItems", "minimum", "maximum")
_NULL = {"type": "null"}


@cache
def json_schema(shape: Any) -> Schema:
    """The schema of a pydantic model or any other type that does not contain itself.

    References are written out and an optional field is simply not required. What the subset
    cannot say is dropped, so a reply still has to be validated.
    """
    full = TypeAdapter(shape).json_schema()
    return _simplify(full, full.get("$defs", {}))


def _simplify(schema: Schema, definitions: Mapping[str, Schema]) -> dict[str, Any]:
    if "$ref" in schema:
        schema = {**definitions[schema["$ref"].rpartition("/")[2]], **schema}
    simple = {key: schema[key] for key in _KEPT if key in schema}
    if "const" in schema:
        simple["enum"] = [schema["const"]]
    if "items" in schema:
        simple["items"] = _simplify(schema["items"], definitions)
    if "properties" in schema:
        properties = schema["properties"].items()
        simple["properties"] = {name: _simplify(part, definitions) for name, part in properties}
    options = schema.get("anyOf") or schema.get("oneOf") or ()
    choices = [_simplify(option, definitions) for option in options if option != _NULL]
    if len(choices) == 1:
        return choices[0] | simple
    return {**simple, "anyOf": choices} if choices else simple
