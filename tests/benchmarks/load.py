"""Fifty people at once, on two servers and PostgreSQL, while one call to Google in twenty fails.

    python -m tests.benchmarks.load [--users 50] [--rounds 5]

In each round a person asks a question, checks the document, applies a change, adds a table row,
previews another change and accepts it twice at once, as with a double click.
Then all of them undo everything. Two in five share their document
with four others. Every change adds a word found nowhere else, so the documents themselves show
whether one was lost or doubled. A request that is told to come back is sent again.

Own time is what the person waited, less the sandbox's latency for each call made on their behalf.
It still holds queueing, pauses before retries and the sandbox's own work. Linux only.
"""

import argparse
import os
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from types import SimpleNamespace

from docmile.sandbox import Sandbox
from tests.benchmarks.scaling import sentences
from tests.support.processes import (
    cpu_seconds_of,
    environment,
    is_up,
    peak_megabytes_of,
    running_server,
    wait_for,
)
from tests.support.service import create_database, postgres_programs, running_postgres
from tests.support.snapshots import snapshot, texts
from tests.support.web import Web

LATENCY, FAILING = 0.1, 0.05
THINKING_SECONDS = 2
"""The mean pause before each request, which is far brisker than people are."""
TEAM = 5
CHARACTERS = 15_000
TABLE = "| Item | Owner | Note |\n|-|-|-|\n| First | All | Fine |"
"""It takes three cells of its own to know a row again once others have both come and gone."""
ATTEMPTS = 5
COME_BACK = {"DOCUMENT_BUSY", "WRITE_PENDING", "GOOGLE_UNAVAILABLE"}


def worker_of(server):
    children = Path(f"/proc/{server.pid}/task/{server.pid}/children")
    return SimpleNamespace(pid=int(children.read_text()))


def team_document(google, numbers):
    """Five pages of prose, after a table for all and a paragraph for each person to work on."""
    own = [f"Desk{number} reports that **all** is fine." for number in numbers]
    prose = list(sentences(CHARACTERS))
    paragraphs = [" ".join(prose[start : start + 6]) for start in range(0, len(prose), 6)]
    return google.add_markdown("\n\n".join([*own, TABLE, *paragraphs]))


class Person:
    def __init__(self, number, doc, paragraph_id, google, urls, team=1):
        self._table_id = team + 1
        self.doc, self._paragraph_id, self._google = doc, paragraph_id, google
        self._desk, self._email = f"Desk{number}", f"user{number}@example.com"
        self._servers = [Web(url, google).bearer(self._email) for url in urls]
        self._chance = random.Random(number)
        self.edits = {}
        """The words that each acknowledged edit added, by the edit's id."""
        self.own_seconds, self.trouble = defaultdict(list), Counter()

    def work(self, rounds):
        for number in range(rounds):
            self._step("question", "ask", {"instruction": f"What does {self._desk} report?"})
            self._step("check", "check", {})
            self._apply(f"given{number}{self._desk}")
            self._add_row(f"row{number}{self._desk}")
            self._preview_and_accept(f"asked{number}{self._desk}")

    def undo_all(self):
        for edit_id in reversed(self.edits):
            self._step("undo", "undo", {"edit_id": edit_id})

    def _apply(self, word):
        change = {"paragraph_id": self._paragraph_id, "find": "is", "replace": f"{word} is"}
        self._note(word, self._step("edit", "changes", {"changes": [change]}))

    def _add_row(self, word):
        cells = [word, f"owner{word}", f"note{word}"]
        change = {"tool": "insert_table_row", "paragraph_id": self._table_id, "cells": cells}
        self._note(" ".join(cells), self._step("table row", "changes", {"changes": [change]}))

    def _preview_and_accept(self, word):
        instruction = f'Replace "{self._desk} reports" with "{self._desk} reports {word}"'
        if not (proposal := self._step("preview", "ask", {"instruction": instruction})):
            return
        path = f"/api/v1/proposals/{proposal['proposal_id']}/accept"
        self._think()
        with ThreadPoolExecutor() as clicks:
            for reply in clicks.map(lambda server: self._post(server, path, {}), self._servers):
                self._note(word, reply)

    def _note(self, words, reply):
        if reply and reply["edit_id"]:
            self.edits[reply["edit_id"]] = words

    def _think(self):
        time.sleep(self._chance.uniform(0, 2 * THINKING_SECONDS))

    def _step(self, task, action, body):
        self._think()
        server, path = self._chance.choice(self._servers), f"/api/v1/documents/{self.doc}/{action}"
        earlier_calls, started = len(self._google.calls), time.perf_counter()
        reply = self._post(server, path, body)
        waited = time.perf_counter() - started
        calls = sum(call.email == self._email for call in self._google.calls[earlier_calls:])
        self.own_seconds[task].append(waited - calls * LATENCY)
        return reply

    def _post(self, server, path, body):
        """The result, or None if there was none to be had."""
        for _ in range(ATTEMPTS):
            reply = server.post(path, json=body).json()
            if "error" not in reply:
                self.trouble.update(refusal["code"] for refusal in reply.get("rejected", ()))
                return reply
            self.trouble[reply["error"]["code"]] += 1
            if reply["error"]["code"] not in COME_BACK:
                break
        return None


def gather(google, urls, count):
    sharing = count * 2 // 5
    teams = [range(first, min(first + TEAM, sharing)) for first in range(0, sharing, TEAM)]
    teams += [[number] for number in range(sharing, count)]
    return [
        Person(number, doc, paragraph_id, google, urls, len(team))
        for team in teams
        for doc in [team_document(google, team)]
        for paragraph_id, number in enumerate(team, 1)
    ]


def together(people, act):
    with ThreadPoolExecutor(len(people)) as threads:
        list(threads.map(act, people))


def words_in(google, documents):
    return Counter(w for doc in documents for t in texts(google.document(doc)) for w in t.split())


def exercise(google, people, rounds):
    """What went wrong, by kind. Every count should be zero."""
    originals = {person.doc: snapshot(google.document(person.doc)) for person in people}
    before = words_in(google, originals)
    together(people, lambda person: person.work(rounds))
    added = words_in(google, originals) - before
    edits = {words for person in people for words in person.edits.values()}
    acknowledged = {word for words in edits for word in words.split()}
    together(people, Person.undo_all)
    return {
        "edits not made": 3 * rounds * len(people) - len(edits),
        "edits lost": len(acknowledged - added.keys()),
        "edits doubled": sum(times > 1 for times in added.values()),
        "edits made but not acknowledged": len(added.keys() - acknowledged),
        "documents not restored by undo": sum(
            snapshot(google.document(doc)) != original for doc, original in originals.items()
        ),
    }


def report_times(people):
    print(f"{'own time, ms':14}{'requests':>9}{'median':>8}{'95th':>8}")
    tasks = {
        task: [s for p in people for s in p.own_seconds[task]] for task in people[0].own_seconds
    }
    tasks["all"] = [seconds for samples in tasks.values() for seconds in samples]
    for task, samples in tasks.items():
        middle, tail = 1000 * median(samples), 1000 * quantiles(samples, n=20)[-1]
        print(f"{task:14}{len(samples):9}{middle:8.0f}{tail:8.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--users", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if postgres_programs() is None:
        sys.exit("Install PostgreSQL to run this benchmark.")
    with Sandbox() as google, running_postgres() as postgres, ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        variables = environment(google, home, database_url=create_database(postgres))
        servers = dict(stack.enter_context(running_server(variables)) for _ in range(2))
        wait_for(lambda: all(map(is_up, servers)))
        for number, url in enumerate(servers, options.users):  # Each loads what it needs.
            Person(number, team_document(google, [number]), 1, google, [url]).work(1)
        people, workers = (
            gather(google, servers, options.users),
            [*map(worker_of, servers.values())],
        )
        google.calls.clear()
        google.faults.latency = LATENCY
        google.faults.random(FAILING)
        cpu, started = sum(map(cpu_seconds_of, workers)), time.perf_counter()
        faults = exercise(google, people, options.rounds)
        cpu, seconds = sum(map(cpu_seconds_of, workers)) - cpu, time.perf_counter() - started
        peak = max(map(peak_megabytes_of, workers))
    sent = 10 * options.rounds * options.users
    failed = sum(call.status not in (200, 400) for call in google.calls)
    print(f"{options.users} people, {sent} requests in {seconds:.0f} s, {os.cpu_count()} cores.")
    print(f"Google failed {failed} of {len(google.calls)} calls.")
    print(f"The servers took {1000 * cpu / sent:.0f} ms of CPU a request, and {peak:.0f} MB each.")
    report_times(people)
    print(
        "Refusals, second clicks among them:",
        dict(sum((person.trouble for person in people), Counter())),
    )
    print(*(f"{fault}: {count} (target: 0)" for fault, count in faults.items()), sep="\n")
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()
