"""The consistency checks on real documents: planted faults found, and alarms on the text as it is.

    python -m tests.evals.consistency [--half tuning|unseen] [--show]

``--show`` prints each missed fault, and each alarm, to be read: a real document has real faults.
"""

import argparse
import random
from collections import Counter

from docmile.document import read_document
from docmile.importers import markdown_document, text_document
from tests.support.consistency import findings_in
from tests.support.corpus import required_data
from tests.support.planting import CHANGES, INSERTIONS, inserted, with_text
from tests.support.prose import prose

HALVES = ("tuning", "unseen")
TRIALS = 2
"""Of each kind of change, in each document that has a place for it."""


def documents(half):
    """Every other file, by name, in each language."""
    data, start = required_data(), HALVES.index(half)
    folders = {
        "ca": data / "eval" / "written" / "documents" / "ca",
        "es": data / "documents" / "es",
        "en": data / "documents" / "en",
    }
    for language, folder in folders.items():
        paths = sorted(folder.iterdir())[start::2]
        if (language, half) == ("ca", "unseen"):
            paths += sorted((data / "documents" / "ca").glob("*.md"))
        for path in paths:
            load = markdown_document if path.suffix == ".md" else text_document
            yield language, path.name, read_document(load(path.read_text("utf-8")))


def loose_sentences(half):
    """Catalan sentences with no document round them, each checked alone."""
    for path in sorted((required_data() / "documents" / "ca").glob("sentences-*.txt")):
        lines = path.read_text("utf-8").splitlines()
        middle = len(lines) // 2
        yield path.name, lines[middle:] if half == "unseen" else lines[:middle]


def show(name, document, finding):
    id_, start, end = finding.span
    near = document[id_].text[max(start - 70, 0) : end + 50]
    print(f"  {name} §{id_} {finding.severity} {finding.rule}: {finding.notice.text()}\n      {near}")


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


def measure(half, verbose):
    planted, found, alarms, words = Counter(), Counter(), Counter(), Counter()
    sound = doubted = 0
    for language, name, document in documents(half):
        words["documents"] += sum(len(paragraph.text.split()) for paragraph in document.paragraphs)
        before = findings_in(document)
        for finding in before:
            alarms["documents", finding.severity] += 1
            if verbose:
                show(name, document, finding)
        trials = list(changed(document, random.Random(name), before))
        for kind, findings, text in added(document, language, half, name, faulty=True):
            trials.append((kind, any(one.rule == INSERTIONS[kind][0] for one in findings), text))
        for kind, was_found, text in trials:
            planted[kind] += 1
            found[kind] += was_found
            if verbose and not was_found:
                print(f"  MISSED {name} {kind}: {text!r}")
        for kind, findings, text in added(document, language, half, name, faulty=False):
            sound, doubted = sound + 1, doubted + bool(findings)
            if verbose and findings:
                print(f"  DOUBTED {name} {kind} as {findings[0].rule}: {text!r}")
    for name, lines in loose_sentences(half):
        words["loose sentences"] += sum(len(line.split()) for line in lines)
        for line in lines:
            document = prose(f" {line}")
            for finding in findings_in(document):
                alarms["loose sentences", finding.severity] += 1
                if verbose:
                    show(name, document, finding)

    print(f"\nThe {half} half")
    for title, kinds in (("Changed in the text", CHANGES), ("Added to it", INSERTIONS)):
        hits, total = (sum(counter[kind] for kind in kinds) for counter in (found, planted))
        print(f"{title}: {hits} of {total} found ({hits / total:.1%})")
        for kind in kinds:
            print(f"  {kind:<24}{found[kind]:>4} of {planted[kind]}")
    print(f"The same passages with no fault: {doubted} of {sound} doubted")
    for source, count in words.items():
        rates = (
            f"{alarms[source, s]} {s}s ({alarms[source, s] * 10_000 / count:.2f})"
            for s in ("error", "suggestion")
        )
        print(f"Alarms in {count:,} words of {source}, real faults included: {', '.join(rates)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="unseen")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    measure(options.half, options.show)


if __name__ == "__main__":
    main()
