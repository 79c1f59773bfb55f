"""What the loop's own functions share: their arguments' base, and how they fail."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from docmile.models import Function, json_schema


class BadCall(Exception):
    """A call that cannot be carried out. The model is told why, and may try again."""


class FunctionArguments(BaseModel):
    """The arguments of a function. Its docstring is what a model is told of it."""

    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)

    @classmethod
    def read(cls, arguments: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate({k: v for k, v in arguments.items() if v is not None})
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, p['loc']))}: {p['msg']}" for p in error.errors())
            raise BadCall("; ".join(problems)) from None


def declare(name: str, arguments: type[BaseModel], *hidden: str) -> Function:
    """A function as a model is offered it, without the ``hidden`` arguments."""
    schema = dict(json_schema(arguments))
    description = " ".join(schema.pop("description").split())
    schema["properties"] = {k: v for k, v in schema["properties"].items() if k not in hidden}
    if required := [field for field in schema.pop("required", ()) if field not in hidden]:
        schema["required"] = required
    return Function(name, description, schema)
