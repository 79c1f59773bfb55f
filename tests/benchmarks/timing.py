"""The CPU time of Docmile alone, with the sandbox answering from other threads."""

import cProfile
import gc
import pstats
import tempfile
import time
from contextlib import contextmanager

from docmile.sandbox import Sandbox
from docmile.store.database import open_database
from docmile.web.app import create_app
from tests.support.web import Web, web_settings


class Api:
    """The whole application, run on the calling thread so that its clock counts nothing else."""

    def __init__(self, app, google):
        self.google = google
        self._client = app.test_client()
        self._headers = Web(None, google).headers()

    def __call__(self, path, body=None):
        """The raw reply to a GET, or to a POST of ``body``."""
        method = "GET" if body is None else "POST"
        reply = self._client.open(f"/api/v1{path}", method=method, json=body, headers=self._headers)
        if reply.status_code != 200:
            raise RuntimeError(f"{path}: {reply.text}")
        return reply


@contextmanager
def offline_api(**overrides):
    with Sandbox() as google, tempfile.TemporaryDirectory() as home:
        usual = {"home": home, "database_url": None, "model": "offline", "google_timeout": 600}
        settings = web_settings(google, **usual | overrides)
        db = open_database(settings)
        yield Api(create_app(settings, db), google)
        db.dispose()


class Stopwatch:
    """``with watch:`` times a block. With ``profile``, it also prints where the time went."""

    def __init__(self, profile=False):
        self._profiler = cProfile.Profile(time.thread_time) if profile else None

    def __enter__(self):
        # The sandbox's objects share this heap, and a collection would charge us for them.
        gc.disable()
        if self._profiler:
            self._profiler.enable()
        self._started = time.thread_time()
        return self

    def __exit__(self, *exception):
        self.seconds = time.thread_time() - self._started
        if self._profiler:
            self._profiler.disable()
            pstats.Stats(self._profiler).sort_stats("cumulative").print_stats("docmile", 35)
        gc.enable()
