"""The jobs that ``make eval`` gives a model are passed by doing them, and not otherwise."""

from types import SimpleNamespace

import pytest

from docmile import Docmile
from tests.evals.jobs import FOLDER, JOBS, attempt, faults_of, text_of
from tests.support.editing import Desk
from tests.support.steps import swap


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job["instruction"][:30])
def test_doing_nothing_fails_every_job(google, job):
    text = text_of(Desk(google, (FOLDER / f"{job['document']}.md").read_text("utf-8")))
    assert list(faults_of(job, SimpleNamespace(answer="Done.", warnings=[]), text, changed=False))


def test_a_job_passes_only_when_all_of_it_is_done(google, model_server, tmp_path):
    job = next(job for job in JOBS if "15%" in job["instruction"])
    fee, income = swap(11, "stays at £40", "rises to £46"), swap(11, "1,400", "1,610")
    model_server.queue(fee, "Done.", fee + income, "Done.")
    access = {"google_url": google.url, "access_token": google.access_token()}
    with Docmile(home=tmp_path, **access, **model_server.settings()) as docmile:
        assert attempt(google, docmile, job)[1] == ["lacks '£1,610'", "still has '£1,400'"]
        assert attempt(google, docmile, job)[1] == []
