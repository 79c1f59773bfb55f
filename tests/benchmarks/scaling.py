"""Whether cost is linear: each task on each awkward document, at one size and at ten times that.

    python -m tests.benchmarks.scaling [--characters 1000000] [--shape NAME] [--profile TASK]

A ratio near 10 is linear and one near 100 is quadratic. Times are CPU seconds of API requests.
"""

import argparse
import random
from functools import partial

from docmile import limits
from docmile.importers import markdown_document, text_document
from tests.benchmarks.timing import Stopwatch, offline_api

TARGET = 15
IN_ONE_PARAGRAPH = 100
"""Most places written in one paragraph, at a million characters. The sandbox copies the whole
paragraph for each, so that it would take it minutes to make thousands."""
NOISE_SECONDS = 0.2
"""Below this, a ratio says more about the machine than about the code."""

VOCABULARY = (
    "the board agreed that each member will review a report before next meeting while our staff "
    "prepare budget figures for local schools and public libraries in every district this year"
)
FIRST, LAST = "The archive opens on Monday.", "The archive closes on Friday."
QUESTION = "When does the archive close?"


def sentences(characters):
    """Of about 50 characters each, one in ten with a misspelt word."""
    chance, known = random.Random(characters), VOCABULARY.split()
    for number in range(characters // 50):
        words = [*chance.sample(known, 7), "recieved" if number % 10 == 0 else "today"]
        yield " ".join(words).capitalize() + "."


def between_landmarks(text, separator="\n"):
    return text_document(separator.join([FIRST, text, LAST]))


def table(characters):
    cells = iter(sentences(characters // 5))
    rows = ["|".join(row) for row in zip(*[cells] * 5, strict=False)]
    return markdown_document("\n".join([FIRST, "", "A|B|C|D|E", "-|-|-|-|-", *rows, "", LAST]))


SHAPES = {
    "prose": lambda n: between_landmarks("\n".join(sentences(n))),
    "one paragraph": lambda n: between_landmarks(" ".join(sentences(n)), " "),
    "one word": lambda n: between_landmarks("word " * (n // 5), " "),
    "identical": lambda n: between_landmarks("\n".join([next(sentences(50))] * (n // 50))),
    "empty": lambda n: between_landmarks("\n" * (n // 50)),
    "cells": table,
}
"""At a million characters: 20,000 paragraphs, or one, or 4,000 cells."""


class Trial:
    """The tasks, on one document. Each leaves its text as it found it, but for added lines."""

    def __init__(self, api, source, characters, profiled=None):
        self._api, self._profiled = api, profiled
        self._doc = api.google.add_document(source)
        self._most = limits.CHANGES * characters // 1_000_000
        self._most_in_one = max(IN_ONE_PARAGRAPH * characters // 1_000_000, 1)
        self.seconds = {}

    def run(self):
        self._timed("read", "")
        self._timed("layout", "/layout")
        self._ask("question", QUESTION)
        self._ask("summary", "Summarise the document")
        self._ask("selection", "Fix the typos", selection=self._second_half())
        self._ask("proofread", "Fix the typos")
        self._rebase()
        self._edit("rewrite", self._rewrites())
        self._edit("most changes", self._small_changes())
        return self.seconds

    def _timed(self, task, path, body=None):
        with Stopwatch(profile=task == self._profiled) as watch:
            reply = self._api(
                path if "proposals" in path else f"/documents/{self._doc}{path}", body
            )
        self.seconds[task] = watch.seconds
        return reply.json

    def _ask(self, task, instruction, **more):
        return self._timed(task, "/ask", {"instruction": instruction, **more})

    def _paragraphs(self):
        return self._api(f"/documents/{self._doc}").json["paragraphs"]

    def _second_half(self):
        text = "\n".join(paragraph["text"] for paragraph in self._paragraphs())
        return text[text.index(" ", min(len(text) // 2, text.rindex(LAST))) + 1 :]

    def _collaborate(self):
        """Someone types at both ends, so that no common start or end gives the alignment away."""
        places = ({"location": {"index": 1}}, {"endOfSegmentLocation": {}})
        self._api.google.edit(self._doc, [{"insertText": {**at, "text": " so "}} for at in places])

    def _rebase(self):
        proposal = self._ask("replace", 'Replace "archive" with "library"')["proposal_id"]
        self._collaborate()
        written = self._timed("rebase", f"/proposals/{proposal}/accept", {})
        self._api(f"/documents/{self._doc}/undo", {"edit_id": written["edit_id"]})

    def _edit(self, task, changes):
        written = self._timed(task, "/changes", {"changes": changes})
        if not written["edit_id"]:
            raise RuntimeError(f"{task}: {written['rejected'][0]}")
        self._collaborate()
        self._timed(f"undo {task}", "/undo", {})

    def _rewrites(self):
        """Every tenth paragraph is given anew, with words changed all along it."""

        def reworded(text):
            words = text.split(" ")
            step = max(len(words) // self._most_in_one, 20)
            return " ".join(word if n % step else "new" for n, word in enumerate(words))

        paragraphs = self._paragraphs()[::10]
        return [{"paragraph_id": p["id"], "new_text": reworded(p["text"])} for p in paragraphs]

    def _small_changes(self):
        """A word in each sentence, or in each empty paragraph. Those that repeat are refused."""
        changes = [
            {"paragraph_id": p["id"], "find": sentence, "replace": f"{sentence} too"}
            if sentence
            else {"paragraph_id": p["id"], "new_text": "Filled"}
            for p in self._paragraphs()
            for held in [p["text"].removesuffix(".").split(". ")]
            for sentence in held[:: max(len(held) // self._most_in_one, 1)]
        ]
        return changes[: self._most]


def report(shape, small, large):
    for task, seconds in large.items():
        ratio = seconds / small[task]
        verdict = "  superlinear" if ratio > TARGET and seconds > NOISE_SECONDS else ""
        print(
            f"{shape:15}{task:19}{small[task]:8.3f}{seconds:9.3f}{ratio:7.1f}{verdict}", flush=True
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--characters", type=int, default=1_000_000)
    parser.add_argument("--shape", choices=SHAPES, action="append")
    parser.add_argument("--profile", metavar="TASK", help="profile it at the larger size")
    options = parser.parse_args()
    size = options.characters
    print(f"{size // 10:,} and {size:,} characters. Target: a ratio of at most {TARGET}.")
    print(f"{'document':15}{'task':19}{'small s':>8}{'large s':>9}{'ratio':>7}")
    for shape in options.shape or SHAPES:
        with offline_api() as api:
            trial = partial(_trial, api, SHAPES[shape])
            trial(5_000)  # Loads dictionaries and builds schemas.
            report(shape, trial(size // 10), trial(size, options.profile))


def _trial(api, make, characters, profiled=None):
    return Trial(api, make(characters), characters, profiled).run()


if __name__ == "__main__":
    main()
