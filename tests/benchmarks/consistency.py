"""The CPU that the consistency checks take for 100 pages, and how it grows with ten times more.

    python -m tests.benchmarks.consistency [--pages 100] [--shape NAME] [--profile]

A ratio near 10 is linear and one near 100 is quadratic. A page is 3,000 characters.
"""

import argparse
import random
from itertools import cycle

from docmile.document import read_document
from tests.benchmarks.timing import Stopwatch
from tests.evals.consistency import documents
from tests.support.consistency import findings_in
from tests.support.planting import INSERTIONS
from tests.support.prose import prose_json

PAGE = 3000


def real(language):
    texts = (d for spoken, _, d in documents("tuning") if spoken == language)
    return cycle([paragraph.text for document in texts for paragraph in document.paragraphs])


def figures():
    """Nothing but sums, tables and dates, all of them wrong."""
    chance = random.Random(1)
    while True:
        for _, write in INSERTIONS.values():
            yield from [*write(chance, "ca", 0, True).split("\n"), ""]


def counted(*lines):
    return (line.format(n=n, m=n % 90 + 1) for n in range(1, 10**7) for line in lines)


SHAPES = {
    "Catalan": lambda: real("ca"),
    "Spanish": lambda: real("es"),
    "English": lambda: real("en"),
    "only figures": figures,
    "one paragraph": lambda: real("es"),
    "one table": lambda: counted("|Item {m}|{m}|3|{n}|", "|Other|1|2|2|", "|Total|{n}|1|{m}|"),
    "equal numbers": lambda: counted("1. See clause 1 and clause {m}.2 (Price).", "a) Price"),
    "open brackets": lambda: counted('((((( «"Term {n}" means [the Term {m} Ltd and'),
}
DENSE = ("one table", "equal numbers", "open brackets")
"""These have a paragraph every few characters, so they are run at a tenth of the size."""


def seconds(shape, pages, profile):
    lines, size = [], 0
    for line in SHAPES[shape]():
        lines.append(line)
        if (size := size + len(line) + 1) >= pages * PAGE:
            break
    document = read_document(
        prose_json(*([" ".join(lines)] if shape == "one paragraph" else lines))
    )
    with Stopwatch(profile) as watch:
        findings_in(document)
    return watch.seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=100)
    parser.add_argument("--shape", choices=SHAPES, action="append")
    parser.add_argument("--profile", action="store_true")
    options = parser.parse_args()
    seconds("only figures", 2, False)  # Loads the word lists.
    print(f"{'':<16}{'pages':>6}{'CPU':>10}{'ten times':>12}{'ratio':>8}")
    for shape in options.shape or SHAPES:
        pages = max(options.pages // 10, 1) if shape in DENSE else options.pages
        small, large = seconds(shape, pages, options.profile), seconds(shape, pages * 10, False)
        print(f"{shape:<16}{pages:>6}{small:>8.2f} s{large:>10.2f} s{large / small:>8.1f}")


if __name__ == "__main__":
    main()
