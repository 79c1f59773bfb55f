import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from docmile.errors import Misconfigured
from docmile.settings import Settings
from docmile.web.server import serve
from tests.support.snapshots import texts
from tests.support.web import Web, web_settings

SERVE = """
from docmile.settings import load_settings
from docmile.web.server import serve
serve(load_settings(), port=0, workers=2)
"""
METRICS_TOKEN = "for-prometheus-only"


class Server(Web):
    """Real gunicorn, with two workers."""

    def __init__(self, google, database_url):
        settings = {
            "DOCMILE_DATABASE_URL": database_url,
            "DOCMILE_GOOGLE_URL": google.url,
            "DOCMILE_CLIENT_ID": google.client_id,
            "DOCMILE_CLIENT_SECRET": google.client_secret,
            "DOCMILE_SECRET_KEY": "s" * 32,
            "DOCMILE_TOKEN_KEYS": "k" * 32,
            "DOCMILE_METRICS_TOKEN": METRICS_TOKEN,
            "DOCMILE_LOG_LEVEL": "debug",
        }
        self.process = subprocess.Popen(
            [sys.executable, "-c", SERVE],
            env=os.environ | settings,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.log = []
        # Waiting on the log would otherwise last for ever if a line never came.
        self.deadline = threading.Timer(120, self.process.terminate)
        self.deadline.start()
        super().__init__(self.wait_for(r"Listening at: (\S+)"), google)
        self.workers = [int(self.wait_for(r"Booting worker with pid: (\d+)")) for _ in range(2)]

    def wait_for(self, pattern):
        for line in self.process.stderr:
            self.log.append(line)
            if found := re.search(pattern, line):
                return found[1]
        pytest.fail(f"The server ended first: {self.log}")


@contextmanager
def running(google, database_url=""):
    server = Server(google, database_url)
    try:
        yield server
    finally:
        server.deadline.cancel()
        server.process.terminate()
        server.process.communicate()


@pytest.fixture
def server(google, postgres_url):
    with running(google, postgres_url) as server:
        yield server


def test_workers_share_sessions_and_metrics_and_a_write_outlives_shutdown(server, google):
    doc, client = google.add_text("The merger closes on Friday."), server.sign_in()
    client.close()
    client.headers["Connection"] = "close"
    for paused in server.workers:
        os.kill(paused, signal.SIGSTOP)
        try:
            assert client.get(f"/api/v1/documents/{doc}").ok
        finally:
            os.kill(paused, signal.SIGCONT)
    metrics = client.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    assert 'seconds_count{endpoint="documents.read_document",status="200"} 2.0' in metrics.text

    writing, go_on = threading.Event(), threading.Event()
    google.faults.before("write", lambda: (writing.set(), go_on.wait(60)))
    change = {"paragraph_id": 1, "find": "Friday", "replace": "Monday"}
    with ThreadPoolExecutor(1) as thread:
        address = f"/api/v1/documents/{doc}/changes"
        reply = thread.submit(client.post, address, json={"changes": [change]})
        assert writing.wait(60)
        server.process.terminate()
        server.wait_for("(Worker exiting)")
        go_on.set()
    assert reply.result().json()["edit_id"]
    assert texts(google.document(doc)) == ["The merger closes on Monday."]

    log = [json.loads(line) for line in [*server.log, *server.process.stderr]]
    assert server.process.wait() == 0
    assert "/auth/callback" in {line.get("route") for line in log}
    assert not re.search("merger|Monday|sandbox-access|sandbox-refresh|eyJ|code=", str(log))


def test_on_sqlite_the_server_runs_audits_itself(google):
    doc = google.add_text("The committee will recieve the report on Monday.")
    with running(google) as server:
        client = server.sign_in()
        audit = client.post("/api/v1/audits", json={"targets": [doc]}).json()["id"]
        client.post(f"/api/v1/audits/{audit}/start").raise_for_status()
        server.wait_for("(audit run ended)")
        assert client.get(f"/api/v1/audits/{audit}").json()["last_run"]["totals"]["open"] == 1


def test_it_refuses_to_start_and_lists_all_that_is_missing():
    with pytest.raises(Misconfigured) as refusal:
        serve(Settings())
    for name in ("DOCMILE_CLIENT_ID", "DOCMILE_SECRET_KEY", "DOCMILE_TOKEN_KEYS"):
        assert name in str(refusal.value)


def test_a_port_in_use_is_one_clear_line(google):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(Misconfigured, match="in use"),
    ):
        serve(web_settings(google), port=taken.getsockname()[1])
