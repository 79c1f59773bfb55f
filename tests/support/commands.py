"""The command line, pointed at the sandbox."""

import json
from pathlib import Path

import pytest


class Commands:
    """``docmile("read", doc)`` runs a command in this process and checks its exit status."""

    def __call__(self, *arguments, status=0, **options):
        from click.testing import CliRunner

        from docmile.cli import main

        words = [str(argument) for argument in arguments]
        result = CliRunner().invoke(main, words, catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)


@pytest.fixture
def docmile(google, monkeypatch):
    monkeypatch.setenv("DOCMILE_GOOGLE_URL", google.url)
    monkeypatch.setenv("DOCMILE_ACCESS_TOKEN", google.access_token())
    return Commands()


def sample(name):
    return (Path(__file__).parents[2] / "app/docmile/cli/samples" / f"{name}.md").read_text("utf-8")
