"""The checks of ``docmile doctor --live``, run on the sandbox."""

import pytest

from docmile.cli.checkup import check_up
from docmile.settings import Settings
from docmile.workspace.conformance import run_checks
from docmile.workspace.credentials import AccessToken
from docmile.workspace.docs import Docs
from tests.support.snapshots import texts

SUGGESTIONS = "a_suggestion_keeps_indexes_and_can_be_withdrawn"
THREADS = [
    "a_comment_follows_its_text_and_takes_replies",
    "suggestions_are_accepted_and_rejected_by_id",
]
JOINING = [
    "a_suggestion_is_reported_even_if_it_joins_another",
    "a_suggestion_joins_its_authors_beside_it",
]


def outcomes(google, client=Docs):
    # A project of its own, since the client remembers which projects lack comments.
    settings = Settings(google_url=google.url, client_id=google.access_token())
    docs = client(AccessToken(google.access_token()), settings)
    return list(run_checks(docs, docs.create("Scratch")["documentId"]))


def named(verdict, found):
    return [outcome.name for outcome in found if outcome.verdict == verdict]


def test_every_check_holds_and_every_probe_tells_the_dialect(either_google):
    found = outcomes(either_google)
    assert {outcome.verdict for outcome in found} == {"held", either_google.dialect}, found
    assert found[0].notice.text() == "Holds: indexes count utf16 units."
    assert len(either_google.writes) < 60


@pytest.mark.parametrize(
    ("suggestions", "comments"), [("refused", "refused"), ("ignored", "unsaved")]
)
def test_features_that_a_project_lacks_are_no_failure(google, suggestions, comments):
    google.features.suggestions, google.features.comments = suggestions, comments
    found = outcomes(google)
    assert named("unavailable", found) == [SUGGESTIONS, JOINING[0], *THREADS, JOINING[1]]
    assert all(outcome.ok for outcome in found)


def test_a_service_account_is_checked_on_a_blank_document_that_it_is_given(google, monkeypatch):
    monkeypatch.setenv("DOCMILE_GOOGLE_URL", google.url)
    monkeypatch.setenv("DOCMILE_ACCESS_TOKEN", google.access_token("a@b.iam.gserviceaccount.com"))

    def failures(scratch):
        checks = check_up(live=True, scratch=scratch).checks
        return " ".join(c.message for c in checks if (c.name, c.status) == ("google", "failed"))

    written, blank = google.add_text("Acta"), google.add_text("")
    assert "--scratch" in failures(None)
    assert "not blank" in failures(written)
    assert failures(blank) == ""
    assert [texts(google.document(each)) for each in (written, blank)] == [["Acta"], [""]]


def test_a_google_that_ignores_revisions_is_caught(google):
    class Careless(Docs):
        def batch_update(self, document_id, requests, revision_id, *, suggest=False):
            latest = google.document(document_id)["revisionId"]
            return super().batch_update(document_id, requests, latest, suggest=suggest)

    assert named("broken", outcomes(google, Careless)) == ["a_revision_can_be_written_to_only_once"]
