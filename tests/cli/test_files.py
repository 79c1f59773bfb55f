"""Checking and comparing, on files and on documents."""

import csv
import subprocess
import sys

import pytest

TEXT = "# Acta\n\nLa documentacio de la reunió <b>és</b> a l'arxiu.\n\nSigna la [NOM]."


@pytest.fixture
def path(tmp_path):
    (tmp_path / "acta.md").write_text(TEXT, "utf-8")
    return tmp_path / "acta.md"


def found(result):
    return [(each["check"], each["text_to_highlight"]) for each in result["highlights"]]


def test_a_file_and_a_document_get_the_same_findings(docmile, google, path):
    of_file = docmile.json("check", path)
    assert google.kinds() == []
    assert found(of_file) == [("proofreading", "documentacio"), ("structure", "[NOM]")]
    assert (of_file["reply_id"], of_file["checked"]["scope"]) == (None, "document")
    of_document = docmile.json("check", google.add_markdown(TEXT))
    assert (found(of_document), google.kinds()) == (found(of_file), ["read"])
    assert docmile.json("comment", of_document["reply_id"])["posted"] == [1, 2]


def test_checking_a_file_loads_no_google_client(path):
    program = (
        "import sys, docmile; docmile.Docmile().check(sys.argv[1], checks=['structure']);"
        "print([name for name in sys.modules if name.startswith(('google.', 'googleapi'))])"
    )
    run = subprocess.run([sys.executable, "-c", program, path], capture_output=True, check=True)
    assert run.stdout.strip() == b"[]"


def test_the_exit_status_follows_what_was_found(docmile, path):
    docmile("check", path, "--fail-on", "error", status=1)
    docmile("check", path, "--check", "structure", "--fail-on", "error")
    docmile("check", path, "--check", "structure", "--fail-on", "any", status=1)


def test_a_file_with_no_text_is_no_all_clear(docmile, path):
    path.write_bytes(b"")
    assert [warning["code"] for warning in docmile.json("check", path)["warnings"]] == ["NO_TEXT"]


def test_reports_keep_the_text_as_text(docmile, path, tmp_path):
    path.write_text("=1+1 <b>la</b> documentacio de la reunió.", "utf-8")
    for name in ("report.html", "report.csv"):
        docmile("check", path, "--output", tmp_path / name)
    assert "&lt;b&gt;la&lt;/b&gt; <mark>" in (tmp_path / "report.html").read_text("utf-8")
    with (tmp_path / "report.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["before"].startswith("'=1+1")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_is_read_however_it_was_saved(docmile, path, encoding):
    clean = docmile.json("read", path)
    path.write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    assert docmile.json("read", path) == clean


@pytest.mark.parametrize("sign", "€£→")
def test_utf8_with_few_signs_is_not_taken_for_windows_text(docmile, path, sign):
    lines = [
        f"Spending rises from {sign}2,400 in 2026 to {sign}2,520 in 2027.",
        "The rest is plain.",
    ]
    path.write_text("\n\n".join([*lines, "| Staff | 1,000 | 5.0% |"]), "utf-8")
    assert docmile.json("read", path)["paragraphs"][0]["text"] == lines[0]


def test_a_name_without_an_ending_is_a_file_if_there_is_one(docmile, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes").write_text("Hola.", "utf-8")
    (tmp_path / "actes").mkdir()
    assert docmile.json("read", "notes")["paragraphs"][0]["text"] == "Hola."
    assert "actes cannot be opened" in docmile.json("check", "actes", status=1)["error"]["message"]


def test_a_file_is_asked_about_but_never_written(docmile, path):
    preview = docmile.json("ask", path, "Corregeix les faltes")
    assert (len(preview["changes"]), preview["proposal_id"]) == (1, None)
    assert "FILE_NOT_WRITTEN" in [warning["code"] for warning in preview["warnings"]]
    refused = docmile.json("ask", path, "Corregeix les faltes", "--apply", status=1)
    assert (refused["error"]["code"], path.read_text("utf-8")) == ("FILE_NOT_WRITTEN", TEXT)


def test_a_file_is_compared_with_a_document(docmile, google, path, tmp_path):
    doc = google.add_markdown(TEXT.replace("reunió", "reunió no"))
    (change,) = docmile.json("compare", path, doc, "-o", tmp_path / "redline.html")["changes"]
    assert (change["new_clause"], change["meaning"][0]["kind"]) == ("Acta", "negation")
    assert "<ins>no </ins>&lt;b&gt;" in (tmp_path / "redline.html").read_text("utf-8")
    assert "The text is the same" in docmile("compare", doc, doc).output
    assert set(google.kinds()) == {"read"}


def test_a_pasted_paragraph_is_no_file_and_no_document(docmile):
    assert (
        docmile.json("check", "It is long. " * 40, status=1)["error"]["code"] == "BAD_DOCUMENT_ID"
    )
