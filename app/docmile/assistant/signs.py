"""Words and phrases that give a model's text away, from ``signs.toml``."""

import re
from functools import cache
from pathlib import Path

from docmile.text.resources import Data, Words, load


class Signs(Data):
    negations: Words
    same_number: Words
    diacritics: Words
    filler: re.Pattern[str]
    lacks_context: re.Pattern[str]


@cache
def signs() -> Signs:
    return load(Signs, Path(__file__).with_suffix(".toml"))
