"""Finds typed numbering that skips or repeats. What a Docs list draws is always in order."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from docmile.checks.consistency.shared import COMMON, finding
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.messages import Notice
from docmile.text.clauses import ATTACHMENTS, CAPTIONS, Clause, follows

_LONGEST_SURE_GAP = 3
_LONGEST_GAP = 10
"""Numbers further apart than this are not one series: page numbers, or a form's boxes."""
_LONGEST_READ = 100
_MOST_EQUAL_SLIPS = 2
"""A "Section 11" that is out of order more often is a code from some classification."""
_BUDGET_LINE = re.compile(r"\d[.,]\d{3}\b")
"""A budget's chapters have fixed numbers, and those with no amount are left out."""
_RANGE = re.compile(rf"(?: {COMMON.to.pattern} | ?[-–] ?)(?:\d+\.)*(\d{{1,4}})\b")
_RARE_LETTERS = "kw"
"""Older Catalan and Spanish lists leave these out."""


def check(given: CheckInput) -> Iterator[Finding]:
    typed = [one for one in given.clauses if not (one.drawn or one.numeral.insertion)]
    yield from filter(None, (_wrong_level(given, clause) for clause in typed))
    misnumbered = _misnumbered(given, typed)
    times = Counter((clause.noun, clause.numeral.value) for clause in misnumbered)
    codes = {noun for (noun, _), count in times.items() if noun and count > _MOST_EQUAL_SLIPS}
    for clause, due in misnumbered.items():
        if clause.noun not in codes:
            yield _finding(given, clause, due)


def _misnumbered(given: CheckInput, clauses: Iterable[Clause]) -> dict[Clause, int]:
    """Each clause that is out of order, with the number that is due."""
    misnumbered: dict[Clause, int] = {}
    for clause in clauses:
        before, own = clause.previous, clause.numeral
        due = before.numeral.value + 1 if before else 1
        # After "1, 2, 7", a "4" is right: only the 7 is at fault.
        resumes = before in misnumbered and own.value == misnumbered[before] + 1
        if (before and follows(own, before.numeral)) or own.value == due or resumes:
            continue
        if _is_fault(given, clause, due):
            misnumbered[clause] = due
    return misnumbered


def _is_fault(given: CheckInput, clause: Clause, due: int) -> bool:
    before, own = clause.previous, clause.numeral
    if abs(own.value - due) > _LONGEST_GAP:
        return False
    if clause.noun == "chapter" and _BUDGET_LINE.search(given.texts[clause.paragraph_id]):
        return False
    if before is None:
        # A lone "Annex 8" or "Table 3" may be part of something larger.
        is_first_inside = clause.parent and clause.parent.children[0] is clause and not clause.noun
        if not is_first_inside or own.value != due + 1:
            return False
    elif own.value == before.numeral.value:
        is_continued = clause.noun in ATTACHMENTS | CAPTIONS and (
            not clause.title or clause.title.startswith(before.title)
        )
        return not is_continued
    if before and _covers_up_to(given, before, own.value - 1):
        return False
    missing = own.written(due, given.language)
    if own.form == "letter" and missing.lower() in _RARE_LETTERS and own.value == due + 1:
        return False
    return own.value < due or not _is_unread(given, clause, missing)


def _covers_up_to(given: CheckInput, clause: Clause, last: int) -> bool:
    """ "Articles 2 to 8 (repealed)" stands for them all."""
    found = _RANGE.match(given.texts[clause.paragraph_id], clause.numeral.end)
    return bool(found and int(found[1]) == last)


def _is_unread(given: CheckInput, clause: Clause, missing: str) -> bool:
    """Whether the missing number is there after all: run into a paragraph, or in a table."""
    since = clause.previous or clause.parent
    assert since
    levels = "".join(rf"{numeral.text}\." for numeral in clause.numerals[:-1])
    number = rf"{levels}{re.escape(missing)}"
    noun = r"(?:\w+\.? ){1,2}" if clause.noun else ""
    gap = r"(?<=\s)\(?" if clause.label.endswith(")") else r"(?<=[.:;]\s)"
    if not clause.previous:
        # A first item is often run into its title, with no stop between them.
        gap = rf"(?:{gap}|(?<=\s)(?=\S{{1,4}}\. ?[A-Z]))"
    run_in = re.compile(rf"{gap}{noun}{number}(?:[.)](?!\d)|\s[A-Z]|$)")
    unlabelled = re.compile(rf"\W*{noun}{number}(?!\w|\.\d)")
    for id_ in range(since.paragraph_id, clause.paragraph_id)[-_LONGEST_READ:]:
        text, opened = given.texts[id_], given.clauses.at(id_)
        if run_in.search(text, opened.text_start if opened else 0):
            return True
        # A label may have no clause of its own, or stand right after another's: "1. a) …".
        if unlabelled.match(text, opened.text_start if opened else 0):
            return True
        if opened and opened.drawn and opened.parent is clause.parent and opened is not since:
            return True
    return False


def _finding(given: CheckInput, clause: Clause, due: int) -> Finding:
    before, own, span = clause.previous, clause.numeral, clause.number_span
    assert span
    text = given.texts[clause.paragraph_id]
    mend = text[span.start : own.start] + own.written(due, given.language)
    if before is None:
        notice = Notice("WRONG_NUMBERING.start", found=clause.name, due=mend)
        return finding("numbering", span, notice, mend=mend, certain=False)
    if own.value == before.numeral.value:
        notice = Notice("WRONG_NUMBERING.repeat", found=clause.name)
    else:
        notice = Notice("WRONG_NUMBERING", found=clause.name, before=before.name, due=mend)
    related = [before.number_span or given.document[before.paragraph_id].span]
    # A second "1.1", far from the first, may start again under a title that has no heading style.
    may_restart = own.value == 1 and clause.paragraph_id - before.paragraph_id > _LONGEST_SURE_GAP
    certain = -1 <= own.value - due <= _LONGEST_SURE_GAP and not may_restart
    return finding("numbering", span, notice, related, mend, certain=certain)


def _wrong_level(given: CheckInput, clause: Clause) -> Finding | None:
    """An "8.2" under clause 7."""
    parent, span = clause.parent, clause.number_span
    if not (parent and span) or len(parent.numerals) != len(clause.numerals) - 1:
        return None
    prefix = [numeral.value for numeral in parent.numerals]

    def fits(child: Clause) -> bool:
        return [numeral.value for numeral in child.numerals[:-1]] == prefix

    # A first "8.1" may only lack its heading; and if no sibling fits, the heading is at fault.
    if fits(clause) or clause.numeral.value == 1 or not fits(parent.children[0]):
        return None
    if clause.previous:
        return None
    due = ".".join([*map(str, prefix), clause.numeral.text])
    notice = Notice("WRONG_NUMBERING.level", found=clause.name, parent=parent.name, due=due)
    return finding("numbering", span, notice, [given.document[parent.paragraph_id].span], due)
