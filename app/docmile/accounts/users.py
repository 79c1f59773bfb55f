"""Who may use Docmile, the grant that it keeps for each of them, and leaving for good."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from google.auth.credentials import Credentials
from sqlalchemy import Engine

from docmile.accounts.login import remember_login
from docmile.accounts.vault import Vault
from docmile.errors import Forbidden, Unavailable
from docmile.messages import Notice
from docmile.settings import Settings
from docmile.store import accounts
from docmile.store.accounts import SealedGrant, User
from docmile.store.erasure import erase_user
from docmile.workspace import scopes
from docmile.workspace.errors import GrantRevoked, MissingScope
from docmile.workspace.identity import Identity, IdentityVerifier
from docmile.workspace.loopback import ask_consent
from docmile.workspace.oauth import Grant, OAuthClient, revoke


def admit(settings: Settings, user: User) -> User:
    """Refuse anyone whom ``DOCMILE_ALLOWED_USERS`` leaves out."""
    allowed = {name.lower().removeprefix("@") for name in settings.allowed_users}
    domain = user.email.rpartition("@")[2]
    # Anyone can open a personal Google account with an address at work, and keep it on leaving.
    managed = user.hosted_domain is not None or domain == "gmail.com"
    if allowed and not allowed & {"*", user.email} and not (managed and domain in allowed):
        raise Forbidden("NOT_ALLOWED", email=user.email)
    return user


def user_of(identity: Identity) -> User:
    return User(identity.subject, identity.email, identity.hosted_domain)


def connect(db: Engine, settings: Settings, identity: Identity, grant: Grant) -> Grant:
    """Keep what a person has just granted, and return what is now kept for them."""
    user = admit(settings, user_of(identity))
    if scopes.DOCUMENTS not in grant.scopes:
        raise MissingScope("MISSING_SCOPE.docs")
    if grant.refresh_token is None and (earlier := stored_grant(db, settings, user.user_id)):
        grant = replace(grant, refresh_token=earlier.refresh_token)
    accounts.save_user(db, user)
    sealed = Vault(settings).seal(grant)
    accounts.save_grant(db, SealedGrant(user.user_id, settings.client_id or "", sealed))
    return grant


def stored_grant(db: Engine, settings: Settings, user_id: str) -> Grant | None:
    """The person's grant. None if they never signed in, or it has been found dead."""
    try:
        return _load(db, settings, user_id)[1]
    except GrantRevoked:
        return None


def _load(db: Engine, settings: Settings, user_id: str) -> tuple[SealedGrant, Grant]:
    rows = accounts.find_grants(db, user_id=user_id, client_id=settings.client_id or "")
    if not rows:
        raise GrantRevoked("GRANT_REVOKED")
    return rows[0], Vault(settings).open(rows[0].sealed)


class StoredCredentials(Credentials):
    """A person's stored grant, renewed as needed by whichever worker is using it.

    Google lets a refresh token be used by several workers at once, so none waits for another. Each
    writes back only over the very row that it read, and so never undoes a newer sign-in or an
    erasure. A dead grant raises ``GrantRevoked`` and is removed: Google is not asked twice.
    """

    def __init__(self, db: Engine, settings: Settings, user_id: str) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._db = db
        self._settings = settings
        self._user_id = user_id

    def refresh(self, request: object) -> None:
        client = OAuthClient(self._settings)
        row, grant = _load(self._db, self._settings, self._user_id)
        if grant.access_token != self.token:
            self._use(grant)
            if self.valid:
                return
        try:
            grant = client.refresh(grant)
        except GrantRevoked:
            if accounts.remove_grant(self._db, row):
                raise
            self.refresh(request)  # The person has reconnected meanwhile, or left.
        else:
            accounts.replace_grant(self._db, row, Vault(self._settings).seal(grant))
            self._use(grant)

    def _use(self, grant: Grant) -> None:
        self.token = grant.access_token
        # google-auth compares times in UTC without a zone.
        self.expiry = datetime.fromtimestamp(grant.expires_at, UTC).replace(tzinfo=None)


def rotate_keys(db: Engine, settings: Settings) -> int:
    """Seal every grant with the newest key, so that older keys can go. Returns how many moved."""
    vault, moved = Vault(settings), 0
    for row in accounts.find_grants(db):
        if not vault.is_current(row.sealed):
            with suppress(GrantRevoked):
                moved += accounts.replace_grant(db, row, vault.seal(vault.open(row.sealed)))
    return moved


def erase(db: Engine, settings: Settings, user_id: str) -> list[Notice]:
    """Erase all that is stored about a person, and give their grant back to Google.

    The erasure does not depend on Google. If it cannot be reached, a warning says so.
    """
    rows = accounts.find_grants(db, user_id=user_id)
    erase_user(db, user_id)
    try:
        for row in rows:
            revoke(Vault(settings).open(row.sealed), settings)
    except (Unavailable, GrantRevoked):
        return [Notice("NOT_REVOKED")]
    return []


def log_in(
    db: Engine,
    settings: Settings,
    show_url: Callable[[str], None],
    *,
    extra_scopes: Sequence[str] = (),
    port: int = 0,
) -> tuple[User, list[Notice]]:
    """Sign in from a terminal, as the account that commands use from now on."""
    wanted = (*scopes.SIGN_IN, *extra_scopes)
    client = OAuthClient(settings)
    consent = ask_consent(client, wanted, show_url, port=port, language=settings.language)
    identity = IdentityVerifier(settings).verify(consent.id_token)
    grant = connect(db, settings, identity, consent.grant)
    remember_login(settings, identity.subject)
    warnings = [] if set(extra_scopes) <= set(grant.scopes) else [Notice("DRIVE_REFUSED")]
    return user_of(identity), warnings
