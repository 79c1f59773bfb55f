"""Writing to a terminal. A document's text is never taken for markup or for escape codes."""

import re
from collections.abc import Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

_CONTROL = re.compile("[\x00-\x08\x0c-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\v", "↵"))


def styled(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def console(*, stderr: bool = False) -> Console:
    # In a pipe lines stay whole, so that grep finds what they say.
    piped = not Console(stderr=stderr).is_terminal
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=piped)


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> RenderableType:
    """A name and its figures on each row. Without rows, nothing."""
    if not rows:
        return Group()
    name, *figures = headings
    shown = Table(name, *(Column(figure, justify="right") for figure in figures), box=box.SIMPLE)
    for row in rows:
        shown.add_row(*(styled(str(value)) for value in row))
    return shown
