"""Without the extra or the files, the local models are simply not there."""

import subprocess
import sys

import pytest

from docmile.errors import Misconfigured
from docmile.models.local import files, open_ranker, open_verifier, require_verifier
from docmile.settings import load_settings


@pytest.fixture
def extra(monkeypatch):
    """``extra(False)`` hides the libraries, and ``extra(True)`` pretends that they are there."""
    yield lambda there: (
        monkeypatch.setattr(files, "find_spec", lambda _: there),
        files.has_extra.cache_clear(),
    )
    files.has_extra.cache_clear()


@pytest.mark.parametrize(("there", "advice"), [(False, "pip install"), (True, "models download")])
def test_what_is_missing_is_named_with_the_next_step(extra, docmile, there, advice):
    extra(there)
    settings = load_settings()
    assert (open_verifier(settings), open_ranker(settings)) == (None, None)
    with pytest.raises(Misconfigured, match=advice):
        require_verifier(settings)
    checks = [c for c in docmile.json("doctor")["checks"] if c["name"] == "local models"]
    assert {(check["status"], advice in check["message"]) for check in checks} == {("note", True)}


def test_nothing_is_downloaded_without_the_extra(extra, docmile):
    extra(False)
    assert docmile.json("models", "download", status=1)["error"]["code"] == "LOCAL_MODEL_MISSING"
    assert not (load_settings().home / "models").exists()


def test_opening_the_models_imports_none_of_their_libraries():
    program = """
import sys
from docmile.models.local import open_ranker, open_verifier
from docmile.settings import load_settings
open_ranker(load_settings()), open_verifier(load_settings())
sys.exit(any(name in sys.modules for name in ("torch", "transformers", "huggingface_hub")))"""
    subprocess.run([sys.executable, "-c", program], check=True)
