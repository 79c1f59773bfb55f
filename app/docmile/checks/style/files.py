"""Reading a house style from the file a person has: TOML, JSON or a glossary saved as CSV."""

import json
import re
import tomllib
from pathlib import PurePath
from typing import Any

from docmile import limits
from docmile.checks.style.glossary import read_glossary
from docmile.checks.style.house_style import HouseStyle
from docmile.errors import BadInput, TooLarge

_SPREADSHEETS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS = b",;|\t\r\n"
_TOML_LINE = re.compile(
    r"^[ \t]*(?:\[\[?\w+\]\]?[ \t]*\r?$|\w+[ \t]*=[ \t]*[\[{\"'])", re.MULTILINE
)


def import_style(data: bytes, name: str = "") -> HouseStyle:
    """The style in a file. Its format is told by its ``name``, or failing that by its content."""
    text = _decode(data)
    suffix = PurePath(name).suffix.lower()
    if suffix not in (".toml", ".json", ".csv", ".tsv"):
        suffix = _guess_suffix(text)
    if suffix in (".csv", ".tsv"):
        return read_glossary(text)
    try:
        fields = json.loads(text) if suffix == ".json" else _expand(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise BadInput("BAD_STYLE.syntax", format=suffix[1:].upper(), problem=str(error)) from None
    return HouseStyle.from_json(fields)


def _decode(data: bytes) -> str:
    if len(data) > limits.REQUEST_BYTES:
        raise TooLarge("STYLE_TOO_LARGE.file", megabytes=limits.REQUEST_BYTES // 1_000_000)
    if data.startswith(_SPREADSHEETS):
        raise BadInput("BAD_STYLE.spreadsheet")
    if sum(map(data.count, _SEPARATORS)) > limits.STYLE_SEPARATORS:
        raise TooLarge("STYLE_TOO_LARGE", limit=limits.STYLE_TERMS)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput("BAD_STYLE.encoding", line=data.count(b"\n", 0, error.start) + 1) from None
    if not text.strip():
        raise BadInput("BAD_STYLE.empty")
    return text


def _guess_suffix(text: str) -> str:
    if text.lstrip().startswith("{"):
        return ".json"
    return ".toml" if _TOML_LINE.search(text) else ".csv"


def _expand(fields: dict[str, Any]) -> dict[str, Any]:
    """Spell out the short forms that TOML invites: ``avoid = "use"`` tables and listed notes."""
    if isinstance(preferred := fields.get("preferred"), dict):
        if misplaced := preferred.keys() & HouseStyle.model_fields.keys():
            raise BadInput("BAD_STYLE.misplaced", where=min(misplaced))
        fields["preferred"] = [
            {"avoid": avoid} | (use if isinstance(use, dict) else {"use": use})
            for avoid, use in preferred.items()
        ]
        if {"avoid", "use"} <= preferred.keys():
            fields["preferred"] = [preferred]
    if isinstance(banned := fields.get("banned"), dict):
        if misplaced := banned.keys() & HouseStyle.model_fields.keys():
            raise BadInput("BAD_STYLE.misplaced", where=min(misplaced))
        terms = [{"term": term, "note": note} for term, note in banned.items()]
        fields["banned"] = [banned] if "term" in banned else terms
    if isinstance(notes := fields.get("notes"), list):
        fields["notes"] = "\n".join(map(str, notes))
    return fields
