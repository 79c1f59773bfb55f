"""Settings that are missing or unsafe for serving people. ``serve`` stops on any of them."""

import ipaddress
import os
import re
from collections.abc import Iterator
from importlib.util import find_spec
from urllib.parse import urlsplit

from pydantic import SecretStr

from docmile.errors import Misconfigured
from docmile.messages import Notice
from docmile.settings import Settings, variable_name

_ORIGIN = re.compile(r"https?://[a-z0-9.\[\]:-]+")
_SHORTEST_KEY = 32
_SHORTEST_METRICS_TOKEN = 16


def problems(settings: Settings, host: str = "127.0.0.1") -> list[Notice]:
    """All that must be mended before listening on ``host``."""
    return [*_sign_in(settings), *_exposure(settings, host), *_addresses(settings)]


def require_gunicorn() -> None:
    if os.name == "nt" or find_spec("gunicorn") is None:
        raise Misconfigured("NO_GUNICORN")


def _sign_in(settings: Settings) -> Iterator[Notice]:
    if settings.addon_client_ids and not settings.client_id:
        return  # The add-on alone brings its own tokens, and has nothing signed or stored.
    if not settings.client_id or not settings.client_secret:
        yield Notice("NO_OAUTH_CLIENT")
    yield from _weak("secret_key", [settings.secret_key], _SHORTEST_KEY)
    yield from _weak("token_keys", [*settings.token_keys] or [None], _SHORTEST_KEY)


def _weak(field: str, secrets: list[SecretStr | None], shortest: int) -> Iterator[Notice]:
    if any(secret is None or len(secret) < shortest for secret in secrets):
        yield Notice("UNSAFE_SETTING.secret", name=variable_name(field), length=shortest)


def _exposure(settings: Settings, host: str) -> Iterator[Notice]:
    public_host = _host(settings.public_url) if settings.public_url else host
    if not settings.public_url and not _is_loopback(host):
        yield Notice("UNSAFE_SETTING.public_url")
    if not settings.allowed_users and not (_is_loopback(host) and _is_loopback(public_host)):
        yield Notice("UNSAFE_SETTING.allowed_users")
    if settings.metrics_token:
        yield from _weak("metrics_token", [settings.metrics_token], _SHORTEST_METRICS_TOKEN)
    if "K_SERVICE" in os.environ and not settings.database_url:
        yield Notice("UNSAFE_SETTING.cloud_run")


def _addresses(settings: Settings) -> Iterator[Notice]:
    for field, url in (("public_url", settings.public_url), ("google_url", settings.google_url)):
        if url and url.startswith("http://") and not _is_loopback(_host(url)):
            yield Notice("UNSAFE_SETTING.http", name=variable_name(field))
    if settings.public_url and not _ORIGIN.fullmatch(settings.public_url.lower().rstrip("/")):
        yield Notice("UNSAFE_SETTING.origin", name=variable_name("public_url"))
    if not all(_ORIGIN.fullmatch(origin) for origin in settings.addon_origins):
        yield Notice("UNSAFE_SETTING.origin", name=variable_name("addon_origins"))


def _host(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
