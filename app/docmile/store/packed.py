"""A column for JSON that holds document text."""

import json
import zlib
from typing import Any

from sqlalchemy import Dialect, LargeBinary, TypeDecorator

_FORMAT = b"\x01"
"""Leads every value, so that a later Docmile can tell what an earlier one wrote."""


class Packed(TypeDecorator[Any]):
    """Compressed JSON, which can hold what PostgreSQL's cannot: NUL, and halves of characters.

    A snapshot has one character for each UTF-16 unit, so its surrogates must stay apart.
    """

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> bytes | None:
        if value is None:
            return None
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        return _FORMAT + zlib.compress(text.encode(errors="surrogatepass"), level=1)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> Any:
        if value is None:
            return None
        text = zlib.decompress(value.removeprefix(_FORMAT)).decode(errors="surrogatepass")
        return json.loads(text)
