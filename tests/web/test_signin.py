from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest

from docmile.store import accounts
from docmile.workspace import scopes
from tests.support.web import USER

ME = "/api/v1/me"


def asked_of_google(client, **query):
    place = client.get("/auth/login", params=query).headers["Location"]
    return dict(parse_qsl(urlsplit(place).query))


def test_sign_in_asks_for_the_least_with_pkce_and_offline_access(web):
    asked = asked_of_google(web.anonymous())
    assert set(asked["scope"].split()) == set(scopes.SIGN_IN)
    assert (asked["code_challenge_method"], asked["access_type"]) == ("S256", "offline")
    assert asked["state"] != asked_of_google(web.anonymous())["state"]


def test_a_signed_in_person_reads_a_document_even_after_their_token_expires(web, google):
    client, doc = web.sign_in(), google.add_text("Text.", title="Minutes")
    me = client.get(ME).json()
    assert (me["email"], me["connected"], me["can_audit_folders"]) == (USER, True, False)
    google.expire_tokens()
    assert client.get(f"/api/v1/documents/{doc}").json()["title"] == "Minutes"


def test_drive_is_added_on_request_and_kept_at_the_next_sign_in(web):
    web.sign_in()
    assert web.sign_in(folders=True).get(ME).json()["can_audit_folders"]
    assert web.sign_in().get(ME).json()["can_audit_folders"]


def test_leaving_drive_unticked_still_signs_in(web):
    client = web.anonymous()
    query = {"folders": 1, "next": "/audits"}
    place = web.consent(client, query=query, without=[scopes.DRIVE_LISTING])
    assert place == "/audits?error=DRIVE_REFUSED"
    assert not client.get(ME).json()["can_audit_folders"]


@pytest.mark.parametrize(
    ("email", "answer", "code", "words"),
    [
        (USER, {"allow": False}, "CONSENT_REFUSED", "was not allowed"),
        (USER, {"without": [scopes.DOCUMENTS]}, "MISSING_SCOPE", "tick the box"),
        ("stranger@example.net", {}, "NOT_ALLOWED", "may not use"),
    ],
)
def test_a_failed_sign_in_keeps_nothing_and_the_page_says_why(make_web, email, answer, code, words):
    web = make_web(allowed_users=[USER])
    client = web.anonymous()
    place = web.consent(client, email, **answer)
    assert place == f"/?error={code}"
    assert words in client.get(place).text
    assert words not in web.anonymous().get(place).text
    assert client.get(ME).status_code == 401
    assert accounts.find_grants(web.db) == []


def test_a_callback_works_once_and_only_in_the_browser_that_began(web, google):
    mine, other = web.anonymous(), web.anonymous()
    callback = google.consent(mine.get("/auth/login").headers["Location"])
    assert other.get(callback).headers["Location"] == "/?error=SIGN_IN_EXPIRED"
    other.get("/auth/login")
    assert other.get(callback).headers["Location"] == "/?error=SIGN_IN_EXPIRED"
    assert "token" not in google.kinds()
    mine.get("/auth/callback?state=é&code=x")
    assert mine.get(callback).headers["Location"] == "/"
    assert mine.get(callback).headers["Location"] == "/?error=SIGN_IN_EXPIRED"


def test_redirects_stay_on_the_site(web):
    local = "/d/abc?audit=1"
    assert web.consent(web.anonymous(), query={"next": local}) == local
    for outside in ["https://example.org", "//example.org", "/\\example.org", "/\t/example.org"]:
        assert web.consent(web.anonymous(), query={"next": outside}) == "/"


def test_a_repeat_sign_in_keeps_the_refresh_token(web, google):
    web.sign_in()
    google.calls.clear()
    client = web.sign_in()
    assert google.kinds().count("token") == 1
    google.expire_tokens()
    assert client.get(f"/api/v1/documents/{google.add_text('Text.')}").ok


def test_a_lost_refresh_token_is_asked_for_once_more(web, google):
    web.sign_in()
    accounts.remove_grant(web.db, accounts.find_grants(web.db)[0])
    google.calls.clear()
    client = web.sign_in()
    assert google.kinds().count("token") == 2
    google.expire_tokens()
    assert client.get(f"/api/v1/documents/{google.add_text('Text.')}").ok


def test_a_revoked_grant_asks_to_reconnect_and_reconnecting_works(web, google):
    client, path = web.sign_in(), f"/api/v1/documents/{google.add_text('Text.')}"
    google.revoke(USER)
    refusal = client.get(path)
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (401, "GRANT_REVOKED")
    assert client.get(ME).json()["connected"] is False
    assert web.consent(client) == "/"
    assert client.get(path).ok


def test_signing_out_ends_this_session_on_the_server_and_no_other(web):
    client, copy, elsewhere = web.sign_in(), web.anonymous(), web.sign_in()
    copy.cookies.update(client.cookies)
    assert copy.post("/auth/logout").json()["error"]["code"] == "CSRF_FAILED"
    assert client.post("/auth/logout").status_code == 204
    assert [each.get(ME).status_code for each in (client, copy, elsewhere)] == [401, 401, 200]


def test_a_session_expires(web, monkeypatch):
    client, later = web.sign_in(), accounts.now() + timedelta(days=15)
    monkeypatch.setattr(accounts, "now", lambda: later)
    assert client.get(ME).status_code == 401


def test_someone_taken_off_the_list_is_refused_at_once(make_web):
    cookies = make_web().sign_in().cookies
    stricter = make_web(allowed_users=["someone@example.com"])
    assert stricter.anonymous().get(ME, cookies=cookies).status_code == 403
    assert stricter.bearer().get(ME).status_code == 403


def test_behind_https_the_cookie_is_secure_and_the_address_comes_from_settings(make_web):
    web = make_web(public_url="https://docmile.example.org/")
    reply = web.anonymous().get("/auth/login")
    assert (
        "redirect_uri=https%3A%2F%2Fdocmile.example.org%2Fauth%2Fcallback"
        in reply.headers["Location"]
    )
    cookie = reply.headers["Set-Cookie"]
    assert cookie.startswith("__Host-")
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    assert "Strict-Transport-Security" in reply.headers


def test_a_failure_at_google_leads_back_to_where_the_person_was_going(web, google):
    google.faults.fail("token", 500)
    place = web.consent(web.anonymous(), query={"next": "/d/abc?tab=t.1"})
    assert place.startswith("/d/abc?tab=t.1&error=GOOGLE_")


def test_refused_consent_remembers_where_the_person_was_going(web):
    client = web.anonymous()
    state = asked_of_google(client, next="/style")["state"]
    reply = client.get("/auth/callback", params={"state": state, "error": "access_denied"})
    assert reply.headers["Location"] == "/style?error=CONSENT_REFUSED"


def test_an_unknown_address_is_a_page_for_a_person_and_json_for_a_program(web):
    chrome = "text/html,application/xml;q=0.9,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7"
    page = web.anonymous().get("/nowhere", headers={"Accept": chrome})
    assert (page.status_code, "No hay ninguna página" in page.text) == (404, True)
    assert "openapi.json" in web.bearer().get("/nowhere").json()["error"]["message"]


@pytest.mark.parametrize("streamed", [False, True])
def test_only_a_program_is_told_of_settings(web, google, streamed):
    address = f"/api/v1/documents/{google.add_text('Some text here.')}/ask"
    accept = {"Accept": "text/event-stream" if streamed else "application/json"}
    person, program = (
        client.post(address, json={"instruction": "Translate it into Spanish"}, headers=accept).text
        for client in (web.sign_in(), web.bearer())
    )
    assert "needs a language model" in person
    assert ("GEMINI_API_KEY" in person, "GEMINI_API_KEY" in program) == (False, True)


def test_a_failure_to_renew_a_token_is_googles_and_no_bug(web, google, backoff_waits):
    client, doc = web.sign_in(), google.add_text("Text.")
    google.expire_tokens()
    google.faults.fail("token", 500, times=100)
    assert client.get(f"/api/v1/documents/{doc}").status_code == 502
