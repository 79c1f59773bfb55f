"""Turns a failed call into something a person can act on, repeating nothing the server said."""

import re
from math import ceil

from docmile.errors import DocmileError, Misconfigured, Throttled, TooLarge, Unavailable
from docmile.models.protocol import CallFailed, TokenUsage

_BAD_KEY = re.compile(r"api[ _-]?key")
_UNKNOWN_MODEL = re.compile(
    r"model_not_found|(unknown|invalid) model|model\b.{0,100}(not found|not exist)"
)
_TOO_LONG = re.compile(r"context[ _](length|size|window)|token count|too (long|large|many tokens)")
_BLOCKED = re.compile(r"safety|blocked|prohibited|recitation|spii|content[ _](filter|policy)")
_NO_FUNCTIONS = re.compile(r"\btools?\b|tool[_-](choice|call)|function[ _]call|--jinja")
_NO_CREDIT = re.compile(r"insufficient_quota")
_DAILY = re.compile(r"per[ _]?day|daily")
_WAIT = re.compile(r"(?:retry|try again) in ((?:\d+(?:\.\d+)?(?:ms|h|m|s))+)")
_WAIT_PART = re.compile(r"([\d.]+)([a-z]+)")
_SECONDS = {"h": 3600, "m": 60, "s": 1, "ms": 0.001}
_HOUR = 3600

# An error inside a stream comes after the status 200, so its name has to stand for one.
_STATUSES = {
    429: re.compile(r"\b429\b|quota|rate[ _]limit|too_many_requests|resource_exhausted"),
    503: re.compile(r"\b5(03|29)\b|overloaded|unavailable|high demand"),
    504: re.compile(r"\b504\b|deadline_exceeded|gateway_timeout"),
    500: re.compile(r"\b50[02]\b|internal|api_error|server_error"),
}


class UnusableReply(Unavailable):
    """The model was called and its reply cannot be used. Other prompts may fare better."""

    usage = TokenUsage()
    """What was spent all the same."""


class NoFunctionCalling(Unavailable):
    """The server does not take functions."""


def says_blocked(said: str) -> bool:
    return _BLOCKED.search(said.lower()) is not None


def says_no_functions(failure: CallFailed) -> bool:
    """Whether a server is refusing functions as such. llama.cpp does so with a 500."""
    refusal = failure.cause in (400, 404, 422, 500, 501) and not _TOO_LONG.search(failure.said)
    return refusal and _NO_FUNCTIONS.search(failure.said) is not None


def stream_failure(said: str) -> CallFailed | None:
    """The HTTP failure that an error inside a stream is the twin of, if it has one."""
    named = (status for status, words in _STATUSES.items() if words.search(said.lower()))
    status = next(named, None)
    return CallFailed(status, said) if status else None


def wait_asked(failure: CallFailed) -> float:
    """The seconds that the server asks for, in a header or in its message, or 0."""
    if failure.retry_after and failure.retry_after.isdecimal():
        return float(failure.retry_after)
    parts = _WAIT_PART.findall(found[1]) if (found := _WAIT.search(failure.said)) else []
    return sum(float(amount) * _SECONDS[unit] for amount, unit in parts)


def is_spent(failure: CallFailed) -> bool:
    """Whether a limit is the day's or the account's, so that waiting a little does not help."""
    said, wait = failure.said, wait_asked(failure)
    daily = wait >= _HOUR or bool(_DAILY.search(said)) or ("quota_exceeded" in said and not wait)
    return failure.cause == 429 and (daily or bool(_NO_CREDIT.search(said)))


def explain(failure: CallFailed, model: str, timeout: float) -> DocmileError:
    match failure.cause:
        case "timeout" | 408 | 504:
            return Unavailable("MODEL_TIMEOUT", seconds=f"{timeout:g}")
        case "connection":
            return Unavailable("MODEL_UNAVAILABLE.connection")
        case "garbled":
            return Unavailable("MODEL_UNAVAILABLE.garbled")
        case 402 | 429:
            return _explain_limit(failure)
        case status if status >= 500:
            return Unavailable("MODEL_UNAVAILABLE", status=status)
        case status:
            return _explain_refusal(status, failure.said, model)


def _explain_limit(failure: CallFailed) -> Throttled:
    wait = wait_asked(failure)
    if failure.cause == 402 or _NO_CREDIT.search(failure.said):
        return Throttled("MODEL_RATE_LIMITED.credit")
    if wait >= _HOUR:
        return Throttled("MODEL_RATE_LIMITED.hours", hours=ceil(wait / _HOUR))
    if is_spent(failure):
        return Throttled("MODEL_RATE_LIMITED.daily")
    if wait:
        return Throttled("MODEL_RATE_LIMITED.seconds", seconds=ceil(wait))
    return Throttled("MODEL_RATE_LIMITED")


def _explain_refusal(status: int, said: str, model: str) -> DocmileError:
    # Gemini answers a bad key with 400, and servers differ on the rest, so the wording counts too.
    if status in (401, 403) or _BAD_KEY.search(said):
        return Misconfigured("MODEL_BAD_KEY")
    if status == 404 and "/locations/" in said:
        return Misconfigured("MODEL_NOT_FOUND.location", model=model)
    if status == 404 or _UNKNOWN_MODEL.search(said):
        return Misconfigured("MODEL_NOT_FOUND", model=model)
    if status == 413 or _TOO_LONG.search(said):
        return TooLarge("MODEL_PROMPT_TOO_LONG")
    if says_blocked(said):
        return UnusableReply("MODEL_BLOCKED")
    return Unavailable("MODEL_REFUSED", status=status)
