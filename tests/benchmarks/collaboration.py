"""Many operations with a collaborator at work, judged by the identity of each character.

python -m tests.benchmarks.collaboration [OPERATIONS [FIRST_SEED]]
"""

import gc
import json
import random
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

from docmile.sandbox import Sandbox
from tests.support.collaboration import Collaboration
from tests.support.corpus import RECORDED
from tests.support.random_changes import random_document
from tests.support.service import caller_for

PER_DOCUMENT = 25
REPORT_EVERY = 100
RECORDED_EVERY = 11
LARGEST_BYTES = 130_000


def source_for(seed, rng):
    recorded = [path for path in RECORDED if path.stat().st_size < LARGEST_BYTES]
    if recorded and seed % RECORDED_EVERY == 0:
        return json.loads(rng.choice(recorded).read_bytes())
    return random_document(rng)


def main(operations=10_000, first_seed=1000):
    counts, failures = Counter(), []
    with tempfile.TemporaryDirectory() as home, Sandbox() as first:
        caller = caller_for(first, home=Path(home), database_url=None)
        # A picture is thousands of tuples, which the collector would walk again and again.
        gc.freeze()
        gc.set_threshold(100_000)
        for seed in count(first_seed):
            rng, google = random.Random(seed), Sandbox("contrary" if seed % 2 else "observed")
            session = Collaboration(google, caller, source_for(seed, rng), rng)
            try:
                session.run(PER_DOCUMENT)
            except Exception as failure:
                failures.append(seed)
                print(f"Seed {seed}: {failure!r}", flush=True)
            if session.counts["undos elsewhere refused"]:
                print(f"Seed {seed} refused an undo with the work elsewhere", flush=True)
            counts += session.counts
            if counts["operations"] >= operations:
                break
            if (seed + 1 - first_seed) % REPORT_EVERY == 0:
                print(f"To seed {seed}: {summary(counts, failures)}", flush=True)
        caller.db.dispose()
    print(summary(counts, failures))


def summary(counts, failures):
    parts = [
        f"{counts['operations']:,} operations, {len(failures)} failures (target 0)",
        f"{counts['stand-ins']} writes on text that could not be told from their own",
    ]
    for name, total in (("accepts", "accept"), ("undos", "undo"), ("undos elsewhere",) * 2):
        refused, tried = counts[f"{name} refused"], counts[total]
        parts.append(f"refused {refused:,} of {tried:,} {name} ({refused / (tried or 1):.1%})")
    return "; ".join(parts)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
