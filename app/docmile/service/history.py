"""What has been written to a document, and how much of it still stands."""

from collections import Counter
from collections.abc import Sequence

from docmile.messages import Language, Notice, excerpt
from docmile.service.caller import Caller
from docmile.service.delivery import open_document
from docmile.service.schemas.results import ChangeView, History, HistoryEntry
from docmile.store import journal
from docmile.store.journal import Entry
from docmile.workspace.ids import document_id

_SUMMARY_CHANGES = 3
_SUMMARY_CHARACTERS = 40


class Ledger:
    """An edit, its undo, the undo of that and so on are one family, in which each part of the edit
    is either in the document or out of it."""

    def __init__(self, entries: Sequence[Entry]) -> None:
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

    def reverses(self, entry: Entry) -> bool:
        """True of an undo; false of an edit, and of the undo of an undo."""
        return self._reverses[entry.id]

    def family(self, entry: Entry) -> str:
        return self._root[entry.id]

    def standing(self, entry: Entry) -> set[int]:
        """The parts that are as the entry left them."""
        if entry.status == "pending":
            return set()
        root, reverses = self.family(entry), self.reverses(entry)
        return {part for part in entry.part_ids if self._out[root, part] == reverses}

    def next_key(self, entry: Entry, part: int) -> str:
        """The same for everyone who would turn this part over now, so that only one does."""
        root = self.family(entry)
        return f"{root}/undo/{part}/{self._turns[root, part]}"


def history(caller: Caller, doc: str) -> History:
    """The caller's own edits. Google is asked only if one of them was interrupted."""
    wanted = document_id(doc)
    if journal.entries(caller.db, caller.user_id, wanted, status="pending"):
        open_document(caller, wanted)
    ledger = Ledger(journal.entries(caller.db, caller.user_id, wanted))
    edits = [_described(entry, ledger, caller.language) for entry in reversed(ledger.entries)]
    return History(document_id=wanted, edits=edits)


def _described(entry: Entry, ledger: Ledger, language: Language) -> HistoryEntry:
    standing = ledger.standing(entry)
    changes = [ChangeView(**view) for view in entry.views or ()]
    status: str = entry.status
    if entry.views is None:
        status = "expired"
    elif entry.status != "pending" and len(standing) < len(entry.part_ids):
        status = "partly_undone" if standing else "undone"
    return HistoryEntry.model_validate(
        {
            "edit_id": entry.id,
            "created_at": entry.created_at,
            "kind": "undo" if entry.undoes else "suggestion" if entry.mode == "suggest" else "edit",
            "status": status,
            "summary": _summary(changes, language),
            "undoes": entry.undoes,
            "undoable": bool(standing) and entry.views is not None,
            "changes": changes,
        }
    )


def _summary(changes: Sequence[ChangeView], language: Language) -> str:
    shown = "; ".join(map(_in_brief, changes[:_SUMMARY_CHANGES]))
    if (more := len(changes) - _SUMMARY_CHANGES) > 0:
        return Notice("EDIT_SUMMARY.more", shown=shown, count=more).text(language)
    return shown or Notice("EDIT_SUMMARY.expired").text(language)


def _in_brief(change: ChangeView) -> str:
    old, new = (
        shortened(" … ".join(part.text for part in change.diff if part.kind == kind))
        for kind in ("delete", "insert")
    )
    if old and new:
        return f"{old} → {new}"
    if old or new:
        return f"− {old}" if old else f"+ {new}"
    return next(iter(change.formatting), f"§{change.paragraph_id}")


def shortened(text: str) -> str:
    """Some text on one short line."""
    return excerpt(text, _SUMMARY_CHARACTERS) or text.replace("\n", "¶")[:1].replace(" ", "␣")
