"""Light tags that show a model where emphasis and links are, so that it can carry them over.

Each stretch in a style of its own is numbered: ``Llegiu <a1>l'informe</a1> <b2>avui</b2>``.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from docmile.document import Style
from docmile.edits.content import Piece, text_of
from docmile.errors import Refused

_TAG = re.compile(r"<(/?)([abius]\d+)>")
_LETTERS = {"link": "a", "bold": "b", "italic": "i", "underline": "u"}


def untagged(text: str) -> str:
    return _TAG.sub("", text)


def write_tags(pieces: Sequence[Piece], base: Style) -> str:
    return "".join(
        f"<{name}>{text}</{name}>" if name else text for name, text, _ in _stretches(pieces, base)
    )


def read_tags(text: str, pieces: Sequence[Piece], base: Style) -> list[Piece] | None:
    """``text`` in the styles that its tags stand for in ``pieces``; None if it has no tags."""
    if not _TAG.search(text) or _TAG.search(text_of(pieces)):
        return None
    styles = {name: style for name, _, style in _stretches(pieces, base) if name}
    first, *rest = _TAG.split(text)
    read = [Piece(first, base)]
    open_tags: list[str] = []
    for closing, name, following in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if name not in styles or (closing and open_tags[-1:] != [name]):
            raise Refused("BAD_TAGS", tag=f"<{closing}{name}>")
        open_tags = open_tags[:-1] if closing else [*open_tags, name]
        read.append(Piece(following, styles[open_tags[-1]] if open_tags else base))
    if open_tags:
        raise Refused("BAD_TAGS", tag=f"<{open_tags[-1]}>")
    return read


def _stretches(pieces: Sequence[Piece], base: Style) -> list[tuple[str, str, Style]]:
    """Each stretch's tag name (empty if it needs none), text and style."""
    whole = text_of(pieces)
    if _TAG.search(whole):
        # Text that looks like a tag is text, and a real one beside it could not be told apart.
        return [("", whole, base)]

    def look(piece: Piece) -> Style:
        return base if piece.layout or piece.object_size is not None else piece.style

    stretches, count = [], 0
    for style, group in groupby(pieces, key=look):
        text, name = text_of(group), ""
        if style != base and not text.isspace():
            count += 1
            marks = (
                tag for mark, tag in _LETTERS.items() if style.get(mark) and not base.get(mark)
            )
            name = f"{next(marks, 's')}{count}"
        stretches.append((name, text, style))
    return stretches
