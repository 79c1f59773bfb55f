"""Function calls through both real SDKs, whole and streamed.

The server refuses a history whose signatures, ids or names are not as it sent them.
"""

import json
from dataclasses import replace

import pytest

from docmile.errors import DocmileError
from docmile.models import Exchange, Function, FunctionResult, Prompt, open_model
from docmile.models.errors import NoFunctionCalling
from docmile.settings import Settings
from tests.support.models import Fails, Says, uses

QUERY = {"type": "object", "properties": {"query": {"type": "string"}}}
PROMPT = Prompt("Be brief.", "Preu?", thinking="low", functions=[Function("find", "Finds.", QUERY)])

both_ways = pytest.mark.parametrize("listener", [None, len], ids=["whole", "streamed"])


@pytest.fixture(params=["gemini", "openai"])
def model(request, model_server):
    return open_model(Settings(**model_server.settings(request.param)))


def answered(prompt, turn):
    results = [FunctionResult(call, f"Result of {call.name}") for call in turn.calls]
    return replace(prompt, exchanges=[*prompt.exchanges, Exchange(turn, results)])


@both_ways
def test_calls_arrive_and_the_history_goes_back_signed(model, model_server, listener):
    first = Says("Let me look.") + uses("find", query="preu «3 €»") + uses("count")
    model_server.queue(first, uses("find", query=None), "<think>Hm.</think> Són 3 €.")
    turn = model.turn(PROMPT, listener).value
    assert [(call.name, call.arguments) for call in turn.calls] == [
        ("find", {"query": "preu «3 €»"}),
        ("count", {}),
    ]
    prompt = answered(PROMPT, turn)
    prompt = answered(prompt, model.turn(prompt, listener).value)
    last = model.turn(prompt, listener).value
    assert (last.text, list(last.calls)) == ("Són 3 €.", [])
    sent = model_server.calls[-1]
    assert (len(model_server.calls), sent.input, sent.system) == (3, "Preu?", "Be brief.")
    assert sent.functions["find"]["parameters"] == QUERY
    assert sent.results == ["Result of find", "Result of count", "Result of find"]
    assert "Let me look." in json.dumps(sent.history)
    assert sent.stream == (listener is not None)


@both_ways
def test_gemini_gets_its_steps_back_exactly(model_server, listener):
    model = open_model(Settings(**model_server.settings()))
    model_server.queue(uses("find", query="preu", page=None), "Fet.")
    model.turn(answered(PROMPT, model.turn(PROMPT, listener).value), listener)
    thought, call, result = model_server.calls[1].history
    assert thought == {"type": "thought", "signature": "c2ln+/call-0-0=="}
    named = {"type": "function_call", "id": "call-0-0", "name": "find"}
    assert call == named | {"arguments": {"query": "preu", "page": None}}
    assert (result["name"], result["is_error"]) == ("find", False)
    assert [(c.body["store"], c.thinking) for c in model_server.calls] == [(False, "low")] * 2


def test_the_server_of_these_tests_refuses_a_history_without_its_signatures(model, model_server):
    model_server.default = uses("find", query="preu")
    turn = model.turn(PROMPT).value
    forged = json.loads(json.dumps(turn.record).replace("c2ln", "AAAA"))
    with pytest.raises(DocmileError, match="refused"):
        model.turn(answered(PROMPT, replace(turn, record=forged)))


@both_ways
@pytest.mark.parametrize("arguments", ['{"query": "pr', "[1]", '"preu"', "[" * 5000])
def test_malformed_arguments_do_not_spoil_the_history(model, model_server, listener, arguments):
    model_server.queue(Says("", calls=[("find", arguments)]), "Fet.")
    turn = model.turn(PROMPT, listener).value
    assert [call.arguments for call in turn.calls] == [None]
    assert model.turn(answered(PROMPT, turn), listener).value.text == "Fet."


@both_ways
def test_calls_of_a_reply_that_was_cut_off_are_not_made(model, model_server, listener):
    model_server.queue(Says("", "cut_off", calls=[("find", {"query": "pr"})]))
    with pytest.raises(DocmileError, match="cut off"):
        model.turn(PROMPT, listener)


@pytest.mark.parametrize(
    "refusal",
    [
        Fails(500, "tools param requires --jinja flag"),
        Fails(400, "registry.ollama.ai/library/gemma does not support tools"),
        Fails(400, '"auto" tool choice requires --enable-auto-tool-choice'),
    ],
)
def test_a_server_without_functions_is_recognised_at_once(model, model_server, refusal):
    model_server.default = refusal
    with pytest.raises(NoFunctionCalling):
        model.turn(PROMPT)
    assert len(model_server.calls) == 1


@pytest.mark.parametrize("index", [{}, {"index": 0}], ids=["no index", "one index"])
def test_streamed_calls_are_told_apart_by_their_ids(model_server, index):
    calls = [{**index, "id": n, "function": {"name": n, "arguments": "{}"}} for n in "abc"]
    choices = [{"delta": {"tool_calls": [call]}} for call in calls] + [{"finish_reason": "stop"}]
    body = "".join(f"data: {json.dumps({'choices': [choice]})}\n\n" for choice in choices)
    model_server.queue(Fails(200, headers={"Content-Type": "text/event-stream"}, body=body))
    turn = open_model(Settings(**model_server.settings("openai"))).turn(PROMPT, len).value
    assert [(call.name, call.arguments) for call in turn.calls] == [(n, {}) for n in "abc"]
