"""A model that either gives a whole, usable reply or raises an error that says why not."""

import json
import random
import re
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from math import inf
from threading import Lock
from time import monotonic, sleep
from typing import Any, TypeVar

from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception,
    stop_after_attempt,
    stop_before_delay,
)

from docmile.models.errors import (
    NoFunctionCalling,
    UnusableReply,
    explain,
    is_spent,
    says_no_functions,
    wait_asked,
)
from docmile.models.protocol import (
    CallFailed,
    Ending,
    ModelTurn,
    Prompt,
    Provider,
    Reply,
    Schema,
    TokenUsage,
)

T = TypeVar("T")
TextListener = Callable[[str], object]

_ATTEMPTS = 4
_LONGEST_WAIT = 60
_PASSING = ("connection", 429, 500, 502, 503, 529)
# Gemini may name no field at all, even for a schema that is only too intricate for it.
_OPTIONS = {
    "temperature": re.compile("temperature|contains an invalid argument"),
    "schema": re.compile("response_format|schema|contains an invalid argument"),
    "thinking": re.compile("thinking|contains an invalid argument"),
}
_ENDINGS = {"cut_off": "MODEL_CUT_OFF", "blocked": "MODEL_BLOCKED", "failed": "MODEL_INTERRUPTED"}
_THOUGHTS = re.compile(r"^\s*<think>.*?</think>", re.DOTALL)
_WRAPPING = re.compile(r"(?:[^{\[`]*```\w*(?P<fenced>.*)```)?", re.DOTALL)
_REPAIR = (
    "\n\nYour previous reply to this was not valid JSON of the required form. Reply again with "
    "one JSON object and nothing else. It must follow this schema:\n{schema}"
)
_SCHEMA_IN_WORDS = "\n\nReply with one JSON object and nothing else, following this schema:\n{}"


class Model:
    """A language model, with its retries and time limit.

    Safe to share between threads. ``connect`` is called once, when first needed.
    """

    def __init__(self, name: str, connect: Callable[[], Provider], timeout: float) -> None:
        self.name = name
        self._connect, self._timeout = connect, timeout
        self._provider: Provider | None = None
        self._connecting = Lock()
        self._refused: set[str] = set()

    def text(self, prompt: Prompt, on_text: TextListener | None = None) -> Reply[str]:
        """The whole reply. With ``on_text`` it is streamed; an error there stops the call."""
        reply = self._complete(prompt, None, on_text, self._timeout)
        return Reply(reply.value.text, reply.usage)

    def turn(
        self, prompt: Prompt, on_text: TextListener | None = None, seconds: float = inf
    ) -> Reply[ModelTurn]:
        """The next turn of a prompt with functions, within ``seconds`` and the usual timeout.

        Raises ``NoFunctionCalling`` if the server does not take them.
        """
        reply = self._complete(prompt, None, on_text, min(seconds, self._timeout))
        text = _THOUGHTS.sub("", reply.value.text).strip()
        return Reply(replace(reply.value, text=text), reply.usage)

    def json(self, prompt: Prompt, schema: Schema, parse: Callable[[Any], T]) -> Reply[T]:
        """What ``parse`` makes of the decoded reply. It raises ``ValueError`` for a wrong one.

        A reply that is not JSON, or is wrong, is asked for once more.
        """
        usage = TokenUsage()
        repair = replace(prompt, input=prompt.input + _REPAIR.format(schema=json.dumps(schema)))
        for attempt in (prompt, repair):
            try:
                reply = self._complete(attempt, schema, None, self._timeout)
            except UnusableReply as error:
                error.usage += usage
                raise
            usage += reply.usage
            with suppress(ValueError, RecursionError):
                return Reply(parse(_decode(reply.value.text)), usage)
        raise _unusable("MODEL_INVALID_JSON", usage)

    def _complete(
        self, prompt: Prompt, schema: Schema | None, on_text: TextListener | None, seconds: float
    ) -> Reply[ModelTurn]:
        """One usable turn. All the attempts, and the waits between them, share ``seconds``."""
        provider = self._connected()
        end = monotonic() + seconds

        def worth_retrying(error: BaseException) -> bool:
            return (
                isinstance(error, CallFailed)
                and error.cause in _PASSING
                and not (error.final or is_spent(error))
                and not (prompt.functions and says_no_functions(error))
                and wait_asked(error) <= min(_LONGEST_WAIT, end - monotonic())
            )

        retrying = Retrying(
            retry=retry_if_exception(worth_retrying),
            stop=stop_after_attempt(_ATTEMPTS) | stop_before_delay(seconds),
            wait=_wait,
            sleep=sleep,
            reraise=True,
        )
        call = partial(_call, provider, on_text, end)
        try:
            return retrying(self._negotiate, call, prompt, schema, set(self._refused))
        except CallFailed as failure:
            if prompt.functions and not prompt.exchanges and says_no_functions(failure):
                raise NoFunctionCalling("NO_FUNCTION_CALLING") from None
            raise explain(failure, self.name, seconds) from None

    def _negotiate(
        self,
        call: Callable[[Prompt, Schema | None], Reply[ModelTurn]],
        prompt: Prompt,
        schema: Schema | None,
        refused: set[str],
    ) -> Reply[ModelTurn]:
        """Call without the ``refused`` options, dropping any more that the model objects to.

        They are left out for good only once a call without them has worked.
        """
        if "temperature" in refused:
            prompt = replace(prompt, temperature=None)
        if "thinking" in refused:
            prompt = replace(prompt, thinking=None)
        if "schema" in refused and schema is not None:
            system = prompt.system + _SCHEMA_IN_WORDS.format(json.dumps(schema))
            prompt, schema = replace(prompt, system=system), None
        try:
            reply = call(prompt, schema)
        except CallFailed as failure:
            sent = dict(zip(_OPTIONS, (prompt.temperature, schema, prompt.thinking), strict=True))
            named = (o for o, words in _OPTIONS.items() if words.search(failure.said))
            option = next((option for option in named if sent[option] is not None), None)
            if option is None or failure.cause not in (400, 422):
                raise
            refused.add(option)
            return self._negotiate(call, prompt, schema, refused)
        self._refused |= refused
        return reply

    def _connected(self) -> Provider:
        with self._connecting:
            self._provider = self._provider or self._connect()
            return self._provider


def _call(
    provider: Provider,
    on_text: TextListener | None,
    end: float,
    prompt: Prompt,
    schema: Schema | None,
) -> Reply[ModelTurn]:
    if (seconds := end - monotonic()) <= 0:
        raise CallFailed("timeout")
    pieces: list[str] = []
    ending = Ending("failed", TokenUsage())
    try:
        with closing(provider.call(prompt, schema, on_text is not None, seconds)) as parts:
            for part in parts:
                if isinstance(part, Ending):
                    ending = part
                elif part:
                    pieces.append(part)
                    _pass_on(part, on_text, end)
    except CallFailed as failure:
        if not pieces:
            raise
        # What has been shown cannot be taken back, so the call is not made again.
        if failure.cause not in ("connection", "garbled"):
            failure.final = True
            raise
    turn = ModelTurn("".join(pieces), ending.calls if prompt.functions else (), ending.record)
    return _whole(turn, ending)


def _pass_on(piece: str, on_text: TextListener | None, end: float) -> None:
    # A connection that was shut on time can still have pieces waiting to be read.
    if monotonic() > end:
        raise CallFailed("timeout")
    if on_text is not None:
        on_text(piece)


def _whole(turn: ModelTurn, ending: Ending) -> Reply[ModelTurn]:
    if ending.reason != "complete":
        raise _unusable(_ENDINGS[ending.reason], ending.usage)
    if not (turn.text.strip() or turn.calls):
        raise _unusable("MODEL_EMPTY", ending.usage)
    return Reply(turn, ending.usage)


def _unusable(key: str, usage: TokenUsage) -> UnusableReply:
    error = UnusableReply(key)
    error.usage = usage
    return error


def _decode(text: str) -> Any:
    """JSON, also in a code fence or after the thoughts that some local models write out."""
    text = _THOUGHTS.sub("", text)
    wrapping = _WRAPPING.match(text)
    assert wrapping is not None
    return json.loads(wrapping["fenced"] or text[wrapping.end() :], strict=False)


def _wait(state: RetryCallState) -> float:
    failure = state.outcome and state.outcome.exception()
    asked = wait_asked(failure) if isinstance(failure, CallFailed) else 0
    longest = 0.5 * 2.0 ** (state.attempt_number - 1)
    return max(asked, random.uniform(longest / 2, longest))
