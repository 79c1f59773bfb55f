"""Reads the word lists and rules under ``data/``, checking each file against its model."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from docmile.messages import LANGUAGES

DATA = Path(__file__).parent / "data"


def _split(value: object) -> object:
    return value.split() if isinstance(value, str) else value


def _split_pairs(value: object) -> object:
    return [pair.split(">") for pair in value.split()] if isinstance(value, str) else value


def _whole_words(entries: str) -> str:
    longest_first = sorted(set(entries.split()), key=lambda entry: (-len(entry), entry))
    return rf"(?<!\w)(?:{'|'.join(longest_first).replace('_', ' ')})(?:(?<=')|(?!\w))"


WordSet = Annotated[frozenset[str], BeforeValidator(_split)]
"""Written as one string, with spaces between the words."""

AnyOf = Annotated[str, BeforeValidator(lambda entries: f"(?:{'|'.join(entries.split())})")]
"""A regular expression that matches any entry of a string in which spaces separate them."""

Cue = Annotated[re.Pattern[str], BeforeValidator(_whole_words)]
"""Like ``AnyOf``, but compiled, for whole words, and with ``_`` for a space inside an entry."""

Pairs = Annotated[tuple[tuple[str, str], ...], BeforeValidator(_split_pairs)]
"""Written as one string such as ``"ca>ques a>es >s"``; either side may be empty."""


class Data(BaseModel):
    """A table in a data file. A misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


D = TypeVar("D", bound=Data)


def load(model: type[D], path: str | Path) -> D:
    """The file at this path under ``data/``, which may be missing if every key has a default."""
    return _validated(model, _read(path), path)


def pooled(model: type[D], name: str, table: str | None = None) -> D:
    """A file that every language has, or one table of it, with the languages' words put together.

    A document may mix languages, so most checks look for the words of all of them.
    """
    content = _joined([_read(f"{language}/{name}") for language in LANGUAGES])
    return _validated(model, content[table] if table else content, f"*/{name}")


def _joined(values: list[Any]) -> Any:
    if isinstance(values[0], str):
        return " ".join(values)
    keys = dict.fromkeys(key for table in values for key in table)
    return {key: _joined([table[key] for table in values if key in table]) for key in keys}


def _read(path: str | Path) -> dict[str, Any]:
    file = DATA / path
    try:
        return tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{file} is not valid: {error}") from error


def _validated(model: type[D], content: object, path: str | Path) -> D:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        raise ValueError(f"{DATA / path} is not valid: {error}") from error
