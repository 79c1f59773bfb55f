"""Lists a document's comments and pending suggestions."""

from collections.abc import Iterable

from docmile.document import Document
from docmile.document.threads import (
    DELETED,
    INSERTED,
    CommentThread,
    Post,
    SuggestionThread,
    anchored_spans,
    comment_threads,
    shows_comments,
    suggestion_threads,
)
from docmile.messages import Notice
from docmile.service.caller import Caller
from docmile.service.schemas.results import Message, Place
from docmile.service.schemas.threads import CommentView, PostView, SuggestionView, ThreadList
from docmile.workspace.ids import document_id


def list_threads(caller: Caller, doc: str) -> ThreadList:
    """The comments and pending suggestions, in one read."""
    document = caller.read(document_id(doc))
    comments = [_comment(document, each) for each in comment_threads(document).values()]
    comments.sort(
        key=lambda c: (c.resolved, not c.places, [(p.paragraph_id, p.start) for p in c.places])
    )
    hidden = "COMMENTS_HIDDEN" if document.suggestions_inline else "COMMENTS_HIDDEN.viewer"
    return ThreadList(
        document_id=document.id,
        comments=comments,
        suggestions=[_suggestion(document, s) for s in suggestion_threads(document).values()],
        warnings=[] if shows_comments(document) else [Message.of(Notice(hidden), caller.language)],
    )


def _comment(document: Document, thread: CommentThread) -> CommentView:
    return CommentView(
        comment_id=thread.id,
        resolved=thread.resolved,
        quote=thread.quote,
        places=[Place.of(document, span) for span in anchored_spans(document, thread.anchors)],
        posts=_posts([thread.head, *thread.replies]),
    )


def _suggestion(document: Document, thread: SuggestionThread) -> SuggestionView:
    return SuggestionView(
        suggestion_id=thread.id,
        author=thread.author,
        inserted=thread.text(INSERTED),
        deleted=thread.text(DELETED),
        places=[Place.of(document, span) for span in thread.spans],
        posts=_posts(thread.replies),
    )


def _posts(posts: Iterable[Post]) -> list[PostView]:
    return [PostView.model_validate(post._asdict() | {"post_id": post.id}) for post in posts]
