"""Turns a failed call into something a person can act on, repeating nothing the server said."""

import re

from docmile.errors import DocmileError, Misconfigured, Throttled, TooLarge, Unavailable
from docmile.models.protocol import CallFailed, TokenUsage

_BAD_KEY = re.compile(r"api[ _-]?key")
_UNKNOWN_MODEL = re.compile(
    r"model_not_found|(unknown|invalid) model|model\b.{0,100}(not found|not exist)"
)
_TOO_LONG = re.compile(r"context[ _](length|size|window)|token count|too (long|large|many tokens)")
_BLOCKED = re.compile(r"safety|blocked|prohibited|recitation|spii|content[ _](filter|policy)")


class UnusableReply(Unavailable):
    """The model was called and its reply cannot be used. Other prompts may fare better."""

    usage = TokenUsage()
    """What was spent all the same."""


def says_blocked(said: str) -> bool:
    return _BLOCKED.search(said.lower()) is not None


def explain(failure: CallFailed, model: str, timeout: float) -> DocmileError:
    match failure.cause:
        case "timeout" | 408 | 504:
            return Unavailable("MODEL_TIMEOUT", seconds=f"{timeout:g}")
        case "connection":
            return Unavailable("MODEL_UNAVAILABLE.connection")
        case "garbled":
            return Unavailable("MODEL_UNAVAILABLE.garbled")
        case 402 | 429:
            return Throttled("MODEL_RATE_LIMITED")
        case status if status >= 500:
            return Unavailable("MODEL_UNAVAILABLE", status=status)
        case status:
            return _explain_refusal(status, failure.said, model)


def _explain_refusal(status: int, said: str, model: str) -> DocmileError:
    # Gemini answers a bad key with 400, and servers differ on the rest, so the wording counts too.
    if status in (401, 403) or _BAD_KEY.search(said):
        return Misconfigured("MODEL_BAD_KEY")
    if status == 404 or _UNKNOWN_MODEL.search(said):
        return Misconfigured("MODEL_NOT_FOUND", model=model)
    if status == 413 or _TOO_LONG.search(said):
        return TooLarge("MODEL_PROMPT_TOO_LONG")
    if says_blocked(said):
        return UnusableReply("MODEL_BLOCKED")
    return Unavailable("MODEL_REFUSED", status=status)
