"""The real web application on a loopback port, with the sandbox as its Google."""

import threading
from contextlib import ExitStack, contextmanager

import pytest
import requests

USER = "editor@example.com"


class Client(requests.Session):
    """Takes paths: ``client.get("/api/v1/me")``. It follows no redirect by itself."""

    def __init__(self, url):
        super().__init__()
        self.url = url
        self.trust_env = False

    def request(self, method, url, **options):
        options |= {"allow_redirects": False, "timeout": 60}
        return super().request(method, self.url + url if url[0] == "/" else url, **options)


class Web:
    """A server at ``url`` that trusts the ``google`` sandbox."""

    def __init__(self, url, google, app=None, settings=None, db=None):
        self.url, self.google, self.app, self.settings, self.db = url, google, app, settings, db

    def anonymous(self):
        return Client(self.url)

    def headers(self, email=USER):
        """What the add-on or a script sends."""
        return {
            "Authorization": f"Bearer {self.google.id_token(email)}",
            "X-Google-Access-Token": self.google.access_token(email),
        }

    def bearer(self, email=USER):
        client = self.anonymous()
        client.headers.update(self.headers(email))
        return client

    def consent(self, client, email=USER, query=None, **answer):
        """Go to Google and back as often as told to; returns where the browser ends up."""
        place = client.get("/auth/login", params=query).headers["Location"]
        for _ in range(3):
            if not place.startswith(self.google.url):
                return place
            place = client.get(self.google.consent(place, email, **answer)).headers["Location"]
        pytest.fail("Sign-in goes round in circles.")

    def sign_in(self, email=USER, *, folders=False):
        """A client with a session cookie and its CSRF header, and so with a stored grant."""
        client = self.anonymous()
        assert self.consent(client, email, {"folders": int(folders)}) == "/"
        client.headers["X-CSRF-Token"] = client.get("/api/v1/me").json()["csrf_token"]
        return client


def web_settings(google, **overrides):
    from docmile.settings import Settings

    usual = {
        "google_url": google.url,
        "client_id": google.client_id,
        "client_secret": google.client_secret,
        "secret_key": "signs-the-cookies-of-these-tests",
        "token_keys": ["seals-the-grants-of-these-tests!"],
        "requests_per_minute": 100_000,
    }
    return Settings(**usual | overrides)


@contextmanager
def running_web(google, **overrides):
    from werkzeug.serving import WSGIRequestHandler, make_server

    from docmile.store.database import open_database
    from docmile.web.app import create_app

    class Quiet(WSGIRequestHandler):
        def log(self, *args):
            pass

    settings = web_settings(google, **overrides)
    db = open_database(settings)
    app = create_app(settings, db)
    server = make_server("127.0.0.1", 0, app, threaded=True, request_handler=Quiet)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield Web(f"http://127.0.0.1:{server.server_port}", google, app, settings, db)
    finally:
        server.shutdown()
        db.dispose()


@pytest.fixture
def make_web(google):
    """``make_web(**settings)``. Servers made in one test share its database."""
    with ExitStack() as stack:
        yield lambda **overrides: stack.enter_context(running_web(google, **overrides))


@pytest.fixture
def web(make_web):
    return make_web()
