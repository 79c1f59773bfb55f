"""Reads addresses, account and tax numbers, and codes, by their shape alone."""

import re
from collections.abc import Iterator
from typing import cast

from docmile.text.facts.fact import Identifier, Scheme

# Each pattern starts only where a word does, and is bounded or possessive, to keep time linear.
_IDENTIFIER = re.compile(
    r"""(?<![\w.+@-])(?:
      (?P<email>[\w.+-]++@\w[\w.-]*\w)
    | (?P<url>(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\]»”"']
        | (?:[\w-]++\.){1,6}(?:com|org|net|cat|es|eu|io|edu|gov|uk)\b(?:/[\w/.-]*\w)?)
    | (?P<iban>[A-Z]{2}\d\d(?:[A-Z\d]{11,30}
        | [ \u00a0-][A-Z\d]{4}(?:[ \u00a0-](?=[A-Z]{0,3}\d)[A-Z\d]{1,10}){2,7})\b)
    | (?P<nif>(?:ES-?)?(?:(?:\d{8}|\d\d\.\d{3}\.\d{3})
            (?:-?[A-Z]|(?<=\d{8})[ ][A-Z](?!\w|[ ][A-Z\d]))
        | [XYZ]-?\d\.?\d{3}\.?\d{3}-?[A-Z]
        | [A-HJ-NP-SUVW]-?\d\d\.?\d{3}\.?\d\d-?[\dA-J])\b)
    )""",
    re.VERBOSE,
)
_MAY_HAVE_ONE = re.compile(r"[@/.\d](?:(?<=[@/])|(?<=\.)\w|(?<=\d)\d{3})")
_SEPARATORS = re.compile(r"\W")


def read_identifiers(text: str) -> Iterator[Identifier]:
    """The identifiers with a known scheme in a text as it is written, since their case matters."""
    for match in _IDENTIFIER.finditer(text) if _MAY_HAVE_ONE.search(text) else ():
        scheme, value = cast(Scheme, match.lastgroup), match[0]
        if scheme in ("iban", "nif"):
            value = _SEPARATORS.sub("", value)
        yield Identifier(*match.span(), match[0], scheme, value)
