"""Encrypts grants for the database, with keys that can be rotated."""

import base64
import hashlib
import json
import os
import secrets
import tempfile
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken, MultiFernet

from docmile.errors import Misconfigured
from docmile.settings import Settings
from docmile.workspace.errors import GrantRevoked
from docmile.workspace.oauth import Grant


class Vault:
    """Seals with the first of ``DOCMILE_TOKEN_KEYS``, and opens with any of them.

    One person on their own machine need not set any: a key is then kept in the data folder.
    """

    def __init__(self, settings: Settings) -> None:
        keys = [key.get_secret_value().encode() for key in settings.token_keys]
        local = settings.home.expanduser() / "token.key"
        if not keys or local.exists():
            keys.append(_local_key(local))
        ciphers = [Fernet(base64.urlsafe_b64encode(hashlib.sha256(key).digest())) for key in keys]
        self._newest = ciphers[0]
        self._any = MultiFernet(ciphers)

    def seal(self, grant: Grant) -> str:
        return self._newest.encrypt(json.dumps(asdict(grant)).encode()).decode()

    def open(self, sealed: str) -> Grant:
        try:
            fields = json.loads(self._any.decrypt(sealed))
        except InvalidToken:
            raise GrantRevoked("GRANT_REVOKED.key") from None
        return Grant(**fields | {"scopes": tuple(fields["scopes"])})

    def is_current(self, sealed: str) -> bool:
        """Whether it was sealed with the newest key."""
        try:
            self._newest.decrypt(sealed)
        except InvalidToken:
            return False
        return True


def _local_key(path: Path) -> bytes:
    try:
        if not path.exists():
            _create_key(path)
        return path.read_bytes()
    except OSError as error:
        cause = str(error.strerror)
        raise Misconfigured("BAD_SETTING.home", path=str(path.parent), cause=cause) from error


def _create_key(path: Path) -> None:
    """Writes a new key, linked into place when whole so that simultaneous processes agree."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, buffering=0) as draft:
        draft.write(secrets.token_hex(32).encode())
        with suppress(FileExistsError):
            os.link(draft.name, path)
