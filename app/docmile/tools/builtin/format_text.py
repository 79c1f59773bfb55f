"""Sets the emphasis, colour, highlight, size or link of some text."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from docmile.document import Document
from docmile.edits import Change, set_emphasis
from docmile.edits.build.emphasis import MARKS
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.text.colors import rgb_of
from docmile.tools.shared.markdown import is_safe_link
from docmile.tools.shared.quotations import quoted_span
from docmile.tools.shared.targets import paragraph_in, selected
from docmile.tools.shared.terms import at_each_occurrence, whole_occurrences
from docmile.tools.tool import Arguments, Number, Options, Quotation, Text, tool

_NONE = ("", "none")
_CHANNELS = ("red", "green", "blue")


def _switch(value: object) -> object:
    """True is a highlighter's usual colour, and false is none."""
    return ("#ffff00" if value else "none") if isinstance(value, bool) else value


Setting = Annotated[Text | None, BeforeValidator(_switch)]


class FormatText(Arguments):
    """Formats `find`, which must occur once in the paragraph, or else all of the paragraph that is
    selected. With no `paragraph_id`, every occurrence. Emphasis is true or false, `size` is in
    points, colours are names or #rrggbb, and "none" removes a colour or a link."""

    tool: Literal["format_text"]
    paragraph_id: Number | None = None
    find: Quotation | None = None
    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    strikethrough: bool | None = None
    color: Text | None = None
    highlight: Setting = None
    size: Annotated[float, Field(ge=1, le=400)] | None = None
    link: Setting = None


@tool(FormatText, rank=80, topic="emphasis", quotes=("find",), formats=True)
def format_text(document: Document, given: FormatText, options: Options) -> Change:
    if not (marks := dict(_marks(given))):
        fields = (*MARKS, "color", "highlight", "size", "link")
        raise Refused("MISSING_FIELDS", fields=" / ".join(fields))
    restyle = partial(set_emphasis, document, marks=marks)
    if given.paragraph_id is None:
        if given.find is None:
            raise Refused("MISSING_FIELDS", fields="paragraph_id")
        found = whole_occurrences(document, given.find, options.scope)
        return at_each_occurrence(document, given.find, found, restyle)[0]
    paragraph = paragraph_in(document, given.paragraph_id, options.scope)
    if given.find is None:
        return restyle(selected(paragraph, options.scope) or paragraph.span)
    return restyle(quoted_span(document, paragraph, given.find, options.scope))


def _marks(given: FormatText) -> Iterator[tuple[str, Any]]:
    """The fields of Google's ``TextStyle`` that are asked for."""
    yield from ((mark, on) for mark in MARKS if (on := getattr(given, mark)) is not None)
    for field, name in (("foregroundColor", given.color), ("backgroundColor", given.highlight)):
        if name is not None:
            yield field, None if name.strip().lower() in _NONE else _color(name)
    if given.size is not None:
        yield "fontSize", {"magnitude": given.size, "unit": "PT"}
    if given.link is not None:
        yield "link", None if given.link.strip().lower() in _NONE else _link(given.link.strip())


def _color(name: str) -> dict[str, Any]:
    if (rgb := rgb_of(name)) is None:
        raise Refused("BAD_FORMAT.color", color=excerpt(name))
    channels = zip(_CHANNELS, rgb, strict=True)
    return {"color": {"rgbColor": {channel: level / 255 for channel, level in channels if level}}}


def _link(address: str) -> dict[str, str]:
    if not is_safe_link(address) or not address.isprintable() or " " in address:
        raise Refused("BAD_FORMAT.link", link=excerpt(address))
    return {"url": address}
