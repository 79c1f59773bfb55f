"""Finds sentences that are too long to read easily."""

from collections.abc import Iterator
from dataclasses import replace

from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.checks.review import dismissal_key
from docmile.document import Span
from docmile.messages import Notice
from docmile.search.words import WORD
from docmile.text.letters import bare
from docmile.text.tokens import split_sentences

_MOST_WORDS = 50


def check(given: CheckInput) -> Iterator[Finding]:
    """One finding for them all: a law has dozens, which would bury everything else."""
    dismissed, id_ = frozenset(given.style.dismissed), given.document.id
    standing = []
    for found in _long_sentences(given):
        if dismissal_key(id_, found.rule, *found.identity) in dismissed:
            yield found
        else:
            standing.append(found)
    if len(standing) < 2:
        yield from standing
        return
    longest = max(standing, key=_words)
    details = {"count": len(standing), "most": _MOST_WORDS, "words": _words(longest)}
    others = tuple(found.span for found in standing if found is not longest)
    notice = Notice("LONG_SENTENCE.several", **details)
    yield replace(longest, notice=notice, related=others, identity=("several",))


def _words(found: Finding) -> int:
    return int(dict(found.notice.details)["words"])


def _long_sentences(given: CheckInput) -> Iterator[Finding]:
    for id_ in given.paragraph_ids:
        text = given.texts[id_]
        for tokens in split_sentences(given.tokens[id_]) if text.count(" ") >= _MOST_WORDS else ():
            if len(tokens) <= _MOST_WORDS:
                continue
            words = sum(token.kind != "mark" and token.text[-1] not in "'’" for token in tokens)
            if words > _MOST_WORDS:
                span = Span(id_, tokens[0].start, tokens[-1].end)
                # A sentence that was let stand stays dismissed while its end is edited.
                opening = tuple(WORD.findall(bare(text[span.start : span.end]))[:4])
                notice = Notice("LONG_SENTENCE", words=words)
                yield Finding("long-sentence", "structure", span, notice, identity=opening)
