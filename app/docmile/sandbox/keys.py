"""The one RSA key that signs ID tokens and that service accounts hold. It is made when needed."""

import threading
from functools import cache
from typing import NamedTuple

from docmile.importers import JsonDict

KEY_ID = "sandbox"

_making = threading.Lock()


class KeyPair(NamedTuple):
    private_pem: str
    public_pem: str


def key_pair() -> KeyPair:
    with _making:
        return _key_pair()


@cache
def _key_pair() -> KeyPair:
    from cryptography.hazmat.primitives import serialization as formats
    from cryptography.hazmat.primitives.asymmetric import rsa

    key, pem = rsa.generate_private_key(public_exponent=65537, key_size=2048), formats.Encoding.PEM
    private = key.private_bytes(pem, formats.PrivateFormat.PKCS8, formats.NoEncryption())
    public = key.public_key().public_bytes(pem, formats.PublicFormat.SubjectPublicKeyInfo)
    return KeyPair(private.decode(), public.decode())


@cache
def _signer() -> object:
    from google.auth.crypt import RSASigner

    return RSASigner.from_string(key_pair().private_pem, KEY_ID)  # type: ignore[no-untyped-call]


def sign(claims: JsonDict) -> str:
    from google.auth import jwt

    token: bytes = jwt.encode(_signer(), claims)  # type: ignore[no-untyped-call]
    return token.decode()


def verify(token: str) -> JsonDict:
    """The claims of a token that this key signed and that has not expired, or ``ValueError``."""
    from google.auth import jwt

    return dict(jwt.decode(token, key_pair().public_pem))  # type: ignore[no-untyped-call]
