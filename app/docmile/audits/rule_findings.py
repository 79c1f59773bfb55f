"""What the offline checks find in a document, also under suggestions that are still waiting."""

from collections.abc import Collection, Iterator, Mapping, Set
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from docmile.audits.findings import FindingRecord, Recorder, digest
from docmile.checks.finding import CheckName, Finding
from docmile.checks.review import readable_texts, review
from docmile.checks.style.house_style import HouseStyle
from docmile.document import Paragraph
from docmile.document.pending import has_pending_change
from docmile.messages import Notice
from docmile.service.caller import Caller

_WORDING_CHECKS: tuple[CheckName, ...] = ("proofreading", "style")


class RuleFindings(NamedTuple):
    records: list[FindingRecord]
    clean: set[str]
    """A mark for each paragraph in which the proofreader finds nothing."""
    warning: Notice | None


def rule_findings(
    caller: Caller,
    recorder: Recorder,
    style: HouseStyle,
    checks: Collection[CheckName],
    clean: Set[str] = frozenset(),
    fingerprint: str = "",
) -> RuleFindings:
    """Run the checks. A paragraph marked ``clean`` under this fingerprint is not proofread again.

    One that had a finding is, since a change elsewhere may clear it: a word may now be a name.
    """
    document, folder = recorder.document, caller.settings.dictionaries
    check = partial(review, document, style, dictionaries=folder, default=caller.language)
    texts = readable_texts(document)
    marks = {id_: digest("clean", fingerprint, text) for id_, text in texts.items() if text}
    known_clean = {id_ for id_, mark in marks.items() if mark in clean}
    result = check(checks, texts=texts, known_clean=known_clean)
    records = [recorder.record(finding) for finding in result.findings]
    faulty = {r.span.paragraph_id for r in records if r.finding.check == "proofreading"}
    unclean = {marks.get(id_) for id_ in (*faulty, *result.skipped)}

    waiting = [p for p in document.paragraphs if texts[p.id] and has_pending_change(p)]
    if waiting and (wording := [name for name in _WORDING_CHECKS if name in checks]):
        standing = {p.id: "".join(p.text[at] for at in _standing_offsets(p)) for p in waiting}
        beneath = check(wording, standing, texts=texts | standing).findings
        hidden = list(_under_suggestions(recorder, standing, beneath))
        visible = {(r.key, r.span) for r in hidden}
        records = [r for r in records if (r.key, r.span) not in visible] + hidden
    return RuleFindings(records, {m for m in marks.values() if m not in unclean}, result.warning)


def _under_suggestions(
    recorder: Recorder, standing: Mapping[int, str], findings: Collection[Finding]
) -> Iterator[FindingRecord]:
    """Those of the findings in the ``standing`` texts whose words a suggestion would change."""
    for finding in findings:
        id_, start, end = finding.span
        paragraph = recorder.document[id_]
        offsets, kinds = _standing_offsets(paragraph), _suggestions(paragraph)
        if start < end and any(kinds[(first := offsets[start]) : (last := offsets[end - 1] + 1)]):
            moved = replace(finding, span=finding.span._replace(start=first, end=last))
            yield replace(recorder.record(finding, standing[id_]), finding=moved, suggested=True)


def _standing_offsets(paragraph: Paragraph) -> list[int]:
    return [at for at, kind in enumerate(_suggestions(paragraph)) if kind != "insertion"]


def _suggestions(paragraph: Paragraph) -> list[str | None]:
    """For each character, whether it is a suggested insertion or deletion."""
    kinds: list[str | None] = []
    for run in paragraph.runs:
        kind = run.suggestion if run.suggestion in ("insertion", "deletion") else None
        kinds += [kind] * len(run.text)
    return kinds[: len(paragraph.text)]
