"""A verifier that asks the configured model, and shows it nothing but the pairs."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel, StrictBool

from docmile.assistant.engines.calls import Calls, in_parallel
from docmile.assistant.job import Job
from docmile.assistant.prompting.markers import block, escape
from docmile.assistant.prompting.templates import wording
from docmile.models import Prompt, json_schema
from docmile.text.verifier import Entailment

Pair = tuple[str, str]


class PairJudgement(BaseModel):
    pair: int
    b_follows_from_a: StrictBool
    a_follows_from_b: StrictBool


class VerifierReply(BaseModel):
    judgements: list[PairJudgement]


class ModelVerifier:
    """One call, unless the pairs are more than a prompt holds."""

    def __init__(self, job: Job, calls: Calls) -> None:
        self._job, self._calls = job, calls

    def judge(self, pairs: Sequence[Pair]) -> list[Entailment | None]:
        # A pair is sent once, and judged in both directions.
        sent: dict[frozenset[str], Pair] = {}
        for pair in pairs:
            sent.setdefault(frozenset(pair), pair)
        follows: dict[Pair, bool] = {}
        for judged in in_parallel(self._job, self._ask, list(self._batches([*sent.values()]))):
            follows |= judged if isinstance(judged, dict) else {}
        return [Entailment(follows[pair], 0) if pair in follows else None for pair in pairs]

    def _batches(self, pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
        room = 2 * self._job.settings.context_budget
        batch: list[Pair] = []
        size = 0
        for a, b in pairs:
            if batch and size + len(a) + len(b) > room:
                yield batch
                batch, size = [], 0
            batch.append((a, b))
            size += len(a) + len(b)
        yield batch

    def _ask(self, pairs: Sequence[Pair]) -> dict[Pair, bool]:
        blocks = (
            block(f"PAIR {number}", f"A: {escape(a)}\nB: {escape(b)}")
            for number, (a, b) in enumerate(pairs, 1)
        )
        request = Prompt(wording("verifier"), "".join(blocks).rstrip(), temperature=0)
        reply = self._calls.json("verifier", request, json_schema(VerifierReply), _read)
        follows: dict[Pair, bool] = {}
        for one in reply.judgements:
            if 1 <= one.pair <= len(pairs):
                a, b = pairs[one.pair - 1]
                follows |= {(a, b): one.b_follows_from_a, (b, a): one.a_follows_from_b}
        return follows


def _read(decoded: Any) -> VerifierReply:
    return VerifierReply.model_validate(decoded)
