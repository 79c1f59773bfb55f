"""Finds one labelled quantity with two values: "el preu anual és de 8.000 €", and later 8.500 €."""

import re
from collections.abc import Iterator

from docmile.checks.consistency.shared import COMMON, finding, in_figures
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding, Mend
from docmile.checks.registry import CheckInput
from docmile.messages import Notice
from docmile.text.facts import Quantity
from docmile.text.resources import Cue, Data, pooled


class _ValueWords(Data):
    links: Cue


_LINK = pooled(_ValueWords, "consistency.toml", "values").links.pattern
_ARTICLE = COMMON.articles.pattern
_NEXT_WORD = rf"(?:(?: {COMMON.of.pattern} ?| (?!{_ARTICLE}))[a-z·]++)"
_LABEL = re.compile(
    rf"{_ARTICLE} ?(?P<label>[a-z·]++{_NEXT_WORD}{{1,6}}?)"
    rf"(?:,?(?: {_LINK}){{1,4}}|:) ?(?:{_ARTICLE} )?$"
)
_WORD = re.compile(rf"\b(?!{COMMON.of.pattern}|{_ARTICLE})[a-z·]{{3,}}")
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
    opened = [given.clauses.at(one.paragraph_id) for one in (here, there)]
    # The items of one list give the values of different cases, as do figures with conditions.
    are_cases = (
        opened[0] and opened[1] and opened[0].parent and opened[0].parent is opened[1].parent
    )
    is_flat = any(_ENDS_THERE.match(s.after(q)) for s, q in ((here, first), (there, second)))
    if here.paragraph_id != there.paragraph_id and is_flat and not are_cases:
        notice = Notice("TWO_VALUES", found=second.text, other=first.text)
        span, other = there.span(second), here.span(first)
        mend = Mend(other, second.text)
        yield finding("two-values", span, notice, [other], first.text, mend, certain=False)
