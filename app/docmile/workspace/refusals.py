"""Google's error replies, turned into failures that say what to do next."""

import json
import re
from dataclasses import dataclass
from typing import Any, Literal, Self

from google.auth.exceptions import RefreshError

from docmile.errors import (
    BadInput,
    DocmileError,
    Misconfigured,
    NotFound,
    Unauthenticated,
)
from docmile.workspace.errors import (
    FeatureUnavailable,
    GrantRevoked,
    InvalidRequest,
    LostReply,
    MissingScope,
    NoAccess,
    QuotaExceeded,
    StaleRevision,
)

Api = Literal["docs", "drive"]
CallKind = Literal["read", "write"]

BAD_CLIENT = {"invalid_client", "unauthorized_client", "deleted_client", "disabled_client"}

_THROTTLED = {"rateLimitExceeded", "userRateLimitExceeded", "RATE_LIMIT_EXCEEDED"}
_NO_SCOPE = {"insufficientPermissions", "ACCESS_TOKEN_SCOPE_INSUFFICIENT"}
_DISABLED = {"accessNotConfigured", "SERVICE_DISABLED"}
_NEW_FEATURE = re.compile(r"write_?mode|comment|suggest", re.IGNORECASE)
_NOT_OFFERED = re.compile(
    r"unknown name|cannot find field|invalid value at|developer preview|not (?:enabled|available)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Refusal:
    """An error reply from Docs or Drive."""

    status: int
    message: str
    reasons: frozenset[str]
    retry_after: float

    @classmethod
    def parse(cls, status: int, content: bytes, retry_after: str = "") -> Self:
        """Read Google's error body. A proxy's page in its place leaves only the status."""
        try:
            error = json.loads(content)["error"]
            entries = [*error.get("errors", ()), *error.get("details", ())]
            reasons = frozenset(str(entry.get("reason")) for entry in entries)
            message = " ".join(error["message"].split())[:300]
        except (ValueError, LookupError, TypeError, AttributeError):
            reasons, message = frozenset(), f"HTTP {status}"
        return cls(status, message, reasons, int(retry_after) if retry_after.isdecimal() else 0)

    def failure(self, api: Api, kind: CallKind) -> DocmileError:
        if self.status == 429 or self.reasons & _THROTTLED:
            throttled = QuotaExceeded("QUOTA_EXCEEDED")
            throttled.retry_after = self.retry_after
            return throttled
        if not 400 <= self.status < 500 or self.status == 408:
            return lost_reply(kind)
        if self.status == 401:
            return Unauthenticated("TOKEN_EXPIRED")
        if self.status == 404:
            return NotFound("NOT_FOUND.document" if api == "docs" else "NOT_FOUND.file")
        named = _NEW_FEATURE.search(self.message) and _NOT_OFFERED.search(self.message)
        # Google drops a kind of request that the project lacks, and then finds the request empty.
        if named or "no request set" in self.message.lower():
            return FeatureUnavailable("FEATURE_UNAVAILABLE")
        return self._forbidden(api, kind) if self.status == 403 else self._invalid()

    def _forbidden(self, api: Api, kind: CallKind) -> DocmileError:
        if self.reasons & _NO_SCOPE or "authentication scopes" in self.message:
            return MissingScope(f"MISSING_SCOPE.{api}")
        if self.reasons & _DISABLED or "has not been used in project" in self.message:
            return Misconfigured("API_DISABLED", api=f"Google {api.title()} API")
        return NoAccess(f"NO_ACCESS.{kind}")

    def _invalid(self) -> DocmileError:
        message = self.message.lower()
        if "revision" in message and not message.startswith("invalid requests["):
            return StaleRevision("STALE_REVISION")
        if "office file" in message or "not supported for this document" in message:
            return BadInput("OFFICE_FILE")
        return InvalidRequest("GOOGLE_REFUSED", reason=self.message.rstrip("."))


def lost_reply(kind: CallKind) -> LostReply:
    return LostReply("GOOGLE_UNAVAILABLE" if kind == "read" else "GOOGLE_UNAVAILABLE.write")


def refresh_failure(error: RefreshError, *, person: bool = True) -> DocmileError:
    """Why Google would not give a new access token."""
    reply: Any = error.args[1] if len(error.args) > 1 else None
    code = str(reply.get("error")) if isinstance(reply, dict) else None
    if not person and code in {*BAD_CLIENT, "invalid_grant"}:
        return Unauthenticated("BAD_SERVICE_ACCOUNT.refused")
    if code in BAD_CLIENT:
        return Misconfigured("BAD_OAUTH_CLIENT")
    # google-auth words Google's demand for a fresh sign-in itself, and drops the reply.
    if code in {"invalid_grant", "admin_policy_enforced"} or "Reauthentication" in str(error):
        return GrantRevoked("GRANT_REVOKED")
    return lost_reply("read")
