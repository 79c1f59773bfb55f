from datetime import timedelta

import pytest

from docmile.document import Span
from docmile.service.comments import post_comments, write_comments
from tests.support.editing import Writer, codes, failure, marked
from tests.support.snapshots import anchored, snapshot, texts


@pytest.fixture
def page(either_google, make_caller, no_pauses):
    return Writer(either_google, make_caller(either_google), "Hola **mon** bonic\n\nFins dema")


def suggested(page):
    runs = (run for paragraph in page.read().paragraphs for run in paragraph.runs)
    found = {"deletion": "", "insertion": ""}
    for run in runs:
        if run.suggestion:
            found[run.suggestion] += run.text
    return found["deletion"], found["insertion"]


def test_suggestions_cover_whole_words_and_undo_withdraws_them(page):
    before = snapshot(page.raw())
    result = page.apply(("mon", "món"), ("dema", "demà"), suggest=True)
    assert result.suggested
    assert page.google.kinds() == ["read", "write"]
    assert suggested(page) == ("mondema", "móndemà")
    page.type("Ei! ", before="Hola")
    withdrawal = page.undo()
    page.retype("Ei! ", "")
    assert snapshot(page.raw()) == before
    assert [(edit.kind, edit.status) for edit in page.history()][1] == ("suggestion", "undone")
    assert page.undo(withdrawal.edit_id).suggested
    assert suggested(page) == ("mondema", "móndemà")


def test_an_accepted_suggestion_has_the_style_of_the_word(page):
    page.apply(("mon", "planeta"), suggest=True)
    accepted = page.google.document(page.id, view="PREVIEW_SUGGESTIONS_ACCEPTED")
    assert marked(accepted)[0] == "Hola **planeta** bonic"


def test_suggestions_that_someone_has_settled_are_not_withdrawn(page):
    page.apply(("dema", "demà"), suggest=True)
    pending = {each for run in page.read()[2].runs for each in run.suggestion_ids}
    page.send(*({"acceptSuggestion": {"suggestionId": each}} for each in pending))
    assert codes(page.undo().rejected) == ["SUGGESTIONS_SETTLED"]
    assert page.lines()[1] == "Fins demà"


@pytest.mark.parametrize("role", ["editor", "commenter"])
def test_a_lost_reply_suggests_once_and_withdraws_only_ours(page, role):
    page.google.share(page.id, page.caller.email, role)
    page.retype("bonic", "gran", suggest=True)
    page.google.faults.drop("write", after=True)
    page.apply(("dema", "demà"), suggest=True)
    assert suggested(page) == ("bonicdema", "grandemà")
    page.undo()
    assert suggested(page) == ("bonic", "gran")


def test_a_commenters_suggestion_is_made_again_if_the_text_moved_under_it(page):
    page.google.share(page.id, page.caller.email, "commenter")
    page.google.faults.before("write", lambda: page.type("Ei! ", before="Hola"))
    page.apply(("dema", "demà"), suggest=True)
    assert suggested(page) == ("dema", "demà")


def test_a_direct_edit_in_place_of_a_suggestion_is_reverted_and_not_tried_again(page):
    before, proposal = snapshot(page.raw()), page.propose(("mon", "món"))
    page.google.features.suggestions = "ignored"
    result = page.accept(proposal, suggest=True)
    assert (result.edit_id, codes(result.rejected)) == (None, ["SUGGESTIONS_UNAVAILABLE"])
    assert snapshot(page.raw()) == before
    page.google.calls.clear()
    assert codes(page.accept(proposal, suggest=True).rejected) == ["SUGGESTIONS_UNAVAILABLE"]
    assert page.google.writes == []
    assert page.accept(proposal).applied


def test_a_new_level_of_a_list_is_not_suggested(page):
    section = {"tool": "upsert_section", "heading": "Llista", "markdown": "- a\n    - b"}
    assert codes(page.apply(section, suggest=True).rejected) == ["CANNOT_SUGGEST"]
    assert page.apply(section).applied


def test_refused_suggestions_write_nothing(page):
    page.google.features.suggestions = "refused"
    assert codes(page.apply(("mon", "món"), suggest=True).rejected) == ["SUGGESTIONS_UNAVAILABLE"]
    assert (page.history(), texts(page.raw())[0]) == ([], "Hola mon bonic")


@pytest.mark.parametrize("role", ["editor", "commenter"])
def test_highlights_become_comments_on_their_words_once(page, role):
    page.google.share(page.id, page.caller.email, role)
    reply = page.highlight(("mon", None), ("dema", None), ("bonic", None))
    page.type("Ei! ", before="Hola")
    page.retype("bonic", "gran")
    page.google.faults.drop("write", after=True)
    result = post_comments(page.caller, reply)
    assert (result.posted, codes(result.rejected)) == ([1, 2], ["STALE"])
    assert codes(post_comments(page.caller, reply, [1]).rejected) == ["ALREADY_POSTED"]
    assert sorted(anchored(page.raw()).values()) == ["dema", "mon"]


def test_a_long_comment_is_cut_to_what_google_takes(page):
    comments = {"k": (Span(1, 0, 4), "é" * 2000), "empty": (Span(1, 0, 4), " ")}
    result = write_comments(page.caller, page.caller.read(page.id), comments)
    assert (result.posted, codes(result.rejected)) == ([1], ["EMPTY_COMMENT"])
    assert page.raw()["comments"][0]["headPost"]["content"].endswith("é…")


@pytest.mark.parametrize("state", ["refused", "unsaved"])
def test_comments_that_google_does_not_keep_are_reported_and_editing_goes_on(page, state):
    reply = page.highlight(("mon", None))
    page.google.features.comments = state
    assert codes(post_comments(page.caller, reply).rejected) == ["COMMENTS_UNAVAILABLE"]
    assert page.apply(("dema", "demà")).applied


def test_a_viewer_can_neither_suggest_nor_comment(page):
    page.google.share(page.id, page.caller.email, "viewer")
    assert failure(page.apply, ("mon", "món"), suggest=True) == "NO_ACCESS"
    assert failure(post_comments, page.caller, page.highlight(("mon", None))) == "NO_ACCESS"


@pytest.mark.parametrize("lost", [False, True])
def test_a_suggestion_that_joins_an_earlier_one_never_takes_it_away(page, lost):
    page.type(".", after="dema")
    page.apply(("dema", "demà"), suggest=True)
    if lost:
        page.google.faults.drop("write", after=True)
    later = page.apply((".", "!"), suggest=True)
    joined = page.google.dialect == "observed"
    assert later.suggested
    assert codes(later.warnings) == ["SUGGESTION_JOINED"] * joined
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"] * joined
    assert suggested(page)[1] == "demà" + "!" * joined
    assert page.apply(("mon", "món"), suggest=True).suggested


def test_suggesting_is_tried_again_after_a_while(page, monkeypatch):
    page.google.features.suggestions = "ignored"
    assert page.apply(("mon", "món"), suggest=True).rejected
    page.google.features.suggestions = "available"
    monkeypatch.setattr("docmile.writer.write.RETRY_SUGGESTING", timedelta(0))
    assert page.apply(("mon", "món"), suggest=True).suggested
