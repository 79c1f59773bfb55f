"""What splices do that a word diff cannot show: emphasis, links and the kind of a paragraph."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from docmile.document import Document, Paragraph, Style
from docmile.edits.build.emphasis import MARKS
from docmile.edits.build.layouts import side_of
from docmile.edits.content import Content, Layout, Piece, layout_of, text_of
from docmile.edits.splice import Splice
from docmile.edits.styles import LINK_LOOK, inherited_style
from docmile.messages import Notice, excerpt

_QUOTED = 40
_VALUED = {"foregroundColor": "color", "backgroundColor": "highlight", "fontSize": "size"}


def formatting(document: Document, splices: Sequence[Splice]) -> list[Notice]:
    """New text is mentioned only for a new link, whose address would otherwise go unseen."""
    # Text under another named style may lose a bold of its own and still look the same.
    reshaped = {s.paragraphs(document)[0].id for s in splices if _renames_style(s)}
    notices: list[Notice] = []
    for splice in splices:
        if splice.only_restyles:
            paragraph = splice.paragraphs(document)[0]
            notices += _of_paragraph(document, paragraph, splice)
            notices += () if paragraph.id in reshaped else _of_text(document, paragraph, splice)
        notices += _new_links(document, splice)
    return list(dict.fromkeys(notices))


def _layouts(splice: Splice) -> Iterator[tuple[Layout, Layout]]:
    old, new = ([p.layout for p in side if p.layout] for side in (splice.old, splice.new))
    return zip(old, new, strict=True)


def _renames_style(splice: Splice) -> bool:
    return splice.only_restyles and any(a.named_style != b.named_style for a, b in _layouts(splice))


def _of_paragraph(document: Document, paragraph: Paragraph, splice: Splice) -> Iterator[Notice]:
    text = excerpt(paragraph.text, _QUOTED)
    for was, now in _layouts(splice):
        if was.named_style != now.named_style:
            kind, _, level = now.named_style.lower().partition("_")
            known = kind in ("heading", "title", "subtitle")
            yield Notice(f"FORMAT.{kind if known else 'normal'}", text=text, level=level)
        if was.style.get("alignment") != now.style.get("alignment"):
            yield Notice(f"FORMAT.{side_of(document, paragraph, now)}", text=text)
        if was.bullet and not now.bullet:
            yield Notice("FORMAT.no_item", text=text)
        elif now.bullet and now.bullet != was.bullet:
            kind = "number" if now.bullet.numbered else "bullet"
            yield Notice(f"FORMAT.{kind}", text=text, level=now.bullet.depth + 1)


def _of_text(document: Document, paragraph: Paragraph, splice: Splice) -> Iterator[Notice]:
    named_style = layout_of(document, paragraph).named_style
    inherited = inherited_style(document, paragraph.segment, named_style)
    letters = list(zip(splice.new_text, _styles(splice.old), _styles(splice.new), strict=True))
    for mark in (*MARKS, "link", "weightedFontFamily", *_VALUED):
        marked = ((letter, _turn(mark, was, now, inherited)) for letter, was, now in letters)
        for turn, group in groupby(marked, key=lambda pair: pair[1]):
            if turn and (text := excerpt("".join(letter for letter, _ in group), _QUOTED)):
                name, value = turn
                yield Notice(f"FORMAT.{name}", text=text, **({"value": value} if value else {}))


def _styles(content: Content) -> Iterator[Style]:
    return (piece.style for piece in content for _ in piece.text)


def _turn(mark: str, was: Style, now: Style, inherited: Style) -> tuple[str, str] | None:
    """The name for what happens to one mark, if anything does, and its new value."""
    before, after = (style.get(mark, inherited.get(mark)) for style in (was, now))
    if before == after or (mark in LINK_LOOK and was.get("link") != now.get("link")):
        return None
    if mark == "link":
        return None if after else ("no_link", "")
    if mark == "fontSize":
        return "size", f"{after.get('magnitude', 0):g}"
    if mark in _VALUED:
        return (_VALUED[mark], _code(after)) if now.get(mark) else (f"no_{_VALUED[mark]}", "")
    return "font" if mark == "weightedFontFamily" else mark if after else f"no_{mark}", ""


def _code(color: Style) -> str:
    rgb = color.get("color", {}).get("rgbColor", {})
    return "#" + bytes(round(255 * rgb.get(name, 0)) for name in ("red", "green", "blue")).hex()


def _new_links(document: Document, splice: Splice) -> Iterator[Notice]:
    for url, pieces in groupby(splice.new, key=_address):
        if not url or url in map(_address, splice.old):
            continue
        # Letters typed into a link, or a linked phrase that moves, are no news.
        if splice.only_restyles or not _is_linked(document, splice, url):
            yield Notice("FORMAT.link", text=excerpt(text_of(pieces), _QUOTED), url=url)


def _is_linked(document: Document, splice: Splice, url: str) -> bool:
    runs = (run for paragraph in splice.paragraphs(document) for run in paragraph.runs)
    return any(run.style.get("link", {}).get("url") == url for run in runs)


def _address(piece: Piece) -> str:
    return str(piece.style.get("link", {}).get("url", ""))
