import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
import requests

from docmile.accounts import users as accounts
from docmile.accounts.login import log_out, logged_in
from docmile.errors import DocmileError, Forbidden, Misconfigured, Unavailable
from docmile.settings import Settings
from docmile.store import accounts as store
from docmile.store.accounts import User
from docmile.store.database import open_database
from docmile.store.erasure import erase_user
from docmile.workspace import scopes
from docmile.workspace.docs import Docs
from docmile.workspace.errors import GrantRevoked
from tests.support.web import USER, web_settings

OLD_KEY, NEW_KEY = "o" * 32, "n" * 32


@pytest.fixture
def settings(google):
    return web_settings(google, token_keys=[OLD_KEY])


@pytest.fixture
def db(settings):
    db = open_database(settings)
    yield db
    db.dispose()


@pytest.fixture
def doc(google):
    return google.add_text("Text.", title="Minutes")


def log_in(google, db, settings, extra_scopes=(), **answer):
    def browse(url):
        back = parse_qs(urlsplit(url).query)["redirect_uri"][0]
        assert requests.get(f"{back}favicon.ico").status_code == 404
        assert "terminal" in requests.get(google.consent(url, **answer)).text

    return accounts.log_in(db, settings, browse, extra_scopes=extra_scopes)


def read_title(db, settings, user, doc):
    """As a worker that has just started would."""
    return Docs(accounts.StoredCredentials(db, settings, user.user_id), settings).get(doc)["title"]


def test_logging_in_needs_no_key_and_is_remembered(google, db, doc):
    settings = web_settings(google, token_keys=[])
    assert logged_in(db, settings) is None
    user, warnings = log_in(google, db, settings, email=USER)
    assert (user.email, warnings) == (USER, [])
    assert read_title(db, settings, logged_in(db, settings), doc) == "Minutes"
    assert stat.S_IMODE((settings.home / "token.key").stat().st_mode) == 0o600
    assert read_title(db, web_settings(google, token_keys=[NEW_KEY]), user, doc) == "Minutes"
    log_out(settings)
    assert logged_in(db, settings) is None


def test_logging_in_without_the_drive_box_warns(google, db, settings):
    drive = [scopes.DRIVE_LISTING]
    _, warnings = log_in(google, db, settings, drive, without=drive)
    assert [warning.code for warning in warnings] == ["DRIVE_REFUSED"]


def test_a_refused_or_forgotten_login_keeps_nothing(google, db, settings, monkeypatch):
    with pytest.raises(Forbidden):
        log_in(google, db, settings, allow=False)
    monkeypatch.setattr("docmile.workspace.loopback.PATIENCE_SECONDS", 0.01)
    with pytest.raises(DocmileError, match="expired"):
        accounts.log_in(db, settings, lambda url: None)
    assert store.find_grants(db) == []


def test_a_wrong_client_secret_is_the_operators_to_mend_and_kills_no_grant(
    google, db, settings, doc
):
    user, _ = log_in(google, db, settings)
    wrong = web_settings(google, token_keys=[OLD_KEY], client_secret="mistyped")
    with pytest.raises(Misconfigured, match="DOCMILE_CLIENT_SECRET"):
        log_in(google, db, wrong)
    google.expire_tokens()
    with pytest.raises(Misconfigured, match="DOCMILE_CLIENT_SECRET"):
        read_title(db, wrong, user, doc)
    assert read_title(db, settings, user, doc) == "Minutes"


def test_no_token_is_stored_in_the_clear(google, db, settings):
    user, _ = log_in(google, db, settings)
    grant = accounts.stored_grant(db, settings, user.user_id)
    session = store.open_session(db, user.user_id, timedelta(hours=1))
    on_disk = b"".join(path.read_bytes() for path in settings.home.iterdir())
    assert user.email.encode() in on_disk
    for secret in (grant.refresh_token, grant.access_token, session):
        assert secret.encode() not in on_disk
        assert secret not in repr(grant)


def test_one_workers_refresh_serves_the_others(google, db, settings, doc):
    user, _ = log_in(google, db, settings)
    google.expire_tokens()
    google.calls.clear()
    for _ in range(3):
        assert read_title(db, settings, user, doc) == "Minutes"
    assert google.kinds().count("token") == 1


def test_workers_refreshing_at_once_all_succeed(google, either_db, settings, doc):
    user, _ = log_in(google, either_db, settings)
    google.expire_tokens()
    with ThreadPoolExecutor(6) as workers:
        titles = workers.map(lambda _: read_title(either_db, settings, user, doc), range(6))
        assert list(titles) == ["Minutes"] * 6
    google.expire_tokens()
    assert read_title(either_db, settings, user, doc) == "Minutes"


def test_a_revoked_grant_is_tried_once_and_never_again(google, db, settings, doc):
    user, _ = log_in(google, db, settings)
    google.revoke(user.email)
    google.calls.clear()
    for _ in range(3):
        with pytest.raises(GrantRevoked):
            read_title(db, settings, user, doc)
    assert google.kinds() == ["read", "token"]
    assert accounts.stored_grant(db, settings, user.user_id) is None


def test_a_dead_grant_does_not_take_a_newer_one_with_it(google, db, settings, doc):
    user, _ = log_in(google, db, settings)
    google.revoke(user.email)
    google.faults.after("token", lambda: log_in(google, db, settings))
    assert read_title(db, settings, user, doc) == "Minutes"


def test_a_refresh_does_not_bring_back_an_erased_grant(google, db, settings, doc):
    user, _ = log_in(google, db, settings)
    google.expire_tokens()
    google.faults.after("token", lambda: erase_user(db, user.user_id))
    read_title(db, settings, user, doc)
    assert store.find_grants(db) == []


def test_an_outage_kills_no_grant(google, db, settings, doc, backoff_waits):
    user, _ = log_in(google, db, settings)
    google.expire_tokens()
    google.faults.drop("token", times=1000)
    with pytest.raises(Unavailable):
        read_title(db, settings, user, doc)
    assert len(backoff_waits) < 10
    google.faults.clear()
    assert read_title(db, settings, user, doc) == "Minutes"


def test_after_rotation_the_old_key_can_go(google, db, settings, doc):
    user, _ = log_in(google, db, settings)
    both = web_settings(google, token_keys=[NEW_KEY, OLD_KEY])
    only_new = web_settings(google, token_keys=[NEW_KEY])
    with pytest.raises(GrantRevoked, match="DOCMILE_TOKEN_KEYS"):
        read_title(db, only_new, user, doc)
    assert accounts.rotate_keys(db, only_new) == 0
    assert read_title(db, both, user, doc) == "Minutes"
    assert [accounts.rotate_keys(db, both) for _ in range(2)] == [1, 0]
    assert read_title(db, only_new, user, doc) == "Minutes"


def test_erasure_goes_ahead_when_google_cannot_be_told(google, db, settings, backoff_waits):
    user, _ = log_in(google, db, settings)
    google.faults.fail("revoke", 503, times=100)
    assert [notice.code for notice in accounts.erase(db, settings, user.user_id)] == ["NOT_REVOKED"]
    assert logged_in(db, settings) is None
    assert store.find_grants(db) == []


@pytest.mark.parametrize(
    ("allowed", "email", "hosted_domain", "admitted"),
    [
        ("", "ana@example.org", None, True),
        ("*", "ana@example.org", None, True),
        ("Example.org", "ana@example.org", "example.org", True),
        ("@example.org", "ana@example.org", "example.org", True),
        ("other.org, Ana@example.org", "ana@example.org", None, True),
        ("gmail.com", "ana@gmail.com", None, True),
        ("example.org", "ana@example.org", None, False),
        ("example.org", "ana@notexample.org", "notexample.org", False),
        ("example.org", "ana@example.org.test", "example.org.test", False),
        ("ana@example.org", "joana@example.org", "example.org", False),
    ],
)
def test_who_is_admitted(allowed, email, hosted_domain, admitted):
    user, settings = User("1", email, hosted_domain), Settings(allowed_users=allowed)
    if admitted:
        assert accounts.admit(settings, user) == user
    else:
        with pytest.raises(Forbidden):
            accounts.admit(settings, user)
