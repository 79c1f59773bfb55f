"""The id of every rule, by which a house style turns it off."""

from functools import cache

from docmile.checks.proofreading import agreement, mechanics, typos
from docmile.checks.proofreading.rules import rules
from docmile.checks.style.terms import BANNED, PREFERRED
from docmile.messages import LANGUAGES

# A test holds these to the rules that the manual lists.
_STRUCTURE = """
    bold-heading empty-section long-sentence placeholder skipped-level two-spellings weekday"""
_CONSISTENCY = """
    brackets check-digit cited-title count date growth link numbering party-name percentage period
    reference shares sum table-formula table-product table-total tax term-defined-twice
    term-variant two-values undefined-term unused-term votes words-and-figures"""


@cache
def rule_ids() -> frozenset[str]:
    grammar = (
        f"{language}.{id_}"
        for language in LANGUAGES
        for id_ in (agreement.RULE, *(rule.id for rule in rules(language)))
    )
    common = (typos.RULE, mechanics.SPACING, mechanics.DOUBLED_WORD, PREFERRED, BANNED, "model")
    return frozenset({*grammar, *common, *_STRUCTURE.split(), *_CONSISTENCY.split()})
