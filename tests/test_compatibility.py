"""Whatever a program could name in a release is still there.

``python -m tests.test_compatibility FILE`` records the names of the installed version. Never
rewrite an earlier release's file.
"""

import inspect
import string
import sys
import tempfile
from pathlib import Path

import click
import pytest

import docmile
from docmile.cli import main
from docmile.messages import catalogue
from docmile.settings import Settings, load_settings, variable_name

RELEASES = sorted((Path(__file__).parent / "fixtures").glob("*.names"))


def commands(command, path="docmile"):
    yield f"command {path}"
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    for parameter in command.params:
        is_argument = parameter in arguments
        for name in [f"#{arguments.index(parameter) + 1}"] if is_argument else parameter.opts:
            yield f"command {path} {name}"
            for choice in getattr(parameter.type, "choices", ()):
                yield f"command {path} {name} = {choice}"
            if parameter.required:
                yield f"needs command {path} | {name}"
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{path} {name}")


def python_names():
    for name in docmile.__all__:
        value = getattr(docmile, name)
        members = vars(value).items() if inspect.isclass(value) else [("", value)]
        for member, _ in members:
            if member.startswith("_") and member not in ("__init__", "__enter__"):
                continue
            path = f"python {name}.{member}".rstrip(".")
            yield path
            function = getattr(value, member) if member else value
            if inspect.isfunction(function):
                yield from parameters(function, path)


def parameters(function, path):
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        yield f"{path} {each.name}"
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{path} {each.name} at {position}"
        if each.default is not each.empty:
            yield f"{path} {each.name} = {each.default!r}"
        elif each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            yield f"needs {path} | {each.name}"


def fields(schema, path, sent, schemas):
    """A named type is spelt out under its name, which generated clients use."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        yield f"{path} is {name}"
        yield from fields(schemas[name], f"{'input' if sent else 'output'} {name}", sent, schemas)
    if "type" in schema and "properties" not in schema:
        yield f"{path} is {schema['type']}"
    for value in schema.get("enum", [schema["const"]] if "const" in schema else []):
        yield f"{path} = {value}"
    for choice in schema.get("anyOf", []) + schema.get("oneOf", []):
        yield from fields(choice, path, sent, schemas)
    if "items" in schema:
        yield from fields(schema["items"], f"{path}[]", sent, schemas)
    for name, field in schema.get("properties", {}).items():
        yield from (path, f"{path}.{name}")
        yield from fields(field, f"{path}.{name}", sent, schemas)
        if sent and name in schema.get("required", ()):
            yield f"needs {path} | {name}"


def api(app):
    for rule in app.url_map.iter_rules():
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield f"route {method} {rule.rule}"
    schemas = app.spec["components"]["schemas"]

    for route, operations in app.spec["paths"].items():
        for method, operation in operations.items():
            path = f"api {method.upper()} {route}"
            yield f"{path} as {operation['operationId']}"
            for parameter in operation.get("parameters", ()):
                yield from fields(
                    parameter["schema"], f"{path} ?{parameter['name']}", True, schemas
                )
            bodies = {"body": operation.get("requestBody", {})} | operation["responses"]
            for status, body in bodies.items():
                for kind, content in body.get("content", {}).items():
                    where = f"{path} {status} {kind}"
                    yield from fields(content.get("schema", {}), where, status == "body", schemas)


def messages():
    """Stored records name keys and hold their details, and programs match on a key's code."""
    for key, wordings in catalogue().items():
        yield f"message {key}"
        for wording in wordings.values():
            for _, detail, _, _ in string.Formatter().parse(wording):
                if detail:
                    yield f"needs message {key} | {detail}"


def public_names(home):
    settings = [f"setting {name} {variable_name(name)}" for name in Settings.model_fields]
    app = docmile.create_app(load_settings(home=home))
    return {*commands(main), *python_names(), *settings, *api(app), *messages()}


def breaks(released, current):
    """What is gone, and what a released thing now needs that its callers do not give."""
    gone = {name for name in released - current if not name.startswith("needs ")}
    needed = {
        name
        for name in current - released
        if name.startswith("needs ") and name.removeprefix("needs ").split(" | ")[0] in released
    }
    return sorted(gone | needed)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_released_is_gone(release, tmp_path):
    assert breaks(set(release.read_text("utf-8").splitlines()), public_names(tmp_path)) == []


def test_a_loss_and_a_new_demand_are_both_breaks():
    released = {"command a", "command a --x", "needs command a | --y"}
    current = {"command a", "needs command a | --z", "command b", "needs command b | #1"}
    assert breaks(released, current) == ["command a --x", "needs command a | --z"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(sys.argv[1]).write_text("\n".join(sorted(public_names(folder))) + "\n", "utf-8")
