"""A long run of random edits, each judged and undone: ``python -m tests.benchmarks.soak [EDITS]``.

It uses generated documents and, when ``DOCMILE_TEST_DATA`` is set, the recorded ones.
"""

import json
import random
import sys
import time
from itertools import count

from docmile.sandbox import Sandbox
from tests.support.corpus import RECORDED
from tests.support.editing import Desk
from tests.support.random_edits import hold_to_the_laws, random_markdown

BATCHES = 4
RECORDED_EVERY = 10


def source(seed, rng):
    turn, place = divmod(seed // 2, RECORDED_EVERY)
    if place or not RECORDED:
        return random_markdown(rng)
    return json.loads(RECORDED[turn % len(RECORDED)].read_bytes())


def main(wanted=10_000):
    started, made, failures = time.process_time(), 0, []
    for seed in count():
        if made >= wanted:
            break
        rng = random.Random(seed)
        with Sandbox(("observed", "contrary")[seed % 2]) as google:
            desk = Desk(google, source(seed, rng))
            try:
                for _ in range(BATCHES):
                    made += hold_to_the_laws(desk, rng)
            except Exception as error:
                failures.append(seed)
                print(f"seed {seed}: {type(error).__name__}: {str(error)[:200]}")
    seconds = time.process_time() - started
    print(f"{made} edits to {seed} documents in {seconds:.0f} s: {len(failures)} failures")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
