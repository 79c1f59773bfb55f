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
    assert counts["undo"] - counts["undos refused"] >= 50
    assert counts["accept"] - counts["accepts refused"] >= 15
    assert counts["undos elsewhere refused"] <= 0.1 * counts["undos elsewhere"]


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
