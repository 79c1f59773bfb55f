"""Calls to a model for one instruction: counted, and made in parallel for a long document."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from threading import Lock
from typing import Any, TypeVar

from docmile.assistant.job import Job
from docmile.errors import Throttled
from docmile.metrics import STAGE_SECONDS, TOKENS
from docmile.models import Model, ModelTurn, Prompt, Reply, Schema, TokenUsage, open_model
from docmile.models.errors import UnusableReply
from docmile.settings import Settings

T = TypeVar("T")
R = TypeVar("R")

CHARACTERS_PER_TOKEN = 3
"""On the safe side for Catalan and Spanish."""


class Calls:
    """The configured model, and what has been spent on it.

    ``allow`` raises if the user may not call it, and may return how many tokens they have left.
    """

    def __init__(self, settings: Settings, allow: Callable[[], int | None]) -> None:
        self.count, self.usage = 0, TokenUsage()
        self._settings, self._allow = settings, allow
        self._lock = Lock()

    @property
    def tokens(self) -> int:
        return self.usage.input_tokens + self.usage.output_tokens

    def check(self) -> Model:
        """The model, unless it is misconfigured or the first call is not allowed."""
        model = open_model(self._settings)
        assert model is not None
        if not self.count:
            self._allow()
        return model

    def text(
        self, task: str, prompt: Prompt, on_text: Callable[[str], object] | None = None
    ) -> str:
        return self._streamed(task, prompt, on_text, lambda model, to: model.text(prompt, to))

    def turn(
        self, task: str, prompt: Prompt, on_text: Callable[[str], object] | None, seconds: float
    ) -> ModelTurn:
        """One step of many, so the user's tokens are checked before each."""
        left = self._allow()
        if left is not None and self.tokens + tokens_in(prompt) > left:
            raise Throttled("TOKEN_LIMIT", limit=self._settings.tokens_per_day)
        return self._streamed(
            task, prompt, on_text, lambda model, to: model.turn(prompt, to, seconds)
        )

    def _streamed(
        self,
        task: str,
        prompt: Prompt,
        on_text: Callable[[str], object] | None,
        call: Callable[[Model, Callable[[str], object] | None], Reply[T]],
    ) -> T:
        received: list[str] = []

        def pass_on(piece: str) -> None:
            received.append(piece)
            assert on_text is not None
            on_text(piece)

        with self._calling(task) as model:
            try:
                reply = call(model, pass_on if on_text else None)
            except BaseException as error:
                # A stream that is stopped reports no usage, and is billed all the same.
                if received and not isinstance(error, UnusableReply):
                    self._spend(task, TokenUsage(tokens_in(prompt), len(received)))
                raise
        self._spend(task, reply.usage)
        return reply.value

    def json(self, task: str, prompt: Prompt, schema: Schema, parse: Callable[[Any], T]) -> T:
        with self._calling(task) as model:
            reply = model.json(prompt, schema, parse)
        self._spend(task, reply.usage)
        return reply.value

    @contextmanager
    def _calling(self, task: str) -> Iterator[Model]:
        with self._lock:
            model = self.check()
            self.count += 1
        try:
            with STAGE_SECONDS.labels("model").time():
                yield model
        except UnusableReply as error:
            self._spend(task, error.usage)
            raise

    def _spend(self, task: str, usage: TokenUsage) -> None:
        TOKENS.labels(task, "input").inc(usage.input_tokens)
        TOKENS.labels(task, "output").inc(usage.output_tokens)
        with self._lock:
            self.usage += usage


def tokens_in(prompt: Prompt) -> int:
    """An estimate."""
    return prompt.characters // CHARACTERS_PER_TOKEN


def in_parallel(job: Job, work: Callable[[T], R], items: Sequence[T]) -> list[R | UnusableReply]:
    """The results in order, reporting progress on this thread.

    An unusable reply is a result like any other, unless there is no other. Any other error stops
    the calls that have not started.
    """
    if len(items) == 1:
        return [work(items[0])]

    def attempt(item: T) -> R | UnusableReply:
        try:
            return work(item)
        except UnusableReply as error:
            return error

    pool = ThreadPoolExecutor(job.settings.model_parallelism)
    try:
        job.on_progress(0, len(items))
        futures = [pool.submit(attempt, item) for item in items]
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            job.on_progress(done, len(items))
    finally:
        pool.shutdown(cancel_futures=True)
    results = [future.result() for future in futures]
    failures = [result for result in results if isinstance(result, UnusableReply)]
    if failures and len(failures) == len(results):
        raise failures[0]
    return results
