import re
import signal
import subprocess

import pytest
import requests

from tests.support.commands import Commands
from tests.support.corpus import RECORDED
from tests.support.processes import DOCMILE


def test_the_tour_answers_highlights_fixes_and_undoes(tmp_path):
    tour = Commands()("demo", "--once").stdout
    assert re.search(r"\nSigna l'informe Marta Rius, la directora.*\[\[§\d+\]\]\n\n", tour)
    assert "→ thirty (30) days | 60 days" in tour
    assert "The rows add up to 12,000, not 12,400." in tour
    assert "error documentacio → documentació" in tour
    assert "Calls to Google: read, write." in tour
    assert "The document is as it was." in tour
    assert not (tmp_path / "home").exists()


def test_given_files_are_loaded_under_their_own_names(tmp_path, data_folder):
    (tmp_path / "informe.md").write_bytes("\ufeff# Àrea\r\n\r\nUn **text**.\r\n".encode())
    (tmp_path / "les notes.txt").write_text("u\ndos\ntres\n")
    tour = Commands()("demo", "--once", *sorted(tmp_path.glob("*.*")), *RECORDED).stdout
    assert re.search(r"informe-2 +Àrea +\(2 paragraphs\)", tour)
    assert re.search(r"les-notes +les notes +\(3 paragraphs\)", tour)
    assert all(path.stem in tour for path in RECORDED)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.json", b"[1]"), ("a.json", b"{"), ("a.docx", b"PK\0\0"), ("a.txt", b"\x81\x00\x9d")],
)
def test_a_file_that_is_no_document_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert name in Commands()("demo", "--once", tmp_path / name, status=1).stderr


def test_it_then_serves_the_web_app_and_the_command_line_until_stopped(monkeypatch):
    with subprocess.Popen(
        [*DOCMILE, "demo", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            said = ""
            while "Quin és el pressupost?" not in said:
                said += demo.stdout.readline() or pytest.fail(said)
            for name, value in re.findall(r"export (\w+)=(\S+)", said):
                monkeypatch.setenv(name, value)
            assert requests.get(re.search(r"is at (\S+)", said)[1] + "/health", timeout=30).ok
            assert (
                "412.000" in Commands().json("ask", "informe", "Quin és el pressupost?")["answer"]
            )
        finally:
            demo.send_signal(signal.SIGTERM)
    assert demo.returncode == 0
