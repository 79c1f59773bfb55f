"""``replaceAllText``."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from docmile.importers import JsonDict
from docmile.sandbox.docs.deletion import delete, is_deletable
from docmile.sandbox.docs.edit import Edit, IndexRange
from docmile.sandbox.docs.insertion import insert
from docmile.sandbox.docs.segment import OBJECT, to_units
from docmile.sandbox.errors import Invalid, internal


def replace_all_text(edit: Edit, request: JsonDict) -> JsonDict:
    criteria = request.get("containsText", {})
    if not criteria.get("text"):
        raise Invalid("The search text must not be empty.")
    try:
        tabs = edit.tabs(request)
    except Invalid:
        raise internal() from None
    changed = 0
    for tab in tabs:
        for segment in list(tab.segments.values()):
            units = "".join(block.text for block in segment.blocks)
            for start, end in reversed(list(_matches(units, criteria, edit.contrary))):
                where = IndexRange(tab, segment, start, end)
                if start < end and OBJECT not in units[start:end] and is_deletable(where):
                    _replace(edit, where, request.get("replaceText", ""))
                    changed += 1
    return {"replaceAllText": {"occurrencesChanged": changed} if changed else {}}


def _replace(edit: Edit, where: IndexRange, text: str) -> None:
    model = where.end - 1 if edit.contrary else where.start
    style = where.segment.look_at(model).style
    insert(edit, where._replace(start=where.end), text, style)
    delete(edit, where)


def _matches(units: str, criteria: JsonDict, contrary: bool) -> Iterator[tuple[int, int]]:
    sought, match_case = to_units(criteria["text"]), criteria.get("matchCase", False)
    if criteria.get("searchByRegex"):
        try:
            pattern = re.compile(sought, 0 if match_case else re.IGNORECASE)
        except re.error:
            return
        yield from (match.span() for match in pattern.finditer(units))
        return
    folded = [_fold(unit, match_case, contrary) for unit in units]
    origins = [index for index, each in enumerate(folded) for _ in each] + [len(units)]
    sought = "".join(_fold(unit, match_case, contrary) for unit in sought)
    for match in re.finditer(re.escape(sought), "".join(folded)):
        yield origins[match.start()], origins[match.end()]


@cache
def _fold(unit: str, match_case: bool, match_accents: bool) -> str:
    if not match_accents:
        parts = unicodedata.normalize("NFD", unit.replace("ß", "ss"))
        unit = "".join(part for part in parts if not unicodedata.combining(part))
    return unit if match_case else unit.lower()
