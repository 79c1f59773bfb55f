"""A model that either gives a whole, usable reply or raises an error that says why not."""

import json
import random
import re
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from threading import Lock
from time import monotonic, sleep
from typing import Any, TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from docmile.models.errors import UnusableReply, explain
from docmile.models.protocol import CallFailed, Ending, Prompt, Provider, Reply, Schema, TokenUsage

T = TypeVar("T")
TextListener = Callable[[str], object]

_ATTEMPTS = 4
_LONGEST_WAIT = 20
_PASSING = ("connection", 429, 500, 502, 503, 529)
# Gemini may name no field at all, even for a schema that is only too intricate for it.
_OPTIONS = {
    "temperature": re.compile("temperature|contains an invalid argument"),
    "schema": re.compile("response_format|schema|contains an invalid argument"),
}
_ENDINGS = {"cut_off": "MODEL_CUT_OFF", "blocked": "MODEL_BLOCKED", "failed": "MODEL_INTERRUPTED"}
_WRAPPING = re.compile(r"(?:\s*<think>.*?</think>)?(?:[^{\[`]*```\w*(?P<fenced>.*)```)?", re.DOTALL)
_REPAIR = (
    "\n\nYour previous reply to this was not valid JSON of the required form. Reply again with "
    "one JSON object and nothing else. It must follow this schema:\n{schema}"
)
_SCHEMA_IN_WORDS = "\n\nReply with one JSON object and nothing else, following this schema:\n{}"


class Model:
    """Safe to share between threads. ``connect`` is called once, when first needed."""

    def __init__(self, name: str, connect: Callable[[], Provider], timeout: float) -> None:
        self.name = name
        self._connect, self._timeout = connect, timeout
        self._provider: Provider | None = None
        self._connecting = Lock()
        self._refused: set[str] = set()

    def text(self, prompt: Prompt, on_text: TextListener | None = None) -> Reply[str]:
        """The whole reply. With ``on_text`` it is streamed; an error there stops the call."""
        return self._complete(prompt, None, on_text)

    def json(self, prompt: Prompt, schema: Schema, parse: Callable[[Any], T]) -> Reply[T]:
        """What ``parse`` makes of the decoded reply. It raises ``ValueError`` for a wrong one.

        A reply that is not JSON, or is wrong, is asked for once more.
        """
        usage = TokenUsage()
        repair = replace(prompt, input=prompt.input + _REPAIR.format(schema=json.dumps(schema)))
        for attempt in (prompt, repair):
            try:
                reply = self._complete(attempt, schema, None)
            except UnusableReply as error:
                error.usage += usage
                raise
            usage += reply.usage
            with suppress(ValueError, RecursionError):
                return Reply(parse(_decode(reply.value)), usage)
        raise _unusable("MODEL_INVALID_JSON", usage)

    def _complete(
        self, prompt: Prompt, schema: Schema | None, on_text: TextListener | None
    ) -> Reply[str]:
        retrying = Retrying(
            retry=retry_if_exception(lambda e: isinstance(e, CallFailed) and e.cause in _PASSING),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=_wait,
            sleep=sleep,
            reraise=True,
        )
        try:
            return retrying(self._negotiate, prompt, schema, on_text, set(self._refused))
        except CallFailed as failure:
            raise explain(failure, self.name, self._timeout) from None

    def _negotiate(
        self, prompt: Prompt, schema: Schema | None, on_text: TextListener | None, refused: set[str]
    ) -> Reply[str]:
        """Call without the ``refused`` options, dropping any more that the model objects to.

        They are left out for good only once a call without them has worked.
        """
        if "temperature" in refused:
            prompt = replace(prompt, temperature=None)
        if "schema" in refused and schema is not None:
            system = prompt.system + _SCHEMA_IN_WORDS.format(json.dumps(schema))
            prompt, schema = replace(prompt, system=system), None
        try:
            reply = self._call(prompt, schema, on_text)
        except CallFailed as failure:
            sent = {"temperature": prompt.temperature, "schema": schema}
            named = (o for o, words in _OPTIONS.items() if words.search(failure.said))
            option = next((option for option in named if sent[option] is not None), None)
            if option is None or failure.cause not in (400, 422):
                raise
            refused.add(option)
            return self._negotiate(prompt, schema, on_text, refused)
        self._refused |= refused
        return reply

    def _call(
        self, prompt: Prompt, schema: Schema | None, on_text: TextListener | None
    ) -> Reply[str]:
        parts = self._connected().call(prompt, schema, stream=on_text is not None)
        pieces: list[str] = []
        ending = Ending("failed", TokenUsage())
        deadline = monotonic() + self._timeout
        try:
            with closing(parts):
                for part in parts:
                    if isinstance(part, Ending):
                        ending = part
                    elif part:
                        pieces.append(part)
                        _pass_on(part, on_text, deadline)
        except CallFailed as failure:
            # What has been shown cannot be taken back, so the call is not made again.
            if not pieces or failure.cause == "timeout":
                raise
        return _whole("".join(pieces), ending)

    def _connected(self) -> Provider:
        with self._connecting:
            self._provider = self._provider or self._connect()
            return self._provider


def _pass_on(piece: str, on_text: TextListener | None, deadline: float) -> None:
    if on_text is not None:
        # The SDKs time each read, which a model that never stops would always satisfy.
        if monotonic() > deadline:
            raise CallFailed("timeout")
        on_text(piece)


def _whole(text: str, ending: Ending) -> Reply[str]:
    if ending.outcome != "complete":
        raise _unusable(_ENDINGS[ending.outcome], ending.usage)
    if not text.strip():
        raise _unusable("MODEL_EMPTY", ending.usage)
    return Reply(text, ending.usage)


def _unusable(key: str, usage: TokenUsage) -> UnusableReply:
    error = UnusableReply(key)
    error.usage = usage
    return error


def _decode(text: str) -> Any:
    """JSON, also in a code fence or after the thoughts that some local models write out."""
    wrapping = _WRAPPING.match(text)
    assert wrapping is not None
    return json.loads(wrapping["fenced"] or text[wrapping.end() :], strict=False)


def _wait(state: RetryCallState) -> float:
    failure = state.outcome and state.outcome.exception()
    asked = (failure.retry_after or "") if isinstance(failure, CallFailed) else ""
    longest = 0.5 * 2.0 ** (state.attempt_number - 1)
    wait = max(float(asked) if asked.isdecimal() else 0, random.uniform(longest / 2, longest))
    return min(wait, _LONGEST_WAIT)
