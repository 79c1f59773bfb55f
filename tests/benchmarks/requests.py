"""What one request costs on 100 pages beside parsing their JSON, and how fast commands start.

    DOCMILE_TEST_DATA=… python -m tests.benchmarks.requests [--profile question|edit|undo]

Requests go through the whole application, offline and on SQLite, from checking the token to
writing the reply. Figures are medians of CPU time, and the sandbox's own is left out.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from collections import defaultdict
from statistics import median

from tests.benchmarks.answers import hundred_pages
from tests.benchmarks.timing import Stopwatch, offline_api
from tests.support.processes import DOCMILE, environment

LOOKS = {"plain": "long-project-ideas-3-tabs", "styled": "long-specification-toc-masked"}
"""Recorded documents that lend their formatting. The less of it, the harder the target."""
ROUNDS = 7
CHANGES = 20
REQUEST_TARGET, HELP_TARGET = 4, 2


def spread_changes(paragraphs):
    """One word is doubled in each of twenty paragraphs, from the first page to the last."""
    candidates = [
        {"paragraph_id": paragraph["id"], "find": word, "replace": f"{word} {word}"}
        for paragraph in paragraphs
        if (word := max(paragraph["text"].split(), key=len, default="")).isalpha()
        and paragraph["text"].count(word) == 1
    ]
    return candidates[:: len(candidates) // CHANGES][:CHANGES]


def time_requests(api, doc, questions, profiled):
    source = json.dumps(api.google.document(doc), ensure_ascii=False, separators=(",", ":"))
    source = source.encode()
    changes = spread_changes(api(f"/documents/{doc}").json["paragraphs"])
    samples = defaultdict(list)
    for number, question in enumerate(questions[:ROUNDS], 1):
        tasks = {
            "question": ("ask", {"instruction": question}),
            "edit": ("changes", {"changes": changes}),
            "undo": ("undo", {}),
        }
        for task, (path, body) in tasks.items():
            with Stopwatch() as parsing:
                json.loads(source)
            with Stopwatch(profile=(task, number) == (profiled, ROUNDS)) as watch:
                reply = api(f"/documents/{doc}/{path}", body)
            if task != "question" and len(reply.json["applied"]) != CHANGES:
                sys.exit(f"The {task} was not made in full: {reply.json['rejected']}")
            samples["json.loads"].append(parsing.seconds)
            samples[task].append(watch.seconds)
    return len(source), {task: median(seconds) for task, seconds in samples.items()}


def process_seconds(command, variables):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run(command, env=variables, check=True, stdout=subprocess.DEVNULL)
    return spent() - before


def time_commands(google, doc, question):
    """Each is a new process, on a database that exists already."""
    commands = {
        "import flask": [sys.executable, "-c", "import flask"],
        "docmile --help": [*DOCMILE, "--help"],
        "docmile history": [*DOCMILE, "history", doc, "--json"],
        "docmile read": [*DOCMILE, "read", doc, "--json"],
        "docmile ask": [*DOCMILE, "ask", doc, question, "--json"],
    }
    with tempfile.TemporaryDirectory() as home:
        variables = environment(google, home)
        rounds = [[process_seconds(c, variables) for c in commands.values()] for _ in range(3)]
    return dict(zip(commands, map(median, zip(*rounds, strict=True)), strict=True))


def report(seconds, targets):
    """The first entry is the yardstick."""
    yardstick = next(iter(seconds.values()))
    for name, cost in seconds.items():
        target = f"  (target: {targets[name]})" if name in targets else ""
        print(f"  {name:16}{1000 * cost:6.0f} ms{cost / yardstick:6.1f} times{target}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--profile", choices=["question", "edit", "undo"])
    profiled = parser.parse_args().profile
    with offline_api() as api:
        for look, recorded in LOOKS.items():
            source, questions = hundred_pages(like=recorded)
            doc = api.google.add_document(json.loads(source))
            size, seconds = time_requests(api, doc, questions, profiled)
            print(f"100 {look} pages, {size / 1e6:.1f} MB of JSON; an edit is {CHANGES} changes:")
            report(seconds, dict.fromkeys(["question", "edit"], f"at most {REQUEST_TARGET}"))
        if not profiled:
            print("Commands on the last document, from a cold start:")
            seconds = time_commands(api.google, doc, questions[0])
            report(seconds, {"docmile --help": f"under {HELP_TARGET}"})


if __name__ == "__main__":
    main()
