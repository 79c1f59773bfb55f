"""Tries what Docmile assumes about the Docs API on a scratch document.

A check is an assumption that edits rely on. A probe is a behaviour that Google does not document
and that edits must not rely on: it only reports which of the sandbox's two dialects it saw.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from docmile.errors import BadInput
from docmile.messages import Notice
from docmile.workspace.conformance_tables import TABLE_CHECKS
from docmile.workspace.conformance_threads import THREAD_CHECKS
from docmile.workspace.docs import Docs
from docmile.workspace.errors import FeatureUnavailable, InvalidRequest, StaleRevision
from docmile.workspace.replies import reported_suggestions
from docmile.workspace.scratch import Scratch, bullets, delete, insert, name_style, restyle, span

TrialStatus = Literal["held", "broken", "unavailable", "observed", "contrary"]
Trial = Callable[[Scratch], bool]

_LINK = {"url": "https://example.com/"}
_CHECKS: list[Trial] = []
_PROBES: list[Trial] = []


@dataclass(frozen=True, slots=True)
class TrialResult:
    name: str
    verdict: TrialStatus
    """``held``, ``broken`` or ``unavailable`` for a check; the dialect for a probe."""
    reason: str = ""
    """What Google said, if it refused a request that it should have taken."""

    @property
    def ok(self) -> bool:
        return self.verdict != "broken"

    @property
    def notice(self) -> Notice:
        return Notice(f"CONFORMANCE.{self.verdict}", name=self.name.replace("_", " "))


def run_checks(docs: Docs, document_id: str) -> Iterator[TrialResult]:
    """Run every check and probe, in a blank document, and empty it again, in a minute's quota.

    A failure that says nothing about the API's rules, such as a lost connection, is raised.
    """
    scratch = Scratch(docs, document_id)
    if not scratch.is_blank:
        raise BadInput("SCRATCH_NOT_BLANK")
    checks = (*_CHECKS, *TABLE_CHECKS, *THREAD_CHECKS)
    yield from (_outcome(check, scratch, "held", "broken") for check in checks)
    yield from (_outcome(probe, scratch, "observed", "contrary") for probe in _PROBES)
    scratch.write(delete(1, scratch.end))


def _outcome(trial: Trial, scratch: Scratch, yes: TrialStatus, no: TrialStatus) -> TrialResult:
    try:
        return TrialResult(trial.__name__, yes if trial(scratch) else no)
    except FeatureUnavailable:
        return TrialResult(trial.__name__, "unavailable")
    except (InvalidRequest, StaleRevision, LookupError) as failure:
        scratch.read()
        return TrialResult(trial.__name__, "broken", str(failure))


def _check(trial: Trial) -> Trial:
    _CHECKS.append(trial)
    return trial


def _probe(trial: Trial) -> Trial:
    _PROBES.append(trial)
    return trial


@_check
def indexes_count_utf16_units(scratch: Scratch) -> bool:
    scratch.start("a😀b", insert(4, "-"))
    return scratch.text == "a😀-b\n" and scratch.refuses(delete(2, 3))


@_check
def requests_apply_in_order(scratch: Scratch) -> bool:
    scratch.start("abc", delete(1, 2), insert(2, "x"))
    return scratch.text == "bxc\n"


@_check
def a_failed_batch_changes_nothing(scratch: Scratch) -> bool:
    scratch.start("abc")
    refused = scratch.refuses(insert(1, "x"), delete(1, 99))
    scratch.read()
    return refused and scratch.text == "abc\n"


@_check
def a_revision_can_be_written_to_only_once(scratch: Scratch) -> bool:
    revision = scratch.start("abc")["writeControl"]["requiredRevisionId"]
    scratch.write(insert(1, "x"), revision=revision)
    try:
        scratch.write(insert(1, "x"), revision=revision)
    except StaleRevision:
        return scratch.text == "xabc\n"
    return False


@_check
def the_last_newline_stays_last(scratch: Scratch) -> bool:
    scratch.start("abc")
    return scratch.refuses(delete(4, 5)) and scratch.refuses(insert(5, "x"))


@_check
def control_and_private_characters_are_dropped(scratch: Scratch) -> bool:
    scratch.start("ab", insert(2, "\x01\r\ue907\t\v"))
    return scratch.text == "a\t\vb\n" and len(scratch.paragraphs) == 1


@_check
def a_new_paragraph_copies_style_and_bullet(scratch: Scratch) -> bool:
    scratch.start("ab", name_style(1, "HEADING_2"), bullets(1, 2), insert(2, "\n"))
    looks = [
        (each["paragraphStyle"]["namedStyleType"], each["bullet"]["listId"])
        for each in scratch.paragraphs
    ]
    return looks == [("HEADING_2", looks[0][1])] * 2


@_check
def deleting_a_paragraph_leaves_the_next_as_it_was(scratch: Scratch) -> bool:
    scratch.start("a\nb", name_style(3, "HEADING_2"), delete(1, 3))
    return _named_styles(scratch) == ["HEADING_2"]


@_check
def a_mask_sets_and_resets_only_its_fields(scratch: Scratch) -> bool:
    scratch.start("abc", restyle(1, 3, bold=True, italic=True), restyle(2, 3, "italic"))
    styles = [scratch.style(index) for index in (1, 2, 3)]
    return styles == [{"bold": True, "italic": True}, {"bold": True}, {}]


@_check
def a_full_mask_decides_how_a_link_looks(scratch: Scratch) -> bool:
    scratch.start("abcd", restyle(2, 4, "*", link=_LINK), restyle(3, 4, "*", italic=True))
    return [scratch.style(2), scratch.style(3)] == [{"link": _LINK}, {"italic": True}]


@_check
def leading_tabs_become_list_levels(scratch: Scratch) -> bool:
    scratch.start("a\n\tb", bullets(1, 5))
    levels = [each["bullet"].get("nestingLevel", 0) for each in scratch.paragraphs]
    return scratch.text == "a\nb\n" and levels == [0, 1]


@_check
def a_new_item_joins_the_list_before_it(scratch: Scratch) -> bool:
    scratch.start("a\nb", bullets(1, 2), bullets(3, 4))
    return len({each["bullet"]["listId"] for each in scratch.paragraphs}) == 1


@_check
def a_sub_item_keeps_its_depth_when_its_parent_goes(scratch: Scratch) -> bool:
    scratch.start("a\n\n\t\tb", bullets(1, 2), bullets(3, 7), delete(3, 4))
    first, second = (each["bullet"] for each in scratch.paragraphs)
    return (second["listId"], second.get("nestingLevel")) == (first["listId"], 2)


@_check
def a_named_range_follows_its_text(scratch: Scratch) -> bool:
    named = {"createNamedRange": {"name": "check", "range": span(3, 5)}}
    scratch.start("abcdef", named, insert(4, "x"), insert(1, "y"))
    return _spans(scratch.tab["namedRanges"]["check"]["namedRanges"][-1]["ranges"]) == [(4, 7)]


@_check
def a_suggestion_keeps_indexes_and_can_be_withdrawn(scratch: Scratch) -> bool:
    scratch.start("abc")
    reply = scratch.write(insert(3, "x"), delete(2, 3), suggest=True)
    responses = reply.get("suggestionResponses", ())
    created = [each for response in responses for each in response.get("createdSuggestionIds", ())]
    if not created and scratch.text == "axc\n":
        raise FeatureUnavailable("FEATURE_UNAVAILABLE")
    if scratch.text != "abxc\n" or "suggestedDeletionIds" not in scratch.run(2):
        return False
    scratch.write(*({"deleteSuggestion": {"suggestionId": each}} for each in created))
    return scratch.text == "abc\n" and "suggestedDeletionIds" not in scratch.run(2)


@_check
def a_suggestion_is_reported_even_if_it_joins_another(scratch: Scratch) -> bool:
    first, second = _two_suggestions(scratch)
    return bool(first and second)


@_probe
def a_suggestion_joins_its_authors_beside_it(scratch: Scratch) -> bool:
    first, second = _two_suggestions(scratch)
    return first == second


@_probe
def depth_counts_from_the_shallowest_paragraph(scratch: Scratch) -> bool:
    scratch.start("\ta", bullets(1, 3))
    return not scratch.paragraphs[0]["bullet"].get("nestingLevel")


@_probe
def new_text_looks_like_the_character_before(scratch: Scratch) -> bool:
    scratch.start("ab", restyle(1, 2, bold=True), insert(2, "x"))
    return "bold" in scratch.style(2)


@_probe
def a_link_does_not_grow_at_its_end(scratch: Scratch) -> bool:
    scratch.start("ab", restyle(1, 2, link=_LINK), insert(2, "x"))
    return "link" not in scratch.style(2)


@_probe
def new_text_looks_like_what_the_batch_just_deleted(scratch: Scratch) -> bool:
    scratch.start("abc", restyle(2, 3, bold=True), delete(2, 3), insert(2, "x"))
    return "bold" in scratch.style(2)


@_probe
def merged_paragraphs_keep_the_first_style(scratch: Scratch) -> bool:
    scratch.start("a\nb", name_style(1, "HEADING_2"), delete(2, 3))
    return _named_styles(scratch) == ["HEADING_2"]


@_probe
def styling_all_the_text_styles_the_newline(scratch: Scratch) -> bool:
    scratch.start("ab", restyle(1, 3, bold=True))
    return "bold" in scratch.style(3)


@_probe
def a_named_style_wipes_emphasis(scratch: Scratch) -> bool:
    scratch.start("ab", restyle(1, 2, italic=True), name_style(1, "HEADING_2"))
    return "italic" not in scratch.style(1)


@_probe
def removing_a_bullet_removes_its_indent(scratch: Scratch) -> bool:
    scratch.start("a", bullets(1, 2), {"deleteParagraphBullets": {"range": span(1, 2)}})
    return not scratch.paragraphs[0]["paragraphStyle"].get("indentStart", {}).get("magnitude")


@_probe
def inserting_inside_a_grapheme_is_refused(scratch: Scratch) -> bool:
    scratch.start("e\u0301")
    return scratch.refuses(insert(2, "x"))


def _two_suggestions(scratch: Scratch) -> list[set[str]]:
    """The ids reported for two insertions side by side, made one after the other."""
    scratch.start("ab")
    replies = [scratch.write(insert(index, "x"), suggest=True) for index in (2, 3)]
    if "suggestedInsertionIds" not in scratch.run(2):
        raise FeatureUnavailable("FEATURE_UNAVAILABLE")
    reported = [set(reported_suggestions(reply)) for reply in replies]
    if ids := set.union(*reported):
        scratch.write(*({"deleteSuggestion": {"suggestionId": each}} for each in ids))
    return reported


def _named_styles(scratch: Scratch) -> list[str]:
    return [each["paragraphStyle"]["namedStyleType"] for each in scratch.paragraphs]


def _spans(ranges: list[dict[str, int]]) -> list[tuple[int, int]]:
    return [(each["startIndex"], each["endIndex"]) for each in ranges]
