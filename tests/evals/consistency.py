"""The consistency checks on real documents: planted faults found, and alarms on the text as it is.

    python -m tests.evals.consistency [--half tuning|unseen] [--show]

``--show`` prints each missed fault, and each alarm, to be read: a real document has real faults.
"""

import argparse
import random
from collections import Counter

from docmile.document import read_document
from docmile.importers import markdown_document, text_document
from docmile.messages import LANGUAGES
from tests.support.consistency import findings_in
from tests.support.corpus import required_data
from tests.support.planting import CHANGES, INSERTIONS, inserted, with_text
from tests.support.prose import prose

HALVES = ("tuning", "unseen")
LOOSE_SENTENCES = "sentences-*.txt"
TRIALS = 2
"""Of each kind of change, in each document that has a place for it."""


def documents(half):
    """Every other file, by name, in each language. The one Catalan document is in both halves."""
    for language in LANGUAGES:
        folder = required_data() / "documents" / language
        paths = sorted(path for path in folder.iterdir() if not path.match(LOOSE_SENTENCES))
        for path in paths[HALVES.index(half) :: 2] or paths:
            load = markdown_document if path.suffix == ".md" else text_document
            yield language, path.name, read_document(load(path.read_text("utf-8")))


def loose_sentences(half):
    """Catalan sentences with no document round them, each checked alone."""
    for path in sorted((required_data() / "documents" / "ca").glob(LOOSE_SENTENCES)):
        lines = path.read_text("utf-8").splitlines()
        middle = len(lines) // 2
        yield path.name, lines[middle:] if half == "unseen" else lines[:middle]


def changed(document, chance, before):
    """Each change to the document's own words: its kind, whether it was found, and the text."""
    known = {(finding.rule, finding.notice) for finding in before}
    for kind, (rule, change) in CHANGES.items():
        places = list(change(document, chance))
        for id_, text, watched in chance.sample(places, min(len(places), TRIALS)):
            findings = findings_in(with_text(document, id_, text))
            new = [one for one in findings if one.rule == rule and (rule, one.notice) not in known]
            spans = [span for one in new for span in (one.span, *one.related)]
            yield kind, any(span.paragraph_id == id_ for span in spans), watched


def added(document, language, half, seed, faulty):
    """Each passage put into the document: its kind, the findings in it, and the text."""
    passages = {
        kind: write(random.Random(f"{seed} {kind}"), language, HALVES.index(half), faulty)
        for kind, (_, write) in INSERTIONS.items()
    }
    whole, places = inserted(document, passages, random.Random(seed))
    findings = findings_in(whole)
    for kind, ids in places.items():
        yield kind, [one for one in findings if one.span.paragraph_id in ids], passages[kind]


class Tally:
    def __init__(self, half, verbose):
        self.half, self.verbose = half, verbose
        self.planted, self.found, self.alarms, self.words = (Counter() for _ in range(4))
        self.sound = self.doubted = 0

    def note(self, line):
        if self.verbose:
            print(f"  {line}")

    def read(self, source, name, document):
        """Counts the alarms on a text as it is, and returns them."""
        self.words[source] += sum(len(paragraph.text.split()) for paragraph in document.paragraphs)
        findings = findings_in(document)
        for finding in findings:
            self.alarms[source, finding.severity] += 1
            id_, start, end = finding.span
            near = document[id_].text[max(start - 70, 0) : end + 50]
            self.note(f"{name} §{id_} {finding.severity}: {finding.notice.text()}\n      {near}")
        return findings

    def plant(self, language, name, document):
        trials = list(
            changed(document, random.Random(name), self.read("documents", name, document))
        )
        for kind, findings, text in added(document, language, self.half, name, faulty=True):
            trials.append((kind, any(one.rule == INSERTIONS[kind][0] for one in findings), text))
        for kind, was_found, text in trials:
            self.planted[kind] += 1
            self.found[kind] += was_found
            if not was_found:
                self.note(f"MISSED {name} {kind}: {text!r}")
        for kind, findings, text in added(document, language, self.half, name, faulty=False):
            self.sound += 1
            if findings:
                self.doubted += 1
                self.note(f"DOUBTED {name} {kind} as {findings[0].rule}: {text!r}")

    def report(self):
        print(f"The {self.half} half")
        for title, kinds in (("Changed in the text", CHANGES), ("Added to it", INSERTIONS)):
            hits, total = (sum(one[kind] for kind in kinds) for one in (self.found, self.planted))
            print(f"{title}: {hits} of {total} found ({hits / total:.1%})")
            for kind in kinds:
                print(f"  {kind:<24}{self.found[kind]:>4} of {self.planted[kind]}")
        print(f"The same passages with no fault: {self.doubted} of {self.sound} doubted")
        for source, words in self.words.items():
            print(f"Alarms in {words:,} words of {source}, real faults included:")
            for severity in ("error", "suggestion"):
                count = self.alarms[source, severity]
                print(f"  {severity:<12}{count:>4}, or {count * 10_000 / words:.2f} in 10,000")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="unseen")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    tally = Tally(options.half, options.show)
    for language, name, document in documents(options.half):
        tally.plant(language, name, document)
    for name, lines in loose_sentences(options.half):
        for line in lines:
            tally.read("loose sentences", name, prose(f" {line}"))
    tally.report()


if __name__ == "__main__":
    main()
