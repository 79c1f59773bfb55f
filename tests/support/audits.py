"""Audits with a stored grant: their steps run in this process, or by real workers."""

import os
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.processes import DOCMILE
from tests.support.web import USER

TYPO = "The committee will recieve the report on Monday."
CLEAN = "The committee will read the report on Monday."


def sign_in(caller, google, scopes=None):
    """Store a grant for the caller, as signing in does."""
    from docmile.accounts.users import connect
    from docmile.sandbox.accounts import full_scopes
    from docmile.workspace.identity import Identity
    from docmile.workspace.oauth import Grant

    granted = tuple(full_scopes(scopes or ["openid", "documents", "drive.metadata.readonly"]))
    grant = Grant(granted, "expired", 0, google.refresh_token(caller.email, granted))
    connect(caller.db, caller.settings, Identity(caller.user_id, caller.email, None), grant)
    return caller


def create(caller, *targets, **definition):
    from docmile.audits import manage
    from docmile.audits.definition import Definition

    return manage.create(caller, Definition(targets=targets, **definition)).id


def run(caller, audit_id):
    """One run's steps, in order and without DBOS; returns the report."""
    from docmile.audits import manage, report
    from docmile.audits.runs import RunSteps

    steps, run_id = RunSteps(caller.settings, caller.db), manage.open_run(caller.db, audit_id)
    for batch in range(steps.list_documents(run_id)[1]):
        steps.check_batch(run_id, batch)
    steps.finish_if_done(run_id)
    return report.report(caller, audit_id)


def prepend(google, doc, text):
    google.edit(doc, [{"insertText": {"location": {"index": 1}, "text": text}}])


def replace(google, doc, old, new):
    google.edit(doc, [{"replaceAllText": {"containsText": {"text": old}, "replaceText": new}}])


def states(found):
    return [
        (f.text_to_highlight, f.state) for d in found.documents for f in d.findings + d.resolved
    ]


def audit_settings(google):
    unpaced = {"audit_reads_per_minute": 10**9, "audit_writes_per_minute": 10**9}
    return unpaced | {"client_id": google.client_id, "client_secret": google.client_secret}


@contextmanager
def running_worker(settings, *flags, **more):
    """A real ``docmile worker`` with the settings of a caller."""
    from pydantic import SecretStr

    from docmile.settings import variable_name

    given = {name: getattr(settings, name) for name in settings.model_fields_set} | more
    variables = {
        variable_name(name): value.get_secret_value()
        if isinstance(value, SecretStr)
        else str(value)
        for name, value in given.items()
        if value is not None
    }
    with subprocess.Popen([*DOCMILE, "worker", *flags], env=os.environ | variables) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def make_owner(make_caller, google):
    def make(email=USER, scopes=None, **settings):
        return sign_in(
            make_caller(google, email, **audit_settings(google) | settings), google, scopes
        )

    return make


@pytest.fixture
def owner(make_owner):
    return make_owner()


@pytest.fixture
def either_owner(make_owner, either_database_url):
    return make_owner(database_url=either_database_url)
