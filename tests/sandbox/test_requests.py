"""What each kind of request does and refuses."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile.importers import markdown_document
from docmile.sandbox import DIALECTS, USER, GoogleError, Sandbox
from docmile.workspace.scratch import bullets, delete, insert, name_style, restyle, span
from tests.support.snapshots import anchored, snapshot, texts

# The emoji takes 2 and 3. The table starts at 6, has its text at 9 and 12, and ends at 14.
WITH_TABLE = "a😀b\n\n|c|d|\n|-|-|\n\nef"


def lines(google, doc, **view):
    return snapshot(google.document(doc, **view))["t.0", ""]


def created(reply):
    return [
        each
        for response in reply["suggestionResponses"]
        for each in response.get("createdSuggestionIds", [])
    ]


def comment(start, end, content="Why?"):
    return {"insertComment": {"content": content, "range": span(start, end)}}


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (insert(18, "x"), "must be less than the end index of the referenced segment, 18."),
        *((insert(at, "x"), "inside the bounds of an existing paragraph") for at in (0, 6, 8, 14)),
        (insert(3, "x"), "cannot be within a grapheme cluster"),
        (insert(1, ""), "must specify text to insert"),
        (delete(1, 1), "should not be empty"),
        (delete(0, 2), "first section break"),
        (delete(16, 18), "newline character at the end of the segment"),
        *(
            (delete(*each), "Invalid deletion range")
            for each in [(2, 3), (3, 4), (5, 6), (1, 6), (4, 10), (9, 11), (9, 13), (12, 16)]
        ),
        ({"deleteContentRange": {"range": {"endIndex": 2}}}, "must contain a start and end"),
        ({"deleteContentRange": {"range": span(1, 2) | {"tabId": "t.9"}}}, "invalid tab ID"),
        (restyle(1, 2), "At least one field"),
        (restyle(1, 2, link={"headingId": "h.none"}), "invalid heading ID"),
        (
            restyle(1, 2, bold="yes"),
            "Invalid value at 'requests[1].updateTextStyle.textStyle.bold'",
        ),
        (restyle(1, 2, blink=True), 'Unknown name "blink"'),
        ({"updateParagraphStyle": {"range": span(1, 2), "fields": "headingId"}}, "Unallowed field"),
        ({"updateParagraphStyle": {"range": span(1, 2), "fields": "*"}}, "cannot be cleared"),
        (comment(1, 2, "é" * 1025), "2048"),
        ({"rejectSuggestion": {"suggestionId": "suggest.none"}}, "does not exist"),
        ({"insertPoem": {}}, 'Unknown name "insertPoem"'),
        ({"replaceImage": {}}, "requests[1].replaceImage: The sandbox does not implement"),
        ({}, "Exactly one request"),
    ],
)
def test_a_bad_request_is_refused_and_its_batch_changes_nothing(google, bad, message):
    doc = google.add_markdown(WITH_TABLE)
    before = google.document(doc, comments=True)
    with pytest.raises(GoogleError) as refusal:
        google.edit(doc, [restyle(1, 2, bold=True), bad])
    assert (refusal.value.code, message in refusal.value.message) == (400, True), refusal.value
    assert google.document(doc, comments=True) == before
    assert google.document(doc)["tabs"] == before["tabs"]


@pytest.mark.parametrize(
    ("start", "end", "left"),
    [(6, 15, ["a😀b", "ef"]), (4, 16, ["a😀f"]), (9, 10, ["a😀b", "", "d", "ef"])],
)
def test_a_whole_table_or_the_text_of_a_cell_can_be_deleted(either_google, start, end, left):
    doc = either_google.add_markdown(WITH_TABLE)
    either_google.edit(doc, [delete(start, end)])
    assert texts(either_google.document(doc)) == left


def test_deleting_a_reference_deletes_its_footnote_and_renumbers_the_next(google):
    doc = google.add_text("ab")
    google.edit(doc, [{"createFootnote": {"location": {"index": at}}} for at in (3, 2)])
    google.edit(doc, [delete(2, 3)])
    tab = google.document(doc)["tabs"][0]["documentTab"]
    reference = lines(google, doc)[0].characters[2][0]["footnoteReference"]
    assert (reference["footnoteNumber"], [reference["footnoteId"]]) == ("1", list(tab["footnotes"]))


def test_an_equation_is_deleted_whole_or_not_at_all(google, load_recorded):
    doc = google.add_document(load_recorded("equation-toc-no-revision"))
    for request in (delete(1860, 1865), insert(1865, "x")):
        with pytest.raises(GoogleError):
            google.edit(doc, [request])
    google.edit(doc, [delete(1860, 1870)])
    assert "'equation'" not in str(google.document(doc))


def test_a_new_link_is_dressed_retargets_its_neighbour_and_skips_the_newline(either_google):
    doc = either_google.add_markdown("[ab](https://old.example)c\n\nd")
    either_google.edit(doc, [restyle(2, 6, link={"url": "https://new.example"})])
    *linked, newline = (style for _, style in lines(either_google, doc)[0].characters)
    assert {(each["link"]["url"], each["underline"]) for each in linked} == {
        ("https://new.example", True)
    }
    assert newline == {}


def test_a_split_heading_keeps_its_id_in_one_half(either_google):
    doc = either_google.add_markdown("# ab")
    either_google.edit(doc, [insert(2, "\n")])
    kept = [line.style["headingId"] == "h.1" for line in lines(either_google, doc)]
    assert kept == ([True, False] if either_google.dialect == "observed" else [False, True])


def test_replace_all_is_blind_to_accents_only_as_observed(either_google):
    doc = either_google.add_text("Té i te")
    request = {"containsText": {"text": "te"}, "replaceText": "cafè"}
    either_google.edit(doc, [{"replaceAllText": request}])
    expected = {"observed": "cafè i cafè", "contrary": "Té i cafè"}[either_google.dialect]
    assert texts(either_google.document(doc)) == [expected]


def test_anchors_move_shrink_and_are_orphaned_with_their_text(either_google):
    doc = either_google.add_text("one two three")
    named = {"createNamedRange": {"name": "last", "range": span(9, 14)}}
    reply = either_google.edit(doc, [comment(5, 8), named, insert(6, "\n"), delete(1, 5)])
    comment_id = reply["replies"][0]["insertComment"]["commentThread"]["commentId"]
    now = either_google.document(doc, comments=True)
    assert anchored(now) == {comment_id: "t\nwo", "last": "three"}
    either_google.edit(doc, [delete(1, 7)])
    assert anchored(either_google.document(doc, comments=True)) == {comment_id: "", "last": "hree"}
    with pytest.raises(GoogleError, match="author"):
        either_google.edit(doc, [{"deleteComment": {"commentId": comment_id}}], email=USER)
    removals = [
        {"deleteComment": {"commentId": comment_id}},
        {"deleteNamedRange": {"name": "last"}},
    ]
    either_google.edit(doc, removals)
    assert anchored(either_google.document(doc, comments=True)) == {}


@pytest.mark.parametrize("verdict", ["accept", "reject", "delete"])
def test_a_settled_suggestion_is_the_direct_edit_or_nothing(either_google, verdict):
    source = markdown_document("one\n\ntwo\n\n**three** four")
    requests = [
        restyle(15, 17, italic=True),
        insert(14, "!\n"),
        delete(9, 11),
        bullets(5, 6),
        name_style(1, "HEADING_1"),
    ]
    doc, expected = either_google.add_document(source), either_google.add_document(source)
    if verdict == "accept":
        either_google.edit(expected, requests)
    wanted = snapshot(either_google.document(expected), ids=False)
    ids = created(either_google.edit(doc, requests, suggest=True))
    assert texts(either_google.document(doc)) == ["one", "two", "three!", " four"]
    view = "PREVIEW_SUGGESTIONS_ACCEPTED" if verdict == "accept" else "PREVIEW_WITHOUT_SUGGESTIONS"
    assert snapshot(either_google.document(doc, view), ids=False) == wanted
    either_google.edit(doc, [{f"{verdict}Suggestion": {"suggestionId": each}} for each in ids])
    assert snapshot(either_google.document(doc), ids=False) == wanted


EDITS = st.lists(st.tuples(st.integers(0, 99), st.integers(0, 4), st.text("ab\n", max_size=4)))


@given(st.sampled_from(DIALECTS), EDITS)
def test_any_batch_of_edits_gives_the_text_that_a_string_would(dialect, edits):
    google, text, requests = Sandbox(dialect), "one\ntwo\nthree", [insert(1, "\x00")]
    doc = google.add_text(text)
    for place, length, new in edits:
        start = place % (len(text) + 1)
        end = min(start + length, len(text))
        requests += [delete(start + 1, end + 1)] * (end > start) + [insert(start + 1, new)] * bool(
            new
        )
        text = text[:start] + new + text[end:]
    google.edit(doc, requests)
    body = google.document(doc)["tabs"][0]["documentTab"]["body"]
    assert texts({"body": body}) == text.split("\n")
    assert body["content"][-1]["endIndex"] == len(text) + 2


def test_depth_counts_from_the_shallowest_new_item_and_old_items_are_left(google):
    doc = google.add_text("un\n\t\tdos\n\t\t\ttres")
    google.edit(doc, [bullets(1, 2), bullets(4, 12), insert(1, "\t"), bullets(1, 3)])
    found = [(line.text, line.bullet.get("nestingLevel", 0)) for line in lines(google, doc)]
    assert found == [("\tun", 0), ("dos", 0), ("tres", 1)]


def test_a_suggestion_joins_only_its_authors_own(google):
    doc = google.add_text("ab")
    replies = [
        google.edit(doc, [insert(2, "x")], suggest=True, email=email)
        for email in (USER, USER, "other@example.com")
    ]
    assert [len(created(reply)) for reply in replies] == [1, 0, 1]
    assert replies[1]["suggestionResponses"] == [
        {"updatedSummarySuggestionIds": created(replies[0])}
    ]
