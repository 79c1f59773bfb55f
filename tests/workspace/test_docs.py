import gc
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from docmile.errors import DocmileError
from docmile.settings import Settings
from docmile.workspace import errors, scopes
from docmile.workspace.credentials import AccessToken
from docmile.workspace.docs import Docs
from tests.support.snapshots import texts
from tests.support.web import USER

pytestmark = pytest.mark.usefixtures("backoff_waits")

INSERT = [{"insertText": {"location": {"index": 1}, "text": "Hi. "}}]
COMMENT = [{"insertComment": {"content": "Why?", "range": {"startIndex": 1, "endIndex": 4}}}]


def docs_at(url, token="a-token", before_call=None, **settings):
    return Docs(AccessToken(token), Settings(google_url=url, **settings), before_call=before_call)


@pytest.fixture
def docs(google):
    return docs_at(google.url, google.access_token(USER))


@pytest.fixture
def doc(google):
    return google.add_text("Some text.")


def failure(call, *args, **options):
    with pytest.raises(DocmileError) as raised:
        call(*args, **options)
    assert "\n" not in str(raised.value)
    return raised.value


def test_one_call_reads_tabs_suggestions_and_comments(google, docs, doc):
    google.edit(doc, COMMENT)
    google.edit(doc, INSERT, suggest=True)
    document = docs.get(doc)
    assert texts(document) == ["Hi. Some text."]
    assert len(document["comments"]) == 1
    assert "tabs" in document
    assert google.kinds() == ["read"]
    assert google.reads[0].query["prettyPrint"] == "false"


def test_a_viewer_reads_without_suggestions_and_others_keep_their_comments(google, docs, doc):
    google.edit(doc, COMMENT)
    google.edit(doc, INSERT, suggest=True)
    google.share(doc, "viewer@example.com", "viewer")
    viewed = docs_at(google.url, google.access_token("viewer@example.com")).get(doc)
    assert texts(viewed) == ["Some text."]
    assert "revisionId" not in viewed
    assert len(google.reads) == 2
    assert docs.get(doc)["comments"]


def test_a_project_without_comments_is_asked_for_them_only_once(google, docs, doc):
    google.features.comments = "refused"
    for _ in range(3):
        document = docs.get(doc)
    assert document["commentsViewMode"] == "COMMENTS_VIEW_MODE_OMITTED"
    assert document["suggestionsViewMode"] == "SUGGESTIONS_INLINE"
    assert len(google.reads) == 4


def test_a_viewer_in_a_project_without_comments_still_reads(google, docs, doc):
    google.features.comments = "refused"
    google.share(doc, USER, "viewer")
    assert texts(docs.get(doc)) == ["Some text."]


@pytest.mark.parametrize(
    ("kind", "code"),
    [("docx", "OFFICE_FILE"), ("pdf", "NOT_A_DOCUMENT"), ("sheet", "NOT_FOUND")],
)
def test_other_files_say_what_they_are(google, docs, doc, kind, code):
    google.edit(doc, COMMENT)
    assert failure(docs.get, google.add_file("Budget", kind)).code == code
    assert docs.get(doc)["comments"]


def test_each_refusal_has_its_own_code(google, docs, doc):
    private = google.add_text("Secret.", everybody=None)
    unscoped = docs_at(google.url, google.access_token(USER, scopes=[scopes.DRIVE_LISTING]))
    assert failure(docs.get, "no-such-document").code == "NOT_FOUND"
    assert failure(docs.get, private).code == "NO_ACCESS"
    assert failure(unscoped.get, doc).code == "MISSING_SCOPE"
    google.expire_tokens()
    assert failure(docs.get, doc).code == "TOKEN_EXPIRED"


def test_no_connection_is_reported_soon_and_means_nothing_was_sent(backoff_waits):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        docs = docs_at(f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert failure(docs.get, "doc").code == "NO_CONNECTION"
        assert sum(backoff_waits) < 1
        assert type(failure(docs.batch_update, "doc", INSERT, "rev")) is errors.NoConnection


def test_a_read_outlasts_throttling_failures_and_a_dropped_connection(google, docs, doc):
    google.faults.fail("read", 429)
    google.faults.fail("read", 503)
    google.faults.drop("read")
    assert texts(docs.get(doc)) == ["Some text."]
    assert len(google.reads) == 4


def test_waits_double_and_then_the_quota_is_reported(google, docs, doc, backoff_waits):
    google.faults.fail("read", 429, times=100)
    assert failure(docs.get, doc).code == "QUOTA_EXCEEDED"
    assert backoff_waits == sorted(backoff_waits)
    assert backoff_waits[-1] >= 16 * backoff_waits[0]
    assert len(google.reads) == 7


def test_a_write_names_its_revision_and_returns_the_next(google, docs, doc):
    first = docs.get(doc)["revisionId"]
    reply = docs.batch_update(doc, INSERT, first)
    assert reply["writeControl"]["requiredRevisionId"] == docs.get(doc)["revisionId"]
    assert type(failure(docs.batch_update, doc, INSERT, first)) is errors.StaleRevision
    assert texts(google.document(doc)) == ["Hi. Some text."]


def test_a_throttled_write_is_sent_again_and_lands_once(google, docs, doc):
    google.faults.fail("write", 429, times=2)
    docs.batch_update(doc, INSERT, docs.get(doc)["revisionId"])
    assert texts(google.document(doc)) == ["Hi. Some text."]


@pytest.mark.parametrize("landed", [False, True])
@pytest.mark.parametrize(("fault", "arguments"), [("drop", ()), ("fail", (500,))])
def test_a_write_without_an_answer_is_never_sent_again(google, docs, doc, fault, arguments, landed):
    revision = docs.get(doc)["revisionId"]
    getattr(google.faults, fault)("write", *arguments, after=landed)
    assert type(failure(docs.batch_update, doc, INSERT, revision)) is errors.LostReply
    assert len(google.writes) == 1


def test_a_write_that_times_out_is_a_lost_reply(google, docs, doc):
    revision, release = docs.get(doc)["revisionId"], threading.Event()
    impatient = docs_at(google.url, google.access_token(USER), google_timeout=0.2)
    google.faults.after("write", lambda: release.wait(30))
    assert type(failure(impatient.batch_update, doc, INSERT, revision)) is errors.LostReply
    release.set()


def test_missing_features_are_told_from_invalid_requests(google, docs, doc):
    revision = docs.get(doc)["revisionId"]
    google.features.suggestions = google.features.comments = "refused"
    past_the_end = [{"insertText": {"location": {"index": 999}, "text": "x"}}]
    for requests, suggest, expected in [
        (INSERT, True, errors.FeatureUnavailable),
        (COMMENT, False, errors.FeatureUnavailable),
        (past_the_end, False, errors.InvalidRequest),
    ]:
        refusal = failure(docs.batch_update, doc, requests, revision, suggest=suggest)
        assert type(refusal) is expected


def test_without_a_revision_one_can_suggest_and_comment_but_not_edit(google, docs, doc):
    assert failure(docs.batch_update, doc, INSERT, None).code == "NO_ACCESS"
    assert google.writes == []
    google.share(doc, USER, "commenter")
    docs.batch_update(doc, COMMENT, None)
    assert docs.batch_update(doc, INSERT, None, suggest=True)["suggestionResponses"]


def test_the_hook_runs_before_every_attempt(google):
    calls = []
    docs = docs_at(google.url, google.access_token(USER), calls.append)
    created = docs.create("Scratch")
    google.faults.fail("read", 500)
    assert docs.get(created["documentId"])["title"] == "Scratch"
    assert calls == ["write", "read", "read"]


@contextmanager
def answering(status, body, **headers):
    """A server with one reply to everything, such as the sandbox never gives."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            seen.append((self.client_address, self.headers))
            self.send_response(status)
            for name, value in {"Content_Length": len(body), **headers}.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield docs_at(f"http://127.0.0.1:{server.server_port}"), seen
        server.shutdown()


DISABLED = b'{"error": {"message": "Off.", "details": [{"reason": "SERVICE_DISABLED"}]}}'


@pytest.mark.parametrize(
    ("status", "body", "code"),
    [
        (403, DISABLED, "API_DISABLED"),
        (200, b"<html>Welcome to the hotel's network", "GOOGLE_UNAVAILABLE"),
        (200, b"[]", "GOOGLE_UNAVAILABLE"),
        (200, b"", "GOOGLE_UNAVAILABLE"),
        (302, b"", "GOOGLE_UNAVAILABLE"),
        (502, b"<html>Bad gateway", "GOOGLE_UNAVAILABLE"),
        (403, b'{"error": "no"}', "NO_ACCESS"),
    ],
)
def test_odd_replies_are_failures_with_a_code(status, body, code):
    with answering(status, body) as (docs, _):
        assert failure(docs.get, "doc").code == code


def test_retry_after_is_honoured(backoff_waits):
    with answering(429, b"", Retry_After=20) as (docs, _):
        failure(docs.get, "doc")
    assert set(backoff_waits) == {20}


def test_an_oversized_reply_is_refused(monkeypatch):
    monkeypatch.setattr("docmile.limits.DOCUMENT_BYTES", 100)
    with answering(200, b'{"title": "%s"}' % (b"x" * 100)) as (docs, _):
        assert failure(docs.get, "doc").code == "DOCUMENT_TOO_LARGE"


def test_threads_reuse_one_connection_and_share_no_cookies():
    with answering(200, b"{}", Set_Cookie="who=first") as (docs, seen):
        for _ in range(3):
            with ThreadPoolExecutor(1) as thread:
                thread.submit(docs.get, "doc").result()
    assert len({address for address, _ in seen}) == 1
    assert [headers["Cookie"] for _, headers in seen] == [None] * 3


def test_two_reads_at_once_leave_the_garbage_collector_on(google, monkeypatch):
    docs, doc = docs_at(google.url, google.access_token()), google.add_text("Hola.")

    def off_until_the_other_read_ends():
        gc.enable()
        return False

    with monkeypatch.context() as patched:
        patched.setattr(gc, "isenabled", off_until_the_other_read_ends)
        docs.get(doc)
    assert gc.isenabled()
