"""Changes to whole paragraphs: adding, removing, merging and reshaping them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, Self

from rapidfuzz import fuzz

from docmile.document import Document, Paragraph, Span, Style, fold
from docmile.edits.build.rewrites import (
    base_style,
    dropped_characters,
    range_of,
    rewrite_span,
    rewritten,
    writable,
)
from docmile.edits.change import Change
from docmile.edits.content import (
    Content,
    Layout,
    Piece,
    are_neighbours,
    compact,
    layout_of,
    newline_of,
    sibling,
    whole_paragraph,
)
from docmile.edits.lists import BULLETED, DEEPEST, NUMBERED, Bullet, indents
from docmile.edits.protection import checked
from docmile.edits.sequences import Pair, common, gaps
from docmile.edits.splice import Splice
from docmile.edits.styles import LINK_LOOK, unlinked
from docmile.errors import Refused

Kind = Literal["same", "paragraph", "heading", "bullet", "number"]

_CODE_FONT = {"fontFamily": "Roboto Mono", "weight": 400}
_NOT_COPIED = ("headingId", "pageBreakBefore")
_MODEL_REACH = 60
_RESEMBLANCE = 55
_MOST_COMPARISONS = 10_000


class Inline(NamedTuple):
    """Text and its marks. They add to the style that the text would have, and take nothing away."""

    text: str
    bold: bool = False
    italic: bool = False
    strikethrough: bool = False
    code: bool = False
    link: str | None = None

    def restyle(self, style: Style) -> Style:
        marks = {name: True for name in ("bold", "italic", "strikethrough") if getattr(self, name)}
        styled = {**style, **marks}
        if self.code and "weightedFontFamily" not in style:
            styled["weightedFontFamily"] = _CODE_FONT
        if self.link and style.get("link", {}).get("url") != self.link:
            styled |= {**LINK_LOOK, "link": {"url": self.link}}
        return styled


class Block(NamedTuple):
    """A paragraph as its writer wants it."""

    runs: tuple[Inline, ...]
    kind: Kind = "same"
    """``same`` looks like the paragraph that it replaces or stands beside."""
    level: int = 0
    """A heading's level from 1, or a list item's depth from 0."""

    @classmethod
    def of(cls, text: str, kind: Kind = "same", level: int = 0) -> Self:
        return cls((Inline(text),), kind, level)

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def insert_blocks(
    document: Document, paragraph: Paragraph, blocks: Sequence[Block], *, before: bool = False
) -> Change:
    """New paragraphs after ``paragraph``, or before it."""
    index = paragraph.start if before else paragraph.end
    splices = _inserting(document, paragraph, index, blocks)
    return _change(document, "insert_paragraph", paragraph.span, splices, blocks)


def remove_paragraphs(document: Document, paragraphs: Sequence[Paragraph]) -> Change:
    """Removes them. Where Google needs a paragraph, as in a cell, an empty one stays."""
    return replace(replace_paragraphs(document, paragraphs, []), tool="delete_paragraph")


def replace_paragraphs(
    document: Document, paragraphs: Sequence[Paragraph], blocks: Sequence[Block]
) -> Change:
    """Makes neighbouring paragraphs into ``blocks``, keeping whatever did not change."""
    if not are_neighbours(paragraphs):
        raise Refused("NOT_EDITABLE.apart")
    first, last = paragraphs[0], paragraphs[-1]
    if not blocks and not sibling(document, first, -1) and not sibling(document, last, 1):
        blocks = [Block.of("")]
    blocks = _one_list(blocks)
    pairs = _pair(paragraphs, blocks)
    splices = [s for i, j in pairs for s in _becoming(document, paragraphs[i], blocks[j])]
    for olds, news in gaps(pairs, len(paragraphs), len(blocks)):
        index = paragraphs[olds.start - 1].end if olds.start else first.start
        splices += _inserting(document, paragraphs[max(olds.start - 1, 0)], index, blocks[news])
        if gone := [p for old in paragraphs[olds] for p in whole_paragraph(document, old)]:
            splices.append(Splice(first.segment, index, compact(gone), ()))
    quoted = range_of(document, [first.span, last.span])
    change = _change(document, "rewrite", first.span, splices, blocks)
    return replace(change, quoted=(quoted,))


def merge_paragraphs(document: Document, paragraphs: Sequence[Paragraph]) -> Change:
    """Joins neighbouring paragraphs with spaces, in the layout of the first."""
    text = " ".join(paragraph.text for paragraph in paragraphs if paragraph.text)
    change = rewrite_span(document, [paragraph.span for paragraph in paragraphs], text)
    return replace(change, tool="merge_paragraphs")


def set_heading_level(document: Document, paragraph: Paragraph, level: int) -> Change:
    """Level 0 is normal text."""
    name = f"HEADING_{level}" if level else "NORMAL_TEXT"
    layout = layout_of(document, paragraph)
    wanted = layout._replace(style={**layout.style, "namedStyleType": name})
    splices = [] if layout.named_style == name else _reshaping(document, paragraph, wanted)
    change = _change(document, "set_heading", paragraph.span, splices, ())
    return replace(change, quoted=(range_of(document, [paragraph.span]),))


def _change(
    document: Document, tool: str, span: Span, splices: Sequence[Splice], blocks: Sequence[Block]
) -> Change:
    warnings = dropped_characters("".join(block.text for block in blocks))
    return checked(document, Change(tool=tool, span=span, steps=tuple(splices), warnings=warnings))


def _one_list(blocks: Sequence[Block]) -> list[Block]:
    """Nested items take their list's kind: a second list inside would restart its numbers."""
    result: list[Block] = []
    for block in blocks:
        if block.kind in ("bullet", "number"):
            inside = block.level and result and result[-1].kind in ("bullet", "number")
            kind = result[-1].kind if inside else block.kind
            block = Block(block.runs, kind, min(block.level, DEEPEST))
        result.append(block)
    return result


def _pair(paragraphs: Sequence[Paragraph], blocks: Sequence[Block]) -> list[Pair]:
    """Each paragraph with the block it turns into: the same text, else the most alike."""
    old, new = [fold(p.text) for p in paragraphs], [fold(block.text) for block in blocks]
    pairs = common(old, new)
    for olds, news in list(gaps(pairs, len(old), len(new))):
        pairs += [(olds.start + i, news.start + j) for i, j in _alike(old[olds], new[news])]
    pairs.sort()
    for olds, news in list(gaps(pairs, len(old), len(new))):
        # What is left is paired in order, which keeps a paragraph's layout, ids and comments.
        pairs += zip(range(olds.start, olds.stop), range(news.start, news.stop), strict=False)
    return sorted(pairs)


def _alike(old: list[str], new: list[str]) -> list[Pair]:
    if len(old) * len(new) > _MOST_COMPARISONS or len(old) == len(new) == 1:
        return []
    scored = sorted(
        (-score, i, j)
        for i, before in enumerate(old)
        for j, after in enumerate(new)
        if (score := fuzz.ratio(before[:500], after[:500], score_cutoff=_RESEMBLANCE))
    )
    pairs: list[Pair] = []
    for _, i, j in scored:
        if all((i - k) * (j - m) > 0 for k, m in pairs):
            pairs.append((i, j))
    return pairs


def _becoming(document: Document, paragraph: Paragraph, block: Block) -> list[Splice]:
    parts = [(run.text, run.restyle if any(run[1:]) else None) for run in block.runs]
    splices = rewritten(document, [paragraph.span], parts)
    if _suits(document, paragraph, block):
        return splices
    return splices + _reshaping(document, paragraph, _look(document, paragraph, block)[0])


def _reshaping(document: Document, paragraph: Paragraph, layout: Layout) -> list[Splice]:
    old = newline_of(document, paragraph)
    return [Splice(paragraph.segment, paragraph.end - 1, (old,), (old._replace(layout=layout),))]


def _inserting(
    document: Document, near: Paragraph, index: int, blocks: Sequence[Block]
) -> list[Splice]:
    content = new_paragraphs(document, near, blocks)
    return [Splice(near.segment, index, (), content)] if content else []


def new_paragraphs(document: Document, near: Paragraph, blocks: Sequence[Block]) -> Content:
    """The blocks in the looks of the paragraphs of their kinds around ``near``."""
    pieces: list[Piece] = []
    looks: dict[tuple[Kind, int], tuple[Layout, Style]] = {}
    for block in _one_list(blocks):
        if (key := (block.kind, block.level)) not in looks:
            looks[key] = _look(document, near, block)
        layout, base = looks[key]
        for run in block.runs:
            for number, line in enumerate(writable(run.text).split("\n")):
                pieces += [Piece("\n", base, layout)] if number else []
                pieces.append(Piece(line, run.restyle(base)))
        pieces.append(Piece("\n", base, layout))
    return compact(pieces)


def _look(document: Document, near: Paragraph, block: Block) -> tuple[Layout, Style]:
    """A new paragraph's layout and text style, after the nearest paragraph of its kind."""
    if block.kind in ("bullet", "number"):
        return _item_look(document, near, block)
    candidates = [near] if block.kind == "same" else _nearby(document, near)
    if model := next((p for p in candidates if _suits(document, p, block)), None):
        return _copy(document, model)
    name = f"HEADING_{block.level}" if block.kind == "heading" else "NORMAL_TEXT"
    direction = {key: value for key, value in near.style.items() if key == "direction"}
    is_body = block.kind == "paragraph" and layout_of(document, near).named_style == name
    return Layout({**direction, "namedStyleType": name}), _unmarked(near) if is_body else {}


def _item_look(document: Document, near: Paragraph, block: Block) -> tuple[Layout, Style]:
    items = [p for p in (near, sibling(document, near, 1)) if p and _suits(document, p, block)]
    if items:
        return _copy(document, items[0])
    preset = NUMBERED if block.kind == "number" else BULLETED
    layout, base = _look(document, near, block._replace(kind="paragraph", level=0))
    bullet = layout_of(document, near).bullet
    if bullet and (block.level or bullet.numbered == (block.kind == "number")):
        (layout, base), preset = _copy(document, near), bullet.preset
    return Layout({**layout.style, **indents(block.level)}, Bullet(None, block.level, preset)), base


def _copy(document: Document, model: Paragraph) -> tuple[Layout, Style]:
    layout = layout_of(document, model)
    style = {name: value for name, value in layout.style.items() if name not in _NOT_COPIED}
    return layout._replace(style=style), base_style(model)


def _unmarked(paragraph: Paragraph) -> Style:
    style = unlinked(base_style(paragraph))
    return {name: style[name] for name in ("fontSize", "weightedFontFamily") if name in style}


def _nearby(document: Document, near: Paragraph) -> Iterator[Paragraph]:
    """Paragraphs of prose in the same container, from the nearest outwards."""
    for distance in range(_MODEL_REACH):
        for paragraph_id in dict.fromkeys((near.id - distance, near.id + distance)):
            other = document.paragraph(paragraph_id)
            if other and other.container is near.container and _is_prose(other):
                yield other


def _is_prose(paragraph: Paragraph) -> bool:
    return any(
        not (run.is_object or run.monospaced or run.text.isspace()) for run in paragraph.runs
    )


def _suits(document: Document, paragraph: Paragraph, block: Block) -> bool:
    """Whether the paragraph is already of the block's kind."""
    layout = layout_of(document, paragraph)
    match block.kind:
        case "same":
            return True
        case "heading":
            return paragraph.heading_level == block.level
        case "paragraph":
            return layout.bullet is None and layout.named_style == "NORMAL_TEXT"
    if layout.bullet is None or layout.bullet.depth != block.level:
        return False
    return bool(block.level) or layout.bullet.numbered == (block.kind == "number")
