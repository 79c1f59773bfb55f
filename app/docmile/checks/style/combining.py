"""Two styles as one: a person's under their organisation's, and a file's over what is stored."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from docmile.checks.style.faults import forbids
from docmile.checks.style.house_style import HouseStyle, PreferredTerm, Ruling, identity
from docmile.checks.style.terms import BANNED, PREFERRED, term_finder


class Combined(NamedTuple):
    style: HouseStyle
    dropped: HouseStyle
    """The entries of the weaker style that gave way."""


@lru_cache(maxsize=16)
def with_personal(organisation: HouseStyle, personal: HouseStyle) -> Combined:
    """A person adds to the organisation's terms, and cannot hide, overturn or turn off any."""
    uses = {identity(entry.use) for entry in organisation.preferred} if personal.size else set()

    def is_ruled(text: str) -> bool:
        # A longer phrase would win over the organisation's term inside it.
        return bool(organisation.size) and any(term_finder(organisation).find(text))

    def clashes(ruling: Ruling) -> bool:
        if identity(ruling.subject) in uses or is_ruled(ruling.subject):
            return True
        return isinstance(ruling, PreferredTerm) and is_ruled(ruling.use)

    stated = set(organisation.rulings) if personal.size else set()
    kept, dropped = _split(personal, stated, clashes, is_ruled)
    off = set(personal.disabled_rules)
    kept = kept.replace(
        preferred=() if PREFERRED in off else kept.preferred,
        banned=() if BANNED in off else kept.banned,
        disabled_rules=tuple(off - {PREFERRED, BANNED}),
    )
    return Combined(organisation.plus(kept), dropped)


def with_imported(current: HouseStyle, imported: HouseStyle) -> Combined:
    """Where the two disagree about a term, the file prevails."""
    rulings = {identity(ruling.subject): ruling for ruling in imported.rulings}
    approved = {identity(t): t for t in (*imported.accepted, *(e.use for e in imported.preferred))}

    def is_ruled(term: str) -> bool:
        return forbids(rulings.get(identity(term)), term)

    def clashes(ruling: Ruling) -> bool:
        subject = identity(ruling.subject)
        if subject in rulings or (subject in approved and forbids(ruling, approved[subject])):
            return True
        return isinstance(ruling, PreferredTerm) and is_ruled(ruling.use)

    kept, dropped = _split(current, set(imported.rulings), clashes, is_ruled)
    return Combined(imported.plus(kept), dropped)


def _split(
    style: HouseStyle,
    stated: set[Ruling],
    clashes: Callable[[Ruling], bool],
    is_ruled: Callable[[str], bool],
) -> tuple[HouseStyle, HouseStyle]:
    """What stays of a style and what gives way. What the other has ``stated`` too is in neither."""
    own = [ruling for ruling in style.rulings if ruling not in stated]
    lost = {*filter(clashes, own), *filter(is_ruled, style.accepted)}

    def part(base: HouseStyle, *, gone: bool) -> HouseStyle:
        rulings = [ruling for ruling in own if (ruling in lost) == gone]
        return base.replace(
            accepted=tuple(word for word in style.accepted if (word in lost) == gone),
            preferred=tuple(r for r in rulings if isinstance(r, PreferredTerm)),
            banned=tuple(r for r in rulings if not isinstance(r, PreferredTerm)),
        )

    return part(style, gone=False), part(HouseStyle(), gone=True)
