"""Work in steps, from the instruction to the write, with a scripted model behind the real SDKs."""

import threading

import pytest

from docmile.assistant.job import JobResult
from docmile.errors import DocmileError
from docmile.messages import Notice
from docmile.service.apply import accept
from docmile.service.ask import AskRequest, ask
from docmile.service.undo import undo
from tests.support.assistant import long_markdown
from tests.support.editing import codes
from tests.support.models import Fails, Says, Trickles, uses
from tests.support.steps import ABOUT_COMMENTS, CONTRACT, RAISE, swap

PRICE = swap(4, "24.000", "30.000")


@pytest.mark.parametrize("family", ["gemini", "openai"])
@pytest.mark.parametrize("listener", [None, id], ids=["whole", "streamed"])
def test_a_price_and_its_dependants_are_one_proposal_one_write_and_one_undo(
    model_desk, model_server, family, listener
):
    desk = model_desk(CONTRACT, family)
    model_server.queue(
        uses("calculate", expressions=["30000 / 12", "30000 * 5 / 100"]),
        PRICE + swap(5, "2.000", "2.500") + swap(7, "1.200", "1.500"),
        uses("set_table_cell", row="Total", column="Import", text="30.000"),
        "Proposo el preu nou [[§4]], la quota [[§5]] i la garantia [[§7]] [[§99]].",
    )
    result = ask(desk.caller, desk.id, AskRequest(instruction=RAISE, apply=True), listener)
    assert model_server.calls[1].results == ["30000 / 12 = 2500\n30000 * 5 / 100 = 1500"]
    assert {call.stream for call in model_server.calls} == {listener is not None}
    assert [change.paragraph_id for change in result.changes] == [4, 5, 7, 16]
    assert [citation.paragraph_id for citation in result.citations] == [4, 5, 7]
    assert (result.intent.in_steps, result.usage.calls, result.rejected) == (True, 4, [])
    assert "NEEDS_CONFIRMATION" in codes(result.warnings)
    assert desk.untouched
    accept(desk.caller, result.proposal_id, [1, 2, 3, 4])
    assert len(desk.google.writes) == 1
    assert "Es paga en dotze quotes de 2.500 euros." in "\n".join(desk.texts)
    assert "24.000" not in "".join(desk.texts)
    undo(desk.caller, desk.id)
    assert desk.snapshot() == desk.original


def test_it_edits_and_answers(contract, model_server):
    model_server.queue(
        swap(2, "3 de març", "9 d'abril") + uses("mentions", texts=["jardins roure"]),
        "L'empresa també surt a la garantia [[§7]].",
    )
    result = contract.ask("Canvia la data al 9 d'abril i digues-me on més surt l'empresa")
    assert "jardins roure: 2 times. {{2}} {{7}}" in model_server.calls[1].results[1]
    assert (len(result.changes), result.citations[0].paragraph_id) == (1, 7)
    assert (result.intent.mode, contract.streamed) == ("UPDATE_BY_ID", result.answer)
    steps = [(e.done, e.step, e.message) for e in contract.events if e.type == "progress"]
    assert list(dict.fromkeys(steps)) == [
        (0, "think", "Pensant"),
        (0, "find_replace", "Preparant un canvi"),
        (0, "mentions", "Cercant «jardins roure»"),
        (1, "think", "Pensant"),
    ]


def test_each_edit_sees_the_last_and_ids_stay_valid(contract, model_server):
    model_server.queue(
        uses("insert_paragraph", paragraph_id=2, text="Entra en vigor demà.")
        + uses("delete_paragraph", paragraph_id=5)
        + swap("7", "diposita", "lliura")
        + swap(5, "dotze", "deu"),
        lambda call: (
            swap(int(call.results[0].split("{{")[1].split("}}")[0]), "demà", "avui")
            + swap(7, "lliura", "aporta")
        ),
        "Fet.",
    )
    result = contract.ask(RAISE)
    assert "no paragraph 5" in model_server.calls[1].results[3]
    assert [(m.code, m.paragraph_id) for m in result.rejected] == [("HALLUCINATION", 5)]
    accept(contract.caller, result.proposal_id, [change.number for change in result.changes])
    text = "\n".join(contract.texts)
    assert ("en vigor avui." in text, "SL aporta 1.200" in text, "quotes" in text) == (1, 1, 0)


def test_rows_moves_and_text_go_in_one_write_with_the_numbers_following(contract, model_server):
    model_server.queue(
        uses("insert_table_row", paragraph_id=13, cells=["Font", "6.000"])
        + swap(16, "24.000", "30.000")
        + uses("move_section", heading="2. Garantia", before="1. Preu")
        + swap(7, "1.200", "1.500"),
        "Fet.",
    )
    result = contract.ask(RAISE)
    accept(contract.caller, result.proposal_id, [change.number for change in result.changes])
    texts = [paragraph.text for paragraph in contract.caller.read(contract.id).paragraphs]
    assert texts[2:5] == [
        "1. Garantia",
        "Jardins Roure, SL diposita 1.500 euros, el 5% del preu.",
        "2. Preu",
    ]
    assert texts[14:18] == ["Font", "6.000", "Total", "30.000"]
    assert len(contract.google.writes) == 1
    undo(contract.caller, contract.id)
    assert [p.text for p in contract.caller.read(contract.id).paragraphs][2] == "1. Preu"


def test_an_edit_inside_a_new_row_is_refused_and_the_row_stays(contract, model_server):
    model_server.queue(
        uses("insert_table_row", paragraph_id=13, cells=["Font", "6.000"])
        + uses("set_table_cell", row="Font", column="Import", text="7.000"),
        "Fet.",
    )
    result = contract.ask(RAISE)
    assert (codes(result.rejected), len(result.changes)) == (["OVERLAP"], 1)


def test_a_refusal_goes_back_and_is_forgotten_once_mended(contract, model_server):
    model_server.queue(swap(4, "24000", "30.000") + swap(7, "1.300", "1.500"), PRICE, "Fet.")
    result = contract.ask(RAISE)
    assert "Refused, HALLUCINATION" in model_server.calls[1].results[0]
    assert [message.paragraph_id for message in result.rejected] == [7]
    assert len(result.changes) == 1


def test_an_edit_can_be_taken_back(contract, model_server):
    undone = uses("undo_edit", number=1) + uses("undo_edit", number=1)
    model_server.queue(uses("delete_paragraph", paragraph_id=4), undone + PRICE, "Fet.")
    (change,) = contract.ask(RAISE).changes
    assert change.tool == "find_replace"
    assert "no edit 1" in model_server.calls[2].results[2]


def test_a_handful_of_tools_is_on_offer_and_the_rest_on_request(contract, model_server):
    def ask_for_more(call):
        others = call.functions["more_tools"]["description"].rpartition(": ")[2]
        return uses("more_tools", names=[others.split(", ")[-1].rstrip(".")])

    model_server.queue(ask_for_more, "Res.")
    contract.ask(RAISE)
    first, second = (set(call.functions) for call in model_server.calls)
    assert len(first) == len(second) <= 20
    assert len(second - first) == 1


@pytest.mark.parametrize(
    ("name", "arguments", "told"),
    [
        ("format_disk", {}, "no such function"),
        ("find_replace", '{"paragraph_id": 4, "fi', "not a JSON object"),
        ("find_replace", {"paragraph_id": [4], "find": 3}, "MISSING_FIELDS"),
        ("find_replace", {"paragraph_id": 400, "find": "a", "replace": "b"}, "no paragraph 400"),
        ("rewrite", {"paragraph_id": 4, "new_text": "{{4}} Res."}, "LEAKED_MARKER"),
        ("read", {"first_id": "first"}, "first_id"),
        ("read", {"clause": "clàusula 44"}, "No part has that name"),
        ("read", {"document": 2}, "not one of those"),
        ("table", {"paragraph_id": 2}, "in no table"),
        ("calculate", {"expressions": ["__import__('os')"]}, "Cannot work out"),
        ("more_tools", {"names": ["format_disk"]}, "editing tools are"),
        ("cannot_do", {"part": " "}, "reason"),
    ],
)
def test_a_wrong_call_is_explained_and_the_work_goes_on(
    contract, model_server, name, arguments, told
):
    model_server.queue(Says("", calls=[(name, arguments)]), PRICE, "Fet.")
    assert len(contract.ask(RAISE).changes) == 1
    (result,) = model_server.calls[1].results
    assert result.startswith("Error.")
    assert told in result


def test_what_cannot_be_done_is_said(contract, model_server):
    refusal = uses("cannot_do", part="tot el que en depengui", reason="Falta el repartiment.")
    model_server.queue(PRICE + refusal, "He canviat el preu.")
    (warning,) = [w for w in contract.ask(RAISE).warnings if w.code == "CANNOT_DO"]
    assert warning.message == "No s'ha fet: «tot el que en depengui». Falta el repartiment."


def test_a_claim_to_have_edited_with_no_edit_is_contradicted(contract, model_server):
    model_server.queue(uses("outline"), "Ja ho he canviat tot.")
    assert "CANNOT_DO" in codes(contract.ask(RAISE).warnings)


def test_an_endless_model_is_stopped_and_its_edits_are_kept(model_desk, model_server):
    model_server.queue(PRICE)
    model_server.default = uses("outline")
    result = model_desk(CONTRACT, max_steps=4).ask(RAISE)
    assert (len(model_server.calls), len(result.changes)) == (4, 1)
    assert "One step is left" in model_server.calls[-1].results[-1]
    assert result.answer.startswith(f"No he acabat «{RAISE}»")
    assert "límit de 4 passos" in result.warnings[0].message


def test_one_step_runs_a_bounded_number_of_calls(contract, model_server):
    model_server.queue(Says("", calls=[("count", {})] * 130), "Res.")
    contract.ask(RAISE)
    assert sum("Not run" in result for result in model_server.calls[1].results) == 30


def test_the_time_limit_ends_a_call_under_way(model_desk, model_server, monkeypatch):
    clock = iter([0, 0, 0, 0, 599.8, 599.8, 600])
    monkeypatch.setattr("docmile.assistant.engines.steps.loop.monotonic", lambda: next(clock))
    model_server.queue(PRICE, Trickles())
    result = model_desk(CONTRACT).ask(RAISE)
    assert "límit de 600 s" in result.warnings[0].message
    assert len(result.changes) == 1


def test_the_users_tokens_are_checked_before_every_call(model_desk, model_server):
    model_server.default = uses("read")
    result = model_desk(CONTRACT, tokens_per_day=9000).ask(RAISE)
    assert 1 < result.usage.calls < 20
    assert result.usage.total_tokens <= 9000
    assert "DOCMILE_TOKENS_PER_DAY" in result.warnings[0].message


def test_a_failure_midway_keeps_the_edits_or_else_is_raised(contract, model_server):
    model_server.default = Fails(503)
    model_server.queue(PRICE)
    result = contract.ask(RAISE)
    assert (len(result.changes), codes(result.warnings)[0]) == (1, "CANNOT_DO")
    model_server.queue(uses("outline"))
    with pytest.raises(DocmileError, match="503"):
        contract.ask(RAISE)


class Stopped(BaseException):
    pass


def test_stopping_makes_no_more_calls_and_writes_nothing(contract, model_server):
    def stop_at_second_step(event):
        if event.type == "progress" and event.done:
            raise Stopped

    model_server.queue(PRICE, "Fet.")
    with pytest.raises(Stopped):
        contract.ask(RAISE, stop_at_second_step, apply=True, confirm=True)
    assert (len(model_server.calls), contract.untouched) == (1, True)


def test_an_answer_can_be_stopped_while_it_is_written(contract, model_server, monkeypatch):
    def stop(event):
        if model_server.calls:
            raise Stopped

    monkeypatch.setattr("docmile.assistant.engines.steps.loop._SECONDS_BETWEEN_REPORTS", 0)
    model_server.queue(Says("No hi ha cap comentari.", hold=(hold := threading.Event())))
    with pytest.raises(Stopped) as raised:
        contract.ask(ABOUT_COMMENTS, stop)
    hold.set()
    assert "_report_writing" in [entry.name for entry in raised.traceback]


@pytest.mark.parametrize("reply", [Fails(400, "This model does not support tools"), "Fet!"])
def test_a_server_without_functions_keeps_the_single_call_and_says_so(
    contract, model_server, reply
):
    change = {"paragraph_id": 4, "find": "24.000", "replace": "30.000"}
    model_server.queue(reply, {"changes": [change]})
    result = contract.ask(RAISE)
    assert (len(result.changes), codes(result.warnings)[0]) == (1, "NO_FUNCTION_CALLING")
    assert not model_server.calls[1].functions


def test_what_the_single_call_cannot_do_is_tried_in_steps(contract, model_server, monkeypatch):
    gave_up = JobResult("", warnings=[Notice("CANNOT_DO.step", part="tot", reason="No")])
    monkeypatch.setattr("docmile.assistant.pipeline.propose", lambda job, engine: gave_up)
    model_server.queue(PRICE + swap(7, "1.200", "1.500"), "Fet.")
    result = contract.ask("Posa el total de la taula a 30.000", apply=True)
    assert (len(result.changes), result.intent.in_steps, contract.untouched) == (2, True, True)
    assert "CANNOT_DO" not in codes(result.warnings)


def test_a_fix_that_turns_out_to_be_another_edit_is_tried_in_steps(contract, model_server):
    gave_up = '{"changes": [], "cannot_do": [{"part": "tot", "reason": "No és cap falta"}]}'
    model_server.queue(gave_up, swap(7, "1.200", "1.500"), "Fet.")
    result = contract.ask("En Biel té raó, corregeix-ho", apply=True)
    assert (len(result.changes), result.intent.in_steps, contract.untouched) == (1, True, True)


def test_a_rewording_among_the_parts_is_guarded_for_meaning(model_desk, model_server):
    desk = model_desk("L'empresa no pot subcontractar el servei.\n\nSigna Anna Puig.")
    model_server.queue(swap(1, "no pot", "pot"), "Signa Anna Puig [[§2]].")
    (change,) = desk.ask("Simplifica el text i digues-me qui signa el contracte").changes
    assert change.held
    assert "no pot" in model_server.calls[1].results[0]


def test_text_of_a_long_document_is_changed_only_once_it_has_been_read(model_desk, model_server):
    desk, blind = model_desk(long_markdown(12)), uses("rewrite", paragraph_id=54, new_text="Nou.")
    model_server.queue(blind + uses("read", first_id=54, last_id=54) + blind, "Fet.")
    result = desk.ask("Canvia la data límit al 5 de juliol i tot el que en depengui")
    refused, _, made = model_server.calls[1].results
    assert ("OUT_OF_SCOPE" in refused, made[:11]) == (True, "Made edit 1")
    assert (result.used_full_context, codes(result.warnings)[0]) == (False, "PARTIAL_CONTEXT")


def test_a_dry_run_shows_the_first_step(contract, model_server):
    context = contract.ask(RAISE, dry_run=True).context
    model_server.queue(PRICE, "Fet.")
    contract.ask(RAISE)
    assert context == model_server.calls[0].input
