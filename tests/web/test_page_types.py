"""The pages' API types are generated from the OpenAPI description. ``make types`` rewrites them."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

import pytest

from docmile import create_app
from docmile.settings import load_settings

ROOT = Path(__file__).parents[2]
TYPES = ROOT / "app" / "docmile" / "web" / "static" / "api" / "schema.d.ts"
GENERATOR = ROOT / "node_modules" / ".bin" / "json2ts"
BANNER = "/** Generated from the OpenAPI description by `make types`. Offsets count code points. */"


def named_in(value):
    return set(re.findall(r"#/components/schemas/(\w+)", json.dumps(value)))


def reached_from(names, schemas):
    more = names | named_in([schemas[name] for name in names])
    return names if more == names else reached_from(more, schemas)


def bare(value):
    """Without the titles and notes of fields, of which the generator would make types."""
    if isinstance(value, list):
        return [bare(each) for each in value]
    if not isinstance(value, dict):
        return value
    notes = {"title", "description", "maxItems", "minItems", "default"}
    return {
        key: {name: bare(field) for name, field in each.items()}
        if key == "properties"
        else bare(each)
        for key, each in value.items()
        if key not in notes
    }


def page_types(home):
    spec = create_app(load_settings(home=home)).spec
    schemas = {name: bare(schema) for name, schema in sorted(spec["components"]["schemas"].items())}
    replies = [each["responses"] for path in spec["paths"].values() for each in path.values()]
    # A field with a default may be left out of a request, but a reply always has it.
    for name in reached_from(named_in(replies), schemas):
        schemas[name]["required"] = list(schemas[name].get("properties", ()))
    everything = {"title": "Schema", "anyOf": [{"$ref": f"#/$defs/{name}"} for name in schemas]}
    source = json.dumps(everything | {"$defs": schemas}).replace("/components/schemas/", "/$defs/")
    options = ["--no-additionalProperties", "--style.printWidth=100", f"--bannerComment={BANNER}"]
    written = subprocess.run(
        [GENERATOR, *options], input=source, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout
    return re.sub(r"export type Schema =[^;]*;\n", "", written)


def test_the_pages_types_are_current(tmp_path):
    if not GENERATOR.exists():
        pytest.skip("The generator is not installed: it needs npm")
    assert TYPES.read_text("utf-8") == page_types(tmp_path), "Run: make types"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        TYPES.write_text(page_types(folder), "utf-8")
