"""Edits made one on top of another come out as one batch, which does the same and can be undone."""

import random

from docmile.edits import apply_steps, replace_span, set_emphasis, without_overlaps
from docmile.edits.compose import compose
from docmile.errors import Refused
from tests.support.random_edits import looks, random_edit, random_markdown
from tests.support.snapshots import texts

INEXACT = {"UNDO_INEXACT.heading", "UNDO_INEXACT.list", "UNDO_INEXACT.tab_stops"}


class Chain:
    def __init__(self, page):
        self.original = self.current = page.read()
        self.changes = []

    def add(self, change):
        joined, replaced, self.current = compose(self.original, self.changes, self.current, change)
        kept = [each for place, each in enumerate(self.changes) if place not in replaced]
        self.changes = [*kept, joined] if joined else kept

    @property
    def steps(self):
        return [step for change in self.changes for step in change.steps]


def chained(page, rng, edits=5):
    """Edits that keep to a few paragraphs, so that they meet. Returns how many were refused."""
    chain, refused = Chain(page), 0
    near = rng.randrange(len(chain.original.paragraphs))
    for _ in range(edits):
        paragraphs = chain.current.paragraphs
        paragraph = paragraphs[min(near + rng.randrange(3), len(paragraphs) - 1)]
        try:
            change = random_edit(rng, chain.current, paragraph).change
        except Refused:
            continue
        wanted = apply_steps(chain.current, change.steps)
        try:
            chain.add(change)
        except Refused:
            refused += 1
        else:
            assert looks(chain.current, INEXACT) == looks(wanted, INEXACT)
    assert without_overlaps(chain.changes)[1] == []
    written = page.write(chain.original, chain.steps)
    assert looks(page.read(), INEXACT) == looks(chain.current, INEXACT)
    page.take_back(written)
    assert texts(page.raw()) == texts(chain.original.raw)
    return refused


def test_random_chains_of_edits_are_written_and_undone_as_one(desk):
    generators = [random.Random(seed) for seed in range(16)]
    assert sum(chained(desk(random_markdown(rng)), rng) for rng in generators) <= 1


def test_edits_that_are_apart_stay_separate_changes(desk):
    page = desk("Un dos tres quatre")
    chain = Chain(page)
    for old, new in (("Un", "Primer de tot"), ("quatre", "4")):
        chain.add(replace_span(chain.current, page.quote(old, chain.current), new))
    page.write(chain.original, chain.changes[1].steps)
    assert page.lines() == ["Un dos tres 4"]


def test_an_edit_that_takes_another_back_leaves_nothing(desk):
    page = desk("El preu és 100 euros")
    chain = Chain(page)
    for old, new in (("100", "250"), ("250", "100")):
        chain.add(replace_span(chain.current, page.quote(old, chain.current), new))
    assert chain.changes == []


def test_restyling_around_an_edit_deletes_nothing_more(desk):
    page = desk("El preu és cent euros")
    chain = Chain(page)
    chain.add(replace_span(chain.current, page.quote("cent"), "dos-mil"))
    chain.add(set_emphasis(chain.current, chain.current[1].span, {"bold": True}))
    (change,) = chain.changes
    assert (change.removed, change.added) == ("cent", "dos-mil")
    page.write(chain.original, change.steps)
    assert page.lines() == ["**El preu és dos-mil euros**"]
