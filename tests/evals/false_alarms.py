"""Runs the proofreader over edited documents, where nearly every finding is a false alarm.

    python -m tests.evals.false_alarms [--language ca] [--half tuning] [--folder DIR] [--save]

It prints each rule's hits in context and, once a run has been saved, what has changed since.
"""

import argparse
import json
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from docmile.checks.review import review
from docmile.checks.style.house_style import HouseStyle
from docmile.document import read_document
from docmile.importers import markdown_document, text_document
from docmile.messages import LANGUAGES
from tests.support.corpus import required_data

HALVES = ("tuning", "unseen")
TARGETS = {"sure": 0.3, "suggestion": 3}
"""False findings in 10,000 words."""
CONTEXT = 45


class Hit(NamedTuple):
    level: str
    rule: str
    context: str
    file: str

    def __str__(self):
        return f"{self.level:10} {self.rule:20} {self.context}  ({self.file})"


def documents(folder, half):
    """Names and texts. Every other file is for tuning, or the first half of a list of sentences."""
    paths = sorted(path for path in folder.iterdir() if path.suffix in (".md", ".txt"))
    lists = [path for path in paths if path.name.startswith("sentences-")]
    for position, path in enumerate(paths):
        text = path.read_text("utf-8")
        if half and path in lists:
            lines = text.splitlines()
            middle = len(lines) // 2
            yield path.name, "\n".join(lines[:middle] if half == "tuning" else lines[middle:])
        elif half in (None, "unseen" if lists else HALVES[position % 2]):
            yield path.name, text


def proofread(name, text):
    """How many words a document has, and its hits."""
    document = read_document((markdown_document if name.endswith(".md") else text_document)(text))
    texts = {paragraph.id: paragraph.text for paragraph in document.paragraphs}
    hits = []
    for finding in review(document, HouseStyle(), ["proofreading"]).findings:
        line, start, end = texts[finding.span.paragraph_id], finding.span.start, finding.span.end
        change = f"[{line[start:end]}→{finding.replacement or ''}]"
        context = line[max(start - CONTEXT, 0) : start] + change + line[end : end + CONTEXT]
        hits.append(Hit("sure" if finding.sure else "suggestion", finding.rule, context, name))
    return sum(len(line.split()) for line in texts.values()), hits


def report(folder, half, saved, save):
    results = [proofread(name, text) for name, text in documents(folder, half)]
    words = sum(count for count, _ in results)
    hits = sorted(hit for _, found in results for hit in found)
    for (level, rule), group in groupby(hits, key=lambda hit: hit[:2]):
        found = list(group)
        print(f"{rule}, {level}: {len(found)}")
        print(*(f"    {hit.context}  ({hit.file})" for hit in found), sep="\n")
    if saved.exists():
        before, now = Counter(Hit(*hit) for hit in json.loads(saved.read_bytes())), Counter(hits)
        print(f"Since {saved}:")
        for sign, changed in (("-", before - now), ("+", now - before)):
            for hit in changed.elements():
                print(sign, hit)
    if save:
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps(hits))
    for level, target in TARGETS.items():
        count = sum(hit.level == level for hit in hits)
        print(
            f"{folder.name} {level}: {count} in {words:,} words, {count / words * 10_000:.2f}"
            f" in 10,000, real errors included (target: {target} false)"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--language", choices=LANGUAGES, action="append")
    parser.add_argument("--half", choices=HALVES, help="only one half of the documents")
    parser.add_argument("--folder", type=Path, help="other .md and .txt files, in any language")
    parser.add_argument("--save", action="store_true", help="keep this run to compare with")
    parser.add_argument("--runs", type=Path, default=Path("build/false-alarms"), help="kept here")
    given = parser.parse_args()
    languages = given.language or LANGUAGES
    folders = (
        [given.folder]
        if given.folder
        else [required_data() / "documents" / one for one in languages]
    )
    for folder in folders:
        report(
            folder, given.half, given.runs / f"{folder.name}-{given.half or 'all'}.json", given.save
        )


if __name__ == "__main__":
    main()
