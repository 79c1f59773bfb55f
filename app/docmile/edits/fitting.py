"""Makes splices say what Google will really do with them, so that their inverse is exact."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from docmile.document import Document, Paragraph
from docmile.edits.checks import has_positioned_objects, has_suggested_shape
from docmile.edits.content import sibling
from docmile.edits.draft import draft, lines
from docmile.edits.splice import Splice, by_segment
from docmile.edits.styles import inherited_style
from docmile.edits.widening import stretches


def fit(document: Document, groups: Sequence[Sequence[Splice]]) -> list[tuple[Splice, ...]]:
    """Each group of the splices of one batch, as it will turn out. One may be left empty."""
    if not any(splice.is_structural for group in groups for splice in group):
        return [tuple(group) for group in groups]
    ordered = by_segment(splice for group in groups for splice in group)
    emptied = {id(splice) for each in ordered.values() for splice in _only_emptied(document, each)}
    fitted = [
        [replace(s, old=s.old[:-1]) if id(s) in emptied else s for s in group] for group in groups
    ]
    fitted = [[splice for splice in group if splice.old or splice.new] for group in fitted]
    owners = {id(splice): group for group in fitted for splice in group}
    for paragraphs, splices in list(stretches(document, [s for group in fitted for s in group])):
        if causes := [splice for splice in splices if splice.is_structural]:
            for extra in _absorbed(document, paragraphs, splices):
                nearest = bisect_right(causes, extra.start, key=lambda splice: splice.start)
                owners[id(causes[min(nearest, len(causes) - 1)])].append(extra)
    return [tuple(group) for group in fitted]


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
            if not above or has_suggested_shape(above) or has_positioned_objects(above):
                yield splice


def _absorbed(
    document: Document, paragraphs: list[Paragraph], splices: list[Splice]
) -> Iterator[Splice]:
    """Google forgets a value that equals the named style's: bold, in text made a bold heading."""
    segment = paragraphs[0].segment
    index, atoms = draft(document, paragraphs, splices, suggest=False)
    for atom in atoms:
        atom.index = index
        index += atom.old.size if atom.old else 0
    for line in lines(atoms):
        if line.current.named_style == line.wanted.named_style:
            continue
        inherited = inherited_style(document, segment, line.wanted.named_style)
        for atom in line.atoms[:-1]:
            if (old := atom.old) and old is atom.new:
                own = {k: v for k, v in old.style.items() if v != inherited.get(k)}
                if own != old.style:
                    yield Splice(segment, atom.index, (old,), (old._replace(style=own),))
