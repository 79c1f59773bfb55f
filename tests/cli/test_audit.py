from tests.support.audits import CLEAN, TYPO
from tests.support.snapshots import texts


def test_run_needs_no_set_up_and_reads_only_what_changed(docmile, google, tmp_path):
    folder = google.add_folder("Team")
    typo, clean = (google.add_text(text, title=text[:20], parent=folder) for text in (TYPO, CLEAN))
    first = docmile.json("audit", "run", folder, "missing", "--output", tmp_path / "found.csv")
    assert [(d["id"], d["status"], len(d["findings"])) for d in first["documents"]] == [
        ("missing", "failed", 0),
        (typo, "checked", 1),
        (clean, "checked", 0),
    ]
    assert "recieve" in (tmp_path / "found.csv").read_text("utf-8-sig")

    google.calls.clear()
    again = docmile("audit", "run", "missing", folder, "--fail-on", "error", status=1).stdout
    assert "recieve → receive" in again
    assert "2 unchanged" in again
    assert [call.document for call in google.reads] == ["missing"]
    docmile("audit", "run", clean, "--fail-on", "any")


def test_an_expired_token_is_the_commands_failure(docmile, google):
    google.expire_tokens()
    assert docmile.json("audit", "run", "doc", status=1)["error"]["code"] == "TOKEN_EXPIRED"


def test_a_schedule_can_be_listed_paused_and_removed(docmile, google, monkeypatch, tmp_path):
    weekly = ("audit", "schedule", "doc", "--cron", "0 9 * * 1", "--name", "Weekly")
    assert docmile.json(*weekly, status=1)["error"]["code"] == "NO_STORED_GRANT"
    google.service_account_key(tmp_path / "key.json")
    monkeypatch.delenv("DOCMILE_ACCESS_TOKEN")
    monkeypatch.setenv("DOCMILE_SERVICE_ACCOUNT", str(tmp_path / "key.json"))
    audit = docmile.json(*weekly)["id"]
    assert "No worker is running" in docmile("audit", "list").stdout
    assert "It has not run yet" in docmile("audit", "report", audit).stdout
    assert docmile.json("audit", "pause", audit)["next_run"] is None
    docmile("audit", "remove", audit)
    assert docmile.json("audit", "list")["audits"] == []


def test_an_audit_is_edited_and_what_it_wrote_is_listed_and_undone(docmile, google):
    doc = google.add_text(TYPO)
    audit = docmile.json("audit", "run", doc, "--action", "fix", "--name", "Acta")["audit"]["id"]
    edited = docmile.json("audit", "edit", audit, "--action", "report")["definition"]
    assert (edited["name"], edited["action"], edited["targets"]) == ("Acta", "report", [doc])
    docmile("audit", "edit", audit, status=2)
    assert "recieve → receive" in docmile("audit", "edits", audit).stdout
    assert "Edits undone: 1" in docmile("audit", "undo", audit).stdout
    assert texts(google.document(doc)) == [TYPO]
