"""Where Google is, or what stands in for it under ``DOCMILE_GOOGLE_URL``."""

from enum import Enum

from docmile.settings import Settings


class Endpoint(Enum):
    DOCS = "https://docs.googleapis.com", "/"
    DRIVE = "https://www.googleapis.com", "/drive/v3/"
    CONSENT = "https://accounts.google.com", "/o/oauth2/v2/auth"
    TOKEN = "https://oauth2.googleapis.com", "/token"
    REVOKE = "https://oauth2.googleapis.com", "/revoke"
    CERTIFICATES = "https://www.googleapis.com", "/oauth2/v1/certs"

    def url(self, settings: Settings) -> str:
        host, path = self.value
        return (settings.google_url or host).rstrip("/") + path
