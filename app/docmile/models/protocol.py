"""What goes to a model, what comes back, and the one method that a provider has to offer."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

T = TypeVar("T")
Schema = Mapping[str, Any]
FinishReason = Literal["complete", "cut_off", "blocked", "failed"]


@dataclass(frozen=True, repr=False)
class Prompt:
    system: str
    input: str
    temperature: float | None = None


@dataclass(frozen=True)
class TokenUsage:
    input_tokens: int = 0
    output_tokens: int = 0
    """Thinking included, as it is billed."""

    def __add__(self, other: "TokenUsage") -> "TokenUsage":
        return TokenUsage(
            self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens
        )


@dataclass(frozen=True)
class Reply(Generic[T]):
    value: T
    usage: TokenUsage


class Ending(NamedTuple):
    """How a reply ended, according to the server."""

    outcome: FinishReason
    usage: TokenUsage


class CallFailed(Exception):
    """A call that gave no reply. ``said`` can quote the prompt or the key, so it is never shown."""

    def __init__(
        self,
        cause: int | Literal["timeout", "connection", "garbled"],
        said: str = "",
        retry_after: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause, self.said, self.retry_after = cause, said.lower(), retry_after


class Provider(Protocol):
    """One model behind one SDK. It makes a single attempt, and may be shared between threads."""

    def call(
        self, prompt: Prompt, schema: Schema | None, stream: bool
    ) -> Generator[str | Ending, None, None]:
        """The reply's text, in pieces if ``stream``, and its ending if the server sent one.

        Raises ``CallFailed``, with the HTTP status as its cause if there was one.
        """
        ...
