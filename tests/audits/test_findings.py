from hypothesis import given
from hypothesis import strategies as st

from docmile.audits.findings import Recorder, track
from docmile.checks.review import review
from docmile.checks.style.house_style import HouseStyle
from tests.support.documents import document

STYLE = HouseStyle.from_json({"banned": ["synergy", "leverage"]})
LINES = ["We need synergy here.", "More synergy, please.", "Plain words.", "They leverage synergy."]


def found(*lines):
    doc = document(*lines)
    return [Recorder(doc).record(finding) for finding in review(doc, STYLE, ["style"]).findings]


def test_of_two_like_findings_the_one_that_went_is_the_one_resolved():
    first, second = earlier = track([], found(LINES[0], LINES[1]), "1")
    kept, gone = track(earlier, found("A new start.", "Yes. More synergy, please."), "2")
    assert (kept.id, kept.first_run_id, kept.span.paragraph_id) == (second.id, "1", 2)
    assert (gone.id, gone.resolved_run_id) == (first.id, "2")


@given(st.lists(st.sampled_from(LINES), min_size=1), st.lists(st.sampled_from(LINES), min_size=1))
def test_every_finding_is_accounted_for_once(before, after):
    earlier = track([], found(*before), "1")
    tracked = track(earlier, found(*after), "2")
    ids = [finding.id for finding in tracked]
    assert len(set(ids)) == len(ids)
    assert {finding.id for finding in earlier} <= set(ids)
    assert sum(not finding.resolved_run_id for finding in tracked) == len(found(*after))


@given(st.permutations(LINES))
def test_moving_paragraphs_makes_nothing_new(moved):
    tracked = track(track([], found(*LINES), "1"), found(*moved), "2")
    assert {(f.first_run_id, f.resolved_run_id) for f in tracked} == {("1", None)}
