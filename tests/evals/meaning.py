"""Scores the meaning guard and the check of claims, by rule and with the local verifier.

    python -m tests.evals.meaning [--tuning] [--mistakes]

``cases/tuning`` and the even-numbered articles are for tuning; ``cases/unseen`` and the odd
articles, which are the default, are for reporting. The verifier's column needs ``make local``.
"""

import argparse
import json
from random import Random
from statistics import mean

from docmile.assistant.citations import cite
from docmile.assistant.job import Draft, Job, JobResult, Source
from docmile.assistant.tasks import TASKS
from docmile.assistant.validation.changes import Validator
from docmile.assistant.validation.claims import check_claims
from docmile.assistant.validation.document_words import DocumentWords
from docmile.assistant.validation.verification import verify
from docmile.checks.style.house_style import HouseStyle
from docmile.document import read_document
from docmile.importers import text_document
from docmile.messages import LANGUAGES
from docmile.models.local import open_verifier
from docmile.settings import load_settings
from tests.support.case_files import read_cases
from tests.support.corpus import required_data

SETTINGS = load_settings()
TRANSLATIONS = [("en", "ca"), ("en", "es"), ("es", "ca")]
TRANSLATED = "Professional translations held up"
CONTRACT_CLAIMS, VERIFIED_TRANSLATIONS = 150, 45
"""The verifier judges a sample of these: their texts are long, and they have no target."""


def rows(name):
    lines = (required_data() / "eval" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def job_for(text, task, language):
    return Job(
        read_document(text_document(text)), TASKS[task], (), language, HouseStyle(), SETTINGS
    )


def held(old, new, language, verifier, task="improve"):
    """The warnings that hold a rewording back, as the assistant would give them."""
    job = job_for(old, task, language)
    source = Source("", {1: job.document[1].span})
    draft = Draft([{"paragraph_id": 1, "new_text": new}], source=source)
    result = JobResult("", list(Validator(job, DocumentWords(job)).judge(draft)))
    (verdict,) = (verify(job, result, verifier) if verifier else result).verdicts
    if verdict.refusal:
        return [verdict.refusal.text()]
    return [w.text() for w in verdict.change.warnings if w.code.startswith("MEANING")]


def marked(passage, claim, language, verifier):
    job = job_for(passage, "concise", language)
    result = check_claims(job, JobResult(f"{claim} {cite(1)}"), verifier)
    return [warning.text() for warning in result.warnings]


def cases(tuning):
    """For each row of the table: whether a warning is right, and its cases with their groups."""
    part = "tuning" if tuning else "unseen"
    rewordings, claims = (
        [(one, row) for one in LANGUAGES for row in read_cases(part, f"{kind}_{one}")]
        for kind in ("rewordings", "claims")
    )
    articles = {one: rows(f"qa_{one}")[0 if tuning else 1 :: 2] for one in LANGUAGES}

    def reworded(faithful):
        chosen = ((one, row) for one, row in rewordings if row["faithful"] == faithful)
        return [((one, r["kind"]), held, (r["old"], r["new"], one)) for one, r in chosen]

    def claimed(right):
        chosen = ((one, row) for one, row in claims if row["right"] == right)
        return [((one,), marked, (row["passage"], row["claim"], one)) for one, row in chosen]

    def translated(old, new, language, verifier):
        return held(" ".join(old.split()), " ".join(new.split()), language, verifier, "translate")

    translations = [
        ((f"{source}→{target}",), translated, (old, new, source))
        for source, target in TRANSLATIONS
        for one, other in zip(articles[source], articles[target], strict=True)
        for old, new in zip(one["paragraphs"], other["paragraphs"], strict=True)
    ]
    return {
        "Changes of meaning caught": (True, reworded(False)),
        "Faithful rewordings held up": (False, reworded(True)),
        TRANSLATED: (False, translations),
        "Wrong claims marked": (True, claimed(False)),
        "Right claims marked": (False, claimed(True)),
    }


def score(given, verifier, wanted, mistakes):
    every, outcomes = [], {}
    for groups, check, arguments in given:
        warnings = check(*arguments, verifier)
        every.append(bool(warnings))
        for place, group in enumerate(groups):
            outcomes.setdefault((place, group), []).append(bool(warnings))
        if mistakes and bool(warnings) != wanted:
            print("  ", *(warnings or arguments[:2]), sep=" | ")
    shares = (f"{group} {mean(found):.0%}" for (_, group), found in sorted(outcomes.items()))
    return f"{mean(every):.1%} of {len(every)} ({', '.join(shares)})"


def contract_claims(verifier):
    """How often the verifier tells entailment from contradiction, given the evidence."""
    labelled = [r for r in rows("contract_claims_en") if r["label"] != "NotMentioned"]
    chosen = Random(0).sample(labelled, CONTRACT_CLAIMS)
    judged = verifier.judge([(" ".join(row["evidence"]), row["claim"]) for row in chosen])
    right = {"Entailment": [], "Contradiction": []}
    for row, one in zip(chosen, judged, strict=True):
        entailed = row["label"] == "Entailment"
        right[row["label"]].append(one is not None and (one.follows > one.contradicts) == entailed)
    return ", ".join(f"{label} {mean(found):.0%} of {len(found)}" for label, found in right.items())


def report(verifier, *, tuning=False, mistakes=False):
    for name, (wanted, given) in cases(tuning).items():
        print(f"{name}\n  rules alone: {score(given, None, wanted, mistakes)}", flush=True)
        if verifier:
            sample = Random(0).sample(given, VERIFIED_TRANSLATIONS) if name == TRANSLATED else given
            print(f"  with the verifier: {score(sample, verifier, wanted, mistakes)}", flush=True)
    if not verifier:
        print("The verifier was not measured, for want of the local models: make local")
    elif not tuning:
        print(f"Contract claims told right: {contract_claims(verifier)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--mistakes", action="store_true", help="print each one")
    report(open_verifier(SETTINGS), **vars(parser.parse_args()))


if __name__ == "__main__":
    main()
