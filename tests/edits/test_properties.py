"""The laws of an edit, on generated and recorded documents, judged by an independent oracle."""

import random
from contextlib import suppress

import pytest

from docmile.document import fold, read_document
from docmile.edits.plan.planner import refuse_unsuggestable
from docmile.edits.plan.requests import withdraw
from docmile.edits.rebase.evidence import still_pending
from docmile.edits.rebase.snapshot import take_snapshot
from docmile.edits.rebase.splices import Rebase
from docmile.errors import Refused
from tests.support.random_edits import hold_to_the_laws, random_edits, random_markdown
from tests.support.snapshots import snapshot, texts

SEEDS = range(4)
DOCUMENTS = 15
THEIRS = "ZZZ"


def documents(desk, seed):
    for number in range(DOCUMENTS):
        rng = random.Random(seed * DOCUMENTS + number)
        yield rng, desk(random_markdown(rng))


@pytest.mark.parametrize("seed", SEEDS)
def test_random_edits_to_generated_documents_are_exact(desk, seed):
    made = [hold_to_the_laws(page, rng) for rng, page in documents(desk, seed) for _ in range(3)]
    assert sum(made) > DOCUMENTS


def test_random_edits_to_recorded_documents_are_exact(desk, recorded):
    page, rng = desk(recorded), random.Random(0)
    batches = 2 if page.read().characters > 5000 else 6
    assert sum(hold_to_the_laws(page, rng) for _ in range(batches)) or not page.read().characters


def interfere(page, rng, near):
    """A collaborator types a word of their own in, or close to, a paragraph."""
    document = page.read()
    paragraph = document.paragraph(near + rng.randint(-1, 1)) or document.paragraphs[-1]
    offset = rng.choice(
        [0, len(paragraph.text), *(n for n, c in enumerate(paragraph.text) if c == " ")]
    )
    text = rng.choice([f" {THEIRS} ", THEIRS, f"\n{THEIRS}\n"])
    page.send({"insertText": {"location": {"index": paragraph.index_at(offset)}, "text": text}})


def without_theirs(raw):
    return "".join(fold("".join(texts(raw))).replace(THEIRS, "").split())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_concurrent_edit_is_never_lost_nor_is_ours_misplaced(desk, seed):
    written_count = undone_count = 0
    for rng, page in documents(desk, seed):
        document = page.read()
        for edit in random_edits(rng, document, most=1):
            alone = desk(document.raw | {"documentId": None})
            alone.write(document, edit.change.splices)
            interfere(page, rng, edit.change.paragraph_id)
            with suppress(Refused):
                now = page.read()
                change = Rebase(take_snapshot(document, document.segments), now).change(edit.change)
                written = page.write(now, change.splices)
                written_count += 1
                assert "".join(texts(page.raw())).count(THEIRS) == 1
                assert without_theirs(page.raw()) == without_theirs(alone.raw())
                interfere(page, rng, edit.change.paragraph_id)
                page.take_back(written)
                undone_count += 1
                assert "".join(texts(page.raw())).count(THEIRS) == 2
                assert without_theirs(page.raw()) == without_theirs(document.raw)
    assert written_count >= undone_count > 1


@pytest.mark.parametrize("seed", SEEDS)
def test_suggestions_come_to_the_same_text_and_are_withdrawn_without_trace(desk, seed):
    for rng, page in documents(desk, seed):
        document = page.read()
        splices = [s for edit in random_edits(rng, document) for s in edit.change.splices]
        try:
            refuse_unsuggestable(document, splices)
        except Refused:
            continue
        direct = desk(document.raw | {"documentId": None})
        direct.write(document, splices)
        page.write(document, splices, suggest=True)
        accepted = page.google.document(page.id, view="PREVIEW_SUGGESTIONS_ACCEPTED")
        assert [p.text for p in read_document(accepted).paragraphs] == [
            p.text for p in direct.read().paragraphs
        ]
        responses = (page.reply or {}).get("suggestionResponses", ())
        made = [s for each in responses for s in each.get("createdSuggestionIds", ())]
        if made := still_pending(page.read(), document.segments, made):
            page.send(*map(withdraw, made))
        assert snapshot(page.raw(), ids=False) == snapshot(document.raw, ids=False)
