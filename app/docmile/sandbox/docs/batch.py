"""``batchUpdate``: requests run in order, each on the result of the last."""

from collections.abc import Callable

from docmile.importers import JsonDict
from docmile.sandbox.behaviour import Features
from docmile.sandbox.docs import anchors, bullets, structure, styles, suggestions, tables
from docmile.sandbox.docs.deletion import delete_content_range
from docmile.sandbox.docs.edit import Edit
from docmile.sandbox.docs.insertion import insert_text
from docmile.sandbox.docs.replacement import replace_all_text
from docmile.sandbox.errors import GoogleError, Invalid, denied

Handler = Callable[[Edit, JsonDict], JsonDict]

_SUGGESTIBLE: dict[str, Handler] = {
    "insertText": insert_text,
    "deleteContentRange": delete_content_range,
    "replaceAllText": replace_all_text,
    "updateTextStyle": styles.update_text_style,
    "updateParagraphStyle": styles.update_paragraph_style,
    "createParagraphBullets": bullets.create_paragraph_bullets,
    "deleteParagraphBullets": bullets.delete_paragraph_bullets,
    "createFootnote": structure.create_footnote,
}
_DIRECT: dict[str, Handler] = {
    "createNamedRange": anchors.create_named_range,
    "deleteNamedRange": anchors.delete_named_range,
    "addDocumentTab": structure.add_document_tab,
    "deleteTab": structure.delete_tab,
    **tables.HANDLERS,
}
_COMMENTS: dict[str, Handler] = {
    "insertComment": anchors.insert_comment,
    "deleteComment": anchors.delete_comment,
    "addCommentReply": anchors.add_comment_reply,
    "deleteCommentReply": anchors.delete_comment_reply,
}
_VERDICTS: dict[str, Handler] = {
    "acceptSuggestion": suggestions.accept_suggestion,
    "rejectSuggestion": suggestions.reject_suggestion,
    "deleteSuggestion": suggestions.delete_suggestion,
}
_HANDLERS = _SUGGESTIBLE | _DIRECT | _COMMENTS | _VERDICTS


def unavailable(feature: str) -> GoogleError:
    return GoogleError(400, f"{feature} is not available to this project (Developer Preview).")


def apply_batch(edit: Edit, requests: list[JsonDict], features: Features) -> JsonDict:
    """Change ``edit.document`` and give the reply. After a failure that copy is to be dropped."""
    if not requests:
        raise GoogleError(400, "Must specify at least one request.")
    kinds = {kind for request in requests for kind in request}
    _check_allowed(edit, kinds, features)
    comments = dict(edit.document.comments)
    replies, affected = [], []
    for number, request in enumerate(requests):
        edit.affected = {}
        replies.append(_apply(edit, number, request))
        affected.append(edit.affected)
    reply: JsonDict = {"replies": replies}
    if edit.suggesting or any(affected):
        reply["suggestionResponses"] = affected
    if kinds & _COMMENTS.keys():
        reply["commentUpdateState"] = "ALL_SAVED"
        if features.comments == "unsaved":
            edit.document.comments = comments
            reply["commentUpdateState"] = "ALL_FAILED_UNKNOWN_REASON"
    return reply


def _check_allowed(edit: Edit, kinds: set[str], features: Features) -> None:
    if features.suggestions == "refused" and (edit.suggesting or kinds & _VERDICTS.keys()):
        raise unavailable("WriteControl.writeMode SUGGEST, with the suggestion requests,")
    if features.comments == "refused" and kinds & _COMMENTS.keys():
        # Such a project's requests are stripped of the fields that it may not use.
        raise GoogleError(400, "Invalid requests[0]: No request set.")
    edits = kinds - _COMMENTS.keys() - _VERDICTS.keys()
    if edits and not (edit.may_edit or edit.suggesting):
        raise denied()


def _apply(edit: Edit, number: int, request: JsonDict) -> JsonDict:
    if len(request) != 1:
        raise GoogleError(400, f"Invalid requests[{number}]: Exactly one request must be set.")
    ((kind, fields),) = request.items()
    try:
        if kind not in _HANDLERS:
            raise Invalid("The sandbox does not implement this request.")
        if edit.suggesting and kind in _DIRECT:
            raise Invalid("This request cannot be applied as a suggestion.")
        return _HANDLERS[kind](edit, fields)
    except Invalid as problem:
        raise GoogleError(400, f"Invalid requests[{number}].{kind}: {problem}") from None
