"""Recorded documents and evaluation sets, which live outside the project."""

import json
import os
from pathlib import Path

import pytest

DATA = Path(folder) if (folder := os.environ.get("DOCMILE_TEST_DATA")) else None
RECORDED = sorted((DATA / "corpus").glob("*.json")) if DATA else []


@pytest.fixture(scope="session")
def data_folder():
    if DATA is None:
        pytest.skip("DOCMILE_TEST_DATA is not set")
    return DATA


@pytest.fixture(params=[path.stem for path in RECORDED] or ["none"])
def recorded(request, load_recorded):
    """Each recorded ``documents.get`` reply in turn."""
    return load_recorded(request.param)


@pytest.fixture(scope="session")
def load_recorded(data_folder):
    return lambda name: json.loads((data_folder / "corpus" / f"{name}.json").read_bytes())
