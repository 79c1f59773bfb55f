"""Gemini, by API key or through Vertex AI, over the Interactions API."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any, Self

from google import genai
from google.auth.credentials import Credentials, Scoped
from google.auth.exceptions import GoogleAuthError, TransportError

# The SDK exports the errors of the Interactions API from nowhere else.
from google.genai._interactions_errors import APIConnectionError, APIError, APITimeoutError
from google.genai.types import HttpOptions, HttpRetryOptions

from docmile.models.errors import says_blocked
from docmile.models.protocol import CallFailed, Ending, FinishReason, Prompt, Schema, TokenUsage

_VERTEX_SCOPE = "https://www.googleapis.com/auth/cloud-platform"
_OUTCOMES: dict[str, FinishReason] = {
    "completed": "complete",
    "incomplete": "cut_off",
    "budget_exceeded": "cut_off",
    "requires_continuation": "cut_off",
}


class Gemini:
    def __init__(self, model: str, client: genai.Client) -> None:
        self._model = model
        # The client closes its connections when it is collected, so it has to be kept.
        self._client = client
        self._interactions: Any = client.interactions

    @classmethod
    def with_key(cls, model: str, key: str, url: str | None, timeout: float) -> Self:
        options = _options(url, timeout)
        return cls(model, genai.Client(enterprise=False, api_key=key, http_options=options))

    @classmethod
    def on_vertex(
        cls,
        model: str,
        credentials: Credentials,
        project: str,
        location: str,
        url: str | None,
        timeout: float,
    ) -> Self:
        if isinstance(credentials, Scoped):
            credentials = credentials.with_scopes([_VERTEX_SCOPE])  # type: ignore[no-untyped-call]
        client = genai.Client(
            enterprise=True,
            credentials=credentials,
            project=project,
            location=location,
            http_options=_options(url, timeout),
        )
        return cls(model, client)

    def call(
        self, prompt: Prompt, schema: Schema | None, stream: bool
    ) -> Generator[str | Ending, None, None]:
        with _failures():
            reply = self._interactions.create(
                model=self._model,
                store=False,  # Otherwise Google may keep the document.
                stream=stream,
                automatic_continuation=False,
                **_body(prompt, schema),
            )
            if stream:
                with reply:
                    yield from _read_events(reply)
            else:
                yield reply.output_text or ""
                yield _ending(reply)


def _options(url: str | None, timeout: float) -> HttpOptions:
    milliseconds = max(1, round(timeout * 1000))
    return HttpOptions(
        base_url=url, timeout=milliseconds, retry_options=HttpRetryOptions(attempts=1)
    )


def _body(prompt: Prompt, schema: Schema | None) -> dict[str, Any]:
    body: dict[str, Any] = {"system_instruction": prompt.system, "input": prompt.input}
    if prompt.temperature is not None:
        body["generation_config"] = {"temperature": prompt.temperature}
    if schema is not None:
        form = {"type": "text", "mime_type": "application/json", "schema": dict(schema)}
        body["response_format"] = form
    return body


def _read_events(events: Iterator[Any]) -> Iterator[str | Ending]:
    for event in events:
        match getattr(event, "event_type", None):
            case "step.start" if event.step and event.step.type == "model_output":
                yield from (part.text for part in event.step.content or () if part.type == "text")
            case "step.delta" if event.delta.type == "text":
                yield event.delta.text
            case "interaction.completed":
                summary = event.interaction
                yield _ending(summary, "completed") if summary else Ending("complete", TokenUsage())
            case "error":
                yield Ending(
                    "blocked" if says_blocked(str(event.error)) else "failed", TokenUsage()
                )
                return


def _ending(interaction: Any, implied_status: str = "") -> Ending:
    errors = [getattr(step, "error", None) for step in interaction.steps or ()]
    errors += getattr(interaction, "errors", None) or ()
    blocked = any(says_blocked(str(error)) for error in errors if error)
    status = interaction.status or implied_status
    outcome = "blocked" if blocked else _OUTCOMES.get(status, "failed")
    if (usage := interaction.usage) is None:
        return Ending(outcome, TokenUsage())
    received = (usage.total_output_tokens or 0) + (usage.total_thought_tokens or 0)
    sent = usage.total_input_tokens or max((usage.total_tokens or 0) - received, 0)
    return Ending(outcome, TokenUsage(sent, received))


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except APITimeoutError:
        raise CallFailed("timeout") from None
    except (APIConnectionError, TransportError):
        raise CallFailed("connection") from None
    except GoogleAuthError:
        raise CallFailed(401) from None
    except APIError as error:
        response = getattr(error, "response", None)
        if response is None or response.is_success:
            raise CallFailed("garbled") from None
        retry_after = response.headers.get("retry-after")
        raise CallFailed(response.status_code, str(error.body), retry_after) from None
    except (AttributeError, TypeError, ValueError):
        # The SDK builds its objects from whatever arrives, without checking it.
        raise CallFailed("garbled") from None
