import pytest

from docmile.settings import Settings
from docmile.web.readiness import problems

SOUND = {
    "client_id": "client",
    "client_secret": "secret",
    "secret_key": "s" * 32,
    "token_keys": ["k" * 32],
    "public_url": "https://docmile.example.org",
    "allowed_users": ["example.org"],
}
EVERYWHERE = "0.0.0.0"


def test_sound_settings_have_no_problem():
    assert problems(Settings(**SOUND), EVERYWHERE) == []


def test_ones_own_machine_needs_no_public_address_and_no_list():
    local = SOUND | {"public_url": None, "allowed_users": [], "google_url": "http://localhost:9000"}
    assert problems(Settings(**local), "127.0.0.1") == []


def test_the_add_on_alone_needs_no_secrets():
    assert problems(Settings(addon_client_ids=["add-on"]), "127.0.0.1") == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("client_secret", None),
        ("secret_key", None),
        ("secret_key", "short"),
        ("token_keys", []),
        ("token_keys", ["k" * 32, "short"]),
        ("metrics_token", "short"),
        ("public_url", None),
        ("public_url", "http://docmile.example.org"),
        ("public_url", "https://example.org/docmile"),
        ("google_url", "http://sandbox.example.org"),
        ("allowed_users", []),
        ("addon_origins", ["*"]),
    ],
)
def test_each_problem_names_the_variable_to_mend(name, value):
    [problem] = problems(Settings(**SOUND | {name: value}), EVERYWHERE)
    assert f"DOCMILE_{name.upper()}" in problem.text()


def test_a_proxy_in_front_of_loopback_still_needs_the_list():
    assert len(problems(Settings(**SOUND | {"allowed_users": []}), "127.0.0.1")) == 1


def test_cloud_run_needs_a_database_that_outlives_it(monkeypatch):
    monkeypatch.setenv("K_SERVICE", "docmile")
    [problem] = problems(Settings(**SOUND), EVERYWHERE)
    assert "DOCMILE_DATABASE_URL" in problem.text()
