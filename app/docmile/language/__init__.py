"""Tokens, spelling, rules and passage ranking, on plain strings. Offsets count code points."""

from docmile.language.detection import guess_language
from docmile.language.findings import Finding, Kind, corrected, without_overlaps
from docmile.language.letters import match_case, normalise, unaccented
from docmile.language.names import NameEvidence
from docmile.language.proofread import Checked, Proofreader, skipped_notice
from docmile.language.tokens import Token, sentences, tokenize, words

__all__ = [
    "Checked",
    "Finding",
    "Kind",
    "NameEvidence",
    "Proofreader",
    "Token",
    "corrected",
    "guess_language",
    "match_case",
    "normalise",
    "sentences",
    "skipped_notice",
    "tokenize",
    "unaccented",
    "without_overlaps",
    "words",
]
