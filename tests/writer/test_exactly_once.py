"""Lost replies, killed processes and rivals. The fix used would show if it were made twice."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Barrier

import pytest

from docmile.errors import Conflict
from docmile.service.apply import apply_changes
from tests.support.editing import Writer, codes, failure
from tests.support.processes import DOCMILE

COMMA = ("Hola", "Hola,")


@pytest.fixture
def page(writer, no_pauses):
    return writer("Hola amic meu\n\nFi")


def assert_written_once(page, first="Hola, amic meu"):
    assert page.lines()[0] == first
    assert page.statuses() == ["applied"]
    page.undo()
    assert page.lines()[0] == first.replace(",", "")


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("fault", [500, 503, "drop"])
def test_a_lost_reply_writes_once_and_keeps_its_undo(page, google, fault, after):
    if fault == "drop":
        google.faults.drop("write", after=after)
    else:
        google.faults.fail("write", fault, after=after)
    assert page.apply(COMMA).edit_id
    assert google.writes[0].body == google.writes[1].body
    assert_written_once(page)


def test_a_timeout_writes_once(google, make_caller, no_pauses):
    page = Writer(google, make_caller(google, google_timeout=1), "Hola amic meu")
    google.faults.delay("write", 1.2, after=True)
    page.apply(COMMA)
    assert_written_once(page)


def test_a_batch_that_something_on_the_way_sent_twice_is_recognised(page, google):
    google.faults.before("write", lambda: page.type(",", after="Hola"))
    assert page.apply(COMMA).edit_id
    assert_written_once(page)


def test_throttling_is_waited_out(page, google, backoff_waits):
    google.faults.fail("write", 429, times=2)
    page.apply(COMMA)
    assert len(backoff_waits) == 2
    assert_written_once(page)


@pytest.mark.parametrize("status", [400, 403, 429])
def test_a_refused_write_leaves_no_trace_and_can_be_tried_again(page, google, status):
    proposal = page.propose(COMMA)
    google.faults.fail("write", status, times=50)
    assert failure(page.accept, proposal)
    google.faults.clear()
    assert page.history() == []
    page.accept(proposal)
    assert_written_once(page)


@pytest.mark.parametrize("after", [False, True])
def test_a_lost_reply_is_settled_though_others_edit_the_same_paragraph(page, google, after):
    google.faults.fail("write", 503, after=after)
    google.faults.before("write", lambda: page.retype("meu", "nostre"))
    page.apply(COMMA)
    assert_written_once(page, "Hola, amic nostre")


def test_a_lost_reply_whose_text_was_then_rewritten_is_unknown_and_not_repeated(page, google):
    proposal = page.propose(("amic", "amiga"))
    google.faults.fail("write", 503, after=True)
    google.faults.before("write", lambda: page.retype("amiga", "company"))
    assert failure(page.accept, proposal) == "WRITE_UNKNOWN"
    assert page.statuses() == ["unknown"]
    assert codes(page.accept(proposal).rejected) == ["WRITE_UNKNOWN"]
    assert page.lines()[0] == "Hola company meu"


@pytest.mark.parametrize(
    "change",
    [
        {"tool": "set_heading_level", "paragraph_id": 1, "level": 2},
        {"tool": "delete_paragraph", "paragraph_id": 1},
        {"paragraph_id": 2, "new_text": "Fi\nFi"},
    ],
)
def test_a_lost_reply_to_a_structural_change_is_settled(page, google, change):
    before = page.lines()
    google.faults.drop("write", after=True)
    page.apply(change)
    assert page.statuses() == ["applied"]
    page.undo()
    assert page.lines() == before


def test_a_lost_reply_to_an_undo_undoes_once(page, google):
    page.apply(("amic meu", "amic"))
    google.faults.drop("write", after=True)
    page.undo()
    assert page.lines()[0] == "Hola amic meu"
    assert page.statuses() == ["applied", "undone"]


def test_an_outage_leaves_the_edit_pending_until_history_can_look(page, google):
    google.faults.after("read", lambda: google.faults.fail("read", 503, times=100))
    google.faults.fail("write", 503, after=True)
    assert failure(page.apply, COMMA) == "WRITE_PENDING"
    google.faults.clear()
    assert_written_once(page)


def test_accepting_again_finishes_a_write_that_never_arrived(page, google, monkeypatch):
    monkeypatch.setattr("docmile.writer.write.TAKE_OVER_AFTER", timedelta(0))
    proposal = page.propose(COMMA)
    google.faults.fail("write", 503, times=100)
    assert failure(page.accept, proposal) == "WRITE_PENDING"
    google.faults.clear()
    assert page.statuses() == ["pending"]
    assert page.accept(proposal).applied
    assert_written_once(page)


def test_a_write_that_never_arrived_is_forgotten_once_it_no_longer_can(page, google):
    google.faults.fail("write", 503, times=100)
    assert failure(page.apply, COMMA) == "WRITE_PENDING"
    google.faults.clear()
    page.apply(COMMA)
    assert_written_once(page)


def test_a_process_killed_after_its_write_is_settled_by_the_next_run(page, google, tmp_path):
    changes = tmp_path / "changes.json"
    changes.write_text(json.dumps({"changes": page.fixes(COMMA)}))
    environment = os.environ | {
        "DOCMILE_GOOGLE_URL": google.url,
        "DOCMILE_ACCESS_TOKEN": google.access_token(),
    }
    command = [*DOCMILE, "apply", page.id, str(changes), "--json"]

    def kill():
        process.kill()
        process.wait()

    google.faults.after("write", kill)
    process = subprocess.Popen(command, env=environment)
    assert process.wait() != 0
    again = json.loads(
        subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    )
    assert [warning["code"] for warning in again["warnings"]] == ["WRITE_RECOVERED"]
    assert page.lines()[0] == "Hola, amic meu"
    subprocess.run([*DOCMILE, "undo", page.id], env=environment, capture_output=True, check=True)
    assert page.lines()[0] == "Hola amic meu"


def together(count, action):
    barrier = Barrier(count)

    def run(number):
        barrier.wait()
        return action(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def test_simultaneous_accepts_and_undos_write_once(google, make_caller, either_database_url):
    page = Writer(google, make_caller(google, database_url=either_database_url), "Hola amic meu")
    proposal = page.propose(COMMA)
    google.faults.latency = 0.02
    results = together(4, lambda _: page.accept(proposal))
    (edit_id,) = {result.edit_id for result in results} - {None}
    assert (page.landed(), page.lines(), page.statuses()) == (1, ["Hola, amic meu"], ["applied"])

    def undo(_):
        with suppress(Conflict):
            page.undo(edit_id)

    together(4, undo)
    assert (page.landed(), page.lines()) == (2, ["Hola amic meu"])


def test_many_people_on_one_document_all_get_through(writer, google, make_caller):
    page = writer("\n\n".join(f"Hola mon {n}" for n in range(8)))
    people = [make_caller(google, f"person{n}@example.com") for n in range(8)]
    google.faults.latency = 0.01
    change = {"find": "mon", "replace": "món"}
    together(8, lambda n: apply_changes(people[n], page.id, [change | {"paragraph_id": n + 1}]))
    assert page.lines() == [f"Hola món {n}" for n in range(8)]
