"""Exports and digests."""

import csv
import email
import email.policy
import io
import json
import threading

import pytest
from aiosmtpd.controller import Controller
from werkzeug import Request, Response
from werkzeug.serving import make_server

from docmile.audits.export import export
from tests.support.audits import TYPO, create, run
from tests.support.processes import free_port


@pytest.fixture
def mailbox():
    received = []

    class Handler:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    server = Controller(
        Handler(), hostname="127.0.0.1", port=free_port(), ready_timeout=30, server_hostname="test"
    )
    server.start()
    yield f"smtp://127.0.0.1:{server.port}", received
    server.stop()


@pytest.fixture
def webhook():
    received = []
    app = Request.application(lambda request: received.append(request.json) or Response())
    server = make_server("127.0.0.1", 0, app)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/hook", received
    server.shutdown()


@pytest.mark.parametrize("title", ["=1+1", " +SUM(A1)", "-2", "@x", "\t=1"])
def test_a_cell_never_becomes_a_formula(owner, google, title):
    found = run(owner, create(owner, google.add_text(TYPO, title=title)))
    (row,) = csv.DictReader(io.StringIO(export(found, "csv", "en").decode("utf-8-sig")))
    assert (row["title"], row["replacement"]) == (f"'{title}", "receive")


def test_html_shows_markup_as_text_and_json_is_the_report(owner, google):
    doc = google.add_text(f"<i>{TYPO}", title="<script>alert(1)</script>")
    found = run(owner, create(owner, doc, name="<b>Weekly</b>"))
    page = export(found, "html", "ca").decode()
    assert "<mark>recieve</mark>" in page
    assert "&lt;script&gt;" in page
    assert not any(tag in page for tag in ("<script", "<i>", "<b>"))
    assert json.loads(export(found, "json", "en"))["documents"][0]["id"] == doc


def test_a_digest_and_then_a_dead_grant_reach_the_owner(make_owner, google, mailbox, webhook):
    owner = make_owner(
        smtp_url=mailbox[0], webhook_url=webhook[0], public_url="https://docmile.example.org"
    )
    doc = google.add_text(TYPO, title="Acta d'abril")
    audit = create(owner, doc, name="Actes", cron="0 9 * * 1", digest=True, language="ca")
    run(owner, audit)
    google.revoke()
    run(owner, audit)
    digest, notice = mailbox[1]
    assert (digest["To"], digest["Subject"]) == (owner.email, "Auditoria «Actes»: avisos nous: 1")
    assert "- Acta d'abril: 1" in digest.get_content()
    assert f"https://docmile.example.org/audits/{audit}" in notice.get_content()
    assert [hook["event"] for hook in webhook[1]] == ["audit.finished", "audit.paused"]
    assert "recieve" not in digest.get_content() + json.dumps(webhook[1])


def test_a_digest_that_cannot_be_sent_does_not_fail_the_run(make_owner, google, caplog):
    closed = f"127.0.0.1:{free_port()}"
    owner = make_owner(smtp_url=f"smtp://{closed}", webhook_url=f"http://{closed}/s3cret")
    assert (
        run(owner, create(owner, google.add_text(TYPO), digest=True)).runs[0].status == "finished"
    )
    assert [record.channel for record in caplog.records if "digest not sent" in record.msg] == [
        "smtp",
        "webhook",
    ]
    assert "s3cret" not in caplog.text


def test_a_digest_says_that_nothing_was_read(make_owner, mailbox, webhook):
    owner = make_owner(smtp_url=mailbox[0], webhook_url=webhook[0])
    run(owner, create(owner, "missing", name="Minutes", digest=True))
    [mail], [hook] = mailbox[1], webhook[1]
    assert (mail["Subject"], hook["complete"]) == ("Audit “Minutes”: the run is incomplete", False)
    assert "Open findings" not in mail.get_content() + hook["text"]


def test_an_excerpt_has_whole_words_only(owner, google):
    words = "extraordinary and characteristically international " * 3
    found = run(owner, create(owner, google.add_text(f"The {words}staff recieve {words}reports.")))
    [finding] = [f for f in found.documents[0].findings if f.replacement == "receive"]
    assert (finding.before[0], finding.after[-1]) == ("…", "…")
    assert {*f"{finding.before[1:]} {finding.after[:-1]}".split()} <= {*words.split(), "staff"}
