"""Finds placeholders that were never filled in."""

import re
from collections.abc import Iterator

from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Notice

_TO_FILL = """
    insert add enter your name date company client address title amount number placeholder pending
    inserir insereix afegir afegeix posar completar omplir revisar pendent nom data empresa import
    adreça insertar añadir poner rellenar pendiente nombre fecha cliente importe dirección todo
"""
_PLACEHOLDER = re.compile(
    rf"""
      \{{\{{[^{{}}]{{1,80}}\}}\}} | <<[A-Za-z_]{{2,40}}>>
    | \[(?i:{"|".join(_TO_FILL.split())})\b[^\[\]]{{0,80}}\](?!\()
    | \[(?!SIC\])(?:[A-ZÀ-Ý]{{2,}}[ _][A-ZÀ-Ý _]{{2,40}}|X+|\?+|_+)\]
    | \b(?:TBD|TBC|FIXME|(?i:lorem[ ]ipsum))\b
    # "TODO" is a Spanish word, and "XXX" a Roman numeral.
    | (?<![A-ZÀ-Ý][ ])\bTODO(?=[ ]?[:(]|[ ]*$) | ^TODO(?=[ ](?!el|l[aoe]|es|un|que|s[eu])[a-z])
    | \b(?i:xx[/-]xx[/-]\w{{2,4}}|x{{4,}}|xx+(?=[ ]?[%€$]))(?!\w)
    | \b(?:xxx|XXX)\b(?![ ]?(?:[A-ZÀ-Ý]|edici|ani?ni?vers)) | (?<![\w?])\?{{3,}}
    """,
    re.VERBOSE,
)


def check(given: CheckInput) -> Iterator[Finding]:
    for id_ in given.paragraph_ids:
        for match in _PLACEHOLDER.finditer(given.texts[id_]):
            notice = Notice("LEFTOVER_PLACEHOLDER", found=match[0])
            yield Finding("placeholder", "structure", Span(id_, *match.span()), notice)
