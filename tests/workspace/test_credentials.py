import json

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from google.auth.exceptions import DefaultCredentialsError

from docmile.errors import Misconfigured, Unauthenticated
from docmile.settings import Settings
from docmile.workspace.credentials import AccessToken, service_account
from docmile.workspace.docs import Docs


def test_a_service_account_reads_what_is_shared_with_it_and_renews_its_token(google, tmp_path):
    doc = google.add_text("Text.", title="Shared", everybody=None)
    google.share(doc, google.service_account_key(tmp_path / "key.json"), "editor")
    settings = Settings(google_url=google.url, service_account=tmp_path / "key.json")
    docs = Docs(service_account(settings), settings)
    assert docs.get(doc)["title"] == "Shared"
    google.expire_tokens()
    assert docs.get(doc)["title"] == "Shared"
    assert google.kinds().count("token") == 2


@pytest.mark.parametrize(
    "content",
    [
        None,
        b"",
        b"\xff\xfe\x00",
        b"[1]",
        b'{"installed": {"client_id": "x"}}',
        b'{"client_email": "a@example.com", "private_key": "half a key"}',
        b'{"client_email": "a@example.com", "private_key": 7}',
        b"[" * 100_000,
    ],
    ids=range(8),
)
def test_a_bad_key_file_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "key.json").write_bytes(content)
    with pytest.raises(Misconfigured, match=r"key\.json"):
        service_account(Settings(service_account=tmp_path / "key.json"))


def test_ambient_credentials_are_sought_only_when_the_setting_asks(monkeypatch):
    def none_here(scopes):
        raise DefaultCredentialsError

    assert service_account(Settings()) is None
    machine = AccessToken("the-machine's")
    monkeypatch.setattr("google.auth.default", lambda scopes: (machine, "project"))
    assert service_account(Settings(ambient_credentials=True)) is machine
    monkeypatch.setattr("google.auth.default", none_here)
    with pytest.raises(Misconfigured, match="DOCMILE_AMBIENT_CREDENTIALS"):
        service_account(Settings(ambient_credentials=True))


@pytest.mark.parametrize("token", ["", "two words", "line\nbreak", "pasted…"])
def test_a_token_that_cannot_be_a_header_is_refused_unsent(token):
    with pytest.raises(Unauthenticated):
        AccessToken(token)


def test_a_key_that_google_refuses_is_not_blamed_on_a_sign_in(google, tmp_path):
    google.service_account_key(path := tmp_path / "key.json")
    unknown = rsa.generate_private_key(65537, 2048)
    pem = unknown.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"private_key": pem}))
    settings = Settings(google_url=google.url, service_account=path)
    with pytest.raises(Unauthenticated, match="DOCMILE_SERVICE_ACCOUNT"):
        Docs(service_account(settings), settings).get(google.add_text("Text."))
