"""Finds a "Total: …" line that is not the sum of the lines above it, outside a table."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cache, partial
from itertools import accumulate, chain
from typing import NamedTuple

from docmile.checks.consistency.shared import ARITHMETIC, finding, mend_for, rounding, wrong_total
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.text.facts import Quantity
from docmile.text.tables import names_a_total, table_words

_LEADS_TO_A_FIGURE = re.compile(r"(?::|\t|=|\.\.\.|…| [-–—])\s*$")
_LONGEST_LINE = 120
_MOST_LINES = 60


class _Line(NamedTuple):
    paragraph: FactSentence
    label: str
    figure: Quantity


def check(given: CheckInput) -> Iterator[Finding]:
    line_at = cache(partial(_as_a_line, given))
    for paragraph in given.facts.with_figures:
        id_ = paragraph.paragraph_id
        is_short = len(paragraph.text) <= _LONGEST_LINE
        if is_short and names_a_total(given.facts.folded[id_]) and (total := line_at(id_)):
            parts, *others = _blocks_above(given, id_, line_at)
            if _is_wrong(total, parts, list(chain(parts, *others))):
                yield _finding(total, parts[::-1])


def _as_a_line(given: CheckInput, id_: int) -> _Line | None:
    """A label and then a figure, as in "Rent: £300"."""
    if len(given.texts[id_]) > _LONGEST_LINE or given.document[id_].cell:
        return None
    paragraph = given.facts.paragraph(id_)
    figure = paragraph.facts[-1] if paragraph.facts else None
    if not isinstance(figure, Quantity) or figure.kind not in ("amount", "number"):
        return None
    label, after = paragraph.before(figure, _LONGEST_LINE), paragraph.after(figure)
    is_labelled = figure.kind == "amount" or _LEADS_TO_A_FIGURE.search(label)
    return _Line(paragraph, label, figure) if is_labelled and not after.strip(" .,;") else None


def _blocks_above(
    given: CheckInput, id_: int, line_at: Callable[[int], _Line | None]
) -> list[list[_Line]]:
    """The lines above a total, nearest first. Any other text starts a new block."""
    blocks: list[list[_Line]] = [[]]
    folded = given.facts.folded
    for above in filter(folded.__contains__, range(id_ - 1, id_ - _MOST_LINES, -1)):
        if line := line_at(above):
            blocks[-1].append(line)
        elif len(blocks) == 1 and _may_be_a_part(folded[above]):
            return [[]]
        else:
            blocks.append([])
    return blocks


def _may_be_a_part(text: str) -> bool:
    """Whether it has a figure that cannot be read as a line's, as in "£40 a night"."""
    is_short = len(text) <= 2 * _LONGEST_LINE
    return is_short and any(map(str.isdecimal, text)) and not text.rstrip().endswith(":")


def _is_wrong(total: _Line, parts: Sequence[_Line], above: Sequence[_Line]) -> bool:
    # Subtotals, tax and deductions make other readings, which only a table's layout settles.
    others = (table_words().total, table_words().deduction, table_words().breakdown)
    if len(parts) < 2 or any(cue.search(part.label) for cue in others for part in parts):
        return False
    if ARITHMETIC.tax.search(total.label) or len({p.figure.unit for p in (total, *parts)}) > 1:
        return False
    stated, values = total.figure, [part.figure.value for part in parts]
    slack = rounding(stated) + sum(rounding(part.figure) for part in parts)
    slack += stated.precision * len(parts) / 2 if stated.precision < 1 else 0
    fits = any(
        abs(value - stated.value) <= slack for value in accumulate(p.figure.value for p in above)
    )
    is_near = abs(sum(values) - stated.value) < stated.value / 4 and stated.value > max(values)
    # The tax check judges a base, its tax and their total.
    return is_near and not fits and not any(ARITHMETIC.tax.search(p.label) for p in parts)


def _finding(total: _Line, parts: Sequence[_Line]) -> Finding:
    stated, mark = total.figure, total.paragraph.mark
    due = sum((part.figure.value for part in parts), Decimal(0))
    notice = wrong_total(due, stated, mark)
    related = [part.paragraph.span(part.figure) for part in parts]
    span, mend = total.paragraph.span(stated), mend_for(stated, due, mark)
    return finding("sum", span, notice, related, mend, certain=False)
