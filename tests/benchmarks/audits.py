"""Audits of a large folder by real workers on PostgreSQL: speed, memory and the second run.

    DOCMILE_TEST_DATA=… python -m tests.benchmarks.audits [--documents 200 2000] [--beside CHECKOUT]

Documents are of one to ten pages, in the three languages, made of the evaluation sets' sentences in
random order with one word in 300 misspelt. The sandbox answers 100 ms late and has no quotas.
Each row starts new workers on an empty database, so loading dictionaries counts. Linux only.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import psycopg

from docmile.messages import LANGUAGES
from docmile.sandbox import Sandbox
from tests.benchmarks.proofreading import clean_paragraphs, misspelt
from tests.support.processes import cpu_seconds_of, environment, peak_megabytes_of, start, wait_for
from tests.support.service import create_database, postgres_programs, running_postgres

LATENCY = 0.1
PAGE_CHARACTERS = 3_000
PAGES = (1, 1, 1, 2, 2, 2, 3, 3, 5, 10)
MISSPELT = 1 / 300
CHANGED = 0.01
SECOND_RUN_TARGET = 0.1
TYPO = " The committee will recieve the report on Monday."
ROBOT = "robot@sandbox.example.com"
LEAP_DAY = "0 0 29 2 *"
ENDED_RUN = """
    SELECT finished_at - started_at, status, totals FROM audit_runs
    WHERE id = %s AND finished_at IS NOT NULL
"""


def sentences(language):
    found = (s for text in clean_paragraphs(language) for s in re.split(r"(?<=\.) ", text))
    return [sentence for sentence in found if sentence.endswith(".")]


def markdown(pool, pages, chance):
    """A heading on every page, and no paragraph twice, so that no cache can flatter the result."""

    def paragraph():
        words = " ".join(chance.sample(pool, 3)).split()
        return " ".join(misspelt(w, chance) if chance.random() < MISSPELT else w for w in words)

    def page(number):
        text = f"## {number}. {' '.join(chance.choice(pool).split()[:4])}"
        while len(text) < PAGE_CHARACTERS:
            text += f"\n\n{paragraph()}"
        return text

    return "\n\n".join(page(number) for number in range(1, pages + 1))


def make_texts(count):
    chance = random.Random(0)
    kinds = zip(cycle([sentences(language) for language in LANGUAGES]), cycle(PAGES))
    return [markdown(pool, pages, chance) for pool, pages in islice(kinds, count)]


@dataclass
class Deployment:
    """A checkout's workers, driven by released commands, so that any release can be timed."""

    google: Sandbox
    variables: dict
    workers: list

    def command(self, *arguments):
        with start([*arguments, "--json"], self.variables, stdout=subprocess.PIPE) as process:
            return json.load(process.stdout)

    def run(self, audit_id):
        """Seconds from the request to the end, as recorded; and the documents that were read."""
        self.google.calls.clear()
        run_id = self.command("audit", "start", audit_id)["last_run"]["id"]
        with psycopg.connect(self.variables["DOCMILE_DATABASE_URL"], autocommit=True) as db:
            while not (ended := db.execute(ENDED_RUN, [run_id]).fetchone()):
                time.sleep(0.2)
        took, status, totals = ended
        if status != "finished" or totals.get("failed"):
            sys.exit(f"The run went wrong: {status}, {totals}")
        return took.total_seconds(), [call.document for call in self.google.reads]

    def cpu_seconds(self):
        return sum(map(cpu_seconds_of, self.workers))


@contextmanager
def deployed(checkout, postgres, workers):
    with ExitStack() as stack:
        google = stack.enter_context(Sandbox())
        google.faults.latency, google.faults.quotas = LATENCY, {}
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        google.service_account_key(home / "key.json", ROBOT)
        variables = environment(
            google,
            home,
            database_url=create_database(postgres),
            service_account=home / "key.json",
            audit_reads_per_minute=10**9,
        ) | {"PYTHONPATH": str(checkout / "app")}
        del variables["DOCMILE_ACCESS_TOKEN"]
        deployment = Deployment(google, variables, [])
        for _ in range(workers):
            deployment.workers.append(stack.enter_context(start(["worker"], variables)))
            stack.callback(deployment.workers[-1].terminate)
        wait_for(lambda: deployment.command("audit", "list")["workers"] == workers)
        yield deployment


class Row(NamedTuple):
    per_second: float
    cpu_milliseconds: float
    """For each document, from the start of the process."""
    peak_megabytes: float
    second_run: float
    """As a share of the first."""
    only_changed: bool


def measure(checkout, postgres, texts, workers):
    with deployed(checkout, postgres, workers) as deployment:
        google = deployment.google
        folder = google.add_folder("Team")
        documents = [google.add_markdown(text, parent=folder) for text in texts]
        audit_id = deployment.command("audit", "schedule", folder, "--cron", LEAP_DAY)["id"]
        first, _ = deployment.run(audit_id)
        cpu = 1000 * deployment.cpu_seconds() / len(texts)
        changed = random.Random(0).sample(documents, max(1, round(len(texts) * CHANGED)))
        for document in changed:
            google.edit(document, [{"insertText": {"endOfSegmentLocation": {}, "text": TYPO}}])
        second, read = deployment.run(audit_id)
        peak = max(map(peak_megabytes_of, deployment.workers))
    return Row(len(texts) / first, cpu, peak, second / first, sorted(read) == sorted(changed))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--documents", type=int, nargs="+", default=[200, 2000])
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--beside", type=Path, help="another checkout, to run at the same time")
    given = parser.parse_args()
    if postgres_programs() is None:
        sys.exit("Install PostgreSQL to run this benchmark.")
    checkouts = [Path(__file__).parents[2], *filter(None, [given.beside])]
    print(f"{mean(PAGES)} pages a document. {os.cpu_count()} cores for everything.")
    print(f"Targets: flat memory; with {CHANGED:.0%} of 2,000 changed, a second run that reads")
    print(f"only those and takes under {SECOND_RUN_TARGET:.0%} of the time.")
    print("documents   docs/s  CPU ms/doc  peak MB  second run")
    with running_postgres() as postgres, ThreadPoolExecutor() as threads:
        for count in given.documents:
            timed = partial(
                measure, postgres=postgres, texts=make_texts(count), workers=given.workers
            )
            rows = list(threads.map(timed, checkouts))
            for checkout, row in zip(checkouts, rows, strict=True):
                read = "only the changed" if row.only_changed else "NOT only the changed"
                print(
                    f"{count:9}{row.per_second:9.1f}{row.cpu_milliseconds:12.1f}"
                    f"{row.peak_megabytes:9.0f}{row.second_run:12.1%}  {read}  {checkout}"
                )
            for other in rows[1:]:
                gain = other.cpu_milliseconds / rows[0].cpu_milliseconds
                print(f"{gain:.2f} times as fast by CPU time", flush=True)


if __name__ == "__main__":
    main()
