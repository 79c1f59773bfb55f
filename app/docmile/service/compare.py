"""Compares two versions of a document. Nothing is written or stored."""

from collections import Counter
from typing import get_args

from docmile.comparison import Revision, RevisionKind, redline
from docmile.document import Document
from docmile.messages import Notice
from docmile.service.caller import Caller
from docmile.service.schemas.compare import Comparison, MeaningChange, RevisionView, Version
from docmile.service.schemas.results import DiffPart
from docmile.text.detection import language_of
from docmile.workspace.ids import document_id


def compare(caller: Caller, old: str, new: str) -> Comparison:
    before, after = caller.read(document_id(old)), caller.read(document_id(new))
    revisions = redline(before, after, language_of(after, caller.language))
    counts = Counter(revision.kind for revision in revisions)
    totals: dict[str, int] = {kind: counts[kind] for kind in get_args(RevisionKind)}
    meaning = sum(bool(revision.differences) for revision in revisions)
    summary = (
        Notice("COMPARED", meaning=meaning, **totals) if revisions else Notice("COMPARED.same")
    )
    return Comparison(
        old=_version(before),
        new=_version(after),
        summary=summary.text(caller.language),
        changes=[_view(revision) for revision in revisions],
    )


def _version(document: Document) -> Version:
    return Version(document_id=document.id, title=document.title, revision_id=document.revision_id)


def _view(revision: Revision) -> RevisionView:
    return RevisionView(
        kind=revision.kind,
        of_substance=revision.of_substance,
        old_clause=revision.old[0].where if revision.old else None,
        new_clause=revision.new[0].where if revision.new else None,
        old_paragraph_ids=[line.paragraph_id for line in revision.old],
        new_paragraph_ids=[line.paragraph_id for line in revision.new],
        diff=[DiffPart(kind=kind, text=text) for kind, text in revision.diff],
        meaning=[
            MeaningChange(
                kind=each.kind,
                old=each.old.text if each.old else None,
                new=each.new.text if each.new else None,
            )
            for each in revision.differences
        ],
    )
