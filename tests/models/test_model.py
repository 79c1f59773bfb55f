"""Both real SDKs against a loopback server, with good, wrong and broken replies."""

import json
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import BaseModel

from docmile.errors import DocmileError
from docmile.models import Prompt, json_schema, open_model
from docmile.settings import Settings
from tests.support.models import KEY, Fails, Says, Trickles

PROMPT = Prompt("Be brief.", "The secret budget is 1.500 €.", temperature=0.3)


class Count(BaseModel):
    count: int


@pytest.fixture(params=["gemini", "openai"])
def connect(request, model_server):
    def connect(name="test", **overrides):
        return open_model(Settings(**model_server.settings(request.param, name), **overrides))

    return connect


@pytest.fixture
def model(connect):
    return connect()


def count(model):
    return model.json(PROMPT, json_schema(Count), Count.model_validate)


def failure(call, *args):
    with pytest.raises(DocmileError) as raised:
        call(*args)
    return raised.value


def test_a_prompt_arrives_whole_and_its_tokens_are_counted(model, model_server):
    model_server.queue("Són 1.500 €.")
    reply = model.text(PROMPT)
    (call,) = model_server.calls
    assert (call.system, call.input, call.temperature) == (PROMPT.system, PROMPT.input, 0.3)
    assert reply.value == "Són 1.500 €."
    assert (reply.usage.input_tokens, reply.usage.output_tokens) == (10, 4)


def test_text_is_passed_on_before_the_reply_ends(model, model_server):
    seen, pieces = threading.Event(), []
    model_server.queue(Says(["Un", " dos"], hold=seen))
    reply = model.text(PROMPT, lambda piece: (pieces.append(piece), seen.set()))
    assert (pieces, reply.value, reply.usage.output_tokens) == (["Un", " dos"], "Un dos", 2)


def test_a_listener_can_stop_the_call_with_its_own_error(model, model_server):
    def stop(piece):
        raise ValueError("Gone")

    model_server.queue("Un dos tres")
    with pytest.raises(ValueError, match="Gone"):
        model.text(PROMPT, stop)


@pytest.mark.parametrize(
    "text",
    [
        '{"count": 3}',
        '```json\n{"count": 3}\n```',
        'Here it is:\n```\n{"count": 3, "code": "```"}\n```\nAnything else?',
        '<think>Maybe {"count": 2}?</think>\n{"count": 3}',
        '{"count": 3, "code": "```py\n1```"}',
    ],
)
def test_json_is_read_however_it_is_wrapped(model, model_server, text):
    model_server.queue(text)
    assert count(model).value == Count(count=3)
    assert model_server.calls[0].schema == json_schema(Count)


@pytest.mark.parametrize("wrong", ['{"count": ', '{"count": "many"}', "[" * 5000])
def test_invalid_json_is_asked_for_once_more(model, model_server, wrong):
    model_server.queue(wrong, {"count": 3})
    reply = count(model)
    assert reply.value.count == 3
    assert "not valid JSON" in model_server.calls[1].input
    assert reply.usage.input_tokens > 20


def test_invalid_json_twice_is_an_error_that_still_counts_its_tokens(model, model_server):
    model_server.default = "Three."
    error = failure(count, model)
    assert (error.code, len(model_server.calls)) == ("MODEL_INVALID_JSON", 2)
    assert error.usage.output_tokens == 4


@pytest.mark.parametrize("listener", [None, len], ids=["whole", "streamed"])
@pytest.mark.parametrize(
    ("reply", "code", "calls"),
    [
        (Says("Un dos", "cut_off"), "MODEL_CUT_OFF", 1),
        (Says("", "blocked"), "MODEL_BLOCKED", 1),
        (Says("Un dos", "early"), "MODEL_INTERRUPTED", 1),
        (Says("Un dos", "dropped"), "MODEL_INTERRUPTED", 1),
        (Says(" \n"), "MODEL_EMPTY", 1),
        (Fails(400, f"API key not valid: {KEY}"), "MODEL_BAD_KEY", 1),
        (Fails(401), "MODEL_BAD_KEY", 1),
        (Fails(404), "MODEL_NOT_FOUND", 1),
        (Fails(400, "The request exceeds the context size."), "MODEL_PROMPT_TOO_LONG", 1),
        (Fails(400, "Input blocked: PROHIBITED_CONTENT"), "MODEL_BLOCKED", 1),
        (Fails(400, f"Cannot read {PROMPT.input}"), "MODEL_REFUSED", 1),
        (Fails(429), "MODEL_RATE_LIMITED", 4),
        (Fails(503, body="<h1>Down</h1>"), "MODEL_UNAVAILABLE", 4),
    ],
)
def test_a_failure_is_named_and_quotes_nothing(model, model_server, listener, reply, code, calls):
    model_server.default = reply
    error = failure(model.text, PROMPT, listener)
    assert (error.code, len(model_server.calls)) == (code, calls)
    logged = "".join(traceback.format_exception(error))
    assert KEY not in logged
    assert "secret" not in logged


@pytest.mark.parametrize("listener", [None, len], ids=["whole", "streamed"])
@pytest.mark.parametrize(
    "body", ["<html>", "", "[]", "{}", "null", '{"choices": [{}], "steps": 3, "usage": 1}']
)
def test_a_server_that_is_not_a_model_gives_an_error(model, model_server, body, listener):
    model_server.default = Fails(200, body=body)
    assert failure(model.text, PROMPT, listener).code in ("MODEL_UNAVAILABLE", "MODEL_INTERRUPTED")


def test_a_rate_limit_is_waited_out_as_long_as_asked(model, model_server, model_waits):
    model_server.queue(Fails(429, headers={"Retry-After": "7"}), Fails(500), "Fet.")
    assert model.text(PROMPT).value == "Fet."
    assert model_waits[0] == 7
    assert 0.5 <= model_waits[1] <= 1


@pytest.mark.parametrize("listener", [None, len], ids=["whole", "streamed"])
def test_a_silent_model_times_out_and_is_not_called_again(connect, model_server, listener):
    hold = threading.Event()
    model_server.default = Says("Un dos", hold=hold)
    error = failure(connect(model_timeout=0.2).text, PROMPT, listener)
    hold.set()
    assert error.code == "MODEL_TIMEOUT"
    assert len(model_server.calls) <= 1


@pytest.mark.parametrize("listener", [None, len], ids=["whole", "streamed"])
@pytest.mark.parametrize("reply", [Trickles(), Trickles(0.15)], ids=["for ever", "then silence"])
def test_keep_alives_do_not_put_off_the_timeout(connect, model_server, listener, reply):
    model_server.default = reply
    assert failure(connect(model_timeout=0.25).text, PROMPT, listener).code == "MODEL_TIMEOUT"
    assert len(model_server.calls) <= 1


def test_a_model_that_never_stops_times_out(connect, model_server):
    model_server.queue("again " * 100_000)
    assert failure(connect(model_timeout=0.2).text, PROMPT, len).code == "MODEL_TIMEOUT"


def in_http(code, message):
    status = 503 if code == "unavailable" else 429
    return Fails(status, body=json.dumps({"error": {"code": code, "message": message}}))


def in_stream(code, message):
    return Says("", error={"code": code, "message": message})


@pytest.mark.parametrize("sent", [in_http, in_stream])
@pytest.mark.parametrize(
    ("code", "message", "wait"),
    [
        ("rate_limit_exceeded", "Please retry in 41.5s.", 41.5),
        ("quota_exceeded", "Please retry in 12s.", 12),
        ("too_many_requests", "Please try again in 2500ms.", 2.5),
        ("unavailable", "The model is overloaded.", pytest.approx(0.375, abs=0.125)),
    ],
)
def test_a_busy_minute_is_waited_out(model, model_server, model_waits, sent, code, message, wait):
    model_server.queue(sent(code, message), "Fet.")
    assert model.text(PROMPT, len).value == "Fet."
    assert model_waits == [wait]


@pytest.mark.parametrize("sent", [in_http, in_stream])
@pytest.mark.parametrize(
    ("code", "message", "advice"),
    [
        ("quota_exceeded", "Please retry in 8h26m6.7s.", "daily quota .* within 9 h"),
        ("quota_exceeded", "You exceeded your quota.", "daily quota .* tomorrow"),
        ("resource_exhausted", "RequestsPerDay. Retry in 9s.", "daily quota"),
        ("rate_limit_exceeded", "Please retry in 2m3s.", "Try again in 123 s"),
        ("insufficient_quota", "Check your plan.", "no credit"),
    ],
)
def test_a_longer_limit_is_told_at_once(model, model_server, sent, code, message, advice):
    model_server.default = sent(code, message)
    with pytest.raises(DocmileError, match=advice) as raised:
        model.text(PROMPT, len)
    assert (raised.value.code, len(model_server.calls)) == ("MODEL_RATE_LIMITED", 1)


def test_a_wait_that_would_pass_the_timeout_is_not_begun(connect, model_server, model_waits):
    model_server.default = Fails(429, "Please retry in 30s.")
    assert "30 s" in str(failure(connect(model_timeout=10).text, PROMPT))
    assert model_waits == []


def test_a_limit_reached_in_mid_reply_is_named_and_not_retried(model, model_server):
    model_server.default = Says("Un dos", error={"code": "rate_limit_exceeded"})
    assert failure(model.text, PROMPT, len).code == "MODEL_RATE_LIMITED"
    assert len(model_server.calls) == 1


def test_refused_options_are_left_out_from_then_on(connect, model_server):
    def picky(call):
        if call.temperature is not None:
            return Fails(400, "Unsupported parameter: 'temperature'.")
        return Fails(400, "This response_format is unavailable.") if call.schema else {"count": 3}

    model_server.default = picky
    assert [count(connect("picky")).value.count for _ in range(2)] == [3, 3]
    assert [call.temperature for call in model_server.calls] == [0.3, None, None, None]
    assert '"count"' in model_server.calls[-1].system


@pytest.mark.parametrize(
    "said", ["Request contains an invalid argument.", "The schema has too many states."]
)
def test_a_schema_is_put_in_words_however_its_refusal_is_worded(connect, model_server, said):
    model_server.default = lambda call: Fails(400, said) if call.schema else {"count": 3}
    assert count(connect(f"wary-{len(said)}")).value.count == 3


def test_an_option_is_kept_if_leaving_it_out_did_not_help(connect, model_server):
    model_server.default = Fails(400, "Request contains an invalid argument.")
    assert failure(count, connect("moody")).code == "MODEL_REFUSED"
    model_server.default = {"count": 3}
    count(connect("moody"))
    assert model_server.calls[-1].schema == json_schema(Count)


def test_threads_share_one_model_and_get_their_own_replies(connect, model_server):
    model_server.default = lambda call: call.input
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda n: connect().text(Prompt("Echo.", str(n)), len).value, range(12))
    assert list(replies) == [str(n) for n in range(12)]
    assert connect() is connect()
