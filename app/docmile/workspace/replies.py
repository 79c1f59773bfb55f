"""Reads the reply to a batch."""

from collections.abc import Mapping
from typing import Any


def reported_suggestions(reply: Mapping[str, Any]) -> list[str]:
    """The suggestions that a batch made, and those that it joined or that only restyle."""
    keys = ("createdSuggestionIds", "updatedSummarySuggestionIds")
    responses = reply.get("suggestionResponses", ())
    return list(dict.fromkeys(i for each in responses for key in keys for i in each.get(key, ())))
