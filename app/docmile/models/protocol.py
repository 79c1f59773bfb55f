"""What goes to a model, what comes back, and the one method that a provider has to offer."""

import json
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, Protocol, Self, TypeVar

T = TypeVar("T")
Schema = Mapping[str, Any]
FinishReason = Literal["complete", "cut_off", "blocked", "failed"]
Thinking = Literal["low", "medium", "high"]


class Function(NamedTuple):
    """Something that a model may ask to have run."""

    name: str
    description: str
    parameters: Schema


@dataclass(frozen=True, repr=False)
class FunctionCall:
    id: str
    name: str
    arguments: Mapping[str, Any] | None
    """None if what the model wrote is not a JSON object."""

    @classmethod
    def read(cls, id_: str, name: str, arguments: object) -> Self:
        """``arguments`` as a server sends them: decoded, as JSON text, or left out."""
        if isinstance(arguments, str | None):
            try:
                arguments = json.loads(arguments or "{}", strict=False)
            except (ValueError, RecursionError):
                arguments = None
        return cls(id_, name, arguments if isinstance(arguments, dict) else None)


@dataclass(frozen=True, repr=False)
class FunctionResult:
    call: FunctionCall
    text: str
    failed: bool = False


@dataclass(frozen=True, repr=False)
class ModelTurn:
    """A reply that may call functions."""

    text: str
    calls: Sequence[FunctionCall] = ()
    record: Sequence[Mapping[str, Any]] = ()
    """The reply in its provider's own form. It holds the signatures of the model's thoughts,
    which have to go back unchanged."""


class Exchange(NamedTuple):
    """An earlier turn of the model's, and a result for each of its calls."""

    turn: ModelTurn
    results: Sequence[FunctionResult]


@dataclass(frozen=True, repr=False)
class Prompt:
    system: str
    input: str
    temperature: float | None = None
    thinking: Thinking | None = None
    """How long Gemini thinks. Left to itself it thinks long, and bills for it."""
    functions: Sequence[Function] = ()
    exchanges: Sequence[Exchange] = ()
    """What has followed ``input``. No server keeps it, so it is all sent each time."""

    @property
    def characters(self) -> int:
        """Roughly how long the request is."""
        earlier = [(turn.record, [r.text for r in results]) for turn, results in self.exchanges]
        rest = json.dumps([*self.functions, *earlier], ensure_ascii=False) if self.functions else ""
        return len(self.system) + len(self.input) + len(rest)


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
    """How a reply ended, according to the server, and the rest of its ``ModelTurn``."""

    reason: FinishReason
    usage: TokenUsage
    calls: Sequence[FunctionCall] = ()
    record: Sequence[Mapping[str, Any]] = ()


class CallFailed(Exception):
    """A call that gave no reply. ``said`` can quote the prompt or the key, so it is never shown."""

    final = False
    """Whether some of the reply has been passed on, which rules out another attempt."""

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
        self, prompt: Prompt, schema: Schema | None, stream: bool, seconds: float
    ) -> Generator[str | Ending, None, None]:
        """The reply's text, in pieces if ``stream``, and its ending if the server sent one.

        Raises ``CallFailed``, with the HTTP status as its cause if there was one, and with
        ``timeout`` once ``seconds`` have passed.
        """
        ...
