"""Makes splices say what Google will really do with them, so that their inverse is exact."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from docmile.document import Document, Paragraph, Segment, Style
from docmile.edits.content import Piece, compact, newline_of, sibling
from docmile.edits.plan.draft import DraftParagraph, draft, lines
from docmile.edits.protection import has_positioned_objects, has_suggested_layout
from docmile.edits.splice import Splice, by_segment
from docmile.edits.styles import inherited_style
from docmile.edits.word_diff import stretches


def fit_splices(document: Document, groups: Sequence[Sequence[Splice]]) -> list[tuple[Splice, ...]]:
    """Each group of the splices of one batch, as it will turn out. One may be left empty."""
    if not any(splice.is_structural for group in groups for splice in group):
        return [tuple(s for s in group if s.old != s.new) for group in groups]
    ordered = by_segment(splice for group in groups for splice in group)
    emptied = {id(splice) for each in ordered.values() for splice in _only_emptied(document, each)}
    fitted = [
        [replace(s, old=s.old[:-1]) if id(s) in emptied else s for s in group] for group in groups
    ]
    fitted = [[splice for splice in group if splice.old or splice.new] for group in fitted]
    fitted = noting_merges(document, _with_absorbed_styles(document, fitted))
    return [tuple(splice for splice in group if splice.old != splice.new) for group in fitted]


def noting_merges(document: Document, groups: list[list[Splice]]) -> list[list[Splice]]:
    """Each merge learns the newline that will end its paragraph."""
    joins: dict[int, Piece | None] = {}
    for ordered in by_segment(splice for group in groups for splice in group).values():
        for place, splice in enumerate(ordered):
            merges = "\n" in splice.old_text and not splice.only_restyles
            if merges and not splice.is_whole_paragraphs(document):
                joins[id(splice)] = _next_newline(document, ordered, place)
    return [[replace(s, joins=joins[id(s)]) if id(s) in joins else s for s in g] for g in groups]


def _next_newline(document: Document, splices: list[Splice], place: int) -> Piece | None:
    """The first newline after one of a segment's splices, once all of them are made."""
    while paragraph := document.paragraph_at(splices[place].segment, splices[place].end):
        place += 1
        if place == len(splices) or splices[place].start >= paragraph.end:
            return newline_of(document, paragraph)
        if newline := next((piece for piece in splices[place].new if piece.layout), None):
            return newline
    return None


def _with_absorbed_styles(document: Document, groups: list[list[Splice]]) -> list[list[Splice]]:
    """New text loses what its named style absorbs, and kept text gets a splice that says so."""
    owners = {id(splice): group for group in groups for splice in group}
    amended: dict[int, Splice] = {}
    for paragraphs, splices in list(stretches(document, [s for group in groups for s in group])):
        if not (causes := [splice for splice in splices if splice.is_structural]):
            continue
        for line, inherited in _renamed(document, paragraphs, splices):
            for splice in _inside(line, splices):
                new = compact(_absorbed(piece, inherited) for piece in splice.new)
                amended[id(splice)] = replace(splice, new=new)
            for extra in _kept_text(paragraphs[0].segment, line, inherited):
                nearest = bisect_right(causes, extra.start, key=lambda splice: splice.start)
                owners[id(causes[min(nearest, len(causes) - 1)])].append(extra)
    return [[amended.get(id(splice), splice) for splice in group] for group in groups]


def _only_emptied(document: Document, splices: list[Splice]) -> Iterator[Splice]:
    """The removals that must leave their last newline.

    The last paragraph of a cell or a segment is removed by deleting the newline before it. Where
    there is none that may be deleted, it is emptied instead.
    """
    start = end = -1
    refilled = {splice.start for splice in splices if not splice.old}
    for splice in splices:
        if splice.new or not splice.is_structural:
            continue
        start, end = start if splice.start == end else splice.start, splice.end
        last = splice.paragraphs(document)[-1]
        if end == last.end and last.newline_protected and not {start, end} & refilled:
            first = document.paragraph_at(splice.segment, start)
            above = sibling(document, first, -1) if first and first.start == start else None
            if not above or has_suggested_layout(above) or has_positioned_objects(above):
                yield splice


def _renamed(
    document: Document, paragraphs: list[Paragraph], splices: list[Splice]
) -> Iterator[tuple[DraftParagraph, Style]]:
    """The lines that get another named style, at today's indexes, and what they will inherit."""
    index, atoms = draft(document, paragraphs, splices, suggest=False)
    for atom in atoms:
        atom.index = index
        index += atom.old.size if atom.old else 0
    for line in lines(atoms):
        if line.current.named_style != line.wanted.named_style:
            yield line, inherited_style(document, paragraphs[0].segment, line.wanted.named_style)


def _inside(line: DraftParagraph, splices: list[Splice]) -> Iterator[Splice]:
    newline = line.atoms[-1]
    edges = line.start, newline.index + bool(newline.old)
    first, last = (bisect_left(splices, edge, key=lambda splice: splice.start) for edge in edges)
    return (splice for splice in splices[first:last] if not splice.is_structural)


def _kept_text(segment: Segment, line: DraftParagraph, inherited: Style) -> Iterator[Splice]:
    for atom in line.atoms[:-1]:
        if (old := atom.old) and old is atom.new and (new := _absorbed(old, inherited)) != old:
            yield Splice(segment, atom.index, (old,), (new,))


def _absorbed(piece: Piece, inherited: Style) -> Piece:
    """Google forgets a value that equals the named style's: bold, in text made a bold heading."""
    return piece._replace(style={k: v for k, v in piece.style.items() if v != inherited.get(k)})
