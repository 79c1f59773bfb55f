"""Everything Docmile tells a person, in Catalan, Spanish and English.

The wording lives in the TOML files beside this module, one per package. A key is a public code
(``NOT_FOUND``), or a code and a variant (``NOT_FOUND.proposal``) when it has several wordings.
"""

import re
import tomllib
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, Self, get_args

Language = Literal["ca", "es", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

Detail = str | int | float

in_browser: ContextVar[bool] = ContextVar("in_browser", default=False)
"""Whether the reader is in the web app or the sidebar, with no settings or commands at hand."""

_TECHNICAL = re.compile(
    r"DOCMILE_|_API_KEY|/api/|\{header\}|\{edit_id\}|docmile [a-z]|verifier|send an ID token"
)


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
        key = self._key_for_browser() if in_browser.get() else self.key
        worded = catalogue()[key][language].format_map({"code": self.code} | dict(self.details))
        # A detail may quote half a surrogate pair, which could be neither printed nor sent.
        return worded.encode(errors="replace").decode()

    def _key_for_browser(self) -> str:
        """Its own plain wording, or if it is technical, its code's or the general one."""
        names = [self.key.replace(".", "_")]
        if _TECHNICAL.search(catalogue()[self.key]["en"]):
            names += [self.code, "SERVER_SETUP"]
        elif self.key == self.code:
            return self.key
        keys = (f"BROWSER.{name}" for name in names)
        return next((key for key in keys if key in catalogue()), self.key)

    def to_json(self) -> dict[str, Any]:
        return {"key": self.key, "details": dict(self.details)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["key"], **data["details"])


def excerpt(text: str, longest: int = 60) -> str:
    """Enough of a text, on one line, to recognise it in a message."""
    line = " ".join(text.split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
