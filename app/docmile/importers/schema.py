"""Checks Docs JSON against the discovery document that Google's client library ships."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from docmile.importers.defaults import JsonDict

PYTHON_TYPES: Mapping[str, tuple[type, ...]] = {
    "array": (list,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
    "object": (dict,),
    "string": (str,),
}


@cache
def discovery(api: str) -> JsonDict:
    # Found without importing the library, which reading a file does not need.
    path = f"googleapiclient/discovery_cache/documents/{api}.json"
    file = distribution("google-api-python-client").locate_file(path)
    document: JsonDict = json.loads(Path(str(file)).read_bytes())
    return document


def mistyped(value: Any, schema: JsonDict, path: str = "") -> Iterator[str]:
    """Where a reply holds the wrong kind of value. Google may add fields, so new ones pass."""
    if "$ref" in schema:
        schema = discovery("docs.v1")["schemas"][schema["$ref"]]
    if type(value) not in PYTHON_TYPES[schema["type"]]:
        yield path
    elif isinstance(value, list):
        for number, each in enumerate(value):
            yield from mistyped(each, schema["items"], f"{path}[{number}]")
    elif isinstance(value, dict):
        for name, each in value.items():
            if field := schema.get("additionalProperties") or schema["properties"].get(name):
                yield from mistyped(each, field, f"{path}.{name}".removeprefix("."))
