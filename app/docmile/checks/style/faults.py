"""What a house style may not hold: entries that contradict each other, and unknown rules."""

from collections.abc import Iterator
from difflib import get_close_matches

from docmile.checks.style.house_style import HouseStyle, PreferredTerm, Ruling, identity
from docmile.errors import BadInput
from docmile.messages import Notice


def refuse_new_faults(style: HouseStyle, earlier: HouseStyle | None = None) -> None:
    """A fault that ``earlier`` had already is let be, or that style could never be changed."""
    faults = list(_faults(style))
    known = set(_faults(earlier)) if faults and earlier else set()
    if fault := next((fault for fault in faults if fault not in known), None):
        raise BadInput.of(_with_hint(fault))


def _verdict(ruling: Ruling) -> str:
    """What to write in the term's place. Empty for a banned one."""
    return ruling.use.casefold() if isinstance(ruling, PreferredTerm) else ""


def forbids(ruling: Ruling | None, term: str) -> bool:
    """Whether a ruling on ``term`` is against it, as one that only sets its capitals is not."""
    return ruling is not None and _verdict(ruling) != term.casefold()


def _faults(style: HouseStyle) -> Iterator[Notice]:
    rulings: dict[str, Ruling] = {}
    for ruling in style.rulings:
        if _verdict(rulings.setdefault(identity(ruling.subject), ruling)) != _verdict(ruling):
            yield Notice("BAD_STYLE.twice", term=ruling.subject)
    for entry in style.preferred:
        other = rulings.get(identity(entry.use))
        if entry.avoid == entry.use:
            yield Notice("BAD_STYLE.itself", term=entry.avoid)
        elif other and forbids(other, entry.use):
            key = "BAD_STYLE.chain" if forbids(other, entry.avoid) else "BAD_STYLE.circle"
            yield Notice(key, avoid=entry.avoid, use=entry.use)
    for word in style.accepted:
        if forbids(rulings.get(identity(word)), word):
            yield Notice("BAD_STYLE.accepted", term=word)
    for rule in style.disabled_rules:
        if rule not in _rule_ids():
            yield Notice("BAD_STYLE.rule", rule=rule)


def _with_hint(fault: Notice) -> Notice:
    rule = dict(fault.details).get("rule")
    close = get_close_matches(str(rule), sorted(_rule_ids()), 1) if rule else []
    return Notice("BAD_STYLE.rule_like", rule=str(rule), like=close[0]) if close else fault


def _rule_ids() -> frozenset[str]:
    from docmile.checks.rule_ids import rule_ids  # Loads the proofreader, which few styles need.

    return rule_ids()
