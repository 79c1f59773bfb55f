"""What the demo runs on: a sandbox with documents in it, a scratch database and the web app."""

import logging
import shlex
import signal
import socket
import sys
import tomllib
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from docmile.cli.reporting import at_terminal
from docmile.errors import Misconfigured
from docmile.sandbox import Sandbox
from docmile.sandbox.accounts import COLLABORATOR, USER, subject
from docmile.service.files import read_file, refusing_bad_content
from docmile.settings import load_settings
from docmile.web.listener import listen

_SAMPLES = Path(__file__).parent / "samples"
_HOST, _USUAL_PORT = "127.0.0.1", 8080
_TOKEN_SECONDS = 30 * 24 * 3600
FOLDER = "demo"
TOUR: dict[str, str] = tomllib.loads((_SAMPLES / "tour.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Demo:
    """A running sandbox that holds the demo's documents."""

    google: Sandbox
    titles: dict[str, str]
    """By document id."""
    overrides: dict[str, Any]
    """Settings that keep the demo away from the person's own database and account."""

    def serve(self, listener: socket.socket) -> None:
        """Run the web app and its audits until interrupted."""
        from werkzeug.serving import make_server

        from docmile.audits.worker import Worker
        from docmile.store import library
        from docmile.store.database import open_database
        from docmile.web.app import create_app

        port = listener.getsockname()[1]
        url = f"http://{_HOST}:{port}"
        settings = load_settings(**self.overrides, public_url=url)
        db = open_database(settings)
        for email in (USER, COLLABORATOR):
            for document_id, title in reversed(self.titles.items()):
                library.remember_document(db, subject(email), document_id, title)
        logging.getLogger("werkzeug").setLevel(logging.WARNING)
        server = make_server(
            _HOST, port, create_app(settings, db), threaded=True, fd=listener.fileno()
        )
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), Worker(settings, db):
            self._invite(url)
            server.serve_forever()
        db.dispose()

    def _invite(self, url: str) -> None:
        click.echo(f"\n{click.style('The web app is at', bold=True)} {url}  (Ctrl+C stops it)")
        click.echo(f'The documents are in a Drive folder with the id "{FOLDER}", for audits.')
        click.echo("\nTo use the command line on them, in another terminal:\n")
        for name in ("home", "google_url", "access_token"):
            click.echo(f"  export DOCMILE_{name.upper()}={shlex.quote(str(self.overrides[name]))}")
        program = shlex.quote(sys.argv[0]) if Path(sys.argv[0]).stem == "docmile" else "docmile"
        click.echo('  {} ask {document} "{next_question}"'.format(program, **TOUR))
        if at_terminal():
            webbrowser.open(url)


@contextmanager
def open_demo(files: Sequence[Path]) -> Iterator[Demo]:
    with Sandbox() as google, TemporaryDirectory(prefix="docmile-demo-") as home:
        google.add_folder("Demo", id=FOLDER)
        titles: dict[str, str] = {}
        for path in (*sorted(_SAMPLES.glob("*.md"), reverse=True), *files):
            document_id = _free_id(path, titles)
            document = read_file(path)
            titles[document_id] = document.title
            with refusing_bad_content(path):
                google.add_document(dict(document.raw), id=document_id, parent=FOLDER)
        overrides = {
            "home": home,
            "database_url": None,
            "google_url": google.url,
            "access_token": google.access_token(lifetime=_TOKEN_SECONDS),
            "client_id": google.client_id,
            "client_secret": google.client_secret,
            "allowed_users": (),
            "admins": (USER,),
            "smtp_url": None,
            "webhook_url": None,
        }
        yield Demo(google, titles, overrides)


def listen_on(port: int | None) -> socket.socket:
    """A socket on that port; if none was named, on the usual one or else on any."""
    if port is None:
        with suppress(Misconfigured):
            return listen(_HOST, _USUAL_PORT)
    return listen(_HOST, port or 0)


def _free_id(path: Path, taken: dict[str, str]) -> str:
    """An id that is easy to type: the file's name, as far as an id allows."""
    safe = "".join(c if c.isascii() and c.isalnum() else "-" for c in path.stem)
    name = safe[:100].strip("-") or "file"
    names = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 3)))
    return next(name for name in names if name not in taken and name != FOLDER)
