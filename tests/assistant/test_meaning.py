import re

import pytest

from docmile.service.apply import accept, apply_changes
from tests.assistant.test_changes import fix, rewrite
from tests.support.editing import codes
from tests.support.models import Fails
from tests.support.snapshots import texts

BAN = "El Contractista no pot subcontractar el servei."
PRICE = "El preu és de 150 euros, IVA exclòs."
CONTRACT = f"{BAN}\n\n{PRICE}"
WRONG = rewrite("El Contractista pot subcontractar el servei.")
RIGHT = rewrite("El preu puja a cent cinquanta euros, IVA exclòs.", 2)


@pytest.fixture
def asked(model_desk, model_server):
    def ask(text, instruction, *changes, verifier="rules", then=(), **options):
        model_server.queue({"changes": list(changes)}, *then)
        desk = model_desk(text, verifier=verifier)
        return desk, desk.ask(instruction, **options)

    return ask


def judgements(*follows):
    keys = ("b_follows_from_a", "a_follows_from_b")
    return {"judgements": [{"pair": n} | dict.fromkeys(keys, f) for n, f in enumerate(follows, 1)]}


@pytest.mark.parametrize("instruction", ["Millora-ho", "Simplifica-ho", "Reescriu-ho"])
def test_a_change_of_meaning_is_quoted_and_never_written_unattended(asked, instruction):
    desk, result = asked(CONTRACT, instruction, WRONG, RIGHT, apply=True, confirm=True)
    [warning] = result.changes[0].warnings
    assert (warning.code, warning.old_text, warning.new_text) == (
        "MEANING_CHANGED",
        "no pot",
        "pot",
    )
    assert "«no pot» → «pot»" in warning.message
    assert ([c.held for c in result.changes], result.requires_confirmation) == ([True, False], True)
    assert desk.texts == [BAN, RIGHT["new_text"]]
    assert "NEEDS_CONFIRMATION" in codes(result.warnings)


def test_accepting_all_leaves_it_and_naming_it_writes_it(asked):
    desk, result = asked(CONTRACT, "Millora-ho", WRONG, RIGHT)
    done = accept(desk.caller, result.proposal_id)
    assert [(m.code, m.number) for m in done.rejected] == [("NEEDS_CONFIRMATION", 1)]
    assert desk.texts[0] == BAN
    assert accept(desk.caller, result.proposal_id, [1]).applied[0].held
    assert desk.texts[0] == WRONG["new_text"]


@pytest.mark.parametrize(("typed", "first"), [("\n", BAN), ("y\n", WRONG["new_text"])])
def test_the_terminal_asks_about_it_apart(docmile, google, model_server, monkeypatch, typed, first):
    for name, value in model_server.environment("openai").items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("docmile.cli.documents.at_terminal", lambda: True)
    model_server.queue({"changes": [WRONG, RIGHT]})
    doc = google.add_markdown(CONTRACT)
    run = docmile("ask", doc, "Millora-ho", "--apply", input=typed)
    assert run.output.count("may alter the meaning. Write it?") == 1
    assert texts(google.document(doc)) == [first, RIGHT["new_text"]]


@pytest.mark.parametrize(
    ("text", "change"),
    [
        (PRICE, fix("IVA exclòs", "IVA inclòs")),
        ("El preu és amb IVA exclos.", fix("IVA exclos", "IVA inclòs")),
        ("El soci ha d'abonar la quota.", fix("ha d'abonar", "pot abonar")),
    ],
)
def test_a_fix_that_changes_the_meaning_is_no_plain_fix(asked, text, change):
    desk, result = asked(text, "Corregeix", change, apply_fixes=True)
    assert (codes(result.warnings), desk.untouched) == (["MEANING_CHANGED"], True)


@pytest.mark.parametrize(
    ("text", "find", "replace"),
    [
        ("We are working here since 2012.", "We are working", "We have been working"),
        ("Plega degut a que plou.", "degut a que", "perquè"),
        ("Vindrà el 3 de setenbre.", "setenbre", "setembre"),
        ("Té trneta dies per pagar.", "trneta", "trenta"),
        ("Se decide en base a los datos.", "en base a", "según"),
    ],
)
def test_a_right_fix_of_a_few_words_passes(asked, text, find, replace):
    desk, result = asked(text, "Corregeix", fix(find, replace), apply_fixes=True)
    assert (result.rejected, result.warnings) == ([], [])
    assert desk.texts == [text.replace(find, replace)]


def test_a_longer_fix_becomes_a_suggestion_and_its_refusal_shows_it(asked):
    old, new = "It is the case that the plan is one that works", "The plan works"
    _, result = asked(f"{old}.", "Fix it", fix(old, new))
    assert [(h.severity, h.replacement) for h in result.highlights] == [("suggestion", new)]
    assert (result.changes, f"“{old}” → “{new}”" in result.rejected[0].message) == ([], True)


def test_a_refusal_of_a_given_change_shows_its_text(offline_desk):
    desk = offline_desk(BAN)
    [refusal] = apply_changes(desk.caller, desk.id, [fix("gos", "gat")]).rejected
    assert "“gos” → “gat”" in refusal.message


@pytest.mark.parametrize("elsewhere", [1, 2])
def test_a_retry_elsewhere_does_not_hide_a_refusal(asked, elsewhere):
    retry = {"changes": [fix("dde", "de", elsewhere)]}
    _, result = asked(
        "Un pla dde fons.\n\nUn altre dde nou.", "Corregeix", fix("gos", "gat"), then=[retry]
    )
    assert (codes(result.rejected), len(result.changes)) == (["HALLUCINATION"], 1)


def test_a_highlight_offers_no_fix_that_changes_the_meaning(model_desk, model_server):
    mark = {"paragraph_id": 1, "text_to_highlight": "exclòs", "severity": "error", "comment": "?"}
    model_server.queue({"highlights": [mark | {"replacement": "inclòs"}]})
    [shown] = model_desk(PRICE).ask("Veus faltes?").highlights
    assert (shown.replacement, "inclòs" in shown.comment) == (None, True)


FEES = "3. La quota és de 150 euros i la matrícula, que es paga al setembre, és de 40 euros."


@pytest.mark.parametrize(
    ("instruction", "new", "warned"),
    [
        ("Escurça-ho", "3. La quota és de 150 euros i la matrícula, de 40 euros.", False),
        ("Escurça-ho", "3. La quota és de 190 euros i la matrícula, de 40 euros.", True),
        (
            "Escurça-ho sense perdre cap dada",
            "3. La quota és de 150 euros, més la matrícula.",
            True,
        ),
        ("Millora-ho", "3. La quota és de 150 euros i la matrícula és de 40 euros.", True),
        ("Reescriu-ho amb una quota de 175 euros", FEES.replace("150", "175"), False),
        ("Renumera els punts", FEES.replace("3.", "2."), False),
        ("Apuja els preus un 10 %", FEES.replace("150", "165").replace("40", "44"), False),
        ("Amplia-ho", f"{FEES} No cal fer cap altre tràmit per ser soci del club.", False),
        ("Amplia-ho", f"{FEES} A més, cal deixar una fiança de 75 euros.", True),
    ],
)
def test_what_the_instruction_asks_for_is_no_difference(asked, instruction, new, warned):
    _, result = asked(FEES.replace("3.", r"3\."), instruction, rewrite(new))
    assert len(result.changes) == 1
    assert any(re.match("FACT|MEANING", code) for code in codes(result.warnings)) == warned


@pytest.mark.parametrize(
    ("asks", "old", "new", "warned"),
    [
        ("el dia 20", "el 12 de març de 2026", "el 20 de març de 2026", False),
        ("el dia 20", "el 12 de març de 2026", "el 20 d'abril de 2026", True),
        ("a les set", "a les 18 h", "a les 19 h", False),
        ("en 30 dies", "en seixanta (60) dies hàbils", "en trenta (30) dies hàbils", False),
        ("en 30 dies", "en seixanta (60) dies hàbils", "en trenta (30) mesos", True),
        (
            "en 30 dies",
            "en 60 dies i es cobra en 30 dies",
            "en 30 dies i es cobra en 30 dies",
            False,
        ),
    ],
)
def test_a_figure_that_the_instruction_gives_is_no_news(asked, asks, old, new, warned):
    _, result = asked(
        f"Es paga {old}.", f"Reescriu-ho perquè es pagui {asks}", rewrite(f"Es paga {new}.")
    )
    assert bool(result.changes[0].warnings) == warned


def test_a_total_is_not_to_be_checked_when_the_same_reply_updates_it(asked):
    table = "| Item | Cost |\n|---|---|\n| Rent | 90 |\n| Total | 90 |"
    row = {"tool": "insert_table_row", "paragraph_id": 3, "cells": ["Water", "30"]}

    def warnings(*changes):
        _, result = asked(table, "Add a row for water at 30", *changes)
        assert len(result.changes) == len(changes)
        return [code for change in result.changes for code in codes(change.warnings)]

    assert "TOTAL_UNCHANGED" in warnings(row)
    assert "TOTAL_UNCHANGED" not in warnings(row, rewrite("120", 6))


@pytest.mark.parametrize(
    ("language", "new", "held"),
    [
        ("anglès", "The contract lasts twelve months and costs €1,500.", False),
        ("anglès", "The contract lasts twenty months and costs €1,500.", True),
        ("francès", "Le contrat est conclu pour une durée de douze mois et coûte 1 500 €.", False),
        ("francès", "Le contrat est conclu pour une durée de douze mois et coûte 1 900 €.", True),
    ],
)
def test_a_translation_is_compared_with_its_original(asked, language, new, held):
    text = "El contracte dura dotze mesos i costa 1.500 €."
    _, result = asked(text, f"Tradueix-ho a l'{language}", rewrite(new))
    assert result.changes[0].held == held


SUBTLE = rewrite("El Contractista no pot anunciar el servei.")


def test_the_model_verifies_all_rewordings_in_one_call_that_has_only_the_pairs(asked, model_server):
    text = f"{CONTRACT} Això queda igual.\n\nUn secret."
    right = rewrite(f"{RIGHT['new_text']} Això queda igual.", 2)
    then = [judgements(False, True)]
    _, result = asked(text, "Millora-ho", SUBTLE, right, verifier="auto", then=then)
    assert ([change.held for change in result.changes], result.usage.calls) == ([True, False], 2)
    assert result.changes[0].warnings[0].new_text == SUBTLE["new_text"]
    assert not re.search("secret|igual|Millora", model_server.calls[1].input)
    assert "El preu puja a 150 euros" in model_server.calls[1].input


@pytest.mark.parametrize(
    ("verifier", "then"), [("auto", [Fails(401)]), ("model", [judgements()]), ("local", [])]
)
def test_changes_wait_for_a_person_when_the_verifier_fails(asked, verifier, then):
    desk, result = asked(CONTRACT, "Millora-ho", RIGHT, verifier=verifier, then=then, apply=True)
    assert (codes(result.changes[0].warnings), desk.untouched) == (["MEANING_UNCHECKED"], True)


def test_a_fix_costs_one_call_by_default(asked):
    _, result = asked(
        "Plega degut a que plou.", "Corregeix", fix("degut a que", "perquè"), verifier="auto"
    )
    assert (result.usage.calls, result.warnings) == (1, [])
