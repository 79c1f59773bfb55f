"""What a server process does besides answering requests."""

import logging
import threading
from contextlib import AbstractContextManager, nullcontext

from sqlalchemy import Engine

from docmile.service.retention import expire_if_due
from docmile.settings import Settings

log = logging.getLogger(__name__)

_EXPIRY_CHECK_SECONDS = 600
_RETRY_SECONDS = 5


class Background(threading.Thread):
    """Expires stored text and, on SQLite, runs audits. On PostgreSQL ``docmile worker`` does."""

    def __init__(self, settings: Settings, db: Engine) -> None:
        super().__init__(name="docmile-background", daemon=True)
        self._settings = settings
        self._db = db
        self._stopping = threading.Event()

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                with self._audits():
                    while not self._stopping.is_set():
                        expire_if_due(self._db, self._settings)
                        self._stopping.wait(_EXPIRY_CHECK_SECONDS)
            except Exception:
                log.exception("background work failed")
                self._stopping.wait(_RETRY_SECONDS)

    def _audits(self) -> AbstractContextManager[object]:
        if self._settings.database_url:
            return nullcontext()
        # Imported on this thread, so that the second it takes does not hold up the first request.
        from docmile.audits.worker import Worker

        return Worker(self._settings, self._db)

    def stop(self) -> None:
        self._stopping.set()
        self.join()
