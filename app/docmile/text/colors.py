"""Reads a colour from its name in any of the languages, or from its hexadecimal code."""

import re
from functools import cache

from docmile.text.letters import bare
from docmile.text.resources import Data, pooled

_CODE = re.compile("#?([0-9a-f]{6})|#([0-9a-f]{3})")


class _Colors(Data):
    names: dict[str, str]


@cache
def _codes() -> dict[str, str]:
    names = pooled(_Colors, "colors.toml").names
    return {bare(name): code for code, words in names.items() for name in words.split()}


def is_color_name(word: str) -> bool:
    return bare(word) in _codes()


def rgb_of(color: str) -> tuple[int, ...] | None:
    """Its red, green and blue, from 0 to 255."""
    key = bare(color.strip())
    found = _CODE.fullmatch(_codes().get(key, key))
    return tuple(bytes.fromhex(found[1] or re.sub(".", r"\g<0>\g<0>", found[2]))) if found else None
