"""Request bodies, refused for their size or shape before any memory is spent on parsing them."""

import re
from itertools import accumulate
from typing import Any

from flask import Request
from pydantic_core import from_json

from docmile import limits
from docmile.errors import DocmileError, TooLarge
from docmile.web.failures import too_large

MOST_VALUES = 1_000_000
"""In one body. Parsed, an empty list takes twenty times the room that it does as JSON."""

# The closing quote is optional so that an unfinished string is scanned once, not once per quote.
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_STEP = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NOT_A_BRACKET = bytes(set(range(256)) - set(_STEP))


class BoundedRequest(Request):
    def body(self) -> bytes:
        # Werkzeug cuts a chunked body short at its limit in silence, so that is one byte higher.
        self.max_content_length = limits.REQUEST_BYTES + 1
        data = self.get_data()
        if len(data) > limits.REQUEST_BYTES:
            raise too_large()
        return data

    def get_json(self, force: bool = False, silent: bool = False, cache: bool = True) -> Any:
        """The body as strict JSON, whatever its content type. No body is an empty object."""
        data = self.body() or b"{}"
        _check_shape(data)
        try:
            return from_json(data, allow_inf_nan=False)
        except ValueError as error:
            raise DocmileError("BAD_JSON.request", problem=str(error)) from None


def _check_shape(data: bytes) -> None:
    skeleton = _STRING.sub(b"", data)
    brackets = skeleton.translate(None, _NOT_A_BRACKET)
    if skeleton.count(b",") + len(brackets) // 2 > MOST_VALUES:
        raise TooLarge("TOO_LARGE.values", limit=MOST_VALUES)
    if max(accumulate(map(_STEP.__getitem__, brackets)), default=0) > limits.NESTING:
        raise TooLarge("TOO_DEEP.request", limit=limits.NESTING)
