import json
import logging

import pytest
from sqlalchemy.exc import OperationalError

from docmile.web.logs import JsonFormatter

SECRET = "The merger closes on Friday"


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(JsonFormatter())
    caplog.set_level(logging.DEBUG, "docmile")
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def test_a_request_is_logged_under_the_id_that_its_reply_carries(web, log):
    reply = web.bearer().get("/api/v1/documents/missing")
    [line] = log()
    assert line["request_id"] == reply.headers["X-Request-Id"]
    assert line["route"] == "/api/v1/documents/<document_id>"
    assert (line["status"], line["code"]) == (404, "NOT_FOUND")


@pytest.mark.parametrize(("given", "kept"), [("trace-0001", True), ('a "quoted" id', False)])
def test_a_callers_own_request_id_is_kept_if_it_is_plain(web, given, kept):
    reply = web.anonymous().get("/health", headers={"X-Request-Id": given})
    assert (reply.headers["X-Request-Id"] == given) is kept


@pytest.mark.parametrize("accept", ["application/json", "text/event-stream"])
def test_a_bug_is_a_500_whose_log_says_where_but_holds_no_text(
    web, google, log, monkeypatch, accept
):
    def broken_reader(document):
        try:
            raise KeyError(SECRET)
        except KeyError as error:
            raise ValueError(document) from error

    monkeypatch.setattr("docmile.writer.author.read_document", broken_reader)
    address = f"/api/v1/documents/{google.add_text(SECRET)}/ask"
    reply = web.bearer().post(address, json={"instruction": "Why?"}, headers={"Accept": accept})
    failure = log()[0]
    assert (reply.status_code, reply.json()["error"]["code"]) == (500, "INTERNAL_ERROR")
    assert failure["request_id"] in reply.json()["error"]["message"]
    assert [each["type"] for each in failure["exceptions"]] == [
        "builtins.ValueError",
        "builtins.KeyError",
    ]
    assert "broken_reader" in failure["exceptions"][0]["stack"][-1]
    assert "merger" not in reply.text + str(log())


def test_other_libraries_lines_lose_their_particulars(log):
    library = logging.getLogger("library")
    library.warning("Retrying %s", SECRET, extra={"body": SECRET})
    library.error(f"Task failed: {SECRET}")
    library.error(ValueError(SECRET))
    assert [line["message"] for line in log()] == ["Retrying %s", "Task failed", ""]
    assert "merger" not in str(log())


def test_health_follows_the_database(web, monkeypatch):
    def refuse():
        raise OperationalError(None, None, ConnectionRefusedError())

    assert web.anonymous().get("/health").json() == {"status": "ok"}
    monkeypatch.setattr(web.db, "connect", refuse)
    assert web.anonymous().get("/health").status_code == 503


def test_metrics_are_closed_without_their_token(make_web):
    def get(web, token):
        return web.anonymous().get("/metrics", headers={"Authorization": f"Bearer {token}"})

    assert get(make_web(), "").status_code == 401
    web = make_web(metrics_token="for-prometheus-only")
    assert get(web, "é").status_code == 401
    figures = get(web, "for-prometheus-only").text
    assert "docmile_request_seconds_count" in figures
    assert "docmile_audit_backlog 0.0" in figures
