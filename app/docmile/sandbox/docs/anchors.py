"""Named ranges and comments. Both are tied to characters, and so move with them."""

from docmile.importers import JsonDict
from docmile.sandbox.docs.edit import Edit
from docmile.sandbox.docs.load import tie
from docmile.sandbox.docs.model import Thread, new_id, without
from docmile.sandbox.docs.render import render_thread
from docmile.sandbox.docs.segment import OBJECT, from_units, to_units
from docmile.sandbox.errors import GoogleError, Invalid

_LONGEST_NAME = 256
_LONGEST_COMMENT = 2048
_STATUS_AFTER = {"RESOLVE": "RESOLVED", "REOPEN": "OPEN"}


def create_named_range(edit: Edit, request: JsonDict) -> JsonDict:
    name = request.get("name", "")
    if not 1 <= len(to_units(name)) <= _LONGEST_NAME:
        raise Invalid(f"The name must have between 1 and {_LONGEST_NAME} characters.")
    tab, segment, start, end = edit.range(request)
    range_id = new_id("kix.")
    tab.range_names[range_id] = name
    tie(segment, start, end, range_id)
    return {"createNamedRange": {"namedRangeId": range_id}}


def delete_named_range(edit: Edit, request: JsonDict) -> JsonDict:
    if ("name" in request) == ("namedRangeId" in request):
        raise Invalid("Exactly one of a name and a named range ID must be specified.")
    tabs, range_id = edit.tabs(request), request.get("namedRangeId")
    if range_id is not None and all(range_id not in tab.range_names for tab in tabs):
        raise Invalid(f"No named range with ID: {range_id}")
    for tab in tabs:
        tab.range_names = {
            each: name
            for each, name in tab.range_names.items()
            if each != range_id and name != request.get("name")
        }
    return {}


def insert_comment(edit: Edit, request: JsonDict) -> JsonDict:
    content = _content(request, least=1)
    _, segment, start, end = edit.range(request)
    quote = "".join(each.block.text[each.start : each.end] for each in segment.pieces(start, end))
    assignee = request.get("assigneeEmailAddress")
    fields: JsonDict = {
        "commentId": new_id("c"),
        "anchorId": new_id("kix."),
        "headPost": edit.post(content) | ({"assigneeEmail": assignee} if assignee else {}),
        "plainTextQuote": from_units(quote.replace(OBJECT, "")),
        "status": "OPEN",
    }
    tie(segment, start, end, fields["anchorId"])
    thread = edit.document.comments[fields["commentId"]] = Thread(edit.author, fields)
    return {"insertComment": {"commentThread": render_thread(thread, edit.author)}}


def delete_comment(edit: Edit, request: JsonDict) -> JsonDict:
    if _thread(edit, request).author != edit.author:
        raise Invalid("Only its author can delete a comment.")
    del edit.document.comments[request["commentId"]]
    return {}


def add_comment_reply(edit: Edit, request: JsonDict) -> JsonDict:
    thread, asked = _thread(edit, request), request.get("post", {})
    action = asked.get("commentAction")
    status = _STATUS_AFTER.get(action)
    post = edit.post(_content(asked, least=0 if status else 1))
    post |= {"commentAction": action} if status else {}
    fields = thread.fields | {"replies": [*thread.fields.get("replies", ()), post]}
    fields |= {"status": status} if status else {}
    repliers = thread.repliers | {post["postId"]: edit.author}
    edit.document.comments[request["commentId"]] = Thread(thread.author, fields, repliers)
    return {"addCommentReply": {"post": post}}


def delete_comment_reply(edit: Edit, request: JsonDict) -> JsonDict:
    thread, post_id = _thread(edit, request), request.get("postId", "")
    posts = {post["postId"]: post for post in thread.fields.get("replies", ())}
    if thread.repliers.get(post_id) != edit.author or "commentAction" in posts[post_id]:
        raise Invalid("Only its author can delete a reply, and only one without an action.")
    # The reference has a flag for deleted posts, and does not say when they are listed.
    posts[post_id] = {"postId": post_id, "deleted": True}
    fields = thread.fields | {
        "replies": [p for p in posts.values() if edit.contrary or "deleted" not in p]
    }
    repliers = without(thread.repliers, post_id)
    edit.document.comments[request["commentId"]] = Thread(thread.author, fields, repliers)
    return {}


def _thread(edit: Edit, request: JsonDict) -> Thread:
    comment_id = request.get("commentId", "")
    if comment_id not in edit.document.comments:
        raise GoogleError(404, f"Comment with ID {comment_id} does not exist.")
    return edit.document.comments[comment_id]


def _content(post: JsonDict, least: int) -> str:
    content: str = post.get("content", "")
    if not least <= len(content.encode(errors="surrogatepass")) <= _LONGEST_COMMENT:
        raise Invalid(f"The content must not be empty or exceed {_LONGEST_COMMENT} bytes.")
    return content
