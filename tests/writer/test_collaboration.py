"""Long sequences with a collaborator at work. ``tests/benchmarks/collaboration.py`` runs more."""

import random
from collections import Counter

import pytest

from docmile.edits.rebase import splices
from tests.support.collaboration import Collaboration
from tests.support.random_changes import random_document

OPERATIONS = 25


def collaborate(google, caller, seeds):
    counts = Counter()
    for rng in map(random.Random, seeds):
        counts += Collaboration(google, caller, random_document(rng), rng).run(OPERATIONS)
    return counts


def test_no_write_lands_astray_in_generated_documents(either_google, caller):
    counts = collaborate(either_google, caller, range(16))
    kinds = ("splice", "block_splice", "table_line", "footnote", "comment")
    assert all(counts[f"{kind} steps"] for kind in kinds)
    assert counts["undo"] - counts["undos refused"] >= 70
    assert counts["accept"] - counts["accepts refused"] >= 15
    assert counts["undos elsewhere"] >= 25
    # A change to any tool deals these seeds other edits. At the long run's rate, one such change
    # in ten would then have two refused, and one in sixty more than two.
    assert counts["undos elsewhere refused"] <= 2


@pytest.mark.parametrize("name", ["tables-small", "lists-nested", "footnotes"])
def test_no_write_lands_astray_in_recorded_documents(either_google, caller, load_recorded, name):
    session = Collaboration(either_google, caller, load_recorded(name), random.Random(0))
    assert session.run(OPERATIONS)["undo"]


def test_a_writer_that_goes_by_text_alone_is_caught(google, caller, monkeypatch):
    def first_occurrence(rebase, splice):
        found = rebase.alignment(splice.segment).new.find(splice.old_text)
        return found if splice.old and found >= 0 else None

    monkeypatch.setattr(splices, "start_of", first_occurrence)
    with pytest.raises(AssertionError, match=r"^(deleted|set|misplaced) "):
        collaborate(google, caller, range(16))
