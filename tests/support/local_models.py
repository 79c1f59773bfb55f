"""The real local models, for the tests in ``tests/local`` and for evaluations."""

import pytest

from docmile.models.local import MODELS, has_extra
from docmile.settings import load_settings

# Read now, before the developer's settings are hidden from the tests.
OWN = load_settings()
FOLDER = MODELS["verifier"].folder(OWN).parent


@pytest.fixture
def local_models(monkeypatch):
    """Settings that find the models, which commands then find too."""
    if not (has_extra() and all(model.is_downloaded(OWN) for model in MODELS.values())):
        pytest.skip("The local models are missing: make local")
    monkeypatch.setenv("DOCMILE_LOCAL_MODELS", str(FOLDER))
    return load_settings()
