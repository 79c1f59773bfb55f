"""Occurrences left out, layouts in parts and the history's summaries."""

from unittest.mock import Mock

import pytest

from docmile.document import read_document
from docmile.edits.rebase import places as rebase
from docmile.importers import text_document
from docmile.service.read import layout_of


@pytest.fixture
def call(web, google):
    """``call(text)`` gives a function that posts to a new document's routes, or any other's."""
    client = web.bearer()

    def on(text):
        document = f"/api/v1/documents/{google.add_text(text)}"
        return lambda route, **body: client.request(
            "POST" if body else "GET",
            f"/api/v1{route}" if route[0] == "/" else f"{document}/{route}",
            json=body or None,
        ).json()

    return on


@pytest.mark.parametrize(
    ("find", "replace", "summary"),
    [
        ("412.000", "420.000", "412.000 → 420.000"),
        ("1,25", "1,75", "1,25 → 1,75"),
        ("euros.", "euros in all.", "+ in all"),
    ],
)
def test_the_history_never_shows_half_a_figure(call, find, replace, summary):
    send = call("At 1,25 a unit, the budget is 412.000 euros.")
    send("changes", changes=[{"paragraph_id": 1, "find": find, "replace": replace}])
    assert send("history")["edits"][0]["summary"] == summary


@pytest.mark.parametrize(("places", "code"), [([3], "UNKNOWN_NUMBER"), ([1, 2], "NO_CHANGE")])
def test_leaving_out_an_unknown_place_or_every_place_writes_nothing(call, google, places, code):
    send = call("Acme builds.\nAcme signs.")
    term = {"tool": "replace_term", "find": "Acme", "replace": "Bolt"}
    proposal = send("proposals", changes=[term])["proposal_id"]
    reply = send(f"/proposals/{proposal}/accept", leave_out=[{"change": 1, "occurrences": places}])
    assert reply["error"]["code"] == code
    assert not google.writes


def test_a_paragraph_added_at_the_top_leaves_the_later_parts_known():
    lines = [f"Point {number} was noted." for number in range(400)]
    before = layout_of(read_document(text_document("\n".join(lines))))
    longer = read_document(text_document("\n".join(["A preface.", *lines])))
    after = layout_of(longer, [part.digest for part in before.parts])
    assert len(after.parts) > 3
    assert after.parts[1:] == before.parts[1:]
    assert [p.text for p in after.paragraphs] == ["A preface.", *lines[: before.parts[0].size]]


@pytest.mark.parametrize("as_suggestions", [True, False])
def test_many_changes_are_told_apart_in_one_comparison(call, monkeypatch, as_suggestions):
    send = call("\n".join(f"Point {n} was noted by the board on Monday." for n in range(6)))
    changes = [
        {"paragraph_id": n, "find": find, "replace": new}
        for n in range(1, 7)
        for find, new in (("noted", "recorded"), ("the board", "the council"))
    ]
    proposal = send("proposals", changes=changes)["proposal_id"]
    kept = [n % 3 > 0 for n in range(len(changes))]
    if as_suggestions:
        send(f"/proposals/{proposal}/accept", only=[*range(1, 13)], suggest=True)
        settling = [
            {"tool": "settle_suggestion", "suggestion_id": each["suggestion_id"], "accept": keep}
            for each, keep in zip(send("comments")["suggestions"], kept, strict=True)
        ]
        yes, no = "accepted_in_docs", "rejected_in_docs"
        send("changes", changes=settling)
    else:
        yes, no = "already_made", "outdated"
        typed = [c if keep else c | {"replace": "x"} for c, keep in zip(changes, kept, strict=True)]
        send("changes", changes=typed)

    monkeypatch.setattr(rebase, "align", align := Mock(wraps=rebase.align))
    (reply,) = send("state", replies=[proposal])["replies"]
    assert [each["state"] for each in reply["changes"]] == [yes if keep else no for keep in kept]
    assert align.call_count <= 3
