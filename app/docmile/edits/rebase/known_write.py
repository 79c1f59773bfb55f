"""What one of Docmile's own writes did to a segment, which is on record and needs no inference."""

from collections.abc import Hashable, Mapping, Sequence

from docmile.edits.rebase.common import CommonText, joined, within
from docmile.edits.rebase.inference import InferredMatch
from docmile.edits.rebase.snapshot import CELL, ROW, TABLE_END, starts_line, with_replacements
from docmile.edits.rebase.tables import Stretch
from docmile.edits.step import Replacement, replacement_order


class KnownWrite:
    """The match that a write makes.

    ``parts`` holds its replacements as they are undone together. A part's key is the same in an
    edit, in its undo and in the undo of that.
    """

    def __init__(self, before: str, parts: Mapping[Hashable, Sequence[Replacement]]) -> None:
        made = [(each, key) for key, part in parts.items() for each in part]
        made = [(each, key) for each, key in made if each.text != before[each.start : each.end]]
        made.sort(key=lambda pair: replacement_order(pair[0]))
        self.before, self.after = before, with_replacements(before, [each for each, _ in made])
        self.removed: dict[Hashable, list[Stretch]] = {key: [] for key in parts}
        self.added: dict[Hashable, list[Stretch]] = {key: [] for key in parts}
        blocks, done, shift = [], 0, 0
        for (_, start, end, text, *_), key in made:
            blocks.append(CommonText(done, done + shift, start - done))
            self.removed[key] += [Stretch(start, before[start:end])] if start < end else []
            self.added[key] += [Stretch(start + shift, text)] if text else []
            done, shift = end, shift + len(text) - (end - start)
        blocks.append(CommonText(done, done + shift, len(before) - done))
        self._moved = joined(block for key in parts for block in self._move(key))
        self.blocks = joined([*blocks, *self._moved])

    def in_doubt(self, start: int, end: int) -> bool:
        return False

    def was_moved(self, start: int, end: int) -> bool:
        return any(within(self._moved, start, end))

    def _move(self, key: Hashable) -> list[CommonText]:
        """A move removes paragraphs and writes them elsewhere, alike but for their numbers."""
        gone = [each for each in self.removed[key] if _is_whole(self.before, each)]
        come = [each for each in self.added[key] if _is_whole(self.after, each)]
        if not len(gone) == len(come) == 1 or gone[0].text.isspace():
            return []
        (source, text), (target, written) = gone[0], come[0]
        blocks = InferredMatch(text, written).blocks
        if 3 * sum(block.size for block in blocks) < 2 * max(len(text), len(written)):
            return []
        return [CommonText(source + old, target + new, size) for old, new, size in blocks]


def _is_whole(text: str, stretch: Stretch) -> bool:
    """Whether it is whole paragraphs and tables."""
    opens = starts_line(text, stretch.start) and not stretch.text.startswith((ROW, CELL))
    return opens and stretch.text.endswith(("\n", TABLE_END))
