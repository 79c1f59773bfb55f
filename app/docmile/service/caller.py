"""Who is asking, and everything a use case needs in order to act for them."""

from dataclasses import dataclass, field, replace
from typing import Self

from docmile.messages import Language
from docmile.writer.author import Author


@dataclass(frozen=True)
class Caller(Author):
    language: Language = "en"
    email: str | None = None
    is_admin: bool = False
    language_is_default: bool = field(default=False, kw_only=True)
    """Whether ``language`` is only the setting, which gives way to that of an instruction."""

    def speaking(self, language: Language) -> Self:
        """The same caller, told things in that language."""
        return replace(self, language=language, connect=lambda: self.docs)

    def following(self, language: Language | None) -> Self:
        """The caller as they act on a reply that was in that language."""
        return self.speaking(language) if language and self.language_is_default else self
