"""The ``fields`` parameter, which picks parts of a reply: ``a,b/c,d(e,f)``."""

import re
from typing import Any

from docmile.importers import JsonDict
from docmile.sandbox.errors import GoogleError

Mask = dict[str, "Mask"]
"""The fields to keep. An empty mask keeps all of a value."""


def parse_mask(text: str, schema: str, schemas: JsonDict) -> Mask:
    """The mask, if it names only fields that a discovery document gives to ``schema``."""
    root: Mask = {}
    groups, current = [root], root
    for token in re.findall(r"[^\s,()/.]+|[,()]", text):
        if token == "(":
            groups.append(current)
        elif token == ")" and len(groups) > 1:
            current = groups.pop()
        elif token == ",":
            current = groups[-1]
        else:
            current = current.setdefault(token, {})
    _check(root, {"$ref": schema}, schemas)
    return root


def _check(mask: Mask, schema: JsonDict, schemas: JsonDict) -> None:
    schema = schema.get("items", schema)
    schema = schemas[schema["$ref"]] if "$ref" in schema else schema
    for name, inner in mask.items():
        field = schema.get("additionalProperties") or schema.get("properties", {}).get(name)
        if field:
            _check(inner, field, schemas)
        elif name != "*":
            raise GoogleError(400, f"Invalid field selection {name}")


def masked(value: Any, mask: Mask) -> Any:
    if not mask or "*" in mask:
        return value
    if isinstance(value, list):
        return [masked(each, mask) for each in value]
    return {name: masked(each, mask[name]) for name, each in value.items() if name in mask}
