"""Finds one labelled quantity with two values: "el preu anual és de 8.000 €", and later 8.500 €."""

import re
from collections.abc import Iterator

from docmile.checks.consistency.shared import COMMON, finding, in_figures
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.messages import Notice
from docmile.text.facts import Quantity
from docmile.text.resources import Cue, Data, pooled


class _ValueWords(Data):
    links: Cue


_LINK = pooled(_ValueWords, "consistency.toml", "values").links.pattern
_ARTICLE = COMMON.articles.pattern
_LABEL = re.compile(
    rf"{_ARTICLE} ?(?P<label>[a-z·]+(?:[ '][a-z·]+){{1,6}}?)"
    rf"(?:(?: {_LINK}){{1,4}}|:) ?(?:{_ARTICLE} )?$"
)
_WORD = re.compile(r"[a-z·]{4,}")
_ENDS_THERE = re.compile(r"\s*(?:[.;]|$)")
_MOST_MENTIONS = 4
"""A label that comes up more often is a formula for several things, as in a list of fees."""

_Mention = tuple[FactSentence, Quantity]


def check(given: CheckInput) -> Iterator[Finding]:
    mentions: dict[tuple[object, ...], list[_Mention]] = {}
    for paragraph in given.facts.with_figures:
        for quantity in paragraph.quantities("amount", "percentage", "duration"):
            found = _LABEL.search(paragraph.before(quantity, 90))
            if found and len(words := _WORD.findall(found["label"])) > 1:
                key = (quantity.key[0], quantity.key[2], *words)
                mentions.setdefault(key, []).append((paragraph, quantity))
    for group in mentions.values():
        values = {in_figures(quantity).key for _, quantity in group}
        if len(values) == 2 and len(group) <= _MOST_MENTIONS:
            yield from _disagreement(given, group)


def _disagreement(given: CheckInput, group: list[_Mention]) -> Iterator[Finding]:
    here, first = group[0]
    there, second = next(m for m in group if in_figures(m[1]).key != in_figures(first).key)
    holders = [given.clauses.around(one.paragraph_id) for one in (here, there)]
    # Neighbouring items give the values of different cases, and so does a figure with a condition.
    parents = [holder and holder.parent for holder in holders]
    are_cases = parents[0] and parents[0] is parents[1]
    is_flat = any(_ENDS_THERE.match(s.after(q)) for s, q in ((here, first), (there, second)))
    if here.paragraph_id != there.paragraph_id and is_flat and not are_cases:
        notice = Notice("TWO_VALUES", found=second.text, other=first.text)
        yield finding("two-values", there.span(second), notice, [here.span(first)], certain=False)
