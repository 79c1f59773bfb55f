"""Finds sentences that are too long to read easily."""

from collections.abc import Iterator

from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Notice
from docmile.search.questions import WORD
from docmile.text.letters import bare
from docmile.text.tokens import split_sentences, tokenize

_MOST_WORDS = 50


def check(given: CheckInput) -> Iterator[Finding]:
    for id_ in given.paragraph_ids:
        text = given.texts[id_]
        for tokens in split_sentences(tokenize(text)) if text.count(" ") >= _MOST_WORDS else ():
            words = sum(token.kind != "mark" and token.text[-1] not in "'’" for token in tokens)
            if words > _MOST_WORDS:
                span = Span(id_, tokens[0].start, tokens[-1].end)
                # A sentence that was let stand stays dismissed while its end is edited.
                opening = tuple(WORD.findall(bare(text[span.start : span.end]))[:4])
                notice = Notice("LONG_SENTENCE", words=words)
                yield Finding("long-sentence", "structure", span, notice, identity=opening)
