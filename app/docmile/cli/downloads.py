"""What ``docmile models download`` does and reports."""

from collections.abc import Collection

from docmile.models.local import MODELS, download
from docmile.service.schemas.results import Result
from docmile.settings import load_settings


class DownloadedModel(Result):
    role: str
    repository: str
    revision: str
    licence: str
    folder: str

    def __str__(self) -> str:
        return f"The {self.role}, {self.repository} ({self.licence}), is in {self.folder}"


class Downloads(Result):
    models: list[DownloadedModel]


def download_models(roles: Collection[str]) -> Downloads:
    """Fetch the models of these roles, or all."""
    settings = load_settings()
    return Downloads(
        models=[
            DownloadedModel(
                role=role,
                repository=model.repository,
                revision=model.revision,
                licence=model.licence,
                folder=str(download(model, settings)),
            )
            for role, model in MODELS.items()
            if role in (roles or MODELS)
        ]
    )
