"""Any server that speaks OpenAI's chat completions: llama.cpp, vLLM, Ollama and the like."""

import json
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

import httpx2
import openai
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletion, ChatCompletionChunk

from docmile.models.deadline import deadline, event_hooks
from docmile.models.errors import stream_failure
from docmile.models.protocol import (
    CallFailed,
    Ending,
    FinishReason,
    FunctionCall,
    Prompt,
    Schema,
    TokenUsage,
)

_REASONS: dict[str | None, FinishReason] = {
    "length": "cut_off",
    "content_filter": "blocked",
    "error": "failed",
    "abort": "failed",
}
_IN_PIECES = ("content", "arguments", "reasoning", "reasoning_content")


class OpenAICompatible:
    def __init__(self, model: str, key: str | None, url: str | None) -> None:
        self._model = model
        self._client = openai.OpenAI(
            api_key=key or "none",  # The SDK insists on one, which one's own server ignores.
            base_url=url,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(event_hooks=event_hooks()),
        )
        self._completions: Any = self._client.chat.completions

    def call(
        self, prompt: Prompt, schema: Schema | None, stream: bool, seconds: float
    ) -> Generator[str | Ending, None, None]:
        body = {"model": self._model, "timeout": seconds, **_body(prompt, schema)}
        with deadline(seconds), _failures():
            if stream:
                body |= {"stream": True, "stream_options": {"include_usage": True}}
                with self._completions.create(**body) as chunks:
                    yield from _read_chunks(chunks)
            else:
                yield from _read_whole(self._completions.create(**body))


def _body(prompt: Prompt, schema: Schema | None) -> dict[str, Any]:
    body: dict[str, Any] = {"messages": list(_messages(prompt))}
    if prompt.temperature is not None:
        body["temperature"] = prompt.temperature
    if schema is not None:
        named = {"name": "reply", "schema": dict(schema)}
        body["response_format"] = {"type": "json_schema", "json_schema": named}
    if prompt.functions:
        body["tools"] = [{"type": "function", "function": f._asdict()} for f in prompt.functions]
    return body


def _messages(prompt: Prompt) -> Iterator[Mapping[str, Any]]:
    yield {"role": "system", "content": prompt.system}
    yield {"role": "user", "content": prompt.input}
    for turn, results in prompt.exchanges:
        yield from turn.record
        for result in results:
            yield {"role": "tool", "tool_call_id": result.call.id, "content": result.text}


def _read_whole(completion: ChatCompletion) -> Iterator[str | Ending]:
    reason: FinishReason = "complete"
    message: dict[str, Any] = {}
    for choice in completion.choices[:1]:
        message = choice.message.to_dict(warnings=False)
        reason = _REASONS.get(choice.finish_reason, "complete")
        yield _text(message.get("content"))
    yield _ending(reason, completion.usage, message)


def _read_chunks(chunks: Iterable[ChatCompletionChunk]) -> Iterator[str | Ending]:
    reason: FinishReason = "failed"
    usage = None
    message: dict[str, Any] = {}
    calls: dict[object, dict[str, Any]] = {}
    for chunk in chunks:
        usage = chunk.usage or usage
        for choice in (chunk.choices or [])[:1]:
            delta: dict[str, Any] = choice.delta.to_dict(warnings=False) if choice.delta else {}
            yield _text(delta.get("content"))
            for piece in delta.pop("tool_calls", None) or ():
                _merge(_call_for(piece, calls), piece)
            _merge(message, delta)
            if choice.finish_reason:
                reason = _REASONS.get(choice.finish_reason, "complete")
    yield _ending(reason, usage, message | {"tool_calls": list(calls.values())})


def _call_for(piece: dict[str, Any], calls: dict[object, dict[str, Any]]) -> dict[str, Any]:
    """The call that a piece belongs to. Some servers give all calls one index, or none."""
    index = piece.pop("index", None)
    latest = calls.setdefault(index, {})
    if piece.get("id") and latest.get("id") not in (None, piece["id"]):
        calls[latest["id"]] = calls.pop(index)
    return calls.setdefault(index, {})


def _merge(whole: dict[str, Any], piece: Mapping[str, Any]) -> None:
    for name, value in piece.items():
        if isinstance(value, dict):
            _merge(whole.setdefault(name, {}), value)
        elif name in whole and value and (name in _IN_PIECES or isinstance(value, list)):
            whole[name] += value
        elif value:
            whole[name] = value


def _ending(reason: FinishReason, usage: CompletionUsage | None, message: dict[str, Any]) -> Ending:
    """How a reply ended, with its calls and its record.

    Fields that the SDK does not know are kept: servers put thoughts and signatures there.
    """
    calls = []
    for raw in message.get("tool_calls") or ():
        function = raw.setdefault("function", {})
        id_ = raw.get("id") or uuid4().hex[:9]
        call = FunctionCall.read(id_, str(function.get("name")), function.get("arguments"))
        calls.append(call)
        raw |= {"id": id_, "type": "function"}
        # Servers decode the history, and would refuse all of it for one call that they cannot.
        if not (call.arguments and isinstance(function["arguments"], str)):
            function["arguments"] = json.dumps(call.arguments or {}, ensure_ascii=False)
    record = {"content": None} | {name: value for name, value in message.items() if value}
    reason = "blocked" if message.get("refusal") else reason
    return Ending(reason, _usage(usage), calls, [record | {"role": "assistant"}])


def _text(content: object) -> str:
    if not isinstance(content, str | None):
        raise CallFailed("garbled")
    return content or ""


def _usage(usage: CompletionUsage | None) -> TokenUsage:
    if usage is None:
        return TokenUsage()
    return TokenUsage(int(usage.prompt_tokens or 0), int(usage.completion_tokens or 0))


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except (openai.APITimeoutError, httpx2.TimeoutException):
        raise CallFailed("timeout") from None
    except (openai.APIConnectionError, httpx2.TransportError):
        raise CallFailed("connection") from None
    except openai.APIStatusError as error:
        retry_after = error.response.headers.get("retry-after")
        raise CallFailed(error.status_code, str(error.body), retry_after) from None
    except openai.APIError as error:
        raise stream_failure(str(error.body)) or CallFailed("garbled") from None
    except (AttributeError, TypeError, ValueError):
        # The SDK builds its objects from whatever arrives, without checking it.
        raise CallFailed("garbled") from None
