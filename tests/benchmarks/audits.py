"""Audits of a large folder by real workers on PostgreSQL: speed, memory and the second run.

    DOCMILE_TEST_DATA=… python -m tests.benchmarks.audits [--documents 2000]

Documents are of one to ten pages, in the three languages, made of the evaluation sets' sentences in
random order with one word in 300 misspelt. The sandbox answers 100 ms late and has no quotas.
Each row starts new workers on an empty database, so loading dictionaries counts. Linux only.
"""

import argparse
import os
import random
import re
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from statistics import mean

from docmile.audits import manage
from docmile.messages import LANGUAGES
from docmile.sandbox import Sandbox
from docmile.service.caller import Caller
from docmile.settings import Settings
from docmile.store import audits
from docmile.store.database import open_database
from tests.benchmarks.proofreading import clean_paragraphs, misspelt
from tests.support.audits import TYPO, audit_settings, create, running_worker, sign_in
from tests.support.processes import cpu_seconds_of, peak_megabytes_of, wait_for
from tests.support.service import create_database, postgres_programs, running_postgres
from tests.support.web import USER

LATENCY = 0.1
PAGE_CHARACTERS = 3_000
PAGES = (1, 1, 1, 2, 2, 2, 3, 3, 5, 10)
MISSPELT = 1 / 300
CHANGED = 0.01
SECOND_RUN_TARGET = 0.1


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


def fill_drive(google, count):
    """Ten folders alike, as ``{folder: documents}``."""
    chance = random.Random(0)
    pools = [sentences(language) for language in LANGUAGES]
    kinds = zip(cycle(pools), cycle(PAGES))
    folders = [google.add_folder(f"Team {number}") for number in range(10)]
    return {
        folder: [
            google.add_markdown(markdown(pool, pages, chance), title="Report", parent=folder)
            for pool, pages in islice(kinds, count // len(folders))
        ]
        for folder in folders
    }


@contextmanager
def deployment(google, postgres, workers):
    """An owner with a stored grant, and the processes that work for them."""
    with ExitStack() as stack:
        settings = Settings(
            home=stack.enter_context(tempfile.TemporaryDirectory()),
            database_url=create_database(postgres),
            google_url=google.url,
            model="offline",
            log_level="warning",
            **audit_settings(google),
        )
        db = open_database(settings)
        stack.callback(db.dispose)
        owner = sign_in(Caller(USER, settings, db, None, email=USER), google)
        processes = [stack.enter_context(running_worker(settings)) for _ in range(workers)]
        wait_for(lambda: manage.list_audits(owner).workers == workers)
        yield owner, processes


def timed_run(owner, audit, google):
    """Seconds from the request to the end, as recorded; and the documents that were read."""
    google.calls.clear()
    run_id = manage.start(owner, audit).last_run.id
    while not (run := audits.find_runs(owner.db, id=run_id)[0]).finished_at:
        time.sleep(0.5)
    if run.status != "finished" or run.totals.get("failed"):
        sys.exit(f"The run went wrong: {run.error or run.totals}")
    return (run.finished_at - run.started_at).total_seconds(), [c.document for c in google.reads]


def measure(google, postgres, drive, workers):
    """Prints one row, and returns the peak memory."""
    documents = [document for held in drive.values() for document in held]
    changed = random.Random(workers).sample(documents, max(1, round(len(documents) * CHANGED)))
    with deployment(google, postgres, workers) as (owner, processes):
        audit = create(owner, *drive)
        first, _ = timed_run(owner, audit, google)
        cpu = 1000 * sum(map(cpu_seconds_of, processes)) / len(documents)
        for document in changed:
            google.edit(
                document, [{"insertText": {"endOfSegmentLocation": {}, "text": f" {TYPO}"}}]
            )
        second, read = timed_run(owner, audit, google)
        peak = max(map(peak_megabytes_of, processes))
    only = "only those" if sorted(read) == sorted(changed) else "NOT the same"
    print(
        f"{len(documents):9}{workers:9}{first:9.1f}{len(documents) / first:9.1f}{cpu:12.0f}"
        f"{peak:9.0f}{second:10.1f}{second / first:8.1%}  {len(read)} of {len(changed)}, {only}",
        flush=True,
    )
    return peak


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--documents", type=int, default=2000)
    count = parser.parse_args().documents
    if postgres_programs() is None:
        sys.exit("Install PostgreSQL to run this benchmark.")
    with Sandbox() as google, running_postgres() as postgres:
        drive = fill_drive(google, count)
        google.faults.latency, google.faults.quotas = LATENCY, {}
        print(f"{mean(PAGES)} pages a document. {os.cpu_count()} cores for everything.")
        print(f"Targets: flat memory; with {CHANGED:.0%} changed, a second run that reads only")
        print(f"those and takes under {SECOND_RUN_TARGET:.0%} of the time, at {count} documents.")
        print(
            f"{'documents':>9}{'workers':>9}{'first s':>9}{'docs/s':>9}{'CPU ms/doc':>12}"
            f"{'peak MB':>9}{'second s':>10}{'ratio':>8}  read of changed"
        )
        small = measure(google, postgres, dict(islice(drive.items(), 1)), workers=1)
        large = measure(google, postgres, drive, workers=1)
        measure(google, postgres, drive, workers=2)
        print(f"Ten times the documents take {large / small:.2f} times the memory.")


if __name__ == "__main__":
    main()
