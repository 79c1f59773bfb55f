import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from docmile.web.capacity import Capacity
from tests.support.web import USER

OTHER = "other@example.com"


@contextmanager
def slow_question(web, google, doc, email=USER):
    """A streamed question that is under way, since Google is taking its time."""
    arrived, release = threading.Event(), threading.Event()
    google.faults.before("read", lambda: (arrived.set(), release.wait(30)))
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(question, web, doc, email)
        assert arrived.wait(30)
        try:
            yield
        finally:
            release.set()
        assert "event: result" in reply.result().text


def question(web, doc, email=USER):
    route, streamed = f"/api/v1/documents/{doc}/ask", {"Accept": "text/event-stream"}
    return web.bearer(email).post(route, json={"instruction": "Who signs?"}, headers=streamed)


def test_one_users_slow_work_holds_up_only_their_own_instructions(make_web, google):
    web, doc = make_web(concurrent_requests=1), google.add_text("Anna signs.")
    google.share(doc, OTHER, "reader")
    with slow_question(web, google, doc):
        refused = question(web, doc)
        assert (refused.status_code, refused.json()["error"]["code"]) == (429, "TOO_MANY_AT_ONCE")
        assert refused.headers["Retry-After"] == "5"
        assert web.bearer().get("/api/v1/me").status_code == 200
        assert question(web, doc, OTHER).status_code == 200


def test_instructions_leave_threads_for_short_requests(make_web, google):
    web, doc = make_web(), google.add_text("Anna signs.")
    capacity: Capacity = web.app.extensions["docmile"].capacity
    capacity._threads = 4
    for user in "abc":
        with web.app.test_request_context():
            capacity.take(user, long=True)
    assert question(web, doc).json()["error"]["code"] == "SERVER_BUSY"
    assert web.anonymous().get("/health").status_code == 200


def test_a_place_is_freed_however_the_request_ends(make_web, google):
    web, doc = make_web(concurrent_requests=1), google.add_text("Anna signs.")
    for name, status in [("missing", 404), (doc, 200)] * 2:
        reply = web.bearer().post(f"/api/v1/documents/{name}/ask", json={"instruction": "Who?"})
        assert reply.status_code == status
