"""Every failure as ``{"error": {"code", "message"}}``, in the caller's language."""

import logging
from typing import Any

from apiflask import HTTPError
from flask import Response, g, jsonify
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from docmile import limits
from docmile.errors import BadInput, DocmileError, Misconfigured, NotFound, TooLarge
from docmile.messages import Language
from docmile.service.schemas.results import Result
from docmile.store.database import FAILURES
from docmile.web import logs
from docmile.web.context import language

log = logging.getLogger(__name__)


class Problem(Result):
    code: str
    """Stable, for programs to match on."""
    message: str
    """One line for a person, with the next step."""


class Failure(Result):
    error: Problem

    @classmethod
    def of(cls, error: DocmileError, language: Language) -> "Failure":
        return cls(error=Problem(code=error.code, message=error.notice.text(language)))


class _WrongMethod(DocmileError):
    status = 405


class _Bug(DocmileError):
    status = 500


def as_known(error: Exception) -> DocmileError:
    """What to tell the caller about anything that was raised. The unexpected is logged."""
    match error:
        case DocmileError():
            if isinstance(error.__cause__, FAILURES):
                log.error("The database failed", exc_info=error.__cause__)
            return error
        case HTTPError(detail=dict(detail)):
            return _invalid(detail)
        case HTTPException(code=404):
            return NotFound("NOT_FOUND.route")
        case HTTPException(code=405):
            return _WrongMethod("METHOD_NOT_ALLOWED")
        case HTTPException(code=413):
            return too_large()
        case HTTPException(code=int(code)) if code < 500:
            return DocmileError("BAD_REQUEST.http")
        case _ if isinstance(error, FAILURES):
            log.error("The database failed", exc_info=error)
            return Misconfigured("DATABASE_UNAVAILABLE.unwritten")
    log.error("Unexpected failure", exc_info=error)
    return _Bug("INTERNAL_ERROR", request_id=logs.request_id.get() or "")


def too_large() -> TooLarge:
    return TooLarge("TOO_LARGE.request", megabytes=limits.REQUEST_BYTES // 10**6)


def _invalid(detail: dict[str, Any]) -> DocmileError:
    """The first of APIFlask's problems, which it lists by location and then by field."""
    field, problems = next(iter(next(iter(detail.values())).items()))
    field = "body" if field == "_schema" else field
    return BadInput("BAD_REQUEST.field", field=field[:100], problem=problems[0][:200])


def error_reply(raised: Exception) -> Response:
    error = as_known(raised)
    g.error_code = error.code
    response = jsonify(Failure.of(error, language()).model_dump())
    response.status_code = error.status
    if error.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if error.status == 429:
        response.headers["Retry-After"] = str(dict(error.notice.details).get("seconds", 60))
    if isinstance(raised, MethodNotAllowed):
        response.allow.update(raised.valid_methods or ())
    return response
