"""The time and memory of each local model, in a process of its own and on one thread.

python -m tests.benchmarks.local_models
"""

import json
import os
import re
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from docmile.models.local import open_ranker, open_verifier
from docmile.settings import load_settings
from docmile.text.tokens import sentences
from tests.benchmarks.clocks import cpu_seconds
from tests.support.corpus import required_data

PAIRS = 40


def measure(role):
    lines = (required_data() / "eval" / "qa_ca.jsonl").read_text("utf-8").splitlines()
    texts = [text for line in lines for text in json.loads(line)["paragraphs"]][:PAIRS]
    if role == "verifier":
        verifier = open_verifier(load_settings())
        firsts = [text[slice(*next(iter(sentences(text))))] for text in texts]
        work, given = verifier.judge, [(first, first) for first in firsts]
    else:
        ranker = open_ranker(load_settings())
        work, given = lambda passages: ranker.score("Qui ho va decidir?", passages), texts
    loading, working = cpu_seconds(work, given[:1]), cpu_seconds(work, given)
    memory = dict(re.findall(r"(\w+):\s+(\d+) kB", Path("/proc/self/status").read_text()))
    peak, own = (int(memory[name]) // 1024 for name in ("VmHWM", "RssAnon"))
    return (
        f"{role}: {loading:.1f} s to load, {1000 * working / PAIRS:.0f} ms a pair, "
        f"{peak} MB at most, of which {own} MB stay and are not shared"
    )


def main():
    if not (open_verifier(load_settings()) and open_ranker(load_settings())):
        print("Not measured, for want of the local models: make local")
        return
    os.environ["OMP_NUM_THREADS"] = "1"
    for role in ("verifier", "ranker"):
        with ProcessPoolExecutor(1) as process:
            print(process.submit(measure, role).result())


if __name__ == "__main__":
    main()
