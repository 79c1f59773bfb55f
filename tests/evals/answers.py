"""Scores cited answers on the question-answering sets.

    python -m tests.evals.answers [--tuning] [--limit N]

Even-numbered articles are for tuning; the odd ones, which are the default, are for reporting.
"""

import argparse
import json
from collections.abc import Callable
from statistics import mean

from docmile.document import Document
from docmile.search.answers import answer
from tests.support.corpus import required_data
from tests.support.prose import prose

Answerer = Callable[[Document, str, str], tuple[str, list[int], bool]]
"""Takes a document, a question and its language. Returns the answer, the paragraphs that it cites,
and whether it is given as sure."""

SETS = {"ca": "ca", "ca_native": "ca", "es": "es", "en": "en"}
TARGETS = {
    "One article": 0.9,
    "All articles": 0.9,
    "Sure": 0.6,
    "Declined": 0.95,
    "Sure, wrong": 0.05,
    "Holds answer": None,
}


def offline(document, question, language):
    quotes, sure = answer(document, question, language)
    cited = [quote.paragraph_id for quote in quotes if quote.paragraph_id]
    return "".join(quote.text for quote in quotes[:1]), cited, sure


def lines(article):
    return [f"# {article['title'].replace('_', ' ')}", *map(str.strip, article["paragraphs"])]


def measure(answerer: Answerer, name, *, tuning=False, limit=None):
    """The share of a set's questions that go well, by column. ``limit`` is per article."""
    text = (required_data() / "eval" / f"qa_{name}.jsonl").read_text("utf-8")
    articles = [json.loads(line) for line in text.splitlines()]
    everything = prose(*(line for article in articles for line in lines(article)))
    alone = [prose(*lines(article)) for article in articles]
    outcomes = {column: [] for column in TARGETS}
    places = range(int(tuning), len(articles), 2)
    for turn, place in enumerate(places):
        heading = everything.outline[place].heading.id
        others = [*places[turn + 1 :], *places[:turn]]
        for number, asked in enumerate(articles[place]["questions"][:limit]):
            question, right = (asked["q"], SETS[name]), asked["paragraph"] + 1
            said, cited, sure = answerer(alone[place], *question)
            outcomes["One article"].append(cited[:1] == [1 + right])
            outcomes["Sure"].append(sure)
            outcomes["Sure, wrong"].append(sure and cited[:1] != [1 + right])
            outcomes["Holds answer"].append(asked["answer"] in said)
            outcomes["All articles"].append(
                answerer(everything, *question)[1][:1] == [heading + right]
            )
            outcomes["Declined"].append(
                not answerer(alone[others[number % len(others)]], *question)[2]
            )
    return {column: mean(results) for column, results in outcomes.items()}


def report(answerer: Answerer, **options):
    """Print a row for each set, and the targets."""
    print(f"{'':10}" + "".join(f"{column:>14}" for column in TARGETS))
    for name in (*SETS, "target"):
        figures = TARGETS if name == "target" else measure(answerer, name, **options)
        cells = (f"{share:14.1%}" for share in figures.values() if share is not None)
        print(f"{name:10}" + "".join(cells), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tuning", action="store_true", help="the even-numbered articles")
    parser.add_argument("--limit", type=int, help="questions to ask of each article")
    report(offline, **vars(parser.parse_args()))


if __name__ == "__main__":
    main()
