"""What every change must respect, however it was made: its scope, code, and other changes."""

from collections.abc import Iterable, Sequence

from docmile.document import Document, Paragraph, Selection, Span
from docmile.edits import Change, Splice, before_and_after, changed_spans, without_overlaps
from docmile.edits.content import offsets_in
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.tools.code.guard import blocks_touched, culprits
from docmile.tools.code.listing import required_listing
from docmile.tools.registry import TOOLS
from docmile.tools.shared.targets import inline_code, selected, within


def check(
    document: Document, change: Change, scope: Selection | None, *, prose: bool = False
) -> None:
    """Refuse a change that leaves its scope or breaks code, or with ``prose`` alters code."""
    check_scope(document, change, scope)
    if prose and (paragraph_id := _altered_code(document, change)):
        raise Refused("CODE_PROTECTED", id=paragraph_id)
    for notice in _breakages(document, enumerate([change])).values():
        raise Refused.of(notice)


def check_scope(document: Document, change: Change, scope: Selection | None) -> None:
    # A new paragraph goes beside a selected one, even if only a word of that is selected.
    if scope is None or TOOLS[change.tool].adds_beside:
        return
    for splice in change.splices:
        if not _in_scope(document, splice, scope):
            raise Refused("OUT_OF_SCOPE", id=splice.paragraphs(document)[0].id)


def conflicts(document: Document, changes: Sequence[Change]) -> dict[int, Notice]:
    """Why some changes, by position from 0, cannot go with the others. Earlier ones win."""
    overlaps = dict.fromkeys(without_overlaps(changes)[1], Notice("OVERLAP"))
    rest = ((place, change) for place, change in enumerate(changes) if place not in overlaps)
    return overlaps | _breakages(document, rest)


def _breakages(document: Document, changes: Iterable[tuple[int, Change]]) -> dict[int, Notice]:
    by_block: dict[int, dict[int, list[Splice]]] = {}
    for place, change in changes:
        for splice in change.splices:
            for block in blocks_touched(document, splice):
                by_block.setdefault(block.paragraphs[0].id, {}).setdefault(place, []).append(splice)
    refused: dict[int, Notice] = {}
    for first_id, splices in by_block.items():
        places = [place for place in splices if place not in refused]
        found = culprits(required_listing(document, first_id), [splices[n] for n in places])
        refused |= {places[position]: notice for position, notice in found.items()}
    return refused


def _in_scope(document: Document, splice: Splice, scope: Selection) -> bool:
    touched = splice.paragraphs(document)
    if splice.only_restyles and splice.old_text == "\n":
        return selected(touched[0], scope) is not None
    previous = document.paragraph_at(splice.segment, splice.start - 1)
    if splice.adds_paragraphs and previous and previous.end == splice.start:
        end = len(previous.text)
        if within(Span(previous.id, end, end), scope):
            return True
    return all(within(_span_in(p, splice), scope) for p in touched + _joined(document, splice))


def _span_in(paragraph: Paragraph, splice: Splice) -> Span:
    return Span(paragraph.id, *offsets_in(paragraph, splice.start, splice.end))


def _joined(document: Document, splice: Splice) -> list[Paragraph]:
    """The paragraph that a splice pulls up, by deleting the newline before it."""
    if not splice.old_text.endswith("\n") or splice.new_text.endswith("\n"):
        return []
    whole = splice.paragraphs(document)[0].start == splice.start and not splice.new
    following = document.paragraph_at(splice.segment, splice.end)
    return [following] if following and not whole else []


def _altered_code(document: Document, change: Change) -> int | None:
    """A paragraph in which a change touches a code block, or loses some inline code."""
    for splice in change.splices:
        for _ in blocks_touched(document, splice):
            return splice.paragraphs(document)[0].id
    spans = changed_spans(document, change)
    if not (runs := [(span, run) for span in spans for run in inline_code(document, span)]):
        return None
    before, after = before_and_after(document, change)
    lost = (
        span for span, run in runs if after.count(run.text.strip()) < before.count(run.text.strip())
    )
    return next((span.paragraph_id for span in lost), None)
