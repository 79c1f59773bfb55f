"""Whether work stays linear below the limits: each kind at a usual size and at ten times that.

    python -m tests.benchmarks.limits [--work NAME] [--profile]

A ratio near 10 is linear and one near 100 is quadratic. Times are CPU seconds, without those of
the stand-ins for Google and the model.
"""

import argparse
import tempfile
from contextlib import contextmanager
from pathlib import Path

import docx

from docmile.service.files import read_file
from tests.benchmarks.scaling import QUESTION, sentences
from tests.benchmarks.timing import Stopwatch, offline_api
from tests.support.models import running_model_server, uses

WORK = {}
_MORE_STEPS = {"max_steps": 50, "verifier": "rules"}


def measured(usual, unit):
    """Registers a function that prepares some work of a size, and yields a call that does it."""

    def register(prepare):
        WORK[prepare.__name__] = usual, unit, contextmanager(prepare)

    return register


def prose(paragraphs):
    """Numbered, so that no two are the same."""
    return [f"{line[:-1]} in room {n}." for n, line in enumerate(sentences(50 * paragraphs), 1)]


def add(api, lines):
    return f"/documents/{api.google.add_text(chr(10).join(lines))}"


def rewordings(lines):
    return [
        {"paragraph_id": n, "find": "in room", "replace": "at the hall"}
        for n in range(1, len(lines) + 1)
    ]


@measured(2, "steps of 3 edits each")
def steps(size):
    with running_model_server() as model, offline_api(**model.settings(), **_MORE_STEPS) as api:
        lines = prose(300)
        edits = [
            uses("find_replace", paragraph_id=n, find="room", replace="rooms")
            for n in range(1, 3 * size + 1)
        ]
        model.queue(*(a + b + c for a, b, c in zip(*[iter(edits)] * 3, strict=True)), "Done.")
        doc, instruction = add(api, lines), "Update the rooms and everything that depends on them"

        def work():
            result = api(f"{doc}/ask", {"instruction": instruction}).json
            assert len(result["changes"]) == len(edits)

        yield work


@measured(1, "other documents of 20 pages")
def documents(size):
    with offline_api() as api:
        others = [api.google.add_text("\n".join(prose(1200 + n))) for n in range(size)]
        doc = add(api, ["A cover letter."])
        yield lambda: api(f"{doc}/ask", {"instruction": QUESTION, "with_documents": others})


@measured(200, "cells in a new table")
def table(size):
    with offline_api() as api:
        rows = [[f"{row}.{column}" for column in range(5)] for row in range(size // 5)]
        change = {"tool": "insert_table", "paragraph_id": 1, "rows": rows}
        doc = add(api, ["Before.", "After."])

        def work():
            assert api(f"{doc}/changes", {"changes": [change]}).json["edit_id"]
            assert api(f"{doc}/undo", {}).json["edit_id"]

        yield work


@measured(1000, "numbered paragraphs in a .docx")
def word(size):
    with tempfile.TemporaryDirectory() as folder:
        made, path = docx.Document(), Path(folder) / "long.docx"
        last = made.add_paragraph()
        numbered = made.styles["List Number"].style_id
        for line in prose(size):
            paragraph = last.insert_paragraph_before(line)
            paragraph._p.style = numbered  # By name, the library searches every style each time.
            paragraph.add_run(" Agreed.").bold = True
        made.save(path)
        yield lambda: read_file(path)


@measured(100, "rewordings checked for meaning")
def verifier(size):
    with offline_api() as api:
        doc = add(api, lines := prose(size))
        yield lambda: api(f"{doc}/proposals", {"changes": rewordings(lines)})


@measured(300, "paragraphs checked")
def check(size):
    with offline_api() as api:
        doc = add(api, prose(size))
        yield lambda: api(f"{doc}/check", {})


@measured(300, "changed paragraphs compared")
def compare(size):
    with offline_api() as api:
        doc = add(api, lines := prose(size))
        newer = api.google.add_text("\n".join(lines).replace("room", "hall"))
        yield lambda: api(f"{doc}/compare/{newer}")


@measured(30, "states of settled suggestions")
def suggestions(size):
    with offline_api() as api:
        doc = add(api, lines := prose(size))
        proposal = api(f"{doc}/proposals", {"changes": rewordings(lines)}).json["proposal_id"]
        api(f"/proposals/{proposal}/accept", {"only": [*range(1, size + 1)], "suggest": True})
        settling = [
            {"tool": "settle_suggestion", "suggestion_id": each["suggestion_id"], "accept": True}
            for each in api(f"{doc}/comments").json["suggestions"]
        ]
        api(f"{doc}/changes", {"changes": settling})
        yield lambda: _expect_states(api, doc, proposal, "accepted_in_docs")


@measured(30, "states of changes made by hand")
def outdated(size):
    with offline_api() as api:
        doc = add(api, lines := prose(size))
        proposal = api(f"{doc}/proposals", {"changes": rewordings(lines)}).json["proposal_id"]
        api(f"{doc}/changes", {"changes": rewordings(lines)})
        yield lambda: _expect_states(api, doc, proposal, "already_made")


def _expect_states(api, doc, proposal, state):
    (reply,) = api(f"{doc}/state", {"replies": [proposal]}).json["replies"]
    assert {change["state"] for change in reply["changes"]} == {state}


def seconds(prepare, size, profile=False):
    with prepare(size) as work, Stopwatch(profile) as watch:
        work()
    return watch.seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--work", choices=WORK, action="append")
    parser.add_argument("--profile", action="store_true", help="profile it at the larger size")
    options = parser.parse_args()
    print("| Work | Usual | Ten times | Ratio (target 15) |")
    for usual, unit, prepare in map(WORK.get, options.work or WORK):
        # The first run loads dictionaries and builds schemas.
        small = min(seconds(prepare, usual) for _ in range(3))
        large = seconds(prepare, 10 * usual, options.profile)
        print(f"| {usual:,} {unit} | {small:.2f} s | {large:.2f} s | {large / small:.1f} |")


if __name__ == "__main__":
    main()
