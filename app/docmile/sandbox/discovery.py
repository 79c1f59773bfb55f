"""Checks requests against the discovery documents that Google's client library ships."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from docmile.importers import JsonDict
from docmile.sandbox.errors import GoogleError

_TYPES: dict[str, tuple[type, ...]] = {
    "array": (list,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
    "object": (dict,),
    "string": (str,),
}


@cache
def discovery(api: str) -> JsonDict:
    path = files("googleapiclient") / "discovery_cache" / "documents" / f"{api}.json"
    document: JsonDict = json.loads(path.read_bytes())
    return document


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
    if type(value) not in _TYPES[kind] or ("enum" in schema and value not in schema["enum"]):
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


def mistyped(value: Any, schema: JsonDict, path: str = "") -> Iterator[str]:
    """Where a reply holds the wrong kind of value. Google may add fields, so new ones pass."""
    if "$ref" in schema:
        schema = discovery("docs.v1")["schemas"][schema["$ref"]]
    if type(value) not in _TYPES[schema["type"]]:
        yield path
    elif isinstance(value, list):
        for number, each in enumerate(value):
            yield from mistyped(each, schema["items"], f"{path}[{number}]")
    elif isinstance(value, dict):
        for name, each in value.items():
            if field := schema.get("additionalProperties") or schema["properties"].get(name):
                yield from mistyped(each, field, f"{path}.{name}".removeprefix("."))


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
