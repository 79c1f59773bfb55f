"""Data written by any release opens, whole, in this one.

``python -m tests.store.test_releases`` writes this release's fixtures. Never rewrite earlier ones.
"""

import json
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import psycopg
import pytest

from docmile.accounts.users import stored_grant
from docmile.audits import manage, report
from docmile.sandbox import Sandbox
from docmile.service import library, metering, stats, style
from docmile.service.apply import accept, apply_changes
from docmile.service.ask import AskRequest, ask
from docmile.service.history import history
from docmile.service.undo import undo
from tests.support.audits import audit_settings, create, run, sign_in
from tests.support.service import caller_for, create_database, postgres_programs, running_postgres
from tests.support.snapshots import snapshot, texts

FIXTURES = Path(__file__).parents[1] / "fixtures"
SETTINGS = {"token_keys": ["the key that seals every fixture"], "retention_days": 36_500}
TEXT = """# Informe

La **documentacio** 😀 és [aquí](https://example.org).

- Un punt

Falta informacio."""


def use(caller, google):
    """Leaves something of each kind in the database, and returns what is needed to check it."""
    doc = google.add_markdown(TEXT, title="Informe", id="informe")
    original = google.document(doc)
    style.import_style(caller, "personal", b'banned = ["punt"]')
    library.remember_document(caller, doc, "Informe")
    library.save_instructions(caller, library.SavedInstructions(instructions=["Resumeix"]))
    audit = create(sign_in(caller, google), doc, cron="0 9 * * 1", name="Setmanal")
    run(caller, audit)
    proposal = ask(caller, doc, AskRequest(instruction="Corregeix les faltes"))
    metering.give_feedback(caller, proposal.reply_id, "up")
    accept(caller, proposal.proposal_id, [1])
    apply_changes(caller, doc, [{"paragraph_id": 3, "new_text": "Un punt\nUn altre"}])
    ids = {"audit": audit, "proposal": proposal.proposal_id}
    return ids | {"original": original, "document": google.document(doc)}


def check(caller, google, saved):
    doc = google.add_document(saved["document"], id="informe")
    assert [edit.status for edit in history(caller, doc).edits] == ["applied", "applied"]
    assert [term.term for term in style.effective_style(caller).banned] == ["punt"]
    assert library.saved_instructions(caller).instructions == ["Resumeix"]
    assert library.recent_documents(caller).documents[0].title == "Informe"
    assert stats.stats(caller.db, 36_500).tasks[0].thumbs_up == 1
    assert stored_grant(caller.db, caller.settings, caller.user_id).refresh_token
    assert manage.get(caller, saved["audit"]).next_run.weekday() == 0
    findings = report.report(caller, saved["audit"]).documents[0].findings
    assert [finding.text_to_highlight for finding in findings] == [
        "documentacio",
        "punt",
        "informacio",
    ]

    rest = accept(caller, saved["proposal"])
    assert ([change.number for change in rest.applied], len(rest.rejected)) == ([2], 1)
    assert texts(google.document(doc))[-1] == "Falta informació."
    for _ in range(3):
        undo(caller, doc)
    assert snapshot(google.document(doc)) == snapshot(saved["original"])


@pytest.mark.parametrize("release", sorted(FIXTURES.glob("*.sql")), ids=lambda path: path.stem)
def test_a_released_database_opens_whole(release, make_caller, google, tmp_path):
    with closing(sqlite3.connect(tmp_path / "docmile.sqlite")) as connection:
        connection.executescript(release.read_text("utf-8"))
    caller = make_caller(google, home=tmp_path, **audit_settings(google), **SETTINGS)
    check(caller, google, json.loads(release.with_suffix(".json").read_bytes()))


@pytest.mark.parametrize(
    "release", sorted(FIXTURES.glob("postgresql/*.sql")), ids=lambda path: path.stem
)
def test_a_released_postgresql_database_opens_whole(release, make_caller, google, postgres_url):
    with psycopg.connect(postgres_url) as connection:
        connection.execute(release.read_text("utf-8"))
    caller = make_caller(google, database_url=postgres_url, **audit_settings(google), **SETTINGS)
    check(caller, google, json.loads(release.with_suffix(".json").read_bytes()))


def test_a_backup_restores_as_the_manual_says(
    make_caller, google, either_database_url, tmp_path, request
):
    settings = audit_settings(google) | SETTINGS
    caller = make_caller(google, database_url=either_database_url, **settings)
    saved = use(caller, google)
    if either_database_url:
        dump, programs = tmp_path / "docmile.dump", postgres_programs()
        settings["database_url"] = create_database(request.getfixturevalue("postgres_server"))
        options = ["--format=custom", "--exclude-schema=dbos", f"--file={dump}"]
        subprocess.run([programs / "pg_dump", *options, either_database_url], check=True)
        into = f"--dbname={settings['database_url']}"
        subprocess.run([programs / "pg_restore", "--no-owner", into, dump], check=True)
    else:
        settings["home"] = tmp_path
        with closing(sqlite3.connect(caller.db.url.database)) as connection:
            connection.execute("VACUUM INTO ?", [str(tmp_path / "docmile.sqlite")])
    with Sandbox() as later:
        check(make_caller(later, **settings), later, saved)


def write_fixture(folder, dump, **settings):
    with Sandbox() as google, tempfile.TemporaryDirectory() as home:
        writer = caller_for(google, home=home, **audit_settings(google), **SETTINGS, **settings)
        name = folder / f"release-{version('docmile')}.sql"
        name.with_suffix(".json").write_text(json.dumps(use(writer, google)) + "\n", "utf-8")
        name.write_text(dump(writer.db.url), "utf-8")


def sqlite_dump(url):
    with closing(sqlite3.connect(url.database)) as written:
        return "\n".join(written.iterdump()) + "\n"


def postgres_dump(url):
    """Only SQL: no comments, and none of the commands that are psql's own."""
    address = url.set(drivername="postgresql").render_as_string(hide_password=False)
    options = ["--inserts", "--no-owner", "--no-privileges", "--exclude-schema=dbos", address]
    dump = subprocess.check_output([postgres_programs() / "pg_dump", *options], encoding="utf-8")
    return "".join(
        line for line in dump.splitlines(True) if not line.startswith(("--", "\\", "\n"))
    )


if __name__ == "__main__":
    write_fixture(FIXTURES, sqlite_dump)
    with running_postgres() as server:
        write_fixture(FIXTURES / "postgresql", postgres_dump, database_url=create_database(server))
