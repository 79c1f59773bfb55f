"""Request bodies, refused for their size or shape before any memory is spent on parsing them."""

from itertools import accumulate
from typing import Any

from flask import Request
from pydantic_core import from_json

from docmile import limits
from docmile.errors import DocmileError, TooLarge
from docmile.web.failures import too_large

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
    # With the escapes gone, every quote opens or closes a string.
    pieces = data.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', 2 * limits.REQUEST_VALUES)
    skeleton = b"".join(pieces[::2])
    brackets = skeleton.translate(None, _NOT_A_BRACKET)
    if max(len(pieces) // 2 + 1, skeleton.count(b",") + len(brackets) // 2) > limits.REQUEST_VALUES:
        raise TooLarge("TOO_LARGE.values", limit=limits.REQUEST_VALUES)
    if max(accumulate(map(_STEP.__getitem__, brackets)), default=0) > limits.NESTING:
        raise TooLarge("TOO_DEEP.request", limit=limits.NESTING)
    strings = zip(pieces[1::2], pieces[2::2], strict=False)
    names = {string for string, after in strings if b":" in after}
    if len(names) > limits.REQUEST_NAMES:
        raise TooLarge("TOO_LARGE.names", limit=limits.REQUEST_NAMES)
