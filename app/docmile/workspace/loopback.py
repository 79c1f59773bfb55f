"""Sign-in from a terminal: the browser comes back to a port on this machine."""

import queue
import threading
from collections.abc import Callable, Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from docmile.errors import BadInput, Unauthenticated
from docmile.messages import Language, Notice
from docmile.workspace.oauth import Consent, OAuthClient, PendingSignIn

PATIENCE_SECONDS = 300


class _Listener(ThreadingHTTPServer):
    """The server that the browser returns to.

    Threaded, because browsers open spare connections and then leave them silent.
    """

    def __init__(self, port: int, scopes: Sequence[str], language: Language) -> None:
        super().__init__(("127.0.0.1", port), _Return)
        self.attempt = PendingSignIn(f"http://127.0.0.1:{self.server_port}/", scopes)
        self.farewell = Notice("BACK_TO_TERMINAL").text(language)
        self.answers: queue.SimpleQueue[dict[str, str]] = queue.SimpleQueue()


class _Return(BaseHTTPRequestHandler):
    server: _Listener

    def do_GET(self) -> None:
        query = dict(parse_qsl(urlsplit(self.path).query))
        if not self.server.attempt.is_answered_by(query):
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.end_headers()
        self.wfile.write(self.server.farewell.encode())
        self.server.answers.put(query)

    def log_message(self, format: str, *args: object) -> None:
        """Stay silent: the address holds the authorization code."""


def ask_consent(
    client: OAuthClient,
    scopes: Sequence[str],
    show_url: Callable[[str], None],
    *,
    port: int = 0,
    language: Language = "en",
) -> Consent:
    """Have ``show_url`` send the person to Google, and wait for their answer."""
    try:
        listener = _Listener(port, scopes, language)
    except OSError:
        raise BadInput("PORT_IN_USE.login", port=port) from None
    with listener:
        threading.Thread(target=listener.serve_forever, args=(0.05,), daemon=True).start()
        try:
            show_url(client.consent_url(listener.attempt, ask_again=True))
            query = listener.answers.get(timeout=PATIENCE_SECONDS)
        except queue.Empty:
            raise Unauthenticated("SIGN_IN_EXPIRED") from None
        finally:
            listener.shutdown()
    return client.finish(listener.attempt, query)
