"""What a change may not touch."""

from dataclasses import replace
from operator import attrgetter

from docmile.document import Document, Paragraph
from docmile.edits.change import Change, Footprint
from docmile.edits.content import newline_of, offsets_in
from docmile.edits.splice import Splice
from docmile.edits.step import Step
from docmile.edits.warnings import warnings_for
from docmile.edits.word_diff import whole_words
from docmile.errors import Refused

_FIRST = attrgetter("first")


def checked(document: Document, change: Change, *, whole: bool = False) -> Change:
    """The change with its warnings and footprint, or ``Refused``.

    With ``whole``, no other change may touch what this one quotes.
    """
    if not document[change.paragraph_id].editable:
        raise Refused("NOT_EDITABLE")
    if not (splices := change.splices):
        raise Refused("NO_CHANGE")
    for splice in splices:
        refuse_damage(document, splice)
    parts = [_footprint(document, splice) for splice in splices]
    if whole:
        parts += [Footprint(r.segment, 3 * r.start + 1, 3 * r.end + 1) for r in change.quoted]
    warnings = (*change.warnings, *warnings_for(document, splices))
    return change.with_fields(
        steps=tuple([_noting_split(document, step) for step in change.steps]),
        footprint=_united(parts),
        warnings=tuple(dict.fromkeys(warnings)),
    )


def _noting_split(document: Document, splice: Step) -> Step:
    if not isinstance(splice, Splice):
        return splice
    if "\n" not in splice.new_text or splice.only_restyles or splice.is_whole_paragraphs(document):
        return splice
    return replace(splice, splits=newline_of(document, splice.paragraphs(document)[0]))


def refuse_damage(document: Document, splice: Splice) -> None:
    """Raises ``Refused`` if the splice would harm what cannot be put back, or is not ours."""
    for piece in () if splice.only_restyles else splice.old:
        if piece.object_size is not None:
            raise Refused("PROTECTED_OBJECT", name=piece.text)
    paragraphs = splice.paragraphs(document)
    if not paragraphs[0].editable:
        raise Refused("NOT_EDITABLE")
    if splice.is_structural:
        _refuse_reshaping(document, splice, paragraphs)
    if splice.old or not splice.is_whole_paragraphs(document):
        # Text that is typed at a suggestion's edge, now or by an undo, could join it.
        reach = 0 if splice.old and splice.new else 1
        for paragraph in paragraphs:
            start, end = offsets_in(paragraph, splice.start, splice.end)
            refuse_suggestions(paragraph, max(start - reach, 0), end + reach)


def refuse_inside_object(paragraph: Paragraph, offset: int) -> None:
    if paragraph.inside_object(offset):
        raise Refused("PROTECTED_OBJECT", name=paragraph.runs_in(offset, offset)[0].text)


def refuse_suggestions(paragraph: Paragraph, start: int, end: int) -> None:
    for run in paragraph.runs_in(start, end):
        if run.suggestion:
            raise Refused("PENDING_SUGGESTION")


def _refuse_reshaping(document: Document, splice: Splice, paragraphs: list[Paragraph]) -> None:
    """A paragraph that is split, merged or removed must hold nothing that could go astray."""
    whole, last = splice.is_whole_paragraphs(document), paragraphs[-1]
    if whole and not splice.old and splice.start == last.start:
        # New paragraphs are split off this one, and its suggested layout would be copied to them.
        if has_suggested_layout(last):
            raise Refused("PENDING_SUGGESTION")
        return
    if any(map(has_suggested_layout, paragraphs)):
        raise Refused("PENDING_SUGGESTION")
    if not splice.only_restyles and any(map(has_positioned_objects, paragraphs)):
        raise Refused("PROTECTED_OBJECT.positioned")


def has_positioned_objects(paragraph: Paragraph) -> bool:
    return bool(paragraph.raw.get("positionedObjectIds"))


def has_suggested_layout(paragraph: Paragraph) -> bool:
    """Whether a suggestion is pending on the paragraph's newline, style or bullet."""
    pending = any(key.startswith("suggested") and value for key, value in paragraph.raw.items())
    return pending or paragraph.newline.suggestion is not None


def _footprint(document: Document, splice: Splice) -> Footprint:
    if not splice.old and splice.is_whole_paragraphs(document):
        return Footprint(splice.segment, 3 * splice.start, 3 * splice.start)
    start, end = whole_words(document, splice)
    if start == end:
        return Footprint(splice.segment, 3 * start + 1, 3 * start + 1)
    if splice.only_restyles or not splice.is_structural:
        return Footprint(splice.segment, 3 * start + 2, 3 * end - 1)
    # After a merge there is no place between the two paragraphs for another to go.
    merges = not splice.is_whole_paragraphs(document)
    # Nor may the paragraph that it draws in be removed.
    draws_in = merges and splice.old_text.endswith("\n") and end == splice.end
    return Footprint(splice.segment, 3 * start + 1, 3 * end - 1 + merges + draws_in)


def _united(parts: list[Footprint]) -> tuple[Footprint, ...]:
    united: list[Footprint] = []
    for part in sorted(parts, key=_FIRST):
        if united and part.first <= united[-1].last:
            united[-1] = united[-1]._replace(last=max(part.last, united[-1].last))
        else:
            united.append(part)
    return tuple(united)
