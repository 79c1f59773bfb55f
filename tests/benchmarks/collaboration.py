"""Many operations with a collaborator at work, judged by the identity of each character.

python -m tests.benchmarks.collaboration [OPERATIONS [FIRST_SEED]]
"""

import json
import random
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

from docmile.sandbox import Sandbox
from tests.support.collaboration import Collaboration, random_document
from tests.support.corpus import RECORDED
from tests.support.service import caller_for

PER_DOCUMENT = 25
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
        for seed in count(first_seed):
            rng, google = random.Random(seed), Sandbox("contrary" if seed % 2 else "observed")
            session = Collaboration(google, caller, source_for(seed, rng), rng)
            try:
                session.run(PER_DOCUMENT)
            except Exception as failure:
                failures.append(seed)
                print(f"Seed {seed}: {failure!r}", flush=True)
            counts += session.counts
            if counts["operations"] >= operations:
                break
        caller.db.dispose()
    print(f"{counts['operations']:,} operations, {len(failures)} failures (target 0)")
    print(f"{counts['stand-ins']} writes on text that could not be told from their own")
    for name, total in (("accepts", "accept"), ("undos", "undo"), ("undos elsewhere",) * 2):
        refused = counts[f"{name} refused"]
        print(f"Refused {refused:,} of {counts[total]:,} {name}: {refused / counts[total]:.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
