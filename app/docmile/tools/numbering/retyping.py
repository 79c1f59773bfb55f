"""The numerals to type again, in labels and in references, once clauses have other numbers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from docmile.document import Document, Span
from docmile.messages import Language, Notice, excerpt
from docmile.text.clauses import Clause, Numeral, Reference, read_clauses
from docmile.text.detection import language_of
from docmile.tools.numbering.series import Values, cited_values


class Retyping(NamedTuple):
    span: Span
    text: str


def retyped(
    paragraph_id: int, numerals: Sequence[Numeral], values: Sequence[int], language: Language
) -> list[Retyping]:
    return [
        Retyping(Span(paragraph_id, numeral.start, numeral.end), numeral.written(value, language))
        for numeral, value in zip(numerals, values, strict=True)
        if numeral.value != value
    ]


def follow_references(
    document: Document, now: Mapping[Clause, Clause], values: Values
) -> Iterator[tuple[Reference, list[Retyping] | Notice]]:
    """Each reference that must change, with how, or else with why it needs a person.

    ``now`` gives what each clause has become, and ``values`` the numbers of those.
    """
    clauses, language = read_clauses(document), language_of(document)
    for reference in clauses.references:
        targets, count = clauses.resolve(reference), len(reference.numerals)
        old = [cited_values(target) for target in targets]
        new = [cited_values(now[target], values) if target in now else None for target in targets]
        if old == new:
            continue
        was, wanted = old[0], new[0]
        if not any(new):
            yield reference, notice_on(document, reference, "REFERENCE_LOST")
        elif len(targets) > 1 or not wanted or len(wanted) != len(was) or count > len(was):
            yield reference, notice_on(document, reference, "REFERENCE_UNSURE")
        elif (
            count < len(was)
            and now.get(targets[0].parent or targets[0]) is not now[targets[0]].parent
        ):
            # It leaves out the clause that holds its target, and that is another one now.
            yield reference, notice_on(document, reference, "REFERENCE_UNSURE")
        elif was[-count:] == wanted[-count:]:
            continue
        elif reference.whose == "unsure":
            yield reference, notice_on(document, reference, "REFERENCE_UNSURE")
        else:
            # Only the levels that changed: "i" may have been read as a letter or a Roman one.
            levels = zip(reference.numerals, was[-count:], wanted[-count:], strict=True)
            numerals = [_read_as(numeral, value) for numeral, value, _ in levels]
            yield (
                reference,
                retyped(reference.span.paragraph_id, numerals, wanted[-count:], language),
            )


def _read_as(numeral: Numeral, value: int) -> Numeral:
    if numeral.value == value or numeral.form not in ("letter", "roman"):
        return numeral._replace(value=value)
    return numeral._replace(value=value, form="letter" if numeral.form == "roman" else "roman")


def notice_on(document: Document, reference: Reference, key: str) -> Notice:
    paragraph_id, start, end = reference.span
    text = document[paragraph_id].text
    return Notice(key, reference=excerpt(text[start:end]), text=excerpt(text), id=paragraph_id)
