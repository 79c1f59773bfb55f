"""The menu, the relay, and the files that are pushed to Google."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.addon import ScriptError

FOLDER = Path(__file__).parents[2] / "addon_apps_script"
SCOPES = {
    "DocumentApp.getActiveDocument": "documents",
    "Session.getEffectiveUser": "userinfo.email",
    "ScriptApp.getIdentityToken": "openid",
    "showSidebar(page": "script.container.ui",
    "UrlFetchApp.fetch": "script.external_request",
}


@pytest.mark.parametrize("trigger", ["onOpen", "onInstall"])
@pytest.mark.parametrize(
    ("locale", "label"),
    [("ca", "Obre l'assistent"), ("es_419", "Abrir el asistente"), (None, "Open the assistant")],
)
def test_the_menu_needs_no_consent(script, trigger, locale, label):
    script.set(consented=False, locale=locale)
    script.run(trigger)
    assert script.ui == {"menu": [[label, "showSidebar"]]}


def test_the_sidebar_does_not_open_without_every_scope(script):
    script.set(consented=False)
    with pytest.raises(ScriptError, match="Authorization is required"):
        script.run("showSidebar")
    assert script.ui == {}


@pytest.mark.parametrize(
    "url", ["https://docmile.test/health", "https://docmile.test.example/api/v1/"]
)
def test_the_relay_calls_only_the_api(script, url):
    script.online = False
    request = {"url": url, "method": "GET", "headers": {}, "body": None}
    assert script.serve("relay", request) == {"failure": "UNREACHABLE"}
    assert not script.fetched


def test_the_manifest_asks_for_the_scopes_that_the_code_uses_and_no_more():
    code = "".join(path.read_text("utf-8") for path in FOLDER.glob("*.js"))
    asked = json.loads((FOLDER / "appsscript.json").read_bytes())["oauthScopes"]
    assert {scope.rpartition("/")[2] for scope in asked} == {
        scope for call, scope in SCOPES.items() if call in code
    }


def test_a_page_can_call_only_the_entry_points():
    code = "".join(path.read_text("utf-8") for path in FOLDER.glob("*.js"))
    public = set(re.findall(r"^function (\w+[^_])\(", code, re.MULTILINE))
    assert public == {"onOpen", "onInstall", "showSidebar", "serveSidebar"}


@pytest.mark.usefixtures("script")
def test_one_command_sets_the_address_everywhere(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "addon")

    def configure(address):
        command = [shutil.which("node"), folder / "configure.mjs", address]
        return subprocess.run(command, capture_output=True, check=False).returncode

    assert configure("https://write.example.com/") == 0
    assert configure("http://plain.example.com") == configure("https://example.com/path") == 2
    manifest = json.loads((folder / "appsscript.json").read_bytes())
    assert manifest["urlFetchWhitelist"] == ["https://write.example.com/api/v1/"]
    assert '= "https://write.example.com";' in (folder / "backend.js").read_text("utf-8")
