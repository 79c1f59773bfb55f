"""Which models are used, where their files are, and how they are fetched."""

from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from docmile.errors import Misconfigured, Unavailable
from docmile.settings import Settings

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
"""All that is read. None of them can hold code."""


@dataclass(frozen=True, slots=True)
class LocalModel:
    role: str
    repository: str
    revision: str
    licence: str

    def folder(self, settings: Settings) -> Path:
        return (settings.local_models or settings.home / "models").expanduser() / self.role

    def is_downloaded(self, settings: Settings) -> bool:
        return all((self.folder(settings) / name).is_file() for name in _FILES)


VERIFIER = LocalModel(
    role="verifier",
    repository="MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
    revision="8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
    licence="MIT",
)
RANKER = LocalModel(
    role="ranker",
    repository="cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    revision="1427fd652930e4ba29e8149678df786c240d8825",
    licence="Apache-2.0",
)
MODELS = {model.role: model for model in (VERIFIER, RANKER)}


@cache
def has_extra() -> bool:
    """Whether the libraries of the extra ``local`` are installed. Imports none of them."""
    return all(find_spec(name) for name in ("torch", "transformers"))


def require_extra() -> None:
    if not has_extra():
        raise Misconfigured("LOCAL_MODEL_MISSING.extra")


def download(model: LocalModel, settings: Settings) -> Path:
    """Fetch the pinned revision, or what is missing of it. A file appears only when it is whole."""
    require_extra()
    from httpx2 import HTTPError
    from huggingface_hub import hf_hub_download

    folder = model.folder(settings)
    try:
        for name in _FILES:
            # The models are public, so a token of the user's is not sent.
            hf_hub_download(
                model.repository, name, revision=model.revision, local_dir=folder, token=False
            )
    except (OSError, HTTPError) as error:
        reason = str(error).partition("\n")[0]
        raise Unavailable(
            "DOWNLOAD_FAILED", model=model.repository, folder=str(folder), reason=reason
        ) from error
    return folder
