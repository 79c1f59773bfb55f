"""Reads the word lists and rules under ``data/``, checking each file against its model."""

import tomllib
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

DATA = Path(__file__).parent / "data"


def _split(value: object) -> object:
    return value.split() if isinstance(value, str) else value


def _split_pairs(value: object) -> object:
    return [pair.split(">") for pair in value.split()] if isinstance(value, str) else value


Words = Annotated[frozenset[str], BeforeValidator(_split)]
"""Written as one string, with spaces between the words."""

Pairs = Annotated[tuple[tuple[str, str], ...], BeforeValidator(_split_pairs)]
"""Written as one string such as ``"ca>ques a>es >s"``; either side may be empty."""


class Data(BaseModel):
    """A table in a data file. A misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


D = TypeVar("D", bound=Data)


def load(model: type[D], path: str | Path) -> D:
    """The file at this path under ``data/``, which may be missing if every key has a default."""
    file = DATA / path
    try:
        return model.model_validate(tomllib.loads(file.read_text("utf-8")) if file.exists() else {})
    except (tomllib.TOMLDecodeError, ValidationError) as error:
        raise ValueError(f"{file} is not valid: {error}") from error
