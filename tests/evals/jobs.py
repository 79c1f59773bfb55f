"""Gives the configured model whole jobs, and checks the documents and answers that result.

    DOCMILE_MODEL=… python -m tests.evals.jobs [NUMBER]…

Each job runs in the sandbox, from the instruction to the write and its undo. This spends tokens.
"""

import argparse
import re
import tempfile
import tomllib
from itertools import groupby
from pathlib import Path

from docmile import Docmile, DocmileError
from docmile.models import model_name
from docmile.sandbox import Sandbox
from docmile.settings import load_settings
from tests.support.editing import Desk

FOLDER = Path(__file__).parent / "job_set"
JOBS = tomllib.loads((FOLDER / "jobs.toml").read_text("utf-8"))["job"]


def text_of(desk):
    rows = groupby(desk.read().paragraphs, key=lambda p: p.cell[:2] if p.cell else p.id)
    return "".join(" | ".join(p.text for p in row) + "\n" for _, row in rows)


def attempt(google, docmile, job):
    """The result, and what is wrong with the outcome: nothing, if the job was done."""
    desk = Desk(google, (FOLDER / f"{job['document']}.md").read_text("utf-8"))
    for quotation, comment in job.get("comments", ()):
        desk.send({"insertComment": {"range": desk.range(quotation), "content": comment}})
    before = text_of(desk)
    result = docmile.ask(desk.id, job["instruction"], selection=job.get("select"))
    if result.changes:
        docmile.accept(result.proposal_id, only=[change.number for change in result.changes])
    after = text_of(desk)
    faults = list(faults_of(job, result, after, changed=after != before))
    if after != before:
        docmile.undo(desk.id)
        faults += ["undo did not restore it"] * (text_of(desk) != before)
    return result, faults


def faults_of(job, result, text, *, changed):
    yield from (f"lacks {p!r}" for p in job.get("has", ()) if not re.search(p, text))
    yield from (f"still has {p!r}" for p in job.get("lacks", ()) if re.search(p, text))
    for pattern in job.get("says", ()):
        if not re.search(pattern, result.answer, re.IGNORECASE):
            yield f"does not say {pattern!r}"
    if changed and not ("has" in job or "lacks" in job):
        yield "changed the document"
    if job.get("cannot") and not admits(result):
        yield "does not say what it left undone"


def admits(result):
    return any(warning.code == "CANNOT_DO" for warning in result.warnings)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("numbers", nargs="*", type=int, help="default: all")
    numbers = parser.parse_args().numbers or range(1, len(JOBS) + 1)
    if (name := model_name(load_settings())) == "offline":
        print("No model is configured, and these jobs need one.")
        return
    print(f"{name}\n\n| Job | Calls | Tokens | Outcome |\n|---|---|---|---|")
    done = 0
    with Sandbox() as google, tempfile.TemporaryDirectory() as home:
        access = {"google_url": google.url, "access_token": google.access_token()}
        with Docmile(home=home, database_url=None, **access) as docmile:
            for number in numbers:
                job = JOBS[number - 1]
                try:
                    result, faults = attempt(google, docmile, job)
                    cost = f"{result.usage.calls} | {result.usage.total_tokens}"
                    faults += ["it says that it is incomplete"] * bool(faults and admits(result))
                except DocmileError as error:
                    cost, faults = " | ", [error.code]
                done += not faults
                outcome = "; ".join(faults).replace("|", "¦") or "done"
                print(f"| {number}. {job['instruction']} | {cost} | {outcome} |", flush=True)
    print(f"\n{done} of {len(numbers)} done.")


if __name__ == "__main__":
    main()
