"""Reading a house style from the file a person has: TOML, JSON or a glossary saved as CSV."""

import json
import re
import tomllib
from pathlib import PurePath
from typing import Any

from docmile import limits
from docmile.checks.style.faults import refuse_new_faults
from docmile.checks.style.glossary import StyleFile, read_glossary
from docmile.checks.style.house_style import HouseStyle
from docmile.checks.style.sheet import Sheet, SheetChoice
from docmile.errors import BadInput, TooLarge
from docmile.files import decode

_SPREADSHEETS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS = b",;|\t\r\n"
_ERROR_LINE = re.compile(r"line (\d+)")
_TOML_LINE = re.compile(
    r"^[ \t]*(?:\[\[?\w+\]\]?[ \t]*\r?$|\w+[ \t]*=[ \t]*[\[{\"'])", re.MULTILINE
)


def read_style(data: bytes, name: str = "", choice: SheetChoice | None = None) -> StyleFile:
    """The style in a file, which is refused if it contradicts itself."""
    opened = open_style(data, name)
    if isinstance(opened, Sheet):
        read = read_glossary(opened, choice or SheetChoice())
    else:
        read = StyleFile(opened)
    refuse_new_faults(read.style)
    return read


def open_style(data: bytes, name: str = "") -> HouseStyle | Sheet:
    """A file's content. Its format is told by its ``name``, or failing that by its content."""
    text = _text(data)
    suffix = PurePath(name).suffix.lower()
    if suffix not in (".toml", ".json", ".csv", ".tsv"):
        suffix = _guess_suffix(text)
    if suffix in (".csv", ".tsv"):
        return Sheet(text)
    # TOML is slow to parse, and no entry has more than four keys.
    if suffix == ".toml" and text.count("=") > 4 * limits.STYLE_TERMS:
        raise TooLarge("STYLE_TOO_LARGE", limit=limits.STYLE_TERMS)
    try:
        fields = json.loads(text) if suffix == ".json" else _expand(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        line = _ERROR_LINE.search(str(error))
        where = int(line[1]) if line else len(text.splitlines())
        raise BadInput("BAD_STYLE.line", format=suffix[1:].upper(), line=where) from None
    return HouseStyle.from_json(fields)


def _text(data: bytes) -> str:
    if len(data) > limits.REQUEST_BYTES:
        raise TooLarge("STYLE_TOO_LARGE.file", megabytes=limits.REQUEST_BYTES // 1_000_000)
    if data.startswith(_SPREADSHEETS):
        raise BadInput("BAD_STYLE.spreadsheet")
    if sum(map(data.count, _SEPARATORS)) > limits.STYLE_SEPARATORS:
        raise TooLarge("STYLE_TOO_LARGE", limit=limits.STYLE_TERMS)
    if (text := decode(data)) is None:
        raise BadInput("BAD_STYLE.not_text")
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
