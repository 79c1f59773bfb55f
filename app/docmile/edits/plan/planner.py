"""Splices → the requests of one batch. Nothing is left to Google's style inheritance."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from docmile.document import Container, Document, Paragraph, utf16
from docmile.edits.lists import level_of
from docmile.edits.plan.draft import DraftParagraph, DraftPiece, draft, entry_point, lines
from docmile.edits.plan.requests import Requests
from docmile.edits.plan.styling import TextStyler
from docmile.edits.protection import refuse_damage
from docmile.edits.splice import Splice
from docmile.edits.step import Request
from docmile.edits.styles import unlinked
from docmile.edits.word_diff import stretches, widen
from docmile.errors import Refused

_UNWRITABLE = {"headingId", "tabStops"}
_GUARD = "x"
_INDENTS = {"indentFirstLine", "indentStart"}


@dataclass
class _Stages:
    """The requests for one segment, by the stage of the batch in which they are sent.

    A link to a heading can be set only while the heading has its id. So no paragraph is merged or
    deleted until all are styled, and those that stop being headings are styled last.
    """

    inserting: Requests
    styling: Requests
    deleting: Requests
    """In reading order, to be sent backwards."""
    demoted: list[tuple[DraftParagraph, Container]] = field(default_factory=list)
    inserted: int = 0
    """How far the insertions so far have moved what follows them."""


def plan(document: Document, splices: Sequence[Splice], *, suggest: bool = False) -> list[Request]:
    """Requests that make the splices, which must not overlap, and no other change.

    Suggestions are made over whole words.
    """
    styler = TextStyler(document, suggest=suggest)
    segments = {
        segment: _Stages(Requests(segment), Requests(segment), Requests(segment))
        for segment in dict.fromkeys(splice.segment for splice in splices)
    }
    for paragraphs, group in stretches(document, widen(document, splices) if suggest else splices):
        out = segments[paragraphs[0].segment]
        if len(group) == len(paragraphs) and all(map(_is_swap, group, paragraphs)):
            for paragraph, splice in zip(paragraphs, group, strict=True):
                _plan_swap(out, document, paragraph, splice, styler, suggest)
        else:
            _plan_stretch(out, document, paragraphs, group, styler, suggest)
    stages = segments.values()
    requests = [request for out in stages for request in (*out.inserting.all, *out.styling.all)]
    for segment, out in segments.items():
        last = Requests(segment)
        for line, container in out.demoted:
            styler.forget_heading(line.current.style["headingId"])
            _style(last, line, container, styler, suggest)
        requests += last.all
    return requests + [request for out in stages for request in reversed(out.deleting.all)]


def refuse_unsuggestable(document: Document, splices: Sequence[Splice]) -> None:
    """Raises ``Refused`` for splices that could be written, but not as suggestions."""
    for wide in widen(document, splices):
        refuse_damage(document, wide)
    for paragraphs, group in stretches(document, splices):
        if any(splice.is_structural for splice in group):
            drafted = lines(draft(document, paragraphs, group, suggest=True)[1])
            # A depth is set with tabs, and what becomes of those in a suggestion is not known.
            if any(_prefix(line) for line in drafted if _changes_list(line)):
                raise Refused("CANNOT_SUGGEST")


def _is_swap(splice: Splice, paragraph: Paragraph) -> bool:
    inside = paragraph.start <= splice.start < splice.end < paragraph.end
    return inside and len(splice.new) == 1 and not (splice.is_structural or splice.only_restyles)


def _plan_swap(
    out: _Stages,
    document: Document,
    paragraph: Paragraph,
    splice: Splice,
    styler: TextStyler,
    suggest: bool,
) -> None:
    """The commonest edit, which can be planned without drafting its paragraph."""
    (piece,), start, end = splice.new, splice.start + out.inserted, splice.end + out.inserted
    index = start + utf16.size(splice.old_text[: entry_point(document, splice, suggest)])
    out.inserting.insert(index, piece.text)
    offset = paragraph.offset_at(index - out.inserted)
    styler.style_insertion(out.styling, index, piece, paragraph, offset)
    if start < index:
        out.deleting.delete(start, index)
    if index < end:
        out.deleting.delete(index + piece.size, end + piece.size)
    out.inserted += piece.size


def _plan_stretch(
    out: _Stages,
    document: Document,
    paragraphs: list[Paragraph],
    splices: list[Splice],
    styler: TextStyler,
    suggest: bool,
) -> None:
    start, atoms = draft(document, paragraphs, splices, suggest=suggest)
    for index, text in reversed(_place(start + out.inserted, atoms)):
        out.inserting.insert(index, text)
        out.inserted += utf16.size(text)
    drafted, container = lines(atoms), paragraphs[0].container
    _set_bullets(out.styling, drafted)
    for line in drafted:
        if _is_demoted(line):
            out.demoted.append((line, container))
        else:
            _style(out.styling, line, container, styler, suggest)
    for deleted, group in groupby(atoms, key=lambda atom: atom.new is None):
        if deleted:
            run = list(group)
            out.deleting.delete(run[0].index, run[-1].end)


def _style(
    out: Requests, line: DraftParagraph, container: Container, styler: TextStyler, suggest: bool
) -> None:
    renamed = _set_layout(out, line, container, suggest)
    styler.style_line(out, line, everything=_set_bullet_style(out, line) or renamed)


def _is_demoted(line: DraftParagraph) -> bool:
    """Whether it may hold a heading's id, and loses it. A new one's is its own, with no links."""
    was_heading = line.current.named_style != "NORMAL_TEXT" and not line.is_new
    return was_heading and _sheds_id(line)


def _sheds_id(line: DraftParagraph) -> bool:
    return "headingId" in line.current.style and line.wanted.named_style == "NORMAL_TEXT"


def _place(start: int, atoms: list[DraftPiece]) -> list[tuple[int, str]]:
    """Gives each atom its index in the draft. Returns the insertions, to be made backwards."""
    insertions = []
    index, inserted = start, 0
    for is_new, group in groupby(atoms, key=lambda atom: atom.old is None):
        first, texts = index, []
        for atom in group:
            atom.index = index
            index = atom.end
            texts.append(atom.piece.text)
        if is_new:
            insertions.append((first - inserted, "".join(texts)))
            inserted += index - first
    return insertions


def _changes_list(line: DraftParagraph) -> bool:
    return level_of(line.current.bullet) != level_of(line.wanted.bullet)


def _set_bullets(out: Requests, drafted: list[DraftParagraph]) -> None:
    """Neighbouring items are made in one request, so that they are one list."""
    runs: list[list[DraftParagraph]] = []
    for line in filter(_changes_list, drafted):
        if line.current.bullet:
            out.remove_bullets(line.start, line.end)
        if line.wanted.bullet:
            if not (runs and runs[-1][-1].end == line.start and _list(runs[-1][-1]) == _list(line)):
                runs.append([])
            runs[-1].append(line)
    for run in runs:
        _make_list(out, run)


def _list(line: DraftParagraph) -> str:
    assert line.wanted.bullet is not None
    return line.wanted.bullet.preset


def _make_list(out: Requests, items: list[DraftParagraph]) -> None:
    """Google reads an item's depth from its leading tabs, and deletes them.

    So tabs are put in for the depth, and an item's own are hidden behind a letter meanwhile. Depth
    counts from the shallowest paragraph of the request, so sub-items are lent an empty parent.
    """
    prefixes = [(item.start, _prefix(item)) for item in items]
    first, lends_parent = items[0].start, all(prefix.startswith("\t") for _, prefix in prefixes)
    for start, prefix in reversed(prefixes):
        if prefix:
            out.insert(start, prefix)
    added = sum(len(prefix) for _, prefix in prefixes)
    if lends_parent:
        out.insert(first, "\n")
    out.add_bullets(first, items[-1].end + added + lends_parent, _list(items[0]))
    if lends_parent:
        out.delete(first, first + 1)
    for start, prefix in prefixes:
        if prefix.endswith(_GUARD):
            out.delete(start, start + 1)


def _prefix(line: DraftParagraph) -> str:
    if line.wanted.bullet is None:
        return ""
    own_tabs = line.atoms[0].piece.text.startswith("\t")
    return "\t" * line.wanted.bullet.depth + _GUARD * own_tabs


def _set_layout(out: Requests, line: DraftParagraph, container: Container, suggest: bool) -> bool:
    """True if the named style was set, which can wipe the paragraph's text styles."""
    if line.current is line.wanted:
        return False
    current = {**line.current.style, "namedStyleType": line.current.named_style}
    wanted = {**line.wanted.style, "namedStyleType": line.wanted.named_style}
    fields = {name for name in {*current, *wanted} if current.get(name) != wanted.get(name)}
    # Normal text can have a heading's id too, and a paragraph made by splitting it then gets one.
    if "namedStyleType" in fields or (line.is_new and _sheds_id(line) and not suggest):
        fields |= {*wanted}
    if _changes_list(line):
        fields |= _INDENTS
    breaks_pages = container.region == "body" and not container.cell
    fields -= _UNWRITABLE if breaks_pages else {*_UNWRITABLE, "pageBreakBefore"}
    if fields:
        out.style_paragraph(line.start, line.end, wanted, fields)
    return "namedStyleType" in fields


def _set_bullet_style(out: Requests, line: DraftParagraph) -> bool:
    """A bullet is styled by styling its whole item. True if that was done."""
    current, wanted = line.current.bullet, line.wanted.bullet
    if wanted is None or wanted.list_id is None:
        return False
    if current and not _changes_list(line) and current.style == wanted.style:
        return False
    out.style_text(line.start, line.end, unlinked(wanted.style))
    return True
