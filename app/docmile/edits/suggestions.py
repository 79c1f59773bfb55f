"""Tells from a document what has become of the suggestions that a write made."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from docmile.document import Document, Paragraph, Run, Segment
from docmile.edits.step import Step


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


def typed_into(document: Document, wide: Sequence[Step], ids: Collection[str]) -> dict[str, str]:
    """Those of the suggestions that share a paragraph with text that someone has added to one.

    What is typed inside a suggestion joins it, and would be withdrawn with it. Each is given with
    the words as they read now.
    """
    ours, written = set(ids), "".join(step.new_text for step in wide)
    found: dict[str, str] = {}
    for segment in {step.segment for step in wide}:
        for paragraph in document.segments.get(segment, ()):
            if altered := [text for text in _insertions(paragraph, ours) if text not in written]:
                found |= {each: altered[0] for each, _ in _suggested(paragraph) if each in ours}
    return found


def in_paragraphs_with(document: Document, segments: Iterable[Segment], ids: set[str]) -> set[str]:
    """The suggestions that share a paragraph with any of those."""
    paragraphs = (p for segment in segments if ids for p in document.segments.get(segment, ()))
    each = ({suggestion_id for suggestion_id, _ in _suggested(p)} for p in paragraphs)
    return {suggestion_id for found in each if found & ids for suggestion_id in found}


def _insertions(paragraph: Paragraph, ids: set[str]) -> Iterator[str]:
    def is_ours(run: Run) -> bool:
        return run.suggestion == "insertion" and not ids.isdisjoint(run.suggestion_ids)

    for inserted, runs in groupby(paragraph.runs, key=is_ours):
        if inserted:
            yield "".join(run.text for run in runs)


def suggestion_sizes(document: Document, segments: Iterable[Segment]) -> dict[str, int]:
    """How much text each pending suggestion holds."""
    pending = pending_suggestions(document, segments)
    return {suggestion_id: sum(map(len, texts)) for suggestion_id, texts in pending.items()}


def suggestions_made(
    document: Document, wide: Sequence[Step], earlier: Mapping[str, int]
) -> list[str]:
    """The pending suggestions that hold these steps, given the sizes of those there were before.

    A new one holds nothing else. An earlier one has grown by their text: a suggested edit joins
    any suggestion of its author's that it touches.
    """
    exact = {text for step in wide for text in (step.old_text, step.new_text)}
    ours = "\x00".join([*exact, "\n"])

    def holds(suggestion_id: str, texts: list[str]) -> bool:
        if suggestion_id not in earlier:
            return all(text in exact or text in ours for text in texts)
        whole = "".join(texts)
        return len(whole) > earlier[suggestion_id] and any(t and t in whole for t in exact)

    pending = pending_suggestions(document, (step.segment for step in wide))
    return [each for each, texts in pending.items() if holds(each, texts)]
