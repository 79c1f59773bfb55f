import json
import re
import subprocess
import sys

import pytest

from docmile import Docmile
from docmile.messages import Notice
from docmile.service.schemas.results import Message
from tests.support.commands import sample
from tests.support.snapshots import snapshot, texts

FIX = "Corregeix les faltes"


@pytest.fixture
def doc(google):
    return google.add_markdown(sample("informe"), title="Informe")


def save(tmp_path, content):
    path = tmp_path / "changes.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def test_read_gives_the_documented_fields_for_any_form_of_address(docmile, doc):
    read = docmile.json("read", f"https://docs.google.com/document/u/1/d/{doc}/edit?tab=t.0")
    assert read["title"] == "Informe"
    assert read["revision_id"]
    assert set(read["paragraphs"][0]) == {"id", "text", "kind", "tab_id", "segment_id", "editable"}


def test_asking_and_applying_is_one_read_and_one_write_and_undo_is_exact(docmile, google, doc):
    before = snapshot(google.document(doc))
    result = docmile.json("ask", doc, FIX, "--apply")
    assert google.kinds() == ["read", "write"]
    assert any(text.startswith("La documentació de l'àrea") for text in texts(google.document(doc)))
    assert [edit["edit_id"] for edit in docmile.json("history", doc)["edits"]] == [
        result["edit_id"]
    ]
    docmile("undo", doc)
    assert snapshot(google.document(doc)) == before


def test_a_preview_writes_nothing_until_it_is_accepted(docmile, google):
    doc = google.add_text("La documentacio és aquí.\nTota la informacio és allà.")
    preview = docmile("ask", doc, FIX).stdout
    assert "[-documentacio-]{+documentació+}" in preview
    assert not google.writes
    docmile("accept", preview.split("docmile accept ")[1].strip(), "--only", "2")
    assert texts(google.document(doc)) == [
        "La documentacio és aquí.",
        "Tota la informació és allà.",
    ]


def test_a_preview_has_a_line_for_each_paragraph_and_for_new_formatting(docmile, google):
    doc = google.add_text("Acme grows.\nAcme pays.")
    renamed = docmile("ask", doc, 'Change "Acme" to "Zenith"').stdout
    assert "{+Zenith+} grows.\n     [-Acme-]{+Zenith+} pays." in renamed
    assert "“pays”: bold" in docmile("ask", doc, 'Make "pays" bold').stdout


def test_an_answer_is_printed_once_with_its_source(docmile, doc):
    answer, source = docmile("ask", doc, "Quin és el pressupost?").stdout.splitlines()
    assert "412.000" in answer
    assert f"[[{source.split()[0]}]]" in answer


def test_highlights_can_be_posted_as_comments(docmile, google):
    doc = google.add_text("La documentacio és aquí.")
    reply = docmile.json("ask", doc, "Veus errors?")
    assert docmile.json("comment", reply["reply_id"])["posted"] == [1]
    assert len(google.document(doc, comments=True)["comments"]) == 1


@pytest.mark.parametrize(
    ("terminal", "flags", "typed", "written"),
    [
        (False, [], "", False),
        (False, ["--yes"], "", True),
        (True, [], "n\n", False),
        (True, [], "y\n", True),
    ],
)
def test_a_deletion_waits_for_confirmation(
    docmile, google, monkeypatch, terminal, flags, typed, written
):
    monkeypatch.setattr("docmile.cli.documents.at_terminal", lambda: terminal)
    doc = google.add_text("Primer.\nSegon.\nTercer.")
    run = docmile("ask", doc, "Elimina el segon paràgraf", "--apply", *flags, "--json", input=typed)
    assert bool(json.loads(run.stdout[run.stdout.index("{") :])["edit_id"]) is written
    assert ("Segon." not in texts(google.document(doc))) is written


def test_changes_and_highlights_are_numbered_apart(docmile, google, tmp_path):
    (tmp_path / "style.toml").write_text('banned = ["synergy"]')
    docmile("style", "import", tmp_path / "style.toml")
    shown = docmile("ask", google.add_text("We recieve the synergy."), "Fix the errors").stdout
    assert re.findall(r"(?m)^ +(\w+)\. §", shown) == ["H1", "1"]


def test_a_warning_is_not_repeated_after_confirmation(docmile, google, monkeypatch):
    monkeypatch.setattr("docmile.cli.documents.at_terminal", lambda: True)
    doc = google.add_text("Primer.\nSegon.\nTercer.")
    warning, ask, accept = Message(code="X", message="Mind the gap."), Docmile.ask, Docmile.accept

    def warned(method):
        return lambda *a, **k: method(*a, **k).model_copy(update={"warnings": [warning]})

    monkeypatch.setattr(Docmile, "ask", warned(ask))
    monkeypatch.setattr(Docmile, "accept", warned(accept))
    run = docmile("ask", doc, "Elimina el segon paràgraf", "--apply", input="y\n")
    assert (run.output.count("Mind the gap."), "Written as edit" in run.output) == (1, True)


def test_apply_lists_rejections_and_fails_only_if_nothing_was_written(docmile, google, tmp_path):
    doc = google.add_text("Un gat negre.")
    good, bad = ({"paragraph_id": 1, "find": find, "replace": "gos"} for find in ("gat", "peix"))
    nothing = docmile.json("apply", doc, save(tmp_path, {"changes": [bad]}), status=1)
    assert (nothing["edit_id"], nothing["rejected"][0]["code"]) == (None, "HALLUCINATION")
    some = docmile.json("apply", doc, "-", input=json.dumps({"changes": [bad, good]}))
    assert (len(some["applied"]), len(some["rejected"])) == (1, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_changes_saved_on_windows_are_read(docmile, google, tmp_path, encoding):
    doc = google.add_text("Hola mon")
    text = '{"changes": [\r\n{"paragraph_id": 1, "find": "mon", "replace": "món"}]}'
    docmile("apply", doc, save(tmp_path, text.encode(encoding)))
    assert texts(google.document(doc)) == ["Hola món"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'{"changes": [\n{,]}', "line 2"),
        (b"", "not valid JSON"),
        ('{"changes": "món"}'.encode("cp1252"), "UTF-8"),
        (b'{"edits": []}', "no list of changes"),
        (b'{"changes": [], "changes": []}', "twice"),
        (b"[" * 100_000, "too deeply"),
        (b" " * 17_000_000, "16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_explained_before_google_is_called(docmile, google, tmp_path, content, said):
    assert (
        said in docmile.json("apply", "doc", save(tmp_path, content), status=1)["error"]["message"]
    )
    assert not google.calls


def test_each_failure_is_one_line_with_its_own_code(
    docmile, google, monkeypatch, doc, backoff_waits
):
    def code(target):
        assert len(docmile("read", target, status=1).stderr.splitlines()) == 1
        return docmile.json("read", target, status=1)["error"]["code"]

    assert code("missing") == "NOT_FOUND"
    assert code(google.add_text("Private", everybody=None)) == "NO_ACCESS"
    assert code(google.add_file("Old.docx", "docx")) == "OFFICE_FILE"
    assert code("https://docs.google.com/spreadsheets/d/abc/edit") == "NOT_A_DOCUMENT"
    google.expire_tokens()
    assert code(doc) == "TOKEN_EXPIRED"
    google.close()
    assert code(doc) == "NO_CONNECTION"
    monkeypatch.delenv("DOCMILE_ACCESS_TOKEN")
    assert code(doc) == "NOT_SIGNED_IN"


@pytest.mark.parametrize(
    "arguments",
    [
        ["ask", "d"],
        ["ask", "d", " "],
        ["ask", "d", "x", "--apply", "--suggest"],
        ["accept", "p", "--only", "a"],
    ],
)
def test_bad_usage_exits_with_two(docmile, arguments):
    assert docmile.json(*arguments, status=2)["error"]["code"] == "BAD_USAGE"


def test_a_documents_text_cannot_drive_the_terminal(docmile, google):
    doc = google.add_text("[bold]x[/] :smile: \x9b2J", title="\x1b]0;owned\x07")
    assert docmile("read", doc).stdout == "\ufffd]0;owned\ufffd\n1  [bold]x[/] :smile: \ufffd2J\n"


def test_help_loads_none_of_the_slow_libraries():
    probe = "import sys, docmile.cli; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", probe], text=True).split())
    assert "click" in loaded
    assert not loaded & {"dbos", "flask", "googleapiclient", "pydantic", "rich", "sqlalchemy"}


def test_a_replacement_says_its_places_and_some_can_be_left_out(docmile, google):
    doc = google.add_text("Acme sells.\nAcme buys.\nAcme rests.")
    shown = docmile("ask", doc, "Replace Acme with Zenith everywhere").stdout
    assert "in 3 places" in shown
    assert "1.2 §2 Acme buys." in shown
    docmile("accept", shown.split()[-1], "--leave-out", "1.2")
    assert texts(google.document(doc)) == ["Zenith sells.", "Acme buys.", "Zenith rests."]


def test_a_proposal_is_accepted_in_the_language_of_its_instruction(docmile, google):
    doc = google.add_text("La documentacio de la reunió és a l'arxiu.")
    proposal = docmile.json("ask", doc, "Corregeix les faltes")["proposal_id"]
    edit_id = docmile.json("accept", proposal)["edit_id"]
    (refusal,) = docmile.json("accept", proposal, status=1)["rejected"]
    assert refusal["message"] == Notice("ALREADY_APPLIED", edit_id=edit_id).text("ca")
