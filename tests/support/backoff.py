"""Retries without the waiting."""

import pytest


@pytest.fixture
def backoff_waits(monkeypatch):
    """The seconds that calls to Google would have slept between attempts."""
    waits = []
    monkeypatch.setattr("docmile.workspace.backoff.sleep", waits.append)
    return waits
