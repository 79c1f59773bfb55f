"""Reads the facts of a text: numbers, amounts, percentages, durations, dates and identifiers."""

from docmile.text.facts.fact import Date, Fact, Identifier, Quantity, Time
from docmile.text.facts.matching import FactSet
from docmile.text.facts.numbers import DecimalMark, decimal_mark, number_value
from docmile.text.facts.reader import read_facts

__all__ = [
    "Date",
    "DecimalMark",
    "Fact",
    "FactSet",
    "Identifier",
    "Quantity",
    "Time",
    "decimal_mark",
    "number_value",
    "read_facts",
]
