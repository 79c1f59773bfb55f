import time

import pytest

from docmile.errors import Unauthenticated
from docmile.settings import Settings
from docmile.workspace.identity import IdentityVerifier
from tests.support.web import USER


@pytest.fixture
def verifier(google):
    return IdentityVerifier(
        Settings(google_url=google.url, client_id=google.client_id, addon_client_ids=["add-on"])
    )


def test_tokens_for_either_client_name_the_same_person_with_one_fetch(google, verifier):
    person = verifier.verify(google.id_token(USER))
    assert person.email == USER
    assert verifier.verify(google.id_token(USER, audience="add-on")) == person
    assert verifier.verify(google.id_token("other@example.com")).subject != person.subject
    assert google.kinds() == ["certs"]


def test_a_clock_a_few_seconds_behind_is_forgiven(google, verifier):
    assert verifier.verify(google.id_token(USER, iat=int(time.time()) + 5)).email == USER


@pytest.mark.parametrize(
    "claims",
    [
        {"audience": "another-app"},
        {"iss": "https://accounts.example.org"},
        {"exp": 1_000_000_000},
        {"email_verified": False},
        {"sub": ""},
    ],
    ids=str,
)
def test_each_claim_is_checked(google, verifier, claims):
    with pytest.raises(Unauthenticated):
        verifier.verify(google.id_token(USER, **claims))


def test_the_signature_is_checked(google, verifier):
    header, _, signature = google.id_token(USER).split(".")
    others = google.id_token("other@example.com").split(".")[1]
    with pytest.raises(Unauthenticated):
        verifier.verify(f"{header}.{others}.{signature}")


@pytest.mark.parametrize("token", ["", "abc", "a.b.c", "..", "e30.e30.", "é.é.é", "W10.W10.AA"])
def test_nonsense_is_refused(verifier, token):
    with pytest.raises(Unauthenticated):
        verifier.verify(token)


def test_with_no_client_configured_no_token_is_for_us(google):
    with pytest.raises(Unauthenticated):
        IdentityVerifier(Settings(google_url=google.url)).verify(google.id_token(USER))


def test_a_failed_fetch_of_certificates_is_made_again(google, verifier, backoff_waits):
    google.faults.fail("certs", 503)
    assert verifier.verify(google.id_token(USER)).email == USER
