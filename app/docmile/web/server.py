"""``docmile serve``: the application under gunicorn, in several processes with threads."""

import gc
import os
import shutil
import tempfile
from typing import Any

from gunicorn.app.base import BaseApplication
from prometheus_client import multiprocess, values

from docmile.accounts.users import rotate_keys
from docmile.errors import Misconfigured
from docmile.settings import Settings
from docmile.store.database import open_database
from docmile.web import logs
from docmile.web.app import create_app
from docmile.web.background import Background
from docmile.web.listener import listen
from docmile.web.readiness import problems

_METRICS_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_SHUTDOWN_SECONDS = 25


def serve(
    settings: Settings,
    host: str = "127.0.0.1",
    port: int = 8080,
    *,
    workers: int = 2,
    threads: int = 64,
) -> None:
    """Serve until told to stop, let the requests under way finish, and end the process.

    A streamed answer holds a thread while it lasts, and threads mostly wait for Google or the
    model, so there are many.
    """
    if found := problems(settings, host):
        listed = " ".join(notice.text(settings.language) for notice in found)
        raise Misconfigured("UNSAFE_SETTING", problems=listed)
    _prepare_database(settings)
    listener = listen(host, port)
    metrics_folder = _share_metrics()
    options = {
        "bind": f"fd://{listener.detach()}",
        "worker_class": "gthread",
        "workers": workers,
        "threads": threads,
        "graceful_timeout": _SHUTDOWN_SECONDS,
        "keepalive": 75,
        "control_socket_disable": True,
        "logconfig_dict": logs.configuration(settings.log_level),
        "child_exit": lambda _, worker: multiprocess.mark_process_dead(worker.pid),  # type: ignore[no-untyped-call]
        "on_exit": lambda _: shutil.rmtree(metrics_folder, ignore_errors=True),
    }
    _Gunicorn(settings, options).run()


def _prepare_database(settings: Settings) -> None:
    """Migrates before any worker exists, so that a failure is one line and no crash loop."""
    db = open_database(settings)
    if settings.token_keys:
        rotate_keys(db, settings)
    db.dispose()


def _share_metrics() -> str:
    """Have every worker keep its figures in files, where any of them can add them all up."""
    folder = os.environ[_METRICS_FOLDER] = tempfile.mkdtemp(prefix="docmile-metrics-")
    # The library chose where to keep figures when it was imported; none has been kept yet.
    values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]
    return folder


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, options: dict[str, Any]) -> None:
        self._settings = settings
        self._options = options | {"worker_exit": lambda _arbiter, _worker: self._unload()}
        self._background: Background | None = None
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        """Builds the application in each worker after the fork, so none shares a connection."""
        db = open_database(self._settings)
        app = create_app(self._settings, db, threads=self.cfg.threads)
        # A long document is some hundred thousand objects, all gone when its request ends. At the
        # default threshold the collector would search them, and every module, again and again.
        gc.freeze()
        gc.set_threshold(200_000, 10, 10)
        self._background = Background(self._settings, db)
        self._background.start()
        return app

    def _unload(self) -> None:
        if self._background:
            self._background.stop()
