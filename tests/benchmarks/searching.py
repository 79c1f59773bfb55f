"""Whether many searches of one text are linear: ten times the changes in ten times the text."""

import random
from time import process_time

from docmile import limits
from docmile.document import read_document
from docmile.importers import text_document
from docmile.tools import resolve_all

CHARACTERS = 1_000_000
SHAPES = {
    "exact": lambda a, b: {"paragraph_id": 1, "find": f"{a} {b}", "replace": f"{a} x"},
    "misspaced": lambda a, b: {"paragraph_id": 1, "find": f"{a}  {b}", "replace": f"{a} x"},
    "absent": lambda a, b: {"paragraph_id": 1, "find": f"{b} {a}", "replace": "x"},
    "term": lambda a, b: {"tool": "replace_term", "find": a, "replace": "x"},
}


def seconds(characters, shape, separator=" "):
    rng = random.Random(0)
    words = ["".join(rng.choices("abcdeilmnorstu", k=8)) for _ in range(characters // 10)]
    lines = (" ".join(words[n : n + 10]) for n in range(0, len(words), 10))
    document = read_document(text_document(separator.join(lines)))
    step = 10 * (CHARACTERS // 100 // limits.CHANGES or 1)
    changes = [shape(*words[n : n + 2]) for n in range(0, len(words), step)]
    started = process_time()
    resolve_all(document, changes[: limits.CHANGES * characters // CHARACTERS])
    return process_time() - started


def main():
    trials = [(f"{name}, one paragraph", shape, " ") for name, shape in SHAPES.items()]
    for name, *trial in [*trials, ("term, many paragraphs", SHAPES["term"], "\n")]:
        small, large = (seconds(size, *trial) for size in (CHARACTERS // 10, CHARACTERS))
        print(f"{name}: {small:.2f} s and {large:.2f} s, {large / small:.1f} times (target 15)")


if __name__ == "__main__":
    main()
