"""Splices → the requests of one batch. Nothing is left to Google's style inheritance."""

from collections.abc import Sequence
from itertools import groupby

from docmile.document import Document, Paragraph, utf16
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


def plan(document: Document, splices: Sequence[Splice], *, suggest: bool = False) -> list[Request]:
    """Requests that make the splices, which must not overlap, and no other change.

    Suggestions are made over whole words.
    """
    requests: list[Request] = []
    styler = TextStyler(document, splices, suggest=suggest)
    runs = list(stretches(document, widen(document, splices) if suggest else splices))
    for paragraphs, group in reversed(runs):
        if len(group) == len(paragraphs) and all(map(_is_swap, group, paragraphs)):
            for paragraph, splice in zip(paragraphs[::-1], group[::-1], strict=True):
                requests += _plan_swap(document, paragraph, splice, styler, suggest)
        else:
            requests += _plan_stretch(document, paragraphs, group, styler, suggest)
    return requests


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
    document: Document, paragraph: Paragraph, splice: Splice, styler: TextStyler, suggest: bool
) -> list[Request]:
    """The commonest edit, which can be planned without drafting its paragraph."""
    (piece,), out = splice.new, Requests(splice.segment)
    index = splice.start + utf16.size(splice.old_text[: entry_point(document, splice, suggest)])
    out.insert(index, piece.text)
    styler.style_insertion(out, paragraph, index, piece)
    if index < splice.end:
        out.delete(index + piece.size, splice.end + piece.size)
    if splice.start < index:
        out.delete(splice.start, index)
    return out.all


def _plan_stretch(
    document: Document,
    paragraphs: list[Paragraph],
    splices: list[Splice],
    styler: TextStyler,
    suggest: bool,
) -> list[Request]:
    start, atoms = draft(document, paragraphs, splices, suggest=suggest)
    out = Requests(paragraphs[0].segment)
    for index, text in reversed(_place(start, atoms)):
        out.insert(index, text)
    drafted = lines(atoms)
    _set_bullets(out, drafted)
    container = paragraphs[0].container
    for line in drafted:
        renamed = _set_layout(
            out, line, breaks_pages=container.region == "body" and not container.cell
        )
        styler.style_line(out, line, everything=_set_bullet_style(out, line) or renamed)
    for deleted, group in groupby(reversed(atoms), key=lambda atom: atom.new is None):
        if deleted:
            backwards = list(group)
            out.delete(backwards[-1].index, backwards[0].end)
    return out.all


def _place(start: int, atoms: list[DraftPiece]) -> list[tuple[int, str]]:
    """Gives each atom its index in the draft. Returns the insertions, at today's indexes."""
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


def _set_layout(out: Requests, line: DraftParagraph, *, breaks_pages: bool) -> bool:
    """True if the named style was set, which can wipe the paragraph's text styles."""
    if line.current is line.wanted:
        return False
    current = {**line.current.style, "namedStyleType": line.current.named_style}
    wanted = {**line.wanted.style, "namedStyleType": line.wanted.named_style}
    fields = {name for name in {*current, *wanted} if current.get(name) != wanted.get(name)}
    if "namedStyleType" in fields:
        fields |= {*wanted}
    if _changes_list(line):
        fields |= _INDENTS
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
