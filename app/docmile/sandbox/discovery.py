"""Checks requests against the discovery documents that Google's client library ships."""

import json
from collections.abc import Mapping
from typing import Any

from docmile.importers import JsonDict
from docmile.importers.schema import PYTHON_TYPES, discovery
from docmile.sandbox.errors import GoogleError


def properties(schema: str) -> JsonDict:
    """The fields of one of the Docs API's types."""
    fields: JsonDict = discovery("docs.v1")["schemas"][schema]["properties"]
    return fields


def checked(body: object, schema: str) -> JsonDict:
    """A copy of a Docs request's body without its nulls, or Google's refusal of it."""
    copy: JsonDict = _checked(body, {"$ref": schema}, "", discovery("docs.v1")["schemas"])
    return copy


def _checked(value: Any, schema: JsonDict, path: str, schemas: JsonDict) -> Any:
    if "$ref" in schema:
        schema = schemas[schema["$ref"]]
    kind = schema["type"]
    if type(value) not in PYTHON_TYPES[kind] or ("enum" in schema and value not in schema["enum"]):
        raise GoogleError(400, f"Invalid value at '{path}' ({kind}), {json.dumps(value)[:80]}")
    if kind == "array":
        items = schema["items"]
        return [_checked(each, items, f"{path}[{n}]", schemas) for n, each in enumerate(value)]
    if kind != "object":
        return value
    copy = {}
    for name, each in value.items():
        field = schema.get("additionalProperties") or schema["properties"].get(name)
        if field is None:
            where = f" at '{path}'" if path else ""
            raise _unknown(f'"{name}"{where}: Cannot find field.')
        if each is not None:
            copy[name] = _checked(each, field, f"{path}.{name}" if path else name, schemas)
    return copy


def check_query(query: Mapping[str, str], api: str, resource: str, method: str) -> None:
    """Refuse a parameter that the method does not have, or a value that it does not take."""
    document = discovery(api)
    known = document["parameters"] | document["resources"][resource]["methods"][method].get(
        "parameters", {}
    )
    for name, value in query.items():
        if name not in known:
            raise _unknown(f'"{name}": Cannot bind query parameter.')
        kind = known[name]["type"]
        allowed = ("true", "false") if kind == "boolean" else known[name].get("enum", (value,))
        if value not in allowed or (kind == "integer" and not value.isdecimal()):
            raise GoogleError(400, f"Invalid value at '{name}' ({kind}), \"{value}\"")


def _unknown(problem: str) -> GoogleError:
    return GoogleError(400, f"Invalid JSON payload received. Unknown name {problem}")
