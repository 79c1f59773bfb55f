"""Gemini and OpenAI-compatible clients: text and JSON in and out.

Importing this is cheap. An SDK is loaded when its model is first called.
"""

from docmile.models.configured import model_name, open_model
from docmile.models.model import Model
from docmile.models.protocol import Prompt, Reply, Schema, TokenUsage
from docmile.models.schemas import json_schema

__all__ = [
    "Model",
    "Prompt",
    "Reply",
    "Schema",
    "TokenUsage",
    "json_schema",
    "model_name",
    "open_model",
]
