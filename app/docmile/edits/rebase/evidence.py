"""Tells from a document whether a write that was never confirmed took place."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from docmile.document import Document, Paragraph, Run, Segment
from docmile.edits.content import Content, read_content
from docmile.edits.rebase.snapshot import Snapshot, spliced
from docmile.edits.rebase.splices import Rebase
from docmile.edits.splice import Splice, invert

_MARKS = ("bold", "italic", "strikethrough", "link")


def signs(before: Snapshot, splices: Sequence[Splice], document: Document) -> set[bool | None]:
    """For each splice: True if its new text is there, False if its old is, None if unclear."""
    unmade, made = Rebase(before, document), Rebase(spliced(before, splices), document)
    found: set[bool | None] = set()
    for splice, inverse in zip(splices, invert(splices), strict=True):
        was, now = _is_there(unmade, splice), _is_there(made, inverse)
        found.add(None if was == now else now)
    return found


def _is_there(rebase: Rebase, splice: Splice) -> bool:
    start = rebase.start_of(splice, strict=True)
    if start is None or not splice.only_restyles:
        return start is not None
    place = splice.at(start).range
    return _look(read_content(rebase.document, *place)) == _look(splice.old)


def _look(content: Content) -> list[object]:
    """The part of some content's style that Google stores just as it is given."""
    looks = (
        (
            [piece.style.get(mark) or None for mark in _MARKS],
            piece.shape and (piece.shape.named_style, piece.shape.bullet is None),
        )
        for piece in content
    )
    return [look for look, _ in groupby(looks)]


def pending_suggestions(document: Document, segments: Iterable[Segment]) -> dict[str, list[str]]:
    """The texts that each pending suggestion inserts, deletes or restyles, by its id."""
    found: dict[str, list[str]] = {}
    for segment in set(segments):
        for paragraph in document.segments.get(segment, ()):
            for suggestion_id, text in _suggested(paragraph):
                found.setdefault(suggestion_id, []).append(text)
    return found


def _suggested(paragraph: Paragraph) -> Iterator[tuple[str, str]]:
    for run in (*paragraph.runs, paragraph.newline):
        yield from ((suggestion_id, run.text) for suggestion_id in run.suggestion_ids)
    for key, changes in paragraph.raw.items():
        if key.startswith("suggested"):
            yield from ((suggestion_id, "\n") for suggestion_id in changes)


def still_pending(document: Document, segments: Iterable[Segment], ids: Iterable[str]) -> list[str]:
    """Those of the suggestions that can be withdrawn, in an order in which all of them can.

    Insertions go last, since a style suggested for inserted text vanishes with that text.
    """
    touched = set(segments)
    pending = pending_suggestions(document, touched)
    inserting = {
        suggestion_id
        for segment in touched
        for paragraph in document.segments.get(segment, ())
        for element in paragraph.raw.get("elements", ())
        for suggestion_id in element.get("textRun", {}).get("suggestedInsertionIds", ())
    }
    return sorted((each for each in ids if each in pending), key=inserting.__contains__)


def typed_into(document: Document, wide: Sequence[Splice], ids: Collection[str]) -> dict[str, str]:
    """Those of the suggestions that share a paragraph with text that someone has added to one.

    What is typed inside a suggestion joins it, and would be withdrawn with it. Each is given with
    the words as they read now.
    """
    ours, written = set(ids), "".join(splice.new_text for splice in wide)
    found: dict[str, str] = {}
    for segment in {splice.segment for splice in wide}:
        for paragraph in document.segments.get(segment, ()):
            if altered := [text for text in _insertions(paragraph, ours) if text not in written]:
                found |= {each: altered[0] for each, _ in _suggested(paragraph) if each in ours}
    return found


def _insertions(paragraph: Paragraph, ids: set[str]) -> Iterator[str]:
    def is_ours(run: Run) -> bool:
        return run.suggestion == "insertion" and not ids.isdisjoint(run.suggestion_ids)

    for inserted, runs in groupby(paragraph.runs, key=is_ours):
        if inserted:
            yield "".join(run.text for run in runs)


def suggestions_made(
    document: Document, wide: Sequence[Splice], earlier: Collection[str]
) -> list[str]:
    """The pending suggestions that are new, and hold nothing but text of these splices."""
    exact = {text for splice in wide for text in (splice.old_text, splice.new_text)}
    ours = "\x00".join([*exact, "\n"])
    return [
        suggestion_id
        for suggestion_id, texts in pending_suggestions(document, (s.segment for s in wide)).items()
        if suggestion_id not in earlier and all(text in exact or text in ours for text in texts)
    ]
