"""The laws of an edit, on generated and recorded documents, judged by an independent oracle."""

import json
import random

import pytest

from docmile.document import fold, read_document
from docmile.edits import Block, apply_steps, replace_paragraphs, replace_span
from docmile.edits.lists import read_bullet
from docmile.edits.plan.planner import refuse_unsuggestable
from docmile.edits.plan.requests import withdraw
from docmile.edits.rebase.places import Rebase
from docmile.edits.rebase.snapshot import take_snapshot
from docmile.edits.suggestions import still_pending
from docmile.errors import Refused
from tests.support.random_edits import hold_to_the_laws, looks, random_edits, random_markdown
from tests.support.snapshots import snapshot, texts

SEEDS = range(4)
DOCUMENTS = 15
THEIRS = "ZZZ"
INEXACT = {"UNDO_INEXACT.heading", "UNDO_INEXACT.list", "UNDO_INEXACT.tab_stops"}


def documents(desk, seed):
    for number in range(DOCUMENTS):
        rng = random.Random(seed * DOCUMENTS + number)
        yield rng, desk(random_markdown(rng))


@pytest.mark.parametrize("seed", SEEDS)
def test_random_edits_to_generated_documents_are_exact(desk, seed):
    made = [hold_to_the_laws(page, rng) for rng, page in documents(desk, seed) for _ in range(3)]
    assert sum(made) >= 3 * DOCUMENTS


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


def unless_stale(action, *arguments):
    """None if the collaborator typed into the very text. Any other refusal is a failure."""
    try:
        return action(*arguments)
    except Refused as refusal:
        if refusal.code != "STALE":
            raise
        return None


def test_a_concurrent_edit_is_never_lost_nor_is_ours_misplaced(desk):
    tried = written_count = undone_count = 0
    for rng, page in (each for seed in SEEDS for each in documents(desk, seed)):
        document = page.read()
        for edit in random_edits(rng, document, most=1):
            tried += 1
            alone = desk(document.raw | {"documentId": None})
            alone.write(document, edit.change.steps)
            interfere(page, rng, edit.change.paragraph_id)
            now = page.read()
            rebase = Rebase(take_snapshot(document, document.segments), now)
            if not (change := unless_stale(rebase.change, edit.change)):
                continue
            written = page.write(now, change.steps)
            written_count += 1
            assert "".join(texts(page.raw())).count(THEIRS) == 1
            assert without_theirs(page.raw()) == without_theirs(alone.raw())
            interfere(page, rng, edit.change.paragraph_id)
            undone = unless_stale(page.take_back, written)
            undone_count += bool(undone)
            assert "".join(texts(page.raw())).count(THEIRS) == 2
            assert without_theirs(page.raw()) == without_theirs(
                document.raw if undone else alone.raw()
            )
    assert tried >= 2 / 3 * DOCUMENTS * len(SEEDS)
    # The collaborator types in or against the edit about one time in six, or in its twin. These are
    # the seeds' own counts, so a single refusal more fails.
    assert tried - written_count <= 8
    assert written_count - undone_count <= 7


def as_read(document):
    """All that a reader sees, with every index, but no id that Google makes up."""
    places = [(p.text, p.start, p.end, p.container.path, p.position) for p in document.paragraphs]
    runs = [[p.index_at(n) for n in range(len(p.text))] for p in document.paragraphs]
    bullets = [read_bullet(document, p) for p in document.paragraphs]
    return (
        places,
        runs,
        looks(document, INEXACT),
        [b and b.preset for b in bullets],
        document.item_numbers,
    )


def applied_like_google(page, rng):
    """One random batch, in memory and in the sandbox. Returns how many edits it had."""
    document = page.read()
    untouched = json.dumps(document.raw)
    edits = random_edits(rng, document)
    steps = [step for edit in edits for step in edit.change.steps]
    in_memory = apply_steps(document, steps)
    page.write(document, steps)
    assert as_read(in_memory) == as_read(page.read())
    assert json.dumps(document.raw) == untouched
    return len(edits)


@pytest.mark.parametrize("seed", SEEDS)
def test_steps_applied_in_memory_give_what_google_gives(desk, seed):
    made = [applied_like_google(page, rng) for rng, page in documents(desk, seed) for _ in range(2)]
    assert sum(made) >= 2 * DOCUMENTS


def test_steps_applied_to_recorded_documents_give_what_google_gives(desk, recorded):
    page, rng = desk(recorded), random.Random(1)
    assert sum(applied_like_google(page, rng) for _ in range(2)) or not page.read().characters


def test_a_new_item_joins_the_list_above_in_memory(desk):
    page = desk("1. Un\n\nDos\n\nTres")
    document = page.read()
    steps = replace_paragraphs(document, [document[2]], [Block.of("Dos", "number")]).steps
    page.write(document, steps)
    assert apply_steps(document, steps).item_numbers == page.read().item_numbers == {1: 1, 2: 2}


def test_comments_follow_their_text_in_memory(desk):
    page = desk("Un gat 😀 i un gos.\n\nUn peix.")
    page.comment("un gos"), page.comment("peix")
    document = page.read()
    steps = replace_span(document, page.quote("gat"), "gatet gris").steps
    page.write(document, steps)
    assert apply_steps(document, steps).comments == page.read().comments != document.comments


@pytest.mark.parametrize("seed", SEEDS)
def test_suggestions_come_to_the_same_text_and_are_withdrawn_without_trace(desk, seed):
    suggested = 0
    for rng, page in documents(desk, seed):
        document = page.read()
        splices = [s for edit in random_edits(rng, document) for s in edit.change.splices]
        try:
            refuse_unsuggestable(document, splices)
        except Refused as refusal:
            if refusal.code != "CANNOT_SUGGEST":
                raise
            continue
        suggested += bool(splices)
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
    assert suggested >= 2 / 3 * DOCUMENTS
