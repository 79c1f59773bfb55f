"""Recorded documents and evaluation sets, which live outside the project."""

import json
import os
import sys
from pathlib import Path

import pytest

DATA = Path(folder) if (folder := os.environ.get("DOCMILE_TEST_DATA")) else None
RECORDED = sorted((DATA / "corpus").glob("*.json")) if DATA else []


def required_data():
    """The folder, for a benchmark or an evaluation that cannot go on without it."""
    return DATA or sys.exit("Set DOCMILE_TEST_DATA to the folder with corpus/, eval/ and tools/.")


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
