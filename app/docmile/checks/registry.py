"""The protocol of a check, and the registry that finds every check by its file."""

import pkgutil
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Protocol

from docmile.checks.facts import DocumentFacts
from docmile.checks.finding import CheckName, Finding
from docmile.checks.style.house_style import HouseStyle
from docmile.document import Document
from docmile.messages import Language, Notice
from docmile.text.clauses import Clauses, read_clauses
from docmile.text.detection import language_of_tokens
from docmile.text.tokens import Token, tokenize


@dataclass(frozen=True)
class CheckInput:
    """What a check is given. Work that several checks share is a cached property here."""

    document: Document
    texts: Mapping[int, str]
    """Every paragraph's readable text by id, offset for offset."""
    paragraph_ids: Sequence[int]
    """The paragraphs asked about. Findings in others are dropped, so a check may skip them."""
    style: HouseStyle
    dictionaries: Path | None
    default_language: Language
    known_clean: Container[int] = ()
    """The paragraphs in which the proofreader has found nothing before, and need not look again."""

    @cached_property
    def tokens(self) -> Mapping[int, Sequence[Token]]:
        return {id_: tokenize(text) for id_, text in self.texts.items()}

    @cached_property
    def language(self) -> Language:
        return language_of_tokens(self.tokens.values())

    @cached_property
    def clauses(self) -> Clauses:
        return read_clauses(self.document, self.texts)

    @cached_property
    def facts(self) -> DocumentFacts:
        return DocumentFacts(self.document, self.texts, self.tokens, self.language)


class Skipped(NamedTuple):
    """Paragraphs that a check could not judge, and what to tell a person about them."""

    paragraph_ids: tuple[int, ...]
    notice: Notice


class Check(Protocol):
    """The function ``check`` of a module in one of the folders. It is pure."""

    def __call__(self, given: CheckInput, /) -> Iterable[Finding | Skipped]: ...


@cache
def checks_in(name: CheckName) -> tuple[Check, ...]:
    """The checks of one folder, in the order of their files."""
    folder = import_module(f"docmile.checks.{name}")
    files = pkgutil.iter_modules(folder.__path__, f"{folder.__name__}.")
    modules = (import_module(file.name) for file in files)
    return tuple(module.check for module in modules if hasattr(module, "check"))
