"""Any server that speaks OpenAI's chat completions: llama.cpp, vLLM, Ollama and the like."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import httpx2
import openai
from openai.types import CompletionUsage
from openai.types.chat import ChatCompletion, ChatCompletionChunk

from docmile.models.protocol import CallFailed, Ending, FinishReason, Prompt, Schema, TokenUsage

_OUTCOMES: dict[str | None, FinishReason] = {
    "length": "cut_off",
    "content_filter": "blocked",
    "error": "failed",
    "abort": "failed",
}


class OpenAICompatible:
    def __init__(self, model: str, key: str | None, url: str | None, timeout: float) -> None:
        self._model = model
        # The SDK insists on a key, which a server of one's own usually ignores.
        self._client = openai.OpenAI(
            api_key=key or "none", base_url=url, timeout=timeout, max_retries=0
        )
        self._completions: Any = self._client.chat.completions

    def call(
        self, prompt: Prompt, schema: Schema | None, stream: bool
    ) -> Generator[str | Ending, None, None]:
        body = {"model": self._model, **_body(prompt, schema)}
        with _failures():
            if stream:
                body |= {"stream": True, "stream_options": {"include_usage": True}}
                with self._completions.create(**body) as chunks:
                    yield from _read_chunks(chunks)
            else:
                yield from _read_whole(self._completions.create(**body))


def _body(prompt: Prompt, schema: Schema | None) -> dict[str, Any]:
    roles = {"system": prompt.system, "user": prompt.input}
    body: dict[str, Any] = {"messages": [{"role": r, "content": t} for r, t in roles.items()]}
    if prompt.temperature is not None:
        body["temperature"] = prompt.temperature
    if schema is not None:
        named = {"name": "reply", "schema": dict(schema)}
        body["response_format"] = {"type": "json_schema", "json_schema": named}
    return body


def _read_whole(completion: ChatCompletion) -> Iterator[str | Ending]:
    outcome: FinishReason = "complete"
    for choice in completion.choices[:1]:
        yield _text(choice.message.content)
        refused = bool(choice.message.refusal)
        outcome = "blocked" if refused else _OUTCOMES.get(choice.finish_reason, "complete")
    yield Ending(outcome, _usage(completion.usage))


def _read_chunks(chunks: Iterable[ChatCompletionChunk]) -> Iterator[str | Ending]:
    outcome: FinishReason = "failed"
    usage, refused = None, False
    for chunk in chunks:
        usage = chunk.usage or usage
        for choice in (chunk.choices or [])[:1]:
            if choice.delta:
                yield _text(choice.delta.content)
                refused = refused or bool(choice.delta.refusal)
            if choice.finish_reason:
                outcome = _OUTCOMES.get(choice.finish_reason, "complete")
    yield Ending("blocked" if refused else outcome, _usage(usage))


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
    except (openai.APIError, AttributeError, TypeError, ValueError):
        # The SDK builds its objects from whatever arrives, without checking it.
        raise CallFailed("garbled") from None
