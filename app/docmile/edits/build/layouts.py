"""Changes to how a paragraph is laid out: its alignment, and whether it is a list item."""

from collections.abc import Sequence
from typing import Literal

from docmile.document import Document, Paragraph, Style
from docmile.edits.build.rewrites import range_of
from docmile.edits.change import Change
from docmile.edits.content import Layout, layout_of, newline_of, sibling
from docmile.edits.lists import BULLETED, NUMBERED, Bullet, indents, read_bullet
from docmile.edits.protection import checked
from docmile.edits.splice import Splice
from docmile.edits.styles import inherited_alignment

ParagraphKind = Literal["paragraph", "bullet", "number"]
Side = Literal["left", "center", "right", "justify"]

_ALIGNMENTS = {"left": "START", "center": "CENTER", "right": "END", "justify": "JUSTIFIED"}
_MIRRORED = {"START": "END", "END": "START"}


def set_layout(
    document: Document,
    paragraphs: Sequence[Paragraph],
    side: Side | None = None,
    kind: ParagraphKind | None = None,
) -> Change:
    """Aligns paragraphs, makes them a list, or makes them plain text again."""
    splices = []
    above = sibling(document, paragraphs[0], -1)
    for paragraph in paragraphs:
        old, layout = newline_of(document, paragraph), layout_of(document, paragraph)
        if kind:
            layout = _of_kind(layout, kind, read_bullet(document, above) if above else None)
        if side:
            layout = _aligned(document, paragraph, layout, side)
        if layout != old.layout:
            new = old._replace(layout=layout)
            splices.append(Splice(paragraph.segment, paragraph.end - 1, (old,), (new,)))
    quoted = tuple(range_of(document, [paragraph.span]) for paragraph in paragraphs)
    span = paragraphs[0].span
    return checked(
        document, Change(tool="format_paragraph", span=span, steps=tuple(splices), quoted=quoted)
    )


def _of_kind(layout: Layout, kind: ParagraphKind, above: Bullet | None) -> Layout:
    bullet, numbered = layout.bullet, kind == "number"
    if kind == "paragraph":
        if bullet is not None:
            return Layout({k: v for k, v in layout.style.items() if k not in indents(0)})
        is_normal = layout.named_style == "NORMAL_TEXT"
        return layout if is_normal else Layout({**layout.style, "namedStyleType": "NORMAL_TEXT"})
    if bullet and bullet.numbered == numbered:
        return layout
    # With the preset of the item above, Google continues that list.
    preset = above.preset if above and above.numbered == numbered else None
    depth = bullet.depth if bullet else 0
    item = Bullet(None, depth, preset or (NUMBERED if numbered else BULLETED))
    return Layout({**layout.style, **indents(depth)}, item)


def _aligned(document: Document, paragraph: Paragraph, layout: Layout, side: Side) -> Layout:
    """Google keeps no value that equals the inherited one, so none is asked for."""
    wanted = _ALIGNMENTS[side]
    if layout.style.get("direction") == "RIGHT_TO_LEFT":
        wanted = _MIRRORED.get(wanted, wanted)
    inherited = inherited_alignment(document, paragraph.segment, layout.named_style)
    if layout.style.get("alignment", inherited) == wanted:
        return layout
    style: Style = {k: v for k, v in layout.style.items() if k != "alignment"}
    return layout._replace(style=style if wanted == inherited else {**style, "alignment": wanted})


def side_of(document: Document, paragraph: Paragraph, layout: Layout) -> str:
    """How a layout aligns a paragraph, as a ``Side``."""
    shown = layout.style.get("alignment") or inherited_alignment(
        document, paragraph.segment, layout.named_style
    )
    if layout.style.get("direction") == "RIGHT_TO_LEFT":
        shown = _MIRRORED.get(shown, shown)
    return next((side for side, name in _ALIGNMENTS.items() if name == shown), "left")
