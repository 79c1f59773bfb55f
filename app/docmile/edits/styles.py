"""Choosing a text style for words that have none yet."""

from collections import Counter
from collections.abc import Iterable

from docmile.document import PLAIN, Document, Segment, Style
from docmile.edits.content import Piece

LINK_LOOK: Style = {
    "underline": True,
    "foregroundColor": {"color": {"rgbColor": {"red": 17 / 255, "green": 85 / 255, "blue": 0.8}}},
}
"""What Docs adds to text when it is linked."""

_DEFAULTS: Style = {
    **dict.fromkeys(("bold", "italic", "smallCaps", "strikethrough", "underline"), False),
    "backgroundColor": {},
    "baselineOffset": "NONE",
    "fontSize": {"magnitude": 11, "unit": "PT"},
    "foregroundColor": {"color": {"rgbColor": {}}},
    "weightedFontFamily": {"fontFamily": "Arial", "weight": 400},
}


def inherited_style(document: Document, segment: Segment, named_style: str) -> Style:
    """How text with no style of its own looks in a paragraph of that named style."""
    return {**_DEFAULTS, **_inherited(document, segment, named_style, "textStyle")}


def inherited_alignment(document: Document, segment: Segment, named_style: str) -> str:
    style = _inherited(document, segment, named_style, "paragraphStyle")
    return str(style.get("alignment", "START"))


def _inherited(document: Document, segment: Segment, named_style: str, kind: str) -> Style:
    tab = next(tab for tab in document.tabs if tab.id == segment.tab_id)
    named = {
        style.get("namedStyleType"): style.get(kind, PLAIN)
        for style in tab.raw.get("namedStyles", PLAIN).get("styles", ())
    }
    return {**named.get("NORMAL_TEXT", PLAIN), **named.get(named_style, PLAIN)}


def unlinked(style: Style) -> Style:
    """``style`` without its link, or the underline and colour that came with it."""
    if "link" not in style:
        return style
    return {name: value for name, value in style.items() if name not in ("link", *LINK_LOOK)}


def style_key(style: Style) -> str:
    """Equal for equal styles, which are not hashable."""
    return repr(sorted(style.items())) if style else ""


def prevailing(pieces: Iterable[Piece], default: Style = PLAIN) -> Style:
    """The style of most of the text, which is never a link."""
    weights: Counter[str] = Counter()
    styles = {}
    for piece in pieces:
        if piece.object_size is None and piece.layout is None:
            key = style_key(style := unlinked(piece.style))
            styles[key] = style
            weights[key] += len(piece.text)
    return styles[weights.most_common(1)[0][0]] if weights else unlinked(default)


def between(left: Style | None, right: Style | None, base: Style) -> Style:
    """The style of something new between two neighbours, where None is a paragraph's edge.

    It is inside a link or an emphasis only if both neighbours are, so neither ever grows.
    """
    if left is None or right is None:
        return base
    if left == right:
        return left
    left, right = unlinked(left), unlinked(right)
    if base in (left, right):
        return base
    return {name: value for name, value in left.items() if right.get(name) == value}


def following(style: Style, was: Style, now: Style) -> Style:
    """``style``, changed as ``was`` changed into ``now`` wherever the two agreed."""
    changed = {name for name in {*was, *now} if style.get(name) == was.get(name) != now.get(name)}
    if style.get("link") not in (None, was.get("link")):
        # The underline and the colour belong to a link that neither of the two has.
        changed -= LINK_LOOK.keys()
    kept = {name: value for name, value in style.items() if name not in changed}
    return kept | {name: now[name] for name in changed if name in now}
