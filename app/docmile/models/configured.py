"""The model that the settings ask for."""

import re
from functools import partial
from importlib.util import find_spec
from threading import Lock

from pydantic import SecretStr

from docmile.errors import Misconfigured
from docmile.models.model import Model
from docmile.models.protocol import Provider
from docmile.settings import Settings

OFFLINE = "offline"
DEFAULT_GEMINI = "gemini:gemini-4-hydrogen"

_HEADER_SAFE = re.compile(r"[\x21-\x7e]+")
_RELEVANT = (
    "model_timeout",
    "gemini_api_key",
    "gemini_base_url",
    "openai_api_key",
    "openai_base_url",
    "vertex_project",
    "vertex_location",
    "service_account",
    "ambient_credentials",
    "google_url",
)

_opened: dict[tuple[object, ...], Model] = {}
_opening = Lock()


def model_name(settings: Settings) -> str:
    """``offline``, ``gemini:NAME`` or ``openai:NAME``, with the defaults filled in."""
    if settings.model is None:
        return DEFAULT_GEMINI if settings.gemini_api_key or settings.vertex_project else OFFLINE
    return DEFAULT_GEMINI if settings.model == "gemini" else settings.model


def open_model(settings: Settings) -> Model | None:
    """The configured model, or None when offline.

    Cheap: equal settings share one model, which connects on first use. Raises ``Misconfigured``
    if something that the model needs is missing.
    """
    name = model_name(settings)
    if name == OFFLINE:
        return None
    key = (name, *(getattr(settings, field) for field in _RELEVANT))
    with _opening:
        if key not in _opened:
            family, _, model = name.partition(":")
            check, connect = _FAMILIES[family]
            check(settings)
            _opened[key] = Model(name, partial(connect, model, settings), settings.model_timeout)
        return _opened[key]


def _check_gemini(settings: Settings) -> None:
    if not settings.vertex_project:
        if _key(settings.gemini_api_key) is None:
            raise Misconfigured("MODEL_NOT_CONFIGURED.gemini")
    elif not (settings.service_account or settings.ambient_credentials):
        raise Misconfigured("MODEL_NOT_CONFIGURED.vertex")


def _connect_gemini(model: str, settings: Settings) -> Provider:
    from docmile.models.gemini import Gemini

    url = settings.gemini_base_url
    if not settings.vertex_project:
        return Gemini.with_key(model, _key(settings.gemini_api_key) or "", url)

    from docmile.workspace.credentials import service_account

    credentials = service_account(settings)
    assert credentials is not None  # Given none, the SDK would search the machine for some.
    project, location = settings.vertex_project, settings.vertex_location
    return Gemini.on_vertex(model, credentials, project, location, url)


def _check_openai(settings: Settings) -> None:
    if find_spec("openai") is None:
        raise Misconfigured("MODEL_NOT_CONFIGURED.extra")
    if not (_key(settings.openai_api_key) or settings.openai_base_url):
        raise Misconfigured("MODEL_NOT_CONFIGURED.openai")


def _connect_openai(model: str, settings: Settings) -> Provider:
    from docmile.models.openai_compatible import OpenAICompatible

    return OpenAICompatible(model, _key(settings.openai_api_key), settings.openai_base_url)


def _key(secret: SecretStr | None) -> str | None:
    key = secret.get_secret_value().strip() if secret else ""
    if key and not _HEADER_SAFE.fullmatch(key):
        raise Misconfigured("MODEL_BAD_KEY")
    return key or None


_FAMILIES = {"gemini": (_check_gemini, _connect_gemini), "openai": (_check_openai, _connect_openai)}
