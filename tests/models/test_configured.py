"""Which model the settings give, and how it proves who is calling."""

import json
import socket
import subprocess
import sys
from typing import Literal

import pytest
from google.auth.credentials import Scoped
from google.auth.exceptions import RefreshError
from pydantic import BaseModel, Field

from docmile.errors import DocmileError
from docmile.models import Prompt, json_schema, model_name, open_model
from docmile.settings import Settings
from docmile.workspace.credentials import AccessToken
from tests.support.models import KEY, Fails

PROMPT = Prompt("Be brief.", "Hola")


class MachineIdentity(Scoped, AccessToken):
    """Its token is its scopes, so that a request shows what was asked for."""

    requires_scopes = False

    def __init__(self, token):
        AccessToken.__init__(self, token)

    def with_scopes(self, scopes, default_scopes=None):
        return type(self)(",".join(scopes))


class RevokedIdentity(MachineIdentity):
    expired = True

    def refresh(self, request):
        raise RefreshError("invalid_grant")


def vertex(model_server, monkeypatch, identity, project):
    monkeypatch.setattr("google.auth.default", lambda **_: (identity, None))
    return open_model(
        Settings(
            vertex_project=project,
            vertex_location="eu",
            ambient_credentials=True,
            gemini_base_url=model_server.url,
        )
    )


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ({}, "offline"),
        ({"openai_api_key": KEY}, "offline"),
        ({"model": "offline", "gemini_api_key": KEY}, "offline"),
        ({"gemini_api_key": KEY}, "gemini:gemini-4-hydrogen"),
        ({"model": "gemini", "gemini_api_key": KEY}, "gemini:gemini-4-hydrogen"),
        ({"model": "openai:qwen3:8b", "openai_api_key": KEY}, "openai:qwen3:8b"),
    ],
)
def test_the_settings_name_the_model(given, name):
    model = open_model(Settings(**given))
    assert model_name(Settings(**given)) == name == (model.name if model else "offline")


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({"model": "gemini:x"}, "GEMINI_API_KEY"),
        ({"gemini_api_key": "“pasted key”"}, "Check the API key"),
        ({"vertex_project": "acme"}, "DOCMILE_SERVICE_ACCOUNT"),
        ({"model": "openai:x"}, "OPENAI_BASE_URL"),
    ],
)
def test_what_is_missing_is_named(given, advice):
    with pytest.raises(DocmileError, match=advice):
        open_model(Settings(**given))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    with pytest.raises(DocmileError, match=r"docmile\[openai\]"):
        open_model(Settings(model="openai:no-extra", openai_api_key=KEY))


def test_opening_a_model_loads_no_sdk():
    script = (
        "import sys; from docmile.models import open_model; from docmile.settings import Settings;"
        "assert open_model(Settings(gemini_api_key='k'));"
        "assert not {'google.genai', 'openai', 'google.auth'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_gemini_gets_the_key_and_may_not_keep_the_document(model_server):
    model_server.default = "Hola"
    model = open_model(Settings(**model_server.settings()))
    model.text(PROMPT)
    model.text(PROMPT, len)
    sent = [(c.path, c.headers["x-goog-api-key"], c.body["store"]) for c in model_server.calls]
    assert sent == [("/v1/interactions", KEY, False)] * 2


def test_vertex_gets_a_token_for_the_cloud_platform(model_server, monkeypatch):
    model_server.queue("Hola")
    vertex(model_server, monkeypatch, MachineIdentity("docs"), "acme").text(PROMPT)
    (call,) = model_server.calls
    assert call.path.endswith("/projects/acme/locations/eu/interactions")
    assert call.headers["authorization"].endswith("/auth/cloud-platform")
    assert "x-goog-api-key" not in call.headers


def test_a_location_without_the_model_names_those_that_have_it(model_server, monkeypatch):
    model_server.queue(Fails(404, "Publisher Model projects/a/locations/b/models/c was not found."))
    with pytest.raises(DocmileError, match="DOCMILE_VERTEX_LOCATION to eu, us or global"):
        vertex(model_server, monkeypatch, MachineIdentity("docs"), "far").text(PROMPT)


def test_gemini_is_told_how_long_to_think_unless_it_objects(model_server):
    model_server.default = "Hola"
    model_server.queue("Hola", Fails(400, "Thinking level is not supported for this model."))
    model = open_model(Settings(**model_server.settings(name="thinker")))
    for _ in range(3):
        model.text(Prompt("Be brief.", "Hola", thinking="low"))
    assert [call.thinking for call in model_server.calls] == ["low", "low", None, None]


def test_a_revoked_service_account_is_a_credentials_error(model_server, monkeypatch):
    with pytest.raises(DocmileError, match="service account"):
        vertex(model_server, monkeypatch, RevokedIdentity("docs"), "revoked").text(PROMPT)


@pytest.mark.parametrize("family", ["gemini", "openai"])
def test_a_server_that_is_down_is_tried_again_and_then_named(family, model_server, model_waits):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = {f"{family}_base_url": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        with pytest.raises(DocmileError, match="could not be reached"):
            open_model(Settings(**model_server.settings(family) | address)).text(PROMPT)
    assert len(model_waits) == 3


def test_schemas_keep_to_what_gemini_documents():
    class Item(BaseModel):
        tool: Literal["cut"]
        title: str | None = Field(None, max_length=9, pattern="a", description="Its name.")

    class Items(BaseModel):
        items: list[Item | int] = Field(max_length=3)

    item = {
        "type": "object",
        "required": ["tool"],
        "properties": {
            "tool": {"type": "string", "enum": ["cut"]},
            "title": {"type": "string", "description": "Its name."},
        },
    }
    items = {"type": "array", "maxItems": 3, "items": {"anyOf": [item, {"type": "integer"}]}}
    expected = {"type": "object", "required": ["items"], "properties": {"items": items}}
    assert json.loads(json.dumps(json_schema(Items))) == expected
