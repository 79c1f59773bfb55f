"""Finds placeholders that were never filled in."""

import re
from collections.abc import Iterator

from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Notice
from docmile.text.resources import AnyOf, Data, pooled


class _PlaceholderWords(Data):
    prompts: AnyOf
    marks: AnyOf
    after_todo: AnyOf
    after_numeral: AnyOf


_WORDS = pooled(_PlaceholderWords, "checks.toml", "placeholders")
_PLACEHOLDER = re.compile(
    rf"""
      \{{\{{[^{{}}]{{1,80}}\}}\}} | <<[A-Za-z_]{{2,40}}>>
    | \[(?i:{_WORDS.prompts})\b[^\[\]]{{0,80}}\](?!\()
    | \[(?!SIC\])(?:[A-ZÀ-Ý]{{2,}}[ _][A-ZÀ-Ý _]{{2,40}}|X+|\?+|_+)\]
    | \b{_WORDS.marks}\b
    # "TODO" is a Spanish word, and "XXX" a Roman numeral.
    | (?<![A-ZÀ-Ý][ ])\bTODO(?=[ ]?[:(]|[ ]*$) | ^TODO(?=[ ](?!{_WORDS.after_todo})[a-z])
    | \b(?i:xx[/-]xx[/-]\w{{2,4}}|x{{4,}}|xx+(?=[ ]?[%€$]))(?!\w)
    | \b(?:xxx|XXX)\b(?![ ]?(?:[A-ZÀ-Ý]|{_WORDS.after_numeral})) | (?<![\w?])\?{{3,}}
    """,
    re.VERBOSE,
)
_MAY_HAVE_ONE = re.compile(rf"[{{<\[]|\?\?|[xX][xX]|TODO|{_WORDS.marks}")


def check(given: CheckInput) -> Iterator[Finding]:
    for id_ in given.paragraph_ids:
        text = given.texts[id_]
        for match in _PLACEHOLDER.finditer(text) if _MAY_HAVE_ONE.search(text) else ():
            notice = Notice("LEFTOVER_PLACEHOLDER", found=match[0])
            yield Finding("placeholder", "structure", Span(id_, *match.span()), notice)
