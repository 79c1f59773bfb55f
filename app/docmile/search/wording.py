"""How questions are worded in each language."""

import re
from functools import cache
from typing import Literal

from docmile.messages import Language
from docmile.text.resources import Data, Pairs, WordSet, load

Asks = Literal[
    "title",
    "outline",
    "phone",
    "email",
    "time",
    "duration",
    "date",
    "percentage",
    "money",
    "count",
    "quantity",
    "place",
    "name",
]
Countable = Literal["words", "characters", "paragraphs", "tables", "rows", "columns", "items"]


class Wording(Data):
    """The words that a language asks with, from its ``questions.toml``."""

    stemmer: str
    endings: WordSet
    alternations: Pairs
    derivations: Pairs
    sounds: Pairs
    empty: WordSet
    itself: WordSet
    articles: WordSet
    kinds: WordSet
    vague: WordSet
    asks: dict[Asks, re.Pattern[str]]
    fields: dict[Asks, str]
    counting: WordSet
    countable: dict[Countable, WordSet]
    place: str
    defined_before: str
    defined_after: str


@cache
def wording(language: Language) -> Wording:
    return load(Wording, f"{language}/questions.toml")
