"""The optional models that run on this machine: a verifier and a ranker.

Importing this is cheap. PyTorch is loaded when a model is first used, and only ``download`` uses
the network.
"""

from docmile.models.local.files import MODELS, download, has_extra
from docmile.models.local.roles import open_ranker, open_verifier, require_verifier

__all__ = [
    "MODELS",
    "download",
    "has_extra",
    "open_ranker",
    "open_verifier",
    "require_verifier",
]
