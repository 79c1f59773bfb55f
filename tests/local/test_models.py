"""The real verifier and ranker. ``make test-local`` runs this folder, in one process."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from docmile.errors import Misconfigured
from docmile.models.local import open_ranker, open_verifier, roles
from docmile.settings import load_settings

CLAUSES = [
    (
        "El contractista no pot subcontractar els treballs.",
        "El contractista té prohibit subcontractar els treballs.",
        "El contractista pot subcontractar els treballs.",
    ),
    (
        "La fianza se devolverá al terminar el contrato.",
        "Cuando acabe el contrato se devolverá la fianza.",
        "La fianza no se devolverá nunca.",
    ),
    (
        "The tenant pays for the water.",
        "L'aigua la paga el llogater.",
        "The landlord alone pays for the water.",
    ),
]


@pytest.mark.parametrize(("clause", "faithful", "altered"), CLAUSES)
def test_the_verifier_tells_a_rewording_from_its_opposite(local_models, clause, faithful, altered):
    kept, changed = open_verifier(local_models).judge([(clause, faithful), (clause, altered)])
    assert kept.follows > 0.5 > kept.contradicts
    assert changed.contradicts > 0.5 > changed.follows


def test_what_is_too_long_or_too_much_is_not_judged_rather_than_cut(local_models, monkeypatch):
    verifier, first, second = open_verifier(local_models), CLAUSES[0][:2], CLAUSES[1][:2]
    assert verifier.judge([("word " * 600, "word"), (" " * 5000 + "no", "yes")]) == [None, None]
    monkeypatch.setattr(roles, "_VERIFIED_TOKENS", 40)
    judged, unjudged, repeated = verifier.judge([first, second, first])
    assert judged is not None
    assert (unjudged, repeated) == (None, judged)


@pytest.mark.parametrize("odd", ["", "[SEP] </s> <pad> [PAD]", "\ud83d \x00 😀", "x" * 100_000])
def test_any_text_gets_a_score(local_models, odd):
    [score] = open_ranker(local_models).score(odd, [odd])
    assert -20 < score < 20


def test_the_ranker_crosses_languages_and_threads_do_not_mix_their_scores(local_models):
    ranker = open_ranker(local_models)
    passages = [clauses[0] for clauses in CLAUSES]
    questions = [
        "May the contractor subcontract?",
        "Quan em tornen la fiança?",
        "¿Quién paga el agua?",
    ]
    with ThreadPoolExecutor(3) as pool:
        scores = list(pool.map(lambda question: ranker.score(question, passages), questions * 2))
    assert [row.index(max(row)) for row in scores] == [0, 1, 2] * 2


def test_a_damaged_or_misplaced_model_is_named(local_models, tmp_path):
    (tmp_path / "verifier").symlink_to(local_models.local_models / "ranker")
    (tmp_path / "ranker").mkdir()
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / "ranker" / name).write_text("cut sho")
    settings = load_settings(local_models=tmp_path)
    with pytest.raises(Misconfigured, match="ranker cannot be loaded"):
        open_ranker(settings).score("a", ["b"])
    with pytest.raises(Misconfigured, match="no label entailment"):
        open_verifier(settings).judge([("a", "b")])


def test_doctor_and_a_second_download_find_the_models(local_models, docmile):
    checks = [c for c in docmile.json("doctor", "--live")["checks"] if c["name"] == "local models"]
    assert [(check["status"], "works" in check["message"]) for check in checks] == [
        ("ok", True)
    ] * 2
    [model] = docmile.json("models", "download", "ranker")["models"]
    assert model["folder"] == str(local_models.local_models / "ranker")


def test_a_failed_download_says_so_and_leaves_no_model(local_models, tmp_path):
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as empty_hub:
        Thread(target=empty_hub.serve_forever, daemon=True).start()
        where = {
            "HF_ENDPOINT": f"http://127.0.0.1:{empty_hub.server_port}",
            "HF_HOME": str(tmp_path / "cache"),
            "DOCMILE_LOCAL_MODELS": str(tmp_path),
        }
        command = [sys.executable, "-m", "docmile", "models", "download"]
        ended = subprocess.run(command, env=os.environ | where, capture_output=True, text=True)
        empty_hub.shutdown()
    assert (ended.returncode, "could not be downloaded" in ended.stderr) == (1, True)
    assert open_verifier(load_settings(local_models=tmp_path)) is None
