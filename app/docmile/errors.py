"""Failures that a person can act on. Anything else that is raised is a bug.

The class says what kind of failure it is, and so its HTTP status; the notice says what happened
and what to do next.
"""

from typing import ClassVar, Self

from docmile.messages import Detail, Notice


class DocmileError(Exception):
    """An expected failure, with a stable ``code`` and a one-line message."""

    status: ClassVar[int] = 400

    def __init__(self, key: str, /, **details: Detail) -> None:
        super().__init__(key)
        self.notice = Notice(key, **details)

    @classmethod
    def of(cls, notice: Notice) -> Self:
        """The failure that a notice tells of."""
        return cls(notice.key, **dict(notice.details))

    @property
    def code(self) -> str:
        return self.notice.code

    def __str__(self) -> str:
        return self.notice.text()


class BadInput(DocmileError):
    """What was asked cannot be understood or done as it stands."""

    status = 422


class Refused(BadInput):
    """One change cannot be made safely. It is listed as rejected while the others go ahead."""


class Unauthenticated(DocmileError):
    """Credentials are missing, expired or revoked."""

    status = 401


class Forbidden(DocmileError):
    status = 403


class NotFound(DocmileError):
    status = 404


class Conflict(DocmileError):
    """The document or the record is no longer in a state that allows this."""

    status = 409


class TooLarge(DocmileError):
    status = 413


class Throttled(DocmileError):
    status = 429


class Unavailable(DocmileError):
    """Google, the model or the database did not give a usable answer."""

    status = 502


class Misconfigured(DocmileError):
    """The operator has to change a setting."""

    status = 503
