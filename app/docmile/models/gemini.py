"""Gemini, by API key or through Vertex AI, over the Interactions API."""

from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self

from google import genai
from google.auth.credentials import Credentials, Scoped
from google.auth.exceptions import GoogleAuthError, TransportError

# The SDK exports the errors of the Interactions API from nowhere else.
from google.genai._interactions_errors import APIConnectionError, APIError, APITimeoutError
from google.genai.types import HttpOptions, HttpRetryOptions

from docmile.models.deadline import deadline, event_hooks
from docmile.models.errors import says_blocked, stream_failure
from docmile.models.protocol import (
    CallFailed,
    Ending,
    FinishReason,
    Function,
    FunctionCall,
    Prompt,
    Schema,
    TokenUsage,
)

_VERTEX_SCOPE = "https://www.googleapis.com/auth/cloud-platform"
_REASONS: dict[str, FinishReason] = {
    "completed": "complete",
    "requires_action": "complete",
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
    def with_key(cls, model: str, key: str, url: str | None) -> Self:
        return cls(model, genai.Client(enterprise=False, api_key=key, http_options=_options(url)))

    @classmethod
    def on_vertex(
        cls, model: str, credentials: Credentials, project: str, location: str, url: str | None
    ) -> Self:
        if isinstance(credentials, Scoped):
            credentials = credentials.with_scopes([_VERTEX_SCOPE])  # type: ignore[no-untyped-call]
        client = genai.Client(
            enterprise=True,
            credentials=credentials,
            project=project,
            location=location,
            http_options=_options(url),
        )
        return cls(model, client)

    def call(
        self, prompt: Prompt, schema: Schema | None, stream: bool, seconds: float
    ) -> Generator[str | Ending, None, None]:
        with deadline(seconds), _failures():
            reply = self._interactions.create(
                model=self._model,
                store=False,  # Otherwise Google may keep the document.
                stream=stream,
                automatic_continuation=False,
                timeout=seconds,
                **_body(prompt, schema),
            )
            if stream:
                with reply:
                    yield from _read_events(reply)
            else:
                ending = _ending(reply, [_plain(step) for step in reply.steps or ()])
                yield reply.output_text or ""
                yield ending


def _options(url: str | None) -> HttpOptions:
    return HttpOptions(
        base_url=url,
        retry_options=HttpRetryOptions(attempts=1),
        client_args={"event_hooks": event_hooks()},
    )


def _body(prompt: Prompt, schema: Schema | None) -> dict[str, Any]:
    body: dict[str, Any] = {"system_instruction": prompt.system, "input": prompt.input}
    options = {"temperature": prompt.temperature, "thinking_level": prompt.thinking}
    if config := {name: value for name, value in options.items() if value is not None}:
        body["generation_config"] = config
    if schema is not None:
        form = {"type": "text", "mime_type": "application/json", "schema": dict(schema)}
        body["response_format"] = form
    if prompt.functions:
        body["tools"] = [*map(_declaration, prompt.functions)]
        body["input"] = list(_history(prompt))
    return body


def _declaration(function: Function) -> dict[str, Any]:
    declared = {"type": "function", **function._asdict()}
    if not function.parameters.get("properties"):
        del declared["parameters"]  # Gemini has refused an object with no properties.
    return declared


def _history(prompt: Prompt) -> Iterator[Mapping[str, Any]]:
    yield {"type": "user_input", "content": [{"type": "text", "text": prompt.input}]}
    for turn, results in prompt.exchanges:
        yield from turn.record
        for result in results:
            yield {
                "type": "function_result",
                "call_id": result.call.id,
                "name": result.call.name,  # Optional in the SDK, and required by the service.
                "result": result.text,
                "is_error": result.failed,
            }


def _plain(part: Any) -> dict[str, Any]:
    """A part of a reply as the JSON that it came as."""
    return dict(part.to_dict(mode="json", warnings=False))


def _read_events(events: Iterator[Any]) -> Iterator[str | Ending]:
    """A streamed reply's text, and then its ending.

    The last event need not repeat the steps, so they are put together from their pieces.
    """
    steps: dict[int, dict[str, Any]] = {}
    for event in events:
        match getattr(event, "event_type", None):
            case "step.start" if event.step:
                step = steps[event.index] = _plain(event.step)
                if step["type"] == "model_output":
                    yield from (p["text"] for p in step.get("content", ()) if p["type"] == "text")
            case "step.delta":
                delta = _plain(event.delta)
                yield _extend(steps.setdefault(event.index, {"type": "model_output"}), delta)
            case "interaction.completed":
                yield _ending(event.interaction, [steps[i] for i in sorted(steps)], "completed")
            case "error":
                yield Ending(_failure([event.error]) or "failed", TokenUsage())
                return


def _extend(step: dict[str, Any], delta: Mapping[str, Any]) -> str:
    """Adds a piece to a step, and returns the text in it."""
    match delta["type"]:
        case "text":
            content = step.setdefault("content", [])
            if not content or content[-1]["type"] != "text":
                content.append({"type": "text", "text": ""})
            content[-1]["text"] += delta["text"]
            return str(delta["text"])
        case "thought_signature":
            step["signature"] = delta.get("signature")
        case "arguments_delta":
            so_far = step["arguments"] if isinstance(step.get("arguments"), str) else ""
            step["arguments"] = so_far + (delta.get("arguments") or "")
    return ""


def _ending(interaction: Any, steps: list[dict[str, Any]], implied_status: str = "") -> Ending:
    calls = []
    for step in steps:
        if step.get("type") == "function_call":
            calls.append(FunctionCall.read(step["id"], step["name"], step.get("arguments")))
            step["arguments"] = calls[-1].arguments or {}
    errors = [step.get("error") for step in steps]
    errors += [getattr(step, "error", None) for step in getattr(interaction, "steps", None) or ()]
    errors += getattr(interaction, "errors", None) or ()
    status = getattr(interaction, "status", None) or implied_status
    reason = _failure(errors) or _REASONS.get(status, "failed")
    return Ending(reason, _usage(getattr(interaction, "usage", None)), calls, steps)


def _failure(errors: list[Any]) -> FinishReason | None:
    """Why the errors in a reply ended it, if they say.

    Raises for a spent quota or an overloaded server, as their HTTP statuses would.
    """
    said = " ".join(str(error) for error in errors if error)
    if failure := stream_failure(said):
        raise failure
    return "blocked" if says_blocked(said) else None


def _usage(usage: Any) -> TokenUsage:
    if usage is None:
        return TokenUsage()
    received = (usage.total_output_tokens or 0) + (usage.total_thought_tokens or 0)
    sent = usage.total_input_tokens or max((usage.total_tokens or 0) - received, 0)
    return TokenUsage(sent, received)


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
    except (AttributeError, KeyError, TypeError, ValueError):
        # The SDK builds its objects from whatever arrives, without checking it.
        raise CallFailed("garbled") from None
