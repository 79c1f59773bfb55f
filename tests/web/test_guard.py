"""Walks every route, so that one added later is held to the same rules."""

import re

import pytest
from sqlalchemy import func, select

from docmile.store.database import schema
from tests.support.web import USER

OTHER = "other@example.com"
ME = "/api/v1/me"
SIDEBAR = "https://n-abc123-0lu-script.googleusercontent.com"
PUBLIC = {"pages", "signin", "openapi", "static", "monitoring.health"}


def guarded_routes(app):
    return [
        (method, rule)
        for rule in app.url_map.iter_rules()
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
        if not PUBLIC & {rule.endpoint, rule.endpoint.partition(".")[0]}
    ]


def path(rule, **ids):
    return re.sub(r"<(?:\w+:)?(\w+)>", lambda name: ids.get(name[1], "1"), rule.rule)


def outcome(reply):
    return reply.status_code, reply.json()["error"]["code"]


@pytest.fixture
def owned(web, google):
    """The ids of a user's records, about a document that anyone may edit."""
    doc = google.add_text("Aquest és el resum dde la reunió que vam fer ahir a la tarda.")
    owner, at = web.sign_in(), f"/api/v1/documents/{doc}"
    owner.get(f"{at}/layout").raise_for_status()
    owner.put("/api/v1/style/personal", json={"accepted": ["Docmile"]}).raise_for_status()
    owner.put("/api/v1/instructions", json={"instructions": ["Escurça"]}).raise_for_status()
    change = {"paragraph_id": 1, "find": "ahir", "replace": "dilluns"}
    edit = owner.post(f"{at}/changes", json={"changes": [change]}).json()
    proposal = owner.post(f"{at}/ask", json={"instruction": "Corregeix les faltes"}).json()
    reply = owner.post(f"{at}/ask", json={"instruction": "Veus errors?"}).json()
    audit = owner.post("/api/v1/audits", json={"targets": [doc]}).json()
    owner.post(f"/api/v1/audits/{audit['id']}/start").raise_for_status()
    run = owner.post(f"/api/v1/audits/{audit['id']}/pause").json()["last_run"]
    ids = {
        "audit_id": audit["id"],
        "conversation_id": reply["conversation_id"],
        "document_id": doc,
        "edit_id": edit["edit_id"],
        "proposal_id": proposal["proposal_id"],
        "reply_id": reply["reply_id"],
        "run_id": run["id"],
    }
    assert all(ids.values())
    return ids


def test_every_route_wants_credentials_before_anything_else(web, google):
    good, client = web.headers(), web.anonymous()
    lacking = [
        {},
        {"Cookie": "docmile=made-up"},
        {"Authorization": good["Authorization"]},
        {"X-Google-Access-Token": good["X-Google-Access-Token"]},
        good | {"Authorization": f"Bearer {google.id_token(USER, audience='another-app')}"},
    ]
    routes = [(method, path(rule)) for method, rule in guarded_routes(web.app)]
    assert len(routes) > 20
    for method, address in [*routes, ("GET", "/api/v1/unknown"), ("PATCH", ME)]:
        for headers in lacking:
            reply = client.request(method, address, headers=headers, data="{not json")
            assert reply.status_code == 401, (method, address)
            assert reply.headers["WWW-Authenticate"] == "Bearer"
    assert set(google.kinds()) == {"certs"}


def test_every_route_that_changes_something_wants_the_sessions_own_csrf_token(web):
    client, others = web.sign_in(), web.sign_in(OTHER).headers["X-CSRF-Token"]
    for method, rule in guarded_routes(web.app):
        for token in (None, others, "é") if method != "GET" else ():
            reply = client.request(method, path(rule), headers={"X-CSRF-Token": token}, json={})
            assert outcome(reply) == (403, "CSRF_FAILED"), rule


def test_a_cookie_does_not_stand_in_for_a_bad_token(web):
    assert web.sign_in().get(ME, headers={"Authorization": "Bearer stale"}).status_code == 401


def test_no_route_reaches_another_users_records(web, google, owned):
    other, owner = web.sign_in(OTHER), web.bearer()
    bodies = {
        "locate": {"paragraph_id": 1, "start": 19, "end": 22},
        "fixes": {"highlights": [1]},
        "feedback": {"rating": "up"},
        "open": {"document_id": owned["document_id"]},
    }
    by_id = [
        (method, path(rule, **owned), bodies.get(rule.rule.rpartition("/")[2], {}))
        for method, rule in guarded_routes(web.app)
        if rule.arguments - {"document_id", "new_id", "scope"}
    ]
    undo = f"/api/v1/documents/{owned['document_id']}/undo"
    by_id.append(("POST", undo, {"edit_id": owned["edit_id"]}))
    google.calls.clear()
    for method, address, body in by_id:
        assert outcome(other.request(method, address, json=body)) == (404, "NOT_FOUND"), address
    assert google.writes == []
    # The same requests succeed for the owner, so the refusals were about whose ids they are.
    for method, address, body in sorted(by_id, key=lambda route: route[0] == "DELETE"):
        assert owner.request(method, address, json=body).ok, address


def test_lists_hold_only_ones_own(web, owned):
    def holdings(client):
        history = client.get(f"/api/v1/documents/{owned['document_id']}/history")
        return [
            len(history.json()["edits"]),
            len(client.get("/api/v1/documents").json()["documents"]),
            len(client.get("/api/v1/style").json()["personal"]["accepted"]),
            len(client.get("/api/v1/instructions").json()["instructions"]),
        ]

    assert holdings(web.bearer()) == [1, 1, 1, 1]
    assert holdings(web.bearer(OTHER)) == [0, 0, 0, 0]


def test_disconnecting_erases_all_of_one_user_and_nothing_of_another(web, google, owned):
    def rows():
        with web.db.connect() as connection:
            tables = schema().tables.values()
            return {t.name: connection.scalar(select(func.count()).select_from(t)) for t in tables}

    client = web.sign_in()
    assert client.delete(ME).json() == {"warnings": []}
    assert set(rows().values()) == {0}
    assert google.kinds()[-1] == "revoke"
    assert client.get(ME).status_code == 401

    web.sign_in(OTHER)
    others = rows()
    web.sign_in().delete(ME)
    assert rows() == others


def test_the_rate_limit_is_for_each_user_across_servers(make_web):
    first, second = (make_web(requests_per_minute=3) for _ in range(2))
    replies = [web.bearer().get(ME) for web in (first, second, first, second)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 60
    assert second.bearer(OTHER).get(ME).ok


@pytest.mark.parametrize("origin", [SIDEBAR, "https://intranet.example.org"])
def test_a_sidebar_may_call_with_tokens_but_never_with_cookies(make_web, origin):
    client = make_web(addon_origins=["https://intranet.example.org"]).anonymous()
    client.headers["Origin"] = origin
    preflight = client.options(ME, headers={"Access-Control-Request-Method": "DELETE"})
    assert preflight.ok
    assert "X-Google-Access-Token" in preflight.headers["Access-Control-Allow-Headers"]
    assert "CSRF" not in preflight.headers["Access-Control-Allow-Headers"]
    for reply in (preflight, client.get(ME), client.get("/static/panel/index.js")):
        assert reply.headers["Access-Control-Allow-Origin"] == origin
        assert "Access-Control-Allow-Credentials" not in reply.headers
        assert "Origin" in reply.headers["Vary"]
    assert "Access-Control-Allow-Origin" not in client.get("/").headers


def test_other_origins_get_no_cors(web):
    for origin in ["null", "https://example.org", f"{SIDEBAR}.example.org", f"http{SIDEBAR[5:]}"]:
        reply = web.anonymous().options(ME, headers={"Origin": origin})
        assert "Access-Control-Allow-Origin" not in reply.headers


def test_pages_and_failures_alike_carry_the_strict_policy(web):
    for address in ["/", "/d/abc", "/style", "/audits", "/unknown", ME]:
        headers = web.anonymous().get(address).headers
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert headers["Cache-Control"] == "no-store"
