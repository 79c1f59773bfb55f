"""A regression check of the router: ``python -m tests.evals.routing``.

The rules were tuned on the model-labelled ``instructions.tsv``, so their score on it measures
nothing. The configured model, if there is one, classifies what the rules leave unsettled.
"""

import argparse
import csv
from functools import partial
from pathlib import Path
from typing import NamedTuple

from docmile.assistant.engines.configured import Engines
from docmile.assistant.routing import route
from docmile.document import read_document
from docmile.settings import load_settings

EMPTY = read_document({"documentId": "empty", "title": "", "body": {"content": []}})
WRITES = {"fix", "improve", "expand", "simplify", "translate", "edit", "rewrite"}
FLOOR = 0.97


class Example(NamedTuple):
    expected: str
    language: str
    instruction: str


def examples():
    with (Path(__file__).parent / "instructions.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Example(**row) for row in rows]


def label(intent):
    return intent.response_style or intent.highlight_strategy or intent.task


def intent_of(example, classifier=None):
    classify = classifier and partial(classifier, example.instruction)
    return route(example.instruction, EMPTY, language="ca", classify=classify).intent


def report(name, chosen, classifier=None, show=False):
    routed = [(example, intent_of(example, classifier)) for example in chosen]
    wrong = [(e, intent) for e, intent in routed if label(intent) != e.expected]
    unsafe = sum(intent.writes and e.expected not in WRITES for e, intent in routed)
    languages = sum(intent.language == e.language for e, intent in routed) / len(routed)
    right = 1 - len(wrong) / len(routed)
    print(f"{name:<28}{len(routed):>6}{right:>8.1%}{unsafe:>17}{languages:>10.1%}")
    for example, intent in wrong if show else ():
        print(f"    {example.instruction!r}: {label(intent)}, not {example.expected}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="list what was routed wrongly")
    options = parser.parse_args()
    print(f"Routing regression, on the tuning list (floor: {FLOOR:.0%} right, no unwanted write)")
    print(f"{'':<28}{'cases':>6}{'right':>8}{'unwanted writes':>17}{'language':>10}")
    report("rules", examples(), show=options.show)
    engines = Engines(load_settings(), lambda: None)
    if not engines.offline:
        report("rules and model", examples(), engines.classify, options.show)


if __name__ == "__main__":
    main()
