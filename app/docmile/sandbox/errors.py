"""Google's error replies."""

from typing import Any

from docmile.importers import JsonDict

_STATUSES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
    500: "INTERNAL",
    502: "UNAVAILABLE",
    503: "UNAVAILABLE",
    504: "DEADLINE_EXCEEDED",
}


class GoogleError(Exception):
    """A refusal, with the HTTP status ``code`` and the body that Google would send."""

    def __init__(self, code: int, message: str, **fields: Any) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self._fields = fields

    def body(self) -> JsonDict:
        status = _STATUSES.get(self.code, "UNKNOWN")
        error = {"code": self.code, "message": self.message, "status": status}
        return {"error": error | self._fields}


class Invalid(Exception):
    """One request of a batch cannot be applied. The batch adds which one it was."""


def denied() -> GoogleError:
    return GoogleError(403, "The caller does not have permission")


def internal() -> GoogleError:
    return GoogleError(500, "Internal error encountered.")


def not_found() -> GoogleError:
    return GoogleError(404, "Requested entity was not found.")


def drive_error(code: int, reason: str, message: str, domain: str = "global") -> GoogleError:
    """Drive names the cause in a list of ``errors``."""
    detail = {"message": message, "domain": domain, "reason": reason}
    return GoogleError(code, message, errors=[detail])
