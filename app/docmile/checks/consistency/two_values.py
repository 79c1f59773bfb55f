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
_WIDEST_RATIO = 2
_MOST_MENTIONS = 4
"""A label that comes up more often is a formula for several things, as in a list of fees."""

_Label = tuple[object, ...]
_Mention = tuple[FactSentence, Quantity]


def check(given: CheckInput) -> Iterator[Finding]:
    labelled = [
        ((paragraph, quantity), labels)
        for paragraph in given.facts.with_figures
        for quantity in paragraph.quantities("amount", "percentage", "duration")
        if (labels := _labels(paragraph.before(quantity, 90), quantity))
    ]
    whole_labels = {labels[0] for _, labels in labelled}
    mentions: dict[_Label, list[_Mention]] = {}
    for mention, labels in labelled:
        for label in filter(whole_labels.__contains__, labels):
            mentions.setdefault(label, []).append(mention)
    for group in mentions.values():
        values = {in_figures(quantity).key for _, quantity in group}
        if len(values) == 2 and len(group) <= _MOST_MENTIONS:
            yield from _disagreement(given, group)


def _labels(before: str, quantity: Quantity) -> list[_Label]:
    """The whole label first. In "the payment of the annual fee of $800", so is "annual fee"."""
    labels: list[_Label] = []
    at = 0
    while (found := _LABEL.search(before, at)) and len(words := _WORD.findall(found["label"])) > 1:
        if not labels or COMMON.of.fullmatch(before[found.end("label") :].strip(", ")):
            labels.append((quantity.key[0], quantity.key[2], *words))
        at = found.start("label")
    return labels


def _could_be_a_slip(first: Quantity, second: Quantity) -> bool:
    """Amounts far apart are of different things, unless only a nought is missing."""
    low, high = sorted(in_figures(one).value for one in (first, second))
    return first.kind != "amount" or high <= low * _WIDEST_RATIO or high == low * 10


def _disagreement(given: CheckInput, group: list[_Mention]) -> Iterator[Finding]:
    here, first = group[0]
    there, second = next(m for m in group if in_figures(m[1]).key != in_figures(first).key)
    if not _could_be_a_slip(first, second):
        return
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
