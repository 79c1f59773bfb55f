"""Scores offline answers to natural questions about real documents, and finding a claim's evidence.

    python -m tests.evals.questions [--tuning] [--mistakes]

With the local ranker installed, each figure is given without it and with it.
"""

import argparse
import json
from collections import Counter, defaultdict
from functools import cache

from docmile.document import read_document
from docmile.importers import markdown_document, text_document
from docmile.models.local import open_ranker
from docmile.search.answers import answer
from docmile.settings import load_settings
from tests.support.case_files import read_cases
from tests.support.corpus import required_data

RANKED_CLAIMS = 100
"""The ranker takes a second for each, so it gets a sample."""


@cache
def document(path):
    reader = markdown_document if path.endswith(".md") else text_document
    return read_document(reader((required_data() / "documents" / path).read_text("utf-8")))


def records(path):
    return [json.loads(line) for line in (required_data() / path).read_text("utf-8").splitlines()]


def holders(path, quotations):
    """The ids of the paragraphs that hold any of the quotations."""
    quotations = [" ".join(quotation.split()) for quotation in quotations]
    texts = ((p.id, " ".join(p.text.split())) for p in document(path).paragraphs)
    return {id_ for id_, text in texts if any(quotation in text for quotation in quotations)}


def natural(tuning):
    """Each question with its document, its language and the paragraphs that answer it."""
    for asked in read_cases("tuning" if tuning else "unseen", "questions"):
        right = holders(asked["document"], asked["evidence"])
        assert bool(right) == bool(asked["evidence"]), asked
        yield asked["document"], asked["question"], asked["language"], right


def claims(tuning):
    """The same for the claims that have evidence, in one half of the English documents."""
    names = sorted(path.name for path in (required_data() / "documents" / "en").iterdir())
    half = {f"en/{name}" for name in names[0 if tuning else 1 :: 2]}
    for claim in records("eval/contract_claims_en.jsonl"):
        path = claim["document"]
        if path in half and (right := holders(path, claim["evidence"])):
            yield path, claim["claim"], "en", right


def score(cases, ranker, mistakes=False):
    """A tally for each language that was asked in."""
    tallies = defaultdict(Counter)
    for path, question, language, right in cases:
        found = answer(document(path), question, language, ranker=ranker)
        cited = [quote.paragraph_id for quote in found.quotes]
        if found.sure and len(cited) > 1:
            # A list is one answer, which its lead-in may stand for.
            cited = [min(right & {cited[0] - 1, *cited}, default=None)]
        first, among = bool(right & set(cited[:1])), bool(right & set(cited))
        tallies[language].update(
            asked=1,
            answerable=int(bool(right)),
            first=int(first),
            among=int(among),
            sure=int(found.sure),
            wrong=int(found.sure and not first),
            nothing=int(not (right or cited)),
        )
        if mistakes and not first and (right or found.sure):
            print(f"{'SURE' if found.sure else 'near' if among else 'miss'}: {question}")
            print(*(f"    got  {quote.text[:160]}" for quote in found.quotes[:1]))
            print(*(f"    want {document(path)[id_].text[:160]}" for id_ in sorted(right)[:1]))
    return tallies


def row(name, tally):
    answerable, asked = tally["answerable"], tally["asked"]
    return (
        f"{name:28}{answerable:4} answerable: first {tally['first'] / answerable:.1%}, "
        f"among three {tally['among'] / answerable:.1%}. Of all {asked}: sure "
        f"{tally['sure'] / asked:.1%}, sure and wrong {tally['wrong'] / asked:.1%}. "
        f"Nothing found for {tally['nothing']} of {asked - answerable} unanswerable"
    )


def report(name, tallies):
    print(row(name, sum(tallies.values(), Counter())), flush=True)
    if len(tallies) > 1:
        for language, tally in sorted(tallies.items()):
            print(row(f"  asked in {language}", tally), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tuning", action="store_true", help="the half that was tuned on")
    parser.add_argument("--mistakes", action="store_true", help="print what was missed")
    options = parser.parse_args()
    questions, claimed = list(natural(options.tuning)), list(claims(options.tuning))
    print("Targets: first 45%, among three 60%; with the ranker 65%, 80%; sure and wrong 5%")
    report("Questions", score(questions, None, options.mistakes))
    report("Claims", score(claimed, None))
    if ranker := open_ranker(load_settings()):
        report("Questions, with the ranker", score(questions, ranker, options.mistakes))
        report("Claims, with the ranker", score(claimed[:: len(claimed) // RANKED_CLAIMS], ranker))


if __name__ == "__main__":
    main()
