"""Puts a model's second try in the place of each refusal that it answers."""

from dataclasses import replace

from rapidfuzz import fuzz

from docmile.messages import Notice
from docmile.tools import RETRYABLE, Verdict
from docmile.tools.builtin.find_replace import find_replace

RETRY = "retry"
"""The last step of recovery: the model was told why, and tried again."""

_ALIKE = 65
_COMPARED = 500


def may_retry(verdict: Verdict) -> bool:
    return verdict.refusal is not None and verdict.refusal.code in RETRYABLE


def with_retries(first: list[Verdict], second: list[Verdict]) -> list[Verdict]:
    """A refusal gives way only to a change of the same words; any other is added beside it."""
    made = [verdict.change.steps for verdict in first if verdict.change]
    refused = {n: verdict for n, verdict in enumerate(first) if may_retry(verdict)}
    merged = [
        replace(verdict, recovery=(*verdict.recovery, RETRY)) if n in refused else verdict
        for n, verdict in enumerate(first)
    ]
    for new in second:
        if not new.change or new.change.steps in made:
            continue
        fits = {n: _fit(old, new) for n, old in refused.items()}
        answered = sorted((n for n in fits if fits[n] >= _ALIKE), key=lambda n: -fits[n])
        if waiting := [n for n in answered if merged[n].refusal]:
            merged[waiting[0]] = _after_retry(refused[waiting[0]], new)
        elif answered:
            # One ambiguous quotation may come back as a change for each of its occurrences.
            merged.append(_after_retry(refused[answered[0]], new))
        else:
            merged.append(new)
    return merged


def _fit(old: Verdict, new: Verdict) -> float:
    """How surely the new change is another try at the old one, where 100 is the same text."""
    was, now = ([text[:_COMPARED] for text in verdict.texts] for verdict in (old, new))
    likeness = max(
        fuzz.partial_ratio(a, b) if a and b else 0 for a, b in zip(was, now, strict=True)
    )
    if old.paragraph_id not in (None, new.paragraph_id):
        # It may have had the wrong id, but then its text is the same.
        return likeness if was[1] and was[1] in now[1] else 0
    whole = not any(was) or {old.tool, new.tool} != {find_replace.name}
    return 1 + max(likeness, _ALIKE if whole else 0)


def _after_retry(old: Verdict, new: Verdict) -> Verdict:
    assert new.change is not None
    steps = tuple(dict.fromkeys((*old.recovery, RETRY, *new.recovery)))
    repeated = old.refusal is not None and old.refusal.code == "AMBIGUOUS"
    warnings = (*new.change.warnings, *[Notice("NOT_UNIQUE.asked")] * repeated)
    change = replace(new.change, recovery=steps, warnings=warnings)
    return replace(new, change=change, recovery=steps, seconds=old.seconds + new.seconds)
