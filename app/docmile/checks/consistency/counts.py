"""Finds a stated count that its list does not bear out: "cinco personas: A, B, C y D"."""

import re
from collections.abc import Iterator

from docmile.checks.consistency.lists import inline_items, items_after
from docmile.checks.consistency.shared import COMMON, ENDS_INEXACT, finding
from docmile.checks.consistency.votes import VOTE_WORDS
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Notice
from docmile.text.clauses import noun_of
from docmile.text.facts import Quantity

_COUNTS = range(2, 16)
_CAPTION_COUNTS = range(2, 100)
_LONGEST_CAPTION = 40
_CAPTION = re.compile(rf"(?:[a-z]+ )?{VOTE_WORDS.present.pattern} \(")
_ASIDE = r"(?: \([^(),:]+\))?"
_THINGS = re.compile(
    rf" (?!{COMMON.of.pattern})(?:[a-z·]+ )?{COMMON.plurals.pattern}"
    rf"(?:,?(?: [a-z·']+){{0,5}}{_ASIDE} ?:| (?P<aside>\())"
)
_MAY_LIST = re.compile(r":|s \([^(),]{1,60},")
_RANGE = re.compile(rf"(?:{COMMON.and_.pattern}|{COMMON.to.pattern}) $")
_FIRST_WORD = re.compile(r"[^\W\d]{3}|\d+ \w")


def check(given: CheckInput) -> Iterator[Finding]:
    for id_, words in given.facts.folded.items():
        for sentence in given.facts.sentences(id_) if _MAY_LIST.search(words) else ():
            for count in sentence.quantities("number"):
                things = _THINGS.match(sentence.after(count, 90))
                if _is_in_a_caption(sentence, count):
                    yield from _faults(given, sentence, count, in_brackets=False)
                elif things and _is_a_count(sentence, count):
                    yield from _faults(given, sentence, count, bool(things["aside"]))


def _is_in_a_caption(sentence: FactSentence, count: Quantity) -> bool:
    """ "Present (7): …"."""
    opens = _CAPTION.fullmatch(sentence.before(count, _LONGEST_CAPTION))
    return bool(opens) and sentence.after(count, 2) == "):" and count.value in _CAPTION_COUNTS


def _is_a_count(sentence: FactSentence, count: Quantity) -> bool:
    before = sentence.before(count).lstrip()
    is_bound = ENDS_INEXACT.search(before) or (_RANGE.search(before) and sentence.facts[0] != count)
    # In "article 5 sets these rules:", the figure counts nothing.
    is_cited = not count.in_words and (not before or noun_of(before.split()[-1].split("'")[-1]))
    return count.value in _COUNTS and not (count.unit or is_bound or is_cited)


def _faults(
    given: CheckInput, sentence: FactSentence, count: Quantity, in_brackets: bool
) -> Iterator[Finding]:
    id_, text = sentence.paragraph_id, sentence.text
    colon = text.index("(" if in_brackets else ":", count.end) + 1
    end = text.find(")", colon) if in_brackets else sentence.end
    # In brackets, only names are surely the whole list, and not some examples or a comment.
    if in_brackets and not all(part[:1].isupper() for part in text[colon:end].split(", ")):
        return
    if text[colon:].strip():
        has_own_counts = any(colon <= one.start < end for one in sentence.quantities("number"))
        listed = range(0) if has_own_counts else inline_items(text[colon:end])
        related = [Span(id_, colon + text[colon:].startswith(" "), end)]
    else:
        items = items_after(given, id_)
        opening = (given.facts.paragraph(item) for item in items)
        has_own_counts = any(map(_opens_with_a_count, opening))
        listed = range(len(items), len(items) + 1) if len(items) > 1 else range(0)
        related = [given.document[item].span for item in items]
    if listed and not has_own_counts and count.value not in listed:
        notice = Notice("WRONG_COUNT", stated=count.text, listed=listed[0])
        yield finding("count", sentence.span(count), notice, related, certain=False)


def _opens_with_a_count(item: FactSentence) -> bool:
    """ "Five members: a) two teachers; b) three parents" counts people, not items."""
    word = _FIRST_WORD.search(item.text)
    at = word.start() if word else -1
    return any(count.start <= at < count.end for count in item.quantities("number"))
