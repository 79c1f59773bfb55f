"""A house style: the words an organisation or a person accepts, prefers and bans."""

import hashlib
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    FailFast,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

from docmile import limits
from docmile.errors import BadInput, TooLarge

TERM_CHARACTERS = 200
NOTE_CHARACTERS = 2_000


def tidy(text: str) -> str:
    """``text`` on one line, with single spaces and composed accents."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def is_acronym(term: str) -> bool:
    """Acronyms are matched as written, so that a rule on "IT" says nothing about "it"."""
    return term.isupper() and 1 < len(term) <= 5


def identity(term: str) -> str:
    """What two entries share when they are about the same term."""
    return (term if is_acronym(term) else term.casefold()).replace("’", "'")


def _printable(text: str) -> str:
    if any(
        unicodedata.category(character) in ("Cc", "Cs") for character in set(text) - {"\n", "\t"}
    ):
        raise ValueError("it holds a control character")
    return text


def _distinct(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(set(words)))


TermText = Annotated[
    str,
    StringConstraints(max_length=TERM_CHARACTERS, pattern=r"\S"),
    AfterValidator(tidy),
    AfterValidator(_printable),
]
Note = Annotated[
    str,
    StringConstraints(max_length=NOTE_CHARACTERS),
    AfterValidator(tidy),
    AfterValidator(_printable),
]
Notes = Annotated[
    str,
    AfterValidator(lambda notes: "\n".join(notes.strip().splitlines())),
    AfterValidator(_printable),
]
Terms = Annotated[tuple[TermText, ...], FailFast(), AfterValidator(_distinct)]


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class PreferredTerm(_Value):
    """Write ``use`` wherever the text says ``avoid``."""

    avoid: TermText
    use: TermText
    note: Note = ""

    @property
    def subject(self) -> str:
        return self.avoid


class BannedTerm(_Value):
    """A term with no replacement: it is pointed out, and never changed."""

    term: TermText
    note: Note = ""

    @property
    def subject(self) -> str:
        return self.term

    @model_validator(mode="before")
    @classmethod
    def _from_bare_term(cls, data: object) -> object:
        return {"term": data} if isinstance(data, str) else data


Ruling = PreferredTerm | BannedTerm


class HouseStyle(_Value):
    """Accepted, preferred and banned terms, notes for a model, and what not to report."""

    accepted: Terms = Field(default=(), description="Words that are never reported as misspelt.")
    preferred: Annotated[tuple[PreferredTerm, ...], FailFast()] = ()
    banned: Annotated[tuple[BannedTerm, ...], FailFast()] = ()
    notes: Notes = Field(default="", description="Free-text guidance for a language model.")
    disabled_rules: Terms = Field(default=(), description="Ids of the rules to turn off.")
    dismissed: Terms = Field(default=(), description="Keys of the findings not to report again.")

    @classmethod
    def from_json(cls, data: object) -> Self:
        """Check one person's or one organisation's style, or raise an error naming the entry."""
        lists = data.values() if isinstance(data, dict) else ()
        if any(isinstance(each, list) and len(each) > limits.STYLE_TERMS for each in lists):
            raise TooLarge("STYLE_TOO_LARGE", limit=limits.STYLE_TERMS)
        try:
            style = cls.model_validate(data)
        except ValidationError as error:
            raise _explain(error) from None
        style.check_size()
        return style

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever the style does, so that results obtained under it can be reused."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:32]

    # A style is the key to what is built from it, and may have 50,000 entries to compare.
    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HouseStyle) and self.fingerprint == other.fingerprint

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        return (*self.preferred, *self.banned)

    @property
    def size(self) -> int:
        return len(self.accepted) + len(self.preferred) + len(self.banned)

    @cached_property
    def undismissed(self) -> "HouseStyle":
        """This style less its dismissals, which change often and alter no finding."""
        return self.replace(dismissed=()) if self.dismissed else self

    def replace(self, **fields: Any) -> "HouseStyle":
        """A copy with other values, unchecked. ``model_copy`` would keep the fingerprint."""
        own = {name: getattr(self, name) for name in HouseStyle.model_fields}
        return HouseStyle.model_construct(**own | fields)

    def plus(self, other: "HouseStyle") -> "HouseStyle":
        """All of both styles, this one's entries first."""
        notes = (self.notes, "" if other.notes in self.notes else other.notes)
        return HouseStyle.model_construct(
            accepted=_distinct(self.accepted + other.accepted),
            preferred=self.preferred + other.preferred,
            banned=self.banned + other.banned,
            notes="\n\n".join(filter(None, notes)),
            disabled_rules=_distinct(self.disabled_rules + other.disabled_rules),
            dismissed=_distinct(self.dismissed + other.dismissed),
        )

    def dismiss(self, keys: Iterable[str]) -> "HouseStyle":
        """This style, with the findings that have these keys never reported again."""
        return self.plus(HouseStyle.from_json({"dismissed": list(keys)}))

    def check_size(self) -> None:
        if max(self.size, len(self.dismissed), len(self.disabled_rules)) > limits.STYLE_TERMS:
            raise TooLarge("STYLE_TOO_LARGE", limit=limits.STYLE_TERMS)
        if len(self.notes) > limits.STYLE_NOTES_CHARACTERS:
            raise TooLarge("STYLE_TOO_LARGE.notes", limit=limits.STYLE_NOTES_CHARACTERS)


def _explain(error: ValidationError) -> BadInput:
    first = error.errors()[0]
    steps = (f"#{step + 1}" if isinstance(step, int) else step for step in first["loc"])
    where = tidy(" ".join(steps))[:TERM_CHARACTERS] or "style"
    variant = {
        "extra_forbidden": "unknown",
        "missing": "missing",
        "string_pattern_mismatch": "missing",
        "tuple_type": "list",
    }.get(first["type"], "text")
    return BadInput(f"BAD_STYLE.{variant}", where=where, limit=TERM_CHARACTERS)
