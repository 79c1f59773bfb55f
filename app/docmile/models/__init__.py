"""Gemini and OpenAI-compatible clients: text, JSON and function calls.

Importing this is cheap. An SDK is loaded when its model is first called.
"""

from docmile.models.configured import model_name, open_model
from docmile.models.model import Model
from docmile.models.protocol import (
    Exchange,
    Function,
    FunctionCall,
    FunctionResult,
    ModelTurn,
    Prompt,
    Reply,
    Schema,
    Thinking,
    TokenUsage,
)
from docmile.models.schemas import json_schema

__all__ = [
    "Exchange",
    "Function",
    "FunctionCall",
    "FunctionResult",
    "Model",
    "ModelTurn",
    "Prompt",
    "Reply",
    "Schema",
    "Thinking",
    "TokenUsage",
    "json_schema",
    "model_name",
    "open_model",
]
