"""Finds a reference whose number is one clause's and whose title or subject is another's."""

import re
from collections.abc import Iterator, Mapping

from docmile.checks.consistency.shared import finding, without_ending
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Notice
from docmile.text.clauses import Clause, Reference
from docmile.text.folding import fold

_WORD = re.compile(r"[^\W\d_]{4,}")
_STEM = 6
_REACH = 45
_PAUSE = re.compile(r"[,;:.()]")
_LONGEST_READ = 60

_Stems = tuple[str, ...]


def check(given: CheckInput) -> Iterator[Finding]:
    titled: dict[_Stems, list[Clause]] = {}
    for clause in given.clauses:
        if stems := _stems(clause.title):
            titled.setdefault(stems, []).append(clause)
    for reference in given.clauses.references if titled else ():
        if reference.whose == "own" and len(cited := given.clauses.resolve(reference)) == 1:
            if reference.title:
                yield from _wrong_title(given, reference, cited[0], titled)
            else:
                yield from _wrong_subject(given, reference, cited[0], titled)


def _stems(text: str) -> _Stems:
    return tuple(without_ending(word)[:_STEM] for word in _WORD.findall(fold(text)))


def _wrong_title(
    given: CheckInput, reference: Reference, cited: Clause, titled: Mapping[_Stems, list[Clause]]
) -> Iterator[Finding]:
    quoted = _stems(reference.title)
    owners = titled.get(quoted, [])
    is_its_own = any(set(quoted) <= set(_stems(holder.title)) for holder in cited.lineage())
    if owners and not is_its_own and owners[0].paragraph_id not in cited.ids:
        yield _finding("WRONG_TITLE", given, reference, cited, owners[0], len(owners) == 1)


def _wrong_subject(
    given: CheckInput, reference: Reference, cited: Clause, titled: Mapping[_Stems, list[Clause]]
) -> Iterator[Finding]:
    """ "The penalties of clause 8", where 8 never speaks of them and 9 is called "Penalties"."""
    id_, start, _ = reference.span
    lead = _stems(_PAUSE.split(given.texts[id_][max(start - _REACH, 0) : start])[-1])
    phrases = (lead[at : at + size] for size in (1, 2, 3) for at in range(len(lead) - size + 1))
    for phrase in phrases if cited.title and len(cited.ids) <= _LONGEST_READ else ():
        owner, *others = titled.get(phrase) or [cited]
        is_beside = owner.previous is cited or cited.previous is owner
        if is_beside and not others and id_ not in owner.ids:
            said = {stem for one in cited.ids for stem in _stems(given.texts[one])}
            if said.isdisjoint(phrase) and set(lead).isdisjoint(_stems(cited.title)):
                yield _finding("WRONG_TITLE.subject", given, reference, cited, owner, False)
                return


def _finding(
    key: str, given: CheckInput, reference: Reference, cited: Clause, owner: Clause, certain: bool
) -> Finding:
    span, text = reference.span, given.texts[reference.span.paragraph_id]
    number = _number_of(owner, reference, given)
    first = reference.numerals[0].start
    details = {"found": text[span.start : span.end], "title": owner.title, "number": number}
    related: list[Span] = [given.document[one.paragraph_id].span for one in (cited, owner)]
    is_alike = len(owner.number) == len(reference.number) and span.end == reference.numerals[-1].end
    mend = text[span.start : first] + number if is_alike else None
    return finding("cited-title", span, Notice(key, **details), related, mend, certain=certain)


def _number_of(owner: Clause, reference: Reference, given: CheckInput) -> str:
    """The clause's number in the form that the reference uses."""
    levels = list(owner.numerals)
    for holder in list(owner.lineage())[1:]:
        if len(levels) < len(owner.number):
            levels = [*holder.numerals, *levels]
    if len(levels) != len(reference.numerals):
        return ".".join(level.text for level in levels)
    pairs = zip(reference.numerals, levels, strict=True)
    return ".".join(like.written(level.value, given.language) for like, level in pairs)
