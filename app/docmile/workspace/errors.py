"""Google's failures, told apart by what the caller should do about them."""

from docmile.errors import (
    BadInput,
    Conflict,
    Forbidden,
    Throttled,
    Unauthenticated,
    Unavailable,
)


class StaleRevision(Conflict):
    """The document is past the required revision, so this attempt wrote nothing.

    What moved it may be an earlier attempt at the very same write, whose reply was lost.
    """


class LostReply(Unavailable):
    """A call was sent and no usable answer came back. A write may or may not have landed."""


class NoConnection(Unavailable):
    """Google could not be reached, so nothing was sent."""


class QuotaExceeded(Throttled):
    """Google turned the call away unprocessed, and waiting a little did not help."""

    retry_after: float = 0


class InvalidRequest(BadInput):
    """Google refused the call as malformed, and applied none of it."""


class FeatureUnavailable(BadInput):
    """This Cloud project cannot use suggestions or comments yet. Nothing was applied."""


class NoAccess(Forbidden):
    """The account may not do this to this file."""


class MissingScope(Forbidden):
    """The account has not given Docmile the permission that this call needs."""


class GrantRevoked(Unauthenticated):
    """The stored grant is dead. Only the person can fix that, by signing in again."""
