"""A model on a loopback port that speaks both Gemini's and OpenAI's protocols to the real SDKs.

A reply is a string, a dict or list (sent as JSON), a ``Says``, a ``Fails``, a ``Trickles``, the
result of ``uses``, or a function from the ``Call`` to any of those.
"""

import json
import re
import threading
import time
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import pytest

KEY = "test-key-0123456789"


@dataclass
class Says:
    text: str | list[str]
    """A list gives the pieces of a stream; a string is streamed word by word."""
    ending: str = "complete"
    """``complete``, ``cut_off``, ``blocked``, ``early`` (a clean close) or ``dropped``."""
    hold: threading.Event | None = None
    """Waited for after a stream's first piece, or before a whole reply."""
    calls: list[tuple[str, dict | str]] = field(default_factory=list)
    """Functions, each with its arguments. A string is sent as their JSON text, however wrong."""
    error: dict | None = None
    """An error event that ends the stream."""

    @property
    def pieces(self):
        return re.findall(r"\s*\S+|\s+", self.text) if isinstance(self.text, str) else self.text

    def __add__(self, other):
        return Says(self.text + other.text, calls=self.calls + other.calls)


def uses(function, /, **arguments):
    """A turn that calls a function. Add turns to make several calls at once."""
    return Says("", calls=[(function, arguments)])


@dataclass
class Trickles:
    """Keep-alives for so many seconds, and then silence until the client leaves."""

    seconds: float = float("inf")


@dataclass
class Fails:
    status: int
    message: str = "It failed."
    headers: dict = field(default_factory=dict)
    body: str | None = None
    """Sent as it is, in place of an error object."""


@dataclass
class Call:
    path: str
    headers: dict
    body: dict

    @property
    def gemini(self):
        return self.path.partition("?")[0].endswith("/interactions")

    @property
    def system(self):
        return self.body["system_instruction"] if self.gemini else self._message(0)

    @property
    def input(self):
        sent = self.body["input"] if self.gemini else self._message(1)
        return sent if isinstance(sent, str) else sent[0]["content"][0]["text"]

    @property
    def functions(self):
        """Those on offer, by name."""
        offered = (tool.get("function", tool) for tool in self.body.get("tools", ()))
        return {function["name"]: function for function in offered}

    @property
    def history(self):
        """What follows the first input, in the provider's own form."""
        sent = self.body["input"] if self.gemini else self.body["messages"][1:]
        return [] if isinstance(sent, str) else sent[1:]

    @property
    def results(self):
        """The text of every function's result so far."""
        if self.gemini:
            return [step["result"] for step in self.history if step["type"] == "function_result"]
        return [message["content"] for message in self.history if message["role"] == "tool"]

    @property
    def thinking(self):
        return self.body.get("generation_config", {}).get("thinking_level")

    @property
    def temperature(self):
        return self.body.get("generation_config", self.body).get("temperature")

    @property
    def schema(self):
        form = self.body.get("response_format", {})
        return form.get("json_schema", form).get("schema")

    @property
    def stream(self):
        return bool(self.body.get("stream"))

    def _message(self, place):
        return self.body["messages"][place]["content"]


class ModelServer(ThreadingHTTPServer):
    """Answers from the queue, then with ``default``, and else with a 400."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.reset()

    def reset(self):
        self.calls, self.replies, self.default = [], deque(), None

    def queue(self, *replies):
        self.replies.extend(replies)

    def settings(self, family="gemini", name="test"):
        """Keywords for ``Settings``."""
        url = self.url + ("/v1" if family == "openai" else "")
        return {"model": f"{family}:{name}", f"{family}_api_key": KEY, f"{family}_base_url": url}

    def environment(self, family="gemini"):
        if family == "openai":
            return {"DOCMILE_MODEL": "openai:test", "OPENAI_BASE_URL": f"{self.url}/v1"}
        return {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": self.url}

    def reply_to(self, call):
        self.calls.append(call)
        if not _is_intact(call):
            return Fails(400, "Request contains an invalid argument.")
        try:
            reply = self.replies.popleft()
        except IndexError:
            reply = Fails(400, "No reply is queued.") if self.default is None else self.default
        reply = reply(call) if callable(reply) else reply
        if isinstance(reply, dict | list):
            reply = json.dumps(reply, ensure_ascii=False)
        return Says(reply) if isinstance(reply, str) else reply


def _signature(call_id):
    return f"c2ln+/{call_id}=="


def _is_intact(call):
    """As the services demand: each call comes back signed, and is answered by id and name."""
    called, answered = [], []
    for before, step in pairwise([{}, *call.history]):
        if step.get("type") == "function_call":
            signed = before.get("signature") == _signature(step["id"])
            if not signed and before.get("type") != "function_call":
                return False
            called.append((step["id"], step["name"]))
        elif step.get("type") == "function_result":
            answered.append((step["call_id"], step.get("name")))
        elif step.get("role") == "tool":
            answered.append(step["tool_call_id"])
        for made in step.get("tool_calls", ()):
            if made.get("extra_content") != {"signature": _signature(made["id"])}:
                return False
            json.loads(made["function"]["arguments"])
            called.append(made["id"])
    return called == answered


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        reply = self.server.reply_to(call)
        if isinstance(reply, Fails):
            error = json.dumps({"error": {"code": reply.status, "message": reply.message}})
            self._send(reply.status, error if reply.body is None else reply.body, reply.headers)
        elif isinstance(reply, Trickles):
            self._trickle(call, reply.seconds)
        elif call.stream:
            self._stream((_gemini_events if call.gemini else _openai_chunks)(call, reply), reply)
        else:
            _wait(reply)
            self._send(200, json.dumps((_gemini if call.gemini else _openai)(call, reply)), {})

    def _send(self, status, text, headers):
        data = text.encode()
        self._start(status, {"Content-Type": "application/json", **headers}, len(data))
        self.wfile.write(data)

    def _start(self, status, headers, length=None):
        self.send_response(status)
        size = {"Transfer-Encoding": "chunked"} if length is None else {"Content-Length": length}
        for name, value in (headers | size).items():
            self.send_header(name, str(value))
        self.end_headers()

    def _trickle(self, call, seconds):
        kind = "text/event-stream" if call.stream else "application/json"
        data, end = b": keep-alive\n\n" if call.stream else b"\n", time.monotonic() + seconds
        self._start(200, {"Content-Type": kind})
        while time.monotonic() < end:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
            time.sleep(0.05)
        self.rfile.read(1)
        self.close_connection = True

    def _stream(self, events, reply):
        self._start(200, {"Content-Type": "text/event-stream"})
        for event in events:
            data = f"data: {event if event == '[DONE]' else json.dumps(event)}\n\n".encode()
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
        if reply.ending == "dropped":
            self.close_connection = True
        else:
            self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *args):
        pass


def _wait(reply):
    if reply.hold:
        reply.hold.wait(30)


def _paced(reply):
    for piece in reply.pieces:
        yield piece
        _wait(reply)


def _tokens(call, reply):
    sent = call.system + call.input + "".join(call.results)
    return len(sent) // 4 + 1, len("".join(reply.pieces)) // 4 + 1


def _calls(call, reply):
    for place, (name, arguments) in enumerate(reply.calls):
        yield f"call-{len(call.history)}-{place}", name, arguments


def _halves(arguments):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return text[: len(text) // 2], text[len(text) // 2 :]


def _gemini(call, reply):
    sent, received = _tokens(call, reply)
    step = {"type": "model_output", "content": [{"type": "text", "text": "".join(reply.pieces)}]}
    if reply.ending == "blocked":
        step = {"type": "model_output", "error": {"code": 3, "message": "Blocked for SAFETY."}}
    steps = [] if reply.calls and not reply.text else [step]
    for place, (id_, name, arguments) in enumerate(_calls(call, reply)):
        steps += [{"type": "thought", "signature": _signature(id_)}] * (place == 0)
        steps.append({"type": "function_call", "id": id_, "name": name, "arguments": arguments})
    done = "requires_action" if reply.calls else "completed"
    return {
        "id": "interaction",
        "status": {"complete": done, "cut_off": "incomplete"}.get(reply.ending, "failed"),
        "steps": steps,
        "usage": {"total_input_tokens": sent, "total_output_tokens": received},
    }


def _gemini_events(call, reply):
    summary = _gemini(call, reply)
    yield {"event_type": "interaction.created", "interaction": {"id": "i", "status": "in_progress"}}
    for index, step in enumerate(summary.pop("steps")):
        if step["type"] == "thought":
            deltas = [{"type": "thought_signature", "signature": step.pop("signature")}]
        elif step["type"] == "function_call":
            halves, step["arguments"] = _halves(step["arguments"]), {}
            deltas = [{"type": "arguments_delta", "arguments": half} for half in halves]
        else:
            step = {"type": "model_output"}
            deltas = ({"type": "text", "text": piece} for piece in _paced(reply))
        yield {"event_type": "step.start", "index": index, "step": step}
        for delta in deltas:
            yield {"event_type": "step.delta", "index": index, "delta": delta}
        yield {"event_type": "step.stop", "index": index}
    if reply.error or reply.ending == "blocked":
        error = reply.error or {"code": "safety", "message": "Blocked."}
        yield {"event_type": "error", "error": error}
    elif reply.ending in ("complete", "cut_off"):
        yield {"event_type": "interaction.completed", "interaction": summary}
        yield "[DONE]"


_FINISH_REASONS = {"complete": "stop", "cut_off": "length", "blocked": "content_filter"}


def _openai(call, reply):
    sent, received = _tokens(call, reply)
    message = {"role": "assistant", "content": "".join(reply.pieces)}
    finish = _FINISH_REASONS.get(reply.ending, "error")
    for id_, name, arguments in _calls(call, reply):
        function = {"name": name, "arguments": "".join(_halves(arguments))}
        made = {"id": id_, "type": "function", "function": function}
        made["extra_content"] = {"signature": _signature(id_)}
        message.setdefault("tool_calls", []).append(made)
    finish = "tool_calls" if reply.calls and finish == "stop" else finish
    return {
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {"prompt_tokens": sent, "completion_tokens": received},
    }


def _openai_chunks(call, reply):
    whole = _openai(call, reply)
    (choice,) = whole["choices"]
    for piece in _paced(reply):
        yield {"choices": [{"index": 0, "delta": {"content": piece}}]}
    for index, made in enumerate(choice["message"].get("tool_calls", ())):
        made["function"]["arguments"], rest = _halves(made["function"]["arguments"])
        for piece in (made, {"function": {"arguments": rest}}):
            yield {"choices": [{"index": 0, "delta": {"tool_calls": [{"index": index, **piece}]}}]}
    if reply.error:
        yield {"error": reply.error}
    elif reply.ending in _FINISH_REASONS:
        yield {"choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]}
        yield {"choices": [], "usage": whole["usage"]}
        yield "[DONE]"


@contextmanager
def running_model_server():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(scope="session")
def _shared_model_server():
    with running_model_server() as server:
        yield server


@pytest.fixture
def model_server(_shared_model_server, model_waits):
    """The server, with nothing queued and no calls. Retries do not wait."""
    _shared_model_server.reset()
    return _shared_model_server


@pytest.fixture
def model_waits(monkeypatch):
    """The seconds that calls to a model would have slept between attempts."""
    waits = []
    monkeypatch.setattr("docmile.models.model.sleep", waits.append)
    return waits
