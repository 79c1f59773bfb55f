"""Drive's ``q``: terms on parents, type, name and trash, with ``and``, ``or`` and ``not``."""

import re
from collections.abc import Callable

from docmile.sandbox.errors import GoogleError, drive_error
from docmile.sandbox.files import File

_FileTest = Callable[[File], bool]

_TOKEN = re.compile(r"'(?:[^'\\]|\\.)*'|!=|\w+|\S")
_TEXTS = {"mimeType": "mime_type", "name": "name"}


def invalid_value() -> GoogleError:
    return drive_error(400, "invalid", "Invalid Value")


def parse_query(query: str) -> _FileTest:
    tokens = _TOKEN.findall(query)[::-1]
    if not tokens:
        return lambda file: True
    try:
        test = _any(tokens)
    except IndexError:
        raise invalid_value() from None
    if tokens:
        raise invalid_value()
    return test


def _take(tokens: list[str], word: str) -> bool:
    return tokens[-1:] == [word] and bool(tokens.pop())


def _any(tokens: list[str]) -> _FileTest:
    tests = [_all(tokens)]
    while _take(tokens, "or"):
        tests.append(_all(tokens))
    return lambda file: any(test(file) for test in tests)


def _all(tokens: list[str]) -> _FileTest:
    tests = [_term(tokens)]
    while _take(tokens, "and"):
        tests.append(_term(tokens))
    return lambda file: all(test(file) for test in tests)


def _term(tokens: list[str]) -> _FileTest:
    if _take(tokens, "not"):
        negated = _term(tokens)
        return lambda file: not negated(file)
    if _take(tokens, "("):
        inner = _any(tokens)
        if not _take(tokens, ")"):
            raise invalid_value()
        return inner
    return _comparison(tokens.pop(), tokens.pop(), tokens.pop())


def _comparison(left: str, operator: str, right: str) -> _FileTest:
    equal = operator == "="
    match left, operator, right:
        case _, "in", "parents":
            folder = _string(left)
            return lambda file: (file.parent or "root") == folder
        case "trashed", "=" | "!=", "true" | "false":
            return lambda file: (file.trashed == (right == "true")) == equal
        case "mimeType" | "name", "=" | "!=", _:
            text = _string(right)
            return lambda file: (getattr(file, _TEXTS[left]) == text) == equal
    raise invalid_value()


def _string(token: str) -> str:
    if len(token) < 2 or token[0] != "'":
        raise invalid_value()
    return re.sub(r"\\(.)", r"\1", token[1:-1])
