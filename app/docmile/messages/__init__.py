"""Everything Docmile tells a person, in Catalan, Spanish and English.

The wording lives in the TOML files beside this module, one per package. A key is a public code
(``NOT_FOUND``), or a code and a variant (``NOT_FOUND.proposal``) when it has several wordings.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, Self, get_args

Language = Literal["ca", "es", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

Detail = str | int | float


@cache
def catalogue() -> Mapping[str, Mapping[Language, str]]:
    """Every wording, by key and language."""
    return {
        key: wordings
        for path in Path(__file__).parent.glob("*.toml")
        for key, wordings in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


@dataclass(frozen=True, slots=True, init=False)
class Notice:
    """Something to tell a person, kept as a value until their language is known."""

    key: str
    details: tuple[tuple[str, Detail], ...]

    def __init__(self, key: str, /, **details: Detail) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "details", tuple(sorted(details.items())))

    @property
    def code(self) -> str:
        """The stable name that programs match on."""
        return self.key.partition(".")[0]

    def text(self, language: Language = "en") -> str:
        return catalogue()[self.key][language].format_map(dict(self.details))

    def to_json(self) -> dict[str, Any]:
        return {"key": self.key, "details": dict(self.details)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["key"], **data["details"])


def excerpt(text: str, longest: int = 60) -> str:
    """Enough of a text, on one line, to recognise it in a message."""
    line = " ".join(text.split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
