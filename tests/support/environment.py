"""Keeps tests away from the developer's own settings, data and Google credentials."""

import os

import pytest

FOREIGN = ("DOCMILE_", "GEMINI_", "GOOGLE_", "OPENAI_", "OAUTHLIB_")


@pytest.fixture(scope="session", autouse=True)
def _clean_environment():
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(FOREIGN) and not name.startswith("DOCMILE_TEST_"):
                patch.delenv(name)
        # Otherwise each rewording would need a second scripted reply, for the verifier.
        patch.setenv("DOCMILE_VERIFIER", "rules")
        patch.setattr("google.auth.default", _refuse_ambient_credentials)
        yield


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCMILE_HOME", str(tmp_path / "home"))


def _refuse_ambient_credentials(*args, **kwargs):
    pytest.fail("Something looked for ambient Google credentials.")
