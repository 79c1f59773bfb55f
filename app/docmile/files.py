"""Reads the files that people hand in, within limits."""

import json
from itertools import chain
from typing import Any, BinaryIO

from docmile.errors import BadInput, TooLarge

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_bytes(file: BinaryIO, limit: int) -> bytes:
    data = file.read(limit + 1)
    if len(data) > limit:
        raise TooLarge("TOO_LARGE.file", name=file.name, megabytes=limit // 1_000_000)
    return data


def decode(data: bytes) -> str | None:
    """The text of a file as editors and spreadsheets save it. None if it is not text."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    # Bytes are never valid UTF-8 by chance, though the library may like "â‚¬" better than "€".
    best = min(readings, key=lambda one: _ENCODINGS.index(one.encoding), default=None)
    return None if best is None else str(best)


def read_text(file: BinaryIO, limit: int) -> str:
    if (text := decode(read_bytes(file, limit))) is None:
        raise BadInput("BAD_FILE.encoding", name=file.name)
    return text


def read_json(file: BinaryIO, limit: int) -> Any:
    try:
        return json.loads(read_bytes(file, limit), object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise BadInput("BAD_FILE.encoding", name=file.name) from None
    except json.JSONDecodeError as error:
        where = {"line": error.lineno, "column": error.colno}
        raise BadInput("BAD_FILE.json", name=file.name, problem=error.msg, **where) from None
    except ValueError as error:
        raise BadInput("BAD_FILE.value", name=file.name, problem=str(error)[:100]) from None
    except RecursionError:
        raise TooLarge("TOO_DEEP.file", name=file.name) from None


def check_nesting(value: list[Any] | dict[str, Any], file: BinaryIO, limit: int) -> None:
    level = [value]
    for _ in range(limit):
        members = chain.from_iterable(v.values() if isinstance(v, dict) else v for v in level)
        level = [member for member in members if isinstance(member, (list, dict))]
    if level:
        raise TooLarge("TOO_DEEP.file", name=file.name)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object's members, refusing a repeated key, of which JSON would drop one in silence."""
    members = dict(pairs)
    if len(members) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f'"{key}" is given twice in one object')
            seen.add(key)
    return members
