"""Speed and memory of the proofreader, beside Hunspell with suggestions.

    python -m tests.benchmarks.proofreading [--words 50000]

The text is the evaluation sets' articles and clean sentences, repeated if they are too short, with
one word in a hundred misspelt. Each language is timed in a new process, so loading counts.
"""

import argparse
import json
import random
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from multiprocessing import get_context

from docmile.checks.proofreading.proofreader import Proofreader
from docmile.messages import LANGUAGES
from docmile.text.dictionary import dictionary
from docmile.text.letters import normalise
from docmile.text.tokens import tokenize
from tests.benchmarks.clocks import cpu_seconds
from tests.evals.proofreading import hunspell, suggestion
from tests.support.corpus import required_data

SPEED_TARGET = 20
MEMORY_TARGET_MB = 250
SUGGESTIONS_TIMED = 40


def clean_paragraphs(language):
    folder = required_data() / "eval"
    for path in sorted(folder.glob(f"qa_{language}*.jsonl")):
        for line in path.read_text("utf-8").splitlines():
            yield from json.loads(line)["paragraphs"]
    for line in (folder / f"clean_{language}.jsonl").read_text("utf-8").splitlines():
        yield json.loads(line)["text"]


def document(language, size):
    chance = random.Random(1)
    paragraphs = []
    for paragraph in cycle(clean_paragraphs(language)):
        words = [misspelt(w, chance) if chance.random() < 0.01 else w for w in paragraph.split()]
        paragraphs.append(" ".join(words))
        if (size := size - len(words)) <= 0:
            return paragraphs
    return paragraphs


def misspelt(word, chance):
    at = chance.randrange(len(word))
    slip = chance.choice(["", word[at] * 2, chance.choice("aeiorstn")])
    return word[:at] + slip + word[at + 1 :]


def time_docmile(paragraphs):
    """The first check in a process, and a second, as a running server would make."""
    return [cpu_seconds(Proofreader().check, paragraphs) for _ in range(2)]


def time_hunspell(paragraphs, language):
    """Loading, every look-up, and one suggestion for each distinct unknown word.

    Suggestions would take many minutes, so their time is scaled up from a random sample.
    """
    tokens = (token for text in paragraphs for token in tokenize(text) if token.kind == "word")
    words = [word for token in tokens if (word := normalise(token.text))[-1] != "'"]
    words = [word for word in words if max(word) <= "\xff"]
    looking_up = cpu_seconds(lambda: list(map(hunspell(language).spell, words)))
    unknown = sorted({word for word in words if not dictionary(language).knows(word)})
    sample = random.Random(1).sample(unknown, min(SUGGESTIONS_TIMED, len(unknown)))
    suggesting = cpu_seconds(lambda: [suggestion(word, language) for word in sample])
    return looking_up + suggesting * len(unknown) / max(len(sample), 1)


def peak_megabytes(documents):
    for paragraphs in documents:
        Proofreader().check(paragraphs)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def growth():
    """How much longer four times the input takes, for shapes that invite quadratic work."""
    shapes = {
        "one paragraph": lambda n: ["La documentacio de la area es molt bona i " * (n // 9)],
        "one word repeated": lambda n: ["de " * n],
        "no spaces": lambda n: ["a.b-" * n],
        "table cells": lambda n: [f"Import {row}" for row in range(n // 2)],
    }
    for make in shapes.values():
        Proofreader().check(make(100))
    return {
        name: cpu_seconds(Proofreader().check, make(40_000))
        / cpu_seconds(Proofreader().check, make(10_000))
        for name, make in shapes.items()
    }


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--words", type=int, default=50_000)
    size = parser.parse_args().words
    documents = {language: document(language, size) for language in LANGUAGES}
    print(f"CPU seconds for {size:,} words (target: {SPEED_TARGET} times Hunspell's speed)")
    for language, paragraphs in documents.items():
        first, again = in_new_process(time_docmile, paragraphs)
        plain = in_new_process(time_hunspell, paragraphs, language)
        print(
            f"{language}  Hunspell {plain:6.1f}   Docmile {first:4.1f} ({plain / first:.0f} times)"
            f"   checked again {again:4.1f} ({plain / again:.0f} times)",
            flush=True,
        )
    peak = in_new_process(peak_megabytes, list(documents.values()))
    print(f"Peak memory with three languages: {peak:.0f} MB (target: under {MEMORY_TARGET_MB})")
    for name, ratio in in_new_process(growth).items():
        print(f"Four times the input, {name}: {ratio:.1f} times as long (linear: 4)")


if __name__ == "__main__":
    main()
