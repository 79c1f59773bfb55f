"""Reports as files: pages from the templates beside this module, and spreadsheets."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from jinja2 import Environment, PackageLoader

from docmile.messages import Language, Notice

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def page(template: str, language: Language, **values: object) -> bytes:
    """A page that needs no other file. Its template words a message with ``say(key)``."""
    pages = Environment(loader=PackageLoader(__name__, "."), autoescape=True, trim_blocks=True)
    wording = {"language": language, "say": lambda key: Notice(key).text(language)}
    return pages.get_template(template).render(values | wording).encode()


def spreadsheet(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """A CSV file in which no cell is a formula."""
    out = io.StringIO()
    # Every cell is quoted, so that a spreadsheet that splits at semicolons finds no formula either.
    writer = csv.DictWriter(out, columns, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({name: _as_text(value) for name, value in row.items()} for row in rows)
    # Without the mark, Excel misreads every accent.
    return out.getvalue().encode("utf-8-sig")


def _as_text(value: object) -> object:
    """The value, after an apostrophe if a spreadsheet would take it for a formula."""
    risky = isinstance(value, str) and (
        value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))
    )
    return f"'{value}" if risky else value
