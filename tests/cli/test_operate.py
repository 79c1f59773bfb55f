import json
import subprocess
import sys

import pytest
import requests

from docmile import Docmile, DocmileError
from tests.support.snapshots import texts


def statuses(checkup):
    return {check["name"]: check["status"] for check in checkup["checks"]}


def test_doctor_calls_nobody_and_names_what_to_mend(docmile, google, monkeypatch):
    assert docmile.json("doctor")["ok"]
    monkeypatch.setenv("DOCMILE_MODELL", "offline")
    monkeypatch.setenv("DOCMILE_MODEL", "gemini:any")
    monkeypatch.setenv("DOCMILE_PUBLIC_URL", "https://docmile.example.org")
    checkup = docmile.json("doctor", status=1)
    assert (statuses(checkup)["model"], statuses(checkup)["server"]) == ("failed", "failed")
    assert "did you mean DOCMILE_MODEL?" in json.dumps(checkup)
    assert not google.calls


def test_doctor_live_runs_the_conformance_checks_and_clears_up(docmile, google):
    checks = [c for c in docmile.json("doctor", "--live")["checks"] if c["name"] == "google"]
    assert len(checks) > 10
    assert (google.kinds().count("create"), google.kinds()[-1]) == (1, "delete")


def test_a_bad_setting_is_named_but_never_shown(docmile, monkeypatch):
    monkeypatch.setenv("DOCMILE_SMTP_URL", "hunter2@mail")
    message = docmile.json("history", "doc", status=1)["error"]["message"]
    assert "DOCMILE_SMTP_URL" in message
    assert "hunter2" not in message


def test_login_lasts_until_logout(docmile, google, monkeypatch):
    monkeypatch.delenv("DOCMILE_ACCESS_TOKEN")
    monkeypatch.setenv("DOCMILE_CLIENT_ID", google.client_id)
    monkeypatch.setenv("DOCMILE_CLIENT_SECRET", google.client_secret)
    monkeypatch.setattr(
        "webbrowser.open", lambda url: requests.get(google.consent(url), timeout=30)
    )
    doc = google.add_text("Hola", title="Nota")
    assert "Signed in as editor@example.com" in docmile("login").stdout
    google.expire_tokens()
    assert docmile.json("read", doc)["title"] == "Nota"
    docmile("logout")
    assert docmile.json("read", doc, status=1)["error"]["code"] == "NOT_SIGNED_IN"


def test_a_service_account_key_is_enough(docmile, google, monkeypatch, tmp_path):
    doc = google.add_text("Hola", title="Nota", everybody=None)
    google.share(doc, google.service_account_key(tmp_path / "key.json"), "viewer")
    monkeypatch.delenv("DOCMILE_ACCESS_TOKEN")
    monkeypatch.setenv("DOCMILE_SERVICE_ACCOUNT", str(tmp_path / "key.json"))
    assert docmile.json("read", doc)["title"] == "Nota"


def test_an_import_stops_at_possible_headings_and_prints_what_it_read(docmile, tmp_path):
    (glossary := tmp_path / "terms.csv").write_text("Ours;Theirs\npost;mail\n")
    assert "--columns" in docmile("style", "import", glossary, status=1).stderr
    chosen = ("style", "import", glossary, "--headings", "--columns")
    assert "mail → post" in docmile(*chosen, "use,avoid").stdout
    assert "mail → post" in docmile(*chosen, "avoid,use").stdout.partition("Removed")[2]


def test_an_imported_glossary_applies_to_fixes_until_cleared(docmile, google, tmp_path):
    (tmp_path / "terms.csv").write_text("avoid;use\nclient;customer\n")
    styles = docmile.json("style", "import", tmp_path / "terms.csv", "--organisation")
    assert (len(styles["organisation"]["preferred"]), styles["personal"]["preferred"]) == (1, [])
    assert "client → customer" in docmile("style", "show").stdout
    doc = google.add_text("We wrote to the client yesterday.")
    assert len(docmile.json("ask", doc, "Fix the errors")["changes"]) == 1
    docmile("style", "clear", "--organisation", "--yes")
    assert docmile.json("ask", doc, "Fix the errors")["changes"] == []


def test_stats_add_up_tools_and_rejections(docmile, google):
    changes = [
        {"paragraph_id": 1, "find": "gat", "replace": "gos"},
        {"paragraph_id": 1, "find": "peix", "replace": "gos"},
        {"tool": "replace_term", "find": "negre", "replace": "blanc"},
    ]
    docmile("apply", google.add_text("Un gat negre."), "-", input=json.dumps({"changes": changes}))
    stats = docmile.json("stats")
    assert stats["structural_share"] == 0.5
    assert {t["tool"]: t["success_rate"] for t in stats["tools"]} == {
        "find_replace": 0.5,
        "replace_term": 1,
    }
    assert stats["rejections"] == {"HALLUCINATION": 1}
    assert "Structural edits 50%" in docmile("stats").stdout


def test_the_python_client_does_what_the_commands_do(google):
    doc = google.add_text("La documentacio és aquí.")
    with Docmile(google_url=google.url, access_token=google.access_token()) as client:
        client.accept(client.ask(doc, "Corregeix les faltes").proposal_id)
        assert texts(google.document(doc)) == ["La documentació és aquí."]
        with pytest.raises(DocmileError) as raised:
            client.ask(doc, "Hola", mode="shout")
    assert raised.value.code == "BAD_ARGUMENT"


def test_serve_says_so_where_there_is_no_gunicorn(docmile, monkeypatch):
    monkeypatch.setitem(sys.modules, "gunicorn", None)
    assert "needs gunicorn" in docmile("serve", status=1).output


def test_a_worker_that_cannot_stop_cleanly_still_stops():
    stuck = """
import os, signal, time
from docmile.cli import operate
operate._STOP_SECONDS = 1
operate._stop_on_signals()
try:
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(600)
except KeyboardInterrupt:
    print("stopping", flush=True)
    time.sleep(600)
"""
    ended = subprocess.run([sys.executable, "-c", stuck], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout.strip()) == (1, b"stopping")
