"""Notes where the tabs and documents that an edit made can be opened."""

from dataclasses import replace

from docmile.edits.step import step_kind
from docmile.store.journal import EditContent, JournalEntry
from docmile.workspace.ids import document_url


def with_addresses(entry: JournalEntry, content: EditContent) -> JournalEntry:
    """The entry, with an ``address`` in the view of each change that made something."""
    addresses = {
        part.number: document_url(made.document_id or entry.document_id)
        + (f"?tab={made.tab_id}" if made.tab_id else "")
        for part in content.parts
        for step in part.steps
        if (made := step_kind(step.kind).created(step))
    }
    views = [
        replace(view, details={**view.details, "address": addresses[view.number]})
        if view.number in addresses
        else view
        for view in entry.views or ()
    ]
    return replace(entry, views=views) if addresses else entry
