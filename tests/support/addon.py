"""The add-on's real script under Node, in a double of Google's editor (tests/addon/double)."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests

from tests.support.web import USER

SWITCHES = (
    "breaksLinesWithReturn",
    "hidesSuggestedDeletions",
    "listsSectionBreaks",
    "listsUnsupportedObjects",
    "selectsContainers",
    "showsHiddenElements",
    "splitsTextByStyle",
)
"""What Google does not document about the editor."""
BEHAVIOURS = {"off": {}, "on": dict.fromkeys(SWITCHES, True)}

_DOUBLE = Path(__file__).parents[1] / "addon" / "double" / "main.mjs"


class ScriptError(Exception):
    """An exception in the script, with the message that a page would get."""


class AppsScript:
    """``google`` issues its tokens; ``fetched`` lists its calls to ``UrlFetchApp``."""

    def __init__(self, process):
        self._process = process
        self.start()

    def start(self, google=None, backend="https://docmile.test", **state):
        self.google, self.fetched, self.tokens, self.online = google, [], 0, True
        usual = {"backend": backend, "account": USER, "locale": "en", "consented": True}
        self._command("start", usual | state)

    def set(self, **state):
        """``account``, ``locale``, ``consented``, ``scopes``, or a ``breakdown`` of every call."""
        self._command("set", state)

    def open(self, reply, behaviour=None):
        self._command("open", reply, behaviour or {})

    def act(self, action, tab=None, segment=None, **details):
        """Calls a method of the double's ``Editor``, as a person at the keyboard."""
        return self._command("act", action, {"tab": tab, "segment": segment, **details})

    def run(self, function, *values):
        return self._command("run", function, *values)

    def serve(self, action, argument=None):
        return self.run("serveSidebar", USER, action, argument)

    def selection(self):
        """What the sidebar would send, as the API reads it."""
        from pydantic import TypeAdapter

        from docmile.document.editor import EditorSelection

        return TypeAdapter(EditorSelection).validate_python(self.serve("selection")["value"])

    @property
    def shown(self):
        return self._command("shown")

    @property
    def ui(self):
        return self._command("ui")

    def _command(self, *message):
        reply = self._exchange(message)
        while "question" in reply:
            reply = self._exchange(getattr(self, f"_{reply['question']}")(*reply["values"]))
        if "error" in reply:
            raise ScriptError(reply["error"], reply["stack"])
        return reply["value"]

    def _exchange(self, message):
        print(json.dumps(message), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def _identity_token(self, account):
        return self.google.id_token(account)

    def _access_token(self, account, scopes):
        self.tokens += 1
        return self.google.access_token(account, scopes)

    def _fetch(self, url, options):
        self.fetched.append(url)
        if not self.online:
            return None
        with requests.Session() as session:
            session.trust_env = False
            reply = session.request(
                options["method"],
                url,
                headers=options["headers"] | {"Content-Type": options.get("contentType")},
                data=options.get("payload", "").encode(),
                allow_redirects=options["followRedirects"],
                timeout=60,
            )
        return {"status": reply.status_code, "text": reply.content.decode()}


@contextmanager
def running_script():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([shutil.which("node"), _DOUBLE], **pipes) as process:
        yield AppsScript(process)


@pytest.fixture(scope="session")
def _script_process():
    if shutil.which("node") is None:
        pytest.skip("Node is not on PATH")
    with running_script() as running:
        yield running


@pytest.fixture
def script(_script_process):
    _script_process.start()
    return _script_process


@pytest.fixture(params=BEHAVIOURS)
def either_behaviour(request):
    return BEHAVIOURS[request.param]
