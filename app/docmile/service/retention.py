"""Erases stored document text once it is older than ``DOCMILE_RETENTION_DAYS``."""

from datetime import timedelta

from sqlalchemy import Engine

from docmile.settings import Settings
from docmile.store import chores
from docmile.store.base import now, unhurried

_EVERY = timedelta(hours=1)


def expire_if_due(db: Engine, settings: Settings) -> None:
    """Erases old text once an hour. It is cheap otherwise, so every process calls it as it goes."""
    # The setting is in the name so that a shorter period takes effect at once.
    if not chores.claim(db, f"expire after {settings.retention_days} days", _EVERY):
        return
    from docmile.store import (
        audit_documents,
        conversations,
        features,
        journal,
        library,
        proposals,
        snapshots,
    )

    before = now() - timedelta(days=settings.retention_days)
    for store in (audit_documents, conversations, features, journal, library, proposals):
        store.expire(unhurried(db), before)
    snapshots.expire(unhurried(db), before, [journal.edits, proposals.replies])
