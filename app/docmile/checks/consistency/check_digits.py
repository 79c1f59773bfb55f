"""Finds a NIF, NIE, CIF or IBAN whose check digits do not fit, so that it is mistyped."""

import re
from collections.abc import Iterator

from docmile.checks.consistency.shared import finding
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.messages import Notice
from docmile.text.facts import Identifier
from docmile.text.resources import Cue, Data, pooled


class _IdentifierWords(Data):
    tax_number: Cue
    account: Cue


_WORDS = pooled(_IdentifierWords, "consistency.toml", "identifiers")
_PERSON_LETTERS = "TRWAGMYFPDXBNJZSQVHLCKE"
_COMPANY_LETTERS = "JABCDEFGHI"
_FOREIGNERS = "XYZ"
_SPANISH_IBAN = re.compile(r"ES\d{22}")
_EARLIER_NUMBER = re.compile(r"\d{4}")
_SHORTEST_IBAN = 15


def check(given: CheckInput) -> Iterator[Finding]:
    """A code of the same shape may be anything, so the text must say what it is."""
    for paragraph in given.facts.with_figures:
        for fact in paragraph.facts:
            if not isinstance(fact, Identifier) or fact.scheme not in ("nif", "iban"):
                continue
            words = _EARLIER_NUMBER.split(paragraph.before(fact, 60))[-1]
            lead = f"{_label_of(given, paragraph.paragraph_id)} {words}"
            if fact.scheme == "nif":
                is_wrong = _WORDS.tax_number.search(lead) and not is_tax_number(fact.value)
            else:
                is_named = _WORDS.account.search(lead) or _SPANISH_IBAN.fullmatch(fact.value)
                is_wrong = is_named and not _starts_with_an_iban(fact.text)
            if is_wrong:
                notice = Notice("WRONG_CHECK_DIGIT", found=fact.text)
                yield finding("check-digit", paragraph.span(fact), notice)


def _label_of(given: CheckInput, paragraph_id: int) -> str:
    """In a table, the header of the column and the cell before."""
    if not (cell := given.document[paragraph_id].cell):
        return ""
    header = given.document.tables[cell.table][0][cell.column : cell.column + 1]
    ids = [paragraph_id - 1, *(paragraphs[0].id for paragraphs in header)]
    return " ".join(given.facts.folded.get(id_, "")[:60] for id_ in ids)


def is_tax_number(value: str) -> bool:
    """For a value that has the shape of a Spanish one."""
    value = value.removeprefix("ES")
    first, digits, control = value[0], value[1:-1], value[-1]
    if first.isdecimal() or first in _FOREIGNERS:
        lead = first if first.isdecimal() else str(_FOREIGNERS.index(first))
        return control == _PERSON_LETTERS[int(lead + digits) % len(_PERSON_LETTERS)]
    doubled = sum(sum(divmod(int(digit) * 2, 10)) for digit in digits[::2])
    due = -(doubled + sum(map(int, digits[1::2]))) % 10
    return control in (str(due), _COMPANY_LETTERS[due])


def _starts_with_an_iban(text: str) -> bool:
    """A number that follows an IBAN, after a space, looks like one more group of it."""
    groups = re.findall(r"\w+", text)
    values = ("".join(groups[:count]) for count in (len(groups), len(groups) - 1))
    return any(
        int("".join(str(int(sign, 36)) for sign in value[4:] + value[:4])) % 97 == 1
        for value in values
        if len(value) >= _SHORTEST_IBAN
    )
