"""A fresh stand-in for Google for each test."""

import pytest


@pytest.fixture
def google():
    from docmile.sandbox import Sandbox

    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture(params=["observed", "contrary"])
def either_google(request):
    """Each dialect in turn, for whatever must not rely on undocumented behaviour."""
    from docmile.sandbox import Sandbox

    with Sandbox(request.param) as sandbox:
        yield sandbox
