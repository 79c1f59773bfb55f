"""Makes one change of a move that a model wrote as deletions and insertions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from docmile.assistant.job import Job
from docmile.edits import combine
from docmile.messages import Notice
from docmile.tools import Verdict
from docmile.tools.builtin.delete_paragraph import delete_paragraph
from docmile.tools.builtin.move_paragraphs import move_paragraphs

_ALIKE = 90
_COMPARED = 300


def with_moves_whole(job: Job, verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Half a move loses or doubles text, so its parts are written together or all refused."""
    deletions = [n for n, verdict in enumerate(verdicts) if verdict.tool == delete_paragraph.name]
    said = job.instruction
    if said.action in ("arrange", "put") and "move" in said.topics and not said.reading.has_more:
        parts = set(range(len(verdicts))) if deletions else set()
    else:
        parts = {n for pair in _written_again(job, verdicts, deletions) for n in pair}
    move = [verdicts[n] for n in sorted(parts)]
    others = [verdict for n, verdict in enumerate(verdicts) if n not in parts]
    changes = [verdict.change for verdict in move if verdict.change]
    if len(changes) < len(move) or len(move) <= len(parts.intersection(deletions)):
        half = Notice("HALF_A_MOVE")
        return [*(replace(v, change=None, refusal=v.refusal or half) for v in move), *others]
    whole = replace(combine(changes), tool=move_paragraphs.name, indivisible=True, is_move=True)
    # One part's quotation or arguments would misrepresent the whole.
    whole = replace(whole, arguments={}, find=None, replace=None, original_text=None, new_text=None)
    return [replace(move[0], tool=whole.tool, change=whole), *others]


def _written_again(
    job: Job, verdicts: Sequence[Verdict], deletions: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Each deletion whose paragraph another change types, with that change."""
    typed = [
        (place, line[:_COMPARED])
        for place, verdict in enumerate(verdicts if deletions else ())
        for line in (verdict.change.added if verdict.change else verdict.texts[1]).splitlines()
    ]
    for deleted in deletions:
        paragraph = job.document.paragraph(verdicts[deleted].paragraph_id or 0)
        old = paragraph.text.strip()[:_COMPARED] if paragraph else ""
        for place, line in typed if old else ():
            if place not in deletions and fuzz.ratio(old, line) >= _ALIKE:
                yield deleted, place
