"""Tells a model the structure of its target, in the names that the tools take."""

import json
from collections.abc import Collection, Iterable, Iterator

from docmile.document import CodeBlock, Document, Table
from docmile.messages import excerpt
from docmile.tools.code.definitions import definitions
from docmile.tools.code.listing import Listing
from docmile.tools.shared.cells import text_of

_MOST_LINES = 40
_MOST_NAMES = 30


def describe(document: Document, paragraph_ids: Collection[int] | None) -> str:
    """A line for each section, table and code block that the target is in. Empty for plain prose.

    It quotes the document. No ids means all of it; what is left out for length is counted.
    """
    ids = set(paragraph_ids or range(1, len(document.paragraphs) + 1))
    tables = dict.fromkeys(cell.table for n in sorted(ids) if (cell := document[n].cell))
    blocks = [b for b in document.code_blocks if not ids.isdisjoint(p.id for p in b.paragraphs)]
    groups = (
        list(_sections(document, ids)),
        [_table(document.tables[number]) for number in tables],
        [_code(document, block) for block in blocks],
    )
    return "\n".join(_capped(lines, _MOST_LINES, "\n") for lines in groups if lines)


def _sections(document: Document, ids: set[int]) -> Iterator[str]:
    for heading, level, body in document.outline:
        if heading.id in ids or not ids.isdisjoint(body):
            held = f"paragraphs {body[0]}-{body[-1]}" if body else "empty"
            yield f"Section {_quoted(heading.text)}: level {level} heading at {heading.id}, {held}"


def _table(table: Table) -> str:
    columns, rows = _labels(map(text_of, table[0])), _labels(text_of(row[0]) for row in table[1:])
    extent = f"{table[0][0][0].id}-{table[-1][-1][-1].id}"
    return f"Table in paragraphs {extent}: columns {columns}; rows {rows or 'none'}"


def _code(document: Document, block: CodeBlock) -> str:
    listing = Listing(document, block)
    where = f"in paragraphs {block.paragraphs[0].id}-{block.paragraphs[-1].id}"
    if not listing.syntax.parses:
        return f"Code {where}: it does not parse, or is in another language"
    names = [
        f"{excerpt('.'.join(each.path))} "
        f"({listing.span_at(each.starts[1]).paragraph_id}-{listing.span_at(each.end).paragraph_id})"
        for each in definitions(listing.syntax)
    ]
    defined = _capped(names, _MOST_NAMES, ", ") or "nothing"
    return f"{listing.syntax.grammar.name} code {where}: defines {defined}"


def _labels(texts: Iterable[str]) -> str:
    return _capped([_quoted(text) for text in texts], _MOST_NAMES, ", ")


def _quoted(text: str) -> str:
    return json.dumps(excerpt(text), ensure_ascii=False)


def _capped(parts: list[str], most: int, separator: str) -> str:
    more = [f"and {len(parts) - most} more"] if len(parts) > most else []
    return separator.join([*parts[:most], *more])
