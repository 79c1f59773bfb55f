"""Checks that a ``replaceAllText`` did what it was proved to do."""

from dataclasses import replace

from docmile.document import Document
from docmile.edits import ReplaceAll
from docmile.edits.content import compact, inline_pieces
from docmile.edits.rebase.snapshot import take_snapshot
from docmile.edits.sequences import shared_ends
from docmile.edits.splice import Splice
from docmile.messages import Notice
from docmile.store import journal
from docmile.store.journal import EditContent, UndoPart
from docmile.writer.author import Author
from docmile.writer.delivery import Delivery


def verify_count(
    author: Author, before: Document, delivery: Delivery, wanted: ReplaceAll | None
) -> list[Notice]:
    """If Google matched more or less than was planned, the journal is made to say what it did."""
    entry, reply = delivery.landed, delivery.reply or {}
    counts = [
        each["replaceAllText"] for each in reply.get("replies", ()) if "replaceAllText" in each
    ]
    if not (entry and wanted and counts):
        return []
    changed = counts[0].get("occurrencesChanged", 0)
    if changed == wanted.occurrences:
        return []
    after = author.read(entry.document_id)
    ours_alone = after.revision_id == reply.get("writeControl", {}).get("requiredRevisionId")
    if ours_alone and len(after.paragraphs) == len(before.paragraphs) and entry.views:
        splices = _differences(before, after)
        parts = [UndoPart(n, entry.views[0].number, (s,)) for n, s in enumerate(splices, 1)]
        content = EditContent(take_snapshot(before, (splice.segment for splice in splices)), parts)
        journal.rewrite(author.db, replace(entry, part_ids=[part.id for part in parts]), content)
    return [Notice("UNEXPECTED_MATCHES", changed=changed, planned=wanted.occurrences)]


def _differences(before: Document, after: Document) -> list[Splice]:
    splices = []
    for old, new in zip(before.paragraphs, after.paragraphs, strict=True):
        if old.text != new.text:
            start, kept = shared_ends(old.text, new.text)
            kept = min(kept, min(len(old.text), len(new.text)) - start)
            was, now = (compact(inline_pieces(p, start, len(p.text) - kept)) for p in (old, new))
            splices.append(Splice(old.segment, old.index_at(start), was, now))
    return splices
