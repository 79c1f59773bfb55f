"""Checks each claim of an answer against the paragraphs that it cites."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from docmile.assistant.citations import Claim, cited_ids, claims_in
from docmile.assistant.job import Job, JobResult
from docmile.assistant.validation.sources import Sources
from docmile.assistant.validation.verification import verifier_failed
from docmile.assistant.word_lists import word_lists
from docmile.document import Paragraph
from docmile.document.pending import standing_of, standing_text, suggested_text
from docmile.edits import before_and_after
from docmile.errors import DocmileError
from docmile.messages import Notice, excerpt
from docmile.text.folding import fold
from docmile.text.meaning import Snippet
from docmile.text.meaning.support import Evidence
from docmile.text.verifier import Entailment, Verifier, with_figures_of

_LONGEST_QUOTE = 300
_RESULT = re.compile(r"(?<![\d.{])\d{1,24}(?:\.\d{1,24})?")
_CONTRADICTS, _FOLLOWS = 0.98, 0.1


def check_claims(job: Job, result: JobResult, verifier: Verifier | None) -> JobResult:
    """The result with its claims judged, and a warning for each that is unsupported."""
    sources, claims = Sources(job), claims_in(result.answer)
    if not job.task.answers:
        claims = _beside_changes(job, result, sources, claims)
    # An answer may count its own items.
    listed = {len(cited_ids(result.answer)), sum(bool(claim.ids) for claim in claims)} - {0, 1}
    results = {Decimal(figure) for figure in _RESULT.findall(result.worked_out)}
    faults = {claim: _faults(job, sources, claim, listed, results) for claim in claims}
    warnings = list(result.warnings)
    open_ = [
        claim for claim in claims if claim.ids and not faults[claim] and not _is_pending(claim)
    ]
    judged: dict[Claim, Entailment | None] = {}
    try:
        if verifier and open_:
            pairs = [
                (with_figures_of(sources.premise(c.ids), c.text, job.text_language), c.text)
                for c in open_
            ]
            judged = dict(zip(open_, verifier.judge(pairs), strict=True))
    except DocmileError as error:
        warnings.append(verifier_failed(job, error))
    checked = [
        claim._replace(supported=not faults[claim] and _support(sources, claim, judged.get(claim)))
        for claim in claims
    ]
    for claim, judgement in zip(claims, checked, strict=True):
        if judgement.supported is False:
            warnings.append(_unsupported(claim, faults[claim]))
    return replace(result, claims=checked, warnings=warnings)


def _beside_changes(
    job: Job, result: JobResult, sources: Sources, claims: Sequence[Claim]
) -> list[Claim]:
    """The cited claims of a reply that also edits, but for those that tell of what will be."""
    changed = {change.paragraph_id for change in result.changes}
    new_texts = [before_and_after(job.document, change)[1] for change in result.changes]
    coming = Evidence([job.instruction.text, *new_texts], job.text_language)

    def foretells(claim: Claim) -> bool:
        said = sources.claim(claim.text)
        return bool(changed & {*claim.ids} or (said.facts and coming.states_all(said)))

    return [claim for claim in claims if claim.ids and not foretells(claim)]


def _faults(
    job: Job, sources: Sources, claim: Claim, listed: set[int], results: set[Decimal]
) -> list[Snippet]:
    """The claim's words that the rules find wrong."""
    said = sources.claim(claim.text)
    if not claim.ids and (not said.facts or word_lists().lacks_context.search(fold(claim.text))):
        return []
    # With no citation, a figure must at least be somewhere in the document.
    ids = sources.setting(claim.ids) or sources.everything()
    evidence = sources.evidence(ids, _all_text if _is_pending(claim) else standing_text)
    numbers = {job.document.item_numbers.get(id_, 0) for id_ in claim.ids} - {0}
    unbacked = evidence.unbacked_facts(said, listed | numbers | sources.counts(claim.ids), results)
    if unbacked or _is_pending(claim) or not claim.ids:
        return unbacked
    return sources.evidence(claim.ids).contradicted(said)


def _is_pending(claim: Claim) -> bool:
    return bool(word_lists().pending.search(fold(claim.text)))


def _all_text(paragraph: Paragraph) -> str:
    """As it stands, as it is suggested, and what is struck through."""
    struck = " ".join(run.text for run in paragraph.runs if standing_of(run) == "struck")
    return "\n".join((standing_text(paragraph), suggested_text(paragraph), struck))


def _support(sources: Sources, claim: Claim, judgement: Entailment | None) -> bool | None:
    """For a claim that the rules find no fault in."""
    if not claim.ids:
        return None
    if fold(claim.text).rstrip(".") in fold(sources.premise(claim.ids)):
        return True
    said = sources.claim(claim.text)
    if not said.facts:
        return judgement.follows > _FOLLOWS if judgement else None
    # The verifier cannot add up: it has no say on a figure that is worked out, and needs a
    # contradiction to overturn one that the rules have found.
    stated = sources.evidence(sources.setting(claim.ids)).states_all(said)
    return not (judgement and stated and judgement.contradicts >= _CONTRADICTS)


def _unsupported(claim: Claim, faults: Sequence[Snippet]) -> Notice:
    quote = excerpt(claim.text, _LONGEST_QUOTE)
    if not faults:
        return Notice("UNSUPPORTED_CLAIM", claim=quote)
    return Notice("UNSUPPORTED_CLAIM.words", claim=quote, what=faults[0].text)
