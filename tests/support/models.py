"""A model on a loopback port that speaks both Gemini's and OpenAI's protocols to the real SDKs.

A reply is a string, a dict or list (sent as JSON), a ``Says``, a ``Fails``, or a function from the
``Call`` to any of those.
"""

import json
import re
import threading
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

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

    @property
    def pieces(self):
        return re.findall(r"\s*\S+|\s+", self.text) if isinstance(self.text, str) else self.text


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
        return self.body["input"] if self.gemini else self._message(1)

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
        try:
            reply = self.replies.popleft()
        except IndexError:
            reply = Fails(400, "No reply is queued.") if self.default is None else self.default
        reply = reply(call) if callable(reply) else reply
        if isinstance(reply, dict | list):
            reply = json.dumps(reply, ensure_ascii=False)
        return Says(reply) if isinstance(reply, str) else reply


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
    return len(call.system + call.input) // 4 + 1, len("".join(reply.pieces)) // 4 + 1


def _gemini(call, reply):
    sent, received = _tokens(call, reply)
    step = {"type": "model_output", "content": [{"type": "text", "text": "".join(reply.pieces)}]}
    if reply.ending == "blocked":
        step = {"type": "model_output", "error": {"code": 3, "message": "Blocked for SAFETY."}}
    return {
        "id": "interaction",
        "status": {"complete": "completed", "cut_off": "incomplete"}.get(reply.ending, "failed"),
        "steps": [step],
        "usage": {"total_input_tokens": sent, "total_output_tokens": received},
    }


def _gemini_events(call, reply):
    yield {"event_type": "interaction.created", "interaction": {"id": "i", "status": "in_progress"}}
    yield {"event_type": "step.start", "index": 0, "step": {"type": "model_output"}}
    for piece in _paced(reply):
        yield {"event_type": "step.delta", "index": 0, "delta": {"type": "text", "text": piece}}
    if reply.ending == "blocked":
        yield {"event_type": "error", "error": {"code": "safety", "message": "Blocked."}}
    elif reply.ending in ("complete", "cut_off"):
        yield {"event_type": "step.stop", "index": 0}
        summary = {key: value for key, value in _gemini(call, reply).items() if key != "steps"}
        yield {"event_type": "interaction.completed", "interaction": summary}
        yield "[DONE]"


_FINISH_REASONS = {"complete": "stop", "cut_off": "length", "blocked": "content_filter"}


def _openai(call, reply):
    sent, received = _tokens(call, reply)
    message = {"role": "assistant", "content": "".join(reply.pieces)}
    finish = _FINISH_REASONS.get(reply.ending, "error")
    return {
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {"prompt_tokens": sent, "completion_tokens": received},
    }


def _openai_chunks(call, reply):
    for piece in _paced(reply):
        yield {"choices": [{"index": 0, "delta": {"content": piece}}]}
    if finish := _FINISH_REASONS.get(reply.ending):
        yield {"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]}
        yield {"choices": [], "usage": _openai(call, reply)["usage"]}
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
