import pytest

from docmile.edits import apply_steps
from docmile.service.ask import AskRequest, ask
from docmile.service.comments import post_comments
from docmile.service.threads import list_threads
from docmile.tools import resolve
from tests.support.editing import Writer, codes, failure, marked
from tests.support.models import uses
from tests.support.snapshots import snapshot, texts

ANNA = "anna@example.com"


@pytest.fixture
def page(either_google, make_caller, no_pauses):
    return Writer(either_google, make_caller(either_google), "Hola 😀 **mon** bonic\n\nFins dema")


def comment(text="Segur?", find="mon", paragraph_id=1):
    return {"tool": "add_comment", "paragraph_id": paragraph_id, "find": find, "text": text}


def reply(comment_id, **arguments):
    return {"tool": "reply_to_comment", "comment_id": comment_id} | arguments


def listed(page):
    return list_threads(page.caller, page.id)


def said(page):
    return [
        ([place.text for place in each.places], [post.text or post.action for post in each.posts])
        for each in listed(page).comments
    ]


def annas_comment(page):
    request = {"insertComment": {"content": "Per què?", "range": {"startIndex": 1, "endIndex": 5}}}
    made = page.google.edit(page.id, [request], email=ANNA)["replies"][0]
    return made["insertComment"]["commentThread"]["commentId"]


def annas_suggestion(page, accept):
    """She suggests deleting the first word."""
    request = {"deleteContentRange": {"range": {"startIndex": 1, "endIndex": 6}}}
    page.google.edit(page.id, [request], suggest=True, email=ANNA)
    (found,) = listed(page).suggestions
    assert (found.author, found.deleted, found.inserted) == ("Anna", "Hola ", "")
    return {"tool": "settle_suggestion", "suggestion_id": found.suggestion_id, "accept": accept}


def test_a_comment_beside_an_edit_is_one_write_undone_and_redone(page):
    before = snapshot(page.raw())
    result = page.apply(("Hola", "Bon dia a tothom"), comment(), comment(find=None, paragraph_id=2))
    assert page.google.kinds() == ["read", "write"]
    assert result.applied[1].formatting == ["Comment: “Segur?”"]
    posted = [(["mon"], ["Segur?"]), (["Fins dema"], ["Segur?"])]
    assert said(page) == posted
    page.type("Ei! ", before="Bon")
    undone = page.undo()
    assert (undone.rejected, said(page)) == ([], [])
    assert page.undo(undone.edit_id).rejected == []
    assert said(page) == posted
    assert snapshot(page.raw()) != before


def test_undo_after_posting_highlights_takes_back_the_comments_not_the_edit(page):
    page.apply(("dema", "demà"))
    posted = post_comments(page.caller, page.highlight(("mon", None)))
    assert page.history()[0].edit_id == posted.edit_id
    page.undo()
    assert (said(page), texts(page.raw())[1]) == ([], "Fins demà")


def test_a_finding_is_not_posted_again_in_another_language(google, make_caller):
    from dataclasses import replace

    from docmile.checks.finding import Finding
    from docmile.messages import Notice
    from docmile.service.replies import save_reply

    page = Writer(google, make_caller(google), "Hola mon bonic")

    def post(language, fix):
        caller, document = replace(page.caller, language=language), page.read()
        notice = Notice("THREAD.posted", text=fix)
        found = Finding("model", "model", page.quote("mon"), notice, fix)
        return post_comments(caller, save_reply(caller, document, findings=[found]))

    assert post("ca", "món").posted == [1]
    assert codes(post("es", "món").rejected) == ["ALREADY_POSTED"]
    assert post("es", "mont").posted == [1]


def test_a_comment_that_was_answered_is_not_deleted(page):
    page.apply(comment())
    post = {"commentId": listed(page).comments[0].comment_id, "post": {"content": "Sí"}}
    page.google.edit(page.id, [{"addCommentReply": post}], email=ANNA)
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]
    assert said(page) == [(["mon"], ["Segur?", "Sí"])]


def test_a_comment_whose_words_are_gone_is_still_undone(page):
    page.apply(comment(find="bonic"))
    page.retype(" bonic", "!")
    assert (page.undo().rejected, said(page)) == ([], [])


def test_a_comment_is_undone_though_its_word_now_stands_beside_it(page):
    page.apply(comment(find="mon"))
    page.type("t mon", before=" bonic")
    assert (page.undo().rejected, said(page)) == ([], [])


@pytest.mark.parametrize("role", ["editor", "commenter"])
def test_posts_are_made_once_when_the_reply_is_lost(page, role):
    page.google.share(page.id, page.caller.email, role)
    changes = comment(), reply(annas_comment(page), text="Perquè sí", resolve=True)
    page.google.faults.drop("write", after=True)
    result = page.apply(*changes)
    assert codes(result.warnings) == ["UNDO_INEXACT"]
    assert codes(page.apply(*changes).rejected) == ["ALREADY_POSTED"] * 2
    assert said(page) == [(["mon"], ["Segur?"]), (["Hola"], ["Per què?", "Perquè sí", "resolve"])]
    assert [(p.author, p.me) for p in listed(page).comments[1].posts[:1]] == [("Anna", False)]
    assert page.undo().rejected == []
    assert said(page) == [(["Hola"], ["Per què?", "resolve", "reopen"])]


def test_unsaved_comments_are_reported_beside_the_edit_that_was_saved(page):
    page.google.features.comments = "unsaved"
    result = page.apply(comment(), ("dema", "demà"))
    assert codes(result.rejected) == ["COMMENTS_UNAVAILABLE"]
    assert [view.number for view in (*result.applied, *page.history()[0].changes)] == [2, 2]
    assert page.undo().rejected == []


def test_what_cannot_be_posted_is_refused(page):
    thread = annas_comment(page)
    changes = comment("é" * 1025), comment(find="res"), reply("c0", text="x"), reply(thread)
    assert codes(page.apply(*changes, reply(thread, resolve=False)).rejected) == [
        *("TOO_LARGE", "HALLUCINATION", "UNKNOWN_TARGET", "MISSING_FIELDS", "NO_CHANGE")
    ]
    mixed = page.apply(comment(), ("dema", "demà"), suggest=True)
    assert codes(mixed.rejected) == ["CANNOT_SUGGEST"]
    assert page.apply(comment(), suggest=True).applied


@pytest.mark.parametrize(("accept", "left"), [(True, "😀 mon bonic"), (False, "Hola 😀 mon bonic")])
def test_a_suggestion_is_settled_once_and_says_that_it_stays_so(page, accept, left):
    change, document = annas_suggestion(page, accept), page.read()
    assert codes(page.apply(change, suggest=True).rejected) == ["CANNOT_SUGGEST"]
    page.google.faults.drop("write", after=True)
    assert codes(page.apply(change, ("dema", "demà")).warnings) == ["CANNOT_UNDO"]
    assert (texts(page.raw()), listed(page).suggestions) == ([left, "Fins demà"], [])
    assert codes(page.undo().rejected) == ["CANNOT_UNDO"]
    assert marked(page.raw()) == marked(apply_steps(document, resolve(document, change).steps).raw)
    assert codes(page.apply(change).rejected) == ["UNKNOWN_TARGET"]


def test_a_commenter_cannot_accept_and_a_viewer_is_told_what_is_hidden(page):
    change = annas_suggestion(page, True)
    page.google.share(page.id, page.caller.email, "commenter")
    assert failure(page.apply, change) == "NO_ACCESS"
    page.google.share(page.id, page.caller.email, "viewer")
    assert codes(listed(page).warnings) == ["COMMENTS_HIDDEN"]


def test_a_model_reads_a_thread_and_acts_on_it_in_one_write(model_desk, model_server, google):
    page = Writer(google, model_desk("").caller, "Hola mon bonic\n\nFins dema")
    thread, settling = annas_comment(page), annas_suggestion(page, True)
    model_server.queue(
        uses("comments"),
        uses(settling.pop("tool"), **settling),
        uses("find_replace", paragraph_id=2, find="dema", replace="demà"),
        uses("reply_to_comment", comment_id=thread, text="Fet", resolve=True),
        uses("add_comment", paragraph_id=1, find="bonic", text="Segur?"),
        "Fet.",
    )
    request = AskRequest(
        instruction="Modifica el text segons els comentaris", apply=True, confirm=True
    )
    result = ask(page.caller, page.id, request)
    assert (result.rejected, page.landed()) == ([], 1)
    assert texts(page.raw()) == ["mon bonic", "Fins demà"]
    assert said(page) == [(["bonic"], ["Segur?"]), ([], ["Per què?", "Fet", "resolve"])]


def test_a_comment_keeps_to_its_words_when_its_proposal_has_restyled_more(page):
    proposal = page.propose({"tool": "format_text", "paragraph_id": 1, "italic": True}, comment())
    page.accept(proposal, [1]), page.accept(proposal, [2])
    assert said(page) == [(["mon"], ["Segur?"])]
