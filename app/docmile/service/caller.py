"""Who is asking, and everything a use case needs in order to act for them."""

from dataclasses import dataclass

from docmile.messages import Language
from docmile.writer.author import Author


@dataclass(frozen=True)
class Caller(Author):
    language: Language = "en"
    email: str | None = None
    is_admin: bool = False
