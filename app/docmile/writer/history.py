"""What has been written to a document, and how much of it still stands."""

from collections import Counter
from collections.abc import Sequence

from docmile.messages import excerpt
from docmile.store.journal import JournalEntry

_SUMMARY_CHARACTERS = 40


class EditHistory:
    """Which parts of each edit are in the document, and which have been undone.

    An edit, its undo, the undo of that and so on are one family, and share their parts.
    """

    def __init__(self, entries: Sequence[JournalEntry]) -> None:
        self.entries = entries
        self._root: dict[str, str] = {}
        self._reverses: dict[str, bool] = {}
        self._out: dict[tuple[str, int], bool] = {}
        self._turns: Counter[tuple[str, int]] = Counter()
        for entry in entries:
            parent = entry.undoes or ""
            self._root[entry.id] = root = self._root.get(parent, entry.id)
            self._reverses[entry.id] = parent in self._root and not self._reverses[parent]
            for part in entry.part_ids if entry.status != "pending" else ():
                self._out[root, part] = self._reverses[entry.id]
                self._turns[root, part] += 1

    def reverses(self, entry: JournalEntry) -> bool:
        """True of an undo; false of an edit, and of the undo of an undo."""
        return self._reverses[entry.id]

    def family(self, entry: JournalEntry) -> str:
        return self._root[entry.id]

    def standing(self, entry: JournalEntry) -> set[int]:
        """The parts that are as the entry left them."""
        if entry.status == "pending":
            return set()
        root, reverses = self.family(entry), self.reverses(entry)
        return {part for part in entry.part_ids if self._out[root, part] == reverses}

    def status(self, entry: JournalEntry) -> str:
        standing = self.standing(entry)
        if entry.views is None:
            return "expired"
        if entry.status != "pending" and len(standing) < len(entry.part_ids):
            return "partly_undone" if standing else "undone"
        return entry.status

    def next_key(self, entry: JournalEntry, part: int) -> str:
        """The same for everyone who would turn this part over now, so that only one does."""
        root = self.family(entry)
        return f"{root}/undo/{part}/{self._turns[root, part]}"


def shortened(text: str) -> str:
    """Some text on one short line."""
    return excerpt(text, _SUMMARY_CHARACTERS) or text.replace("\n", "¶")[:1].replace(" ", "␣")
