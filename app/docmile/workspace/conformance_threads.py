"""The checks of ``docmile doctor --live`` on comments, settling suggestions, and tabs."""

from docmile.workspace.errors import FeatureUnavailable
from docmile.workspace.replies import reported_suggestions
from docmile.workspace.scratch import Scratch, delete, insert, span
from docmile.workspace.transport import ApiJson


def a_comment_follows_its_text_and_takes_replies(scratch: Scratch) -> bool:
    reply = scratch.start("abcdef", {"insertComment": {"content": "Check", "range": span(3, 5)}})
    if reply.get("commentUpdateState") != "ALL_SAVED":
        raise FeatureUnavailable("FEATURE_UNAVAILABLE")
    made = reply["replies"][-1]["insertComment"]["commentThread"]
    id_ = {"commentId": made["commentId"]}

    def post(**fields: str) -> ApiJson:
        return {"addCommentReply": id_ | {"post": fields}}

    def listed() -> list[ApiJson]:
        return [t for t in scratch.document.get("comments", ()) if id_.items() <= t.items()]

    scratch.write(insert(4, "x"), delete(3, 4), post(content="Yes"), post(commentAction="RESOLVE"))
    thread, ranges = listed()[0], scratch.tab["commentAnchors"][made["anchorId"]]["ranges"]
    said = thread["replies"][0]
    removal = {"deleteCommentReply": id_ | {"postId": said["postId"]}}
    scratch.write(removal, post(commentAction="REOPEN"), {"deleteComment": id_})
    return (
        [(each["startIndex"], each["endIndex"]) for each in ranges] == [(3, 5)]
        and (thread["status"], listed()) == ("RESOLVED", [])
        and all(each["author"].get("me") for each in (thread["headPost"], said))
    )


def suggestions_are_accepted_and_rejected_by_id(scratch: Scratch) -> bool:
    scratch.start("abcde")
    made = reported_suggestions(scratch.write(insert(5, "x"), delete(1, 2), suggest=True))
    if not made:
        raise FeatureUnavailable("FEATURE_UNAVAILABLE")
    insertion, deletion = ({"suggestionId": made[end]} for end in (0, -1))
    scratch.write({"rejectSuggestion": insertion}, {"acceptSuggestion": deletion})
    return scratch.text == "bcde\n"


def a_tab_comes_blank_and_last_and_goes(scratch: Scratch) -> bool:
    count = len(scratch.document["tabs"])
    scratch.write({"addDocumentTab": {"tabProperties": {"title": "Docmile check"}}})
    tab = scratch.document["tabs"][-1]
    if tab["tabProperties"]["title"] != "Docmile check":
        return False
    scratch.write({"deleteTab": {"tabId": tab["tabProperties"]["tabId"]}})
    blank = tab["documentTab"]["body"]["content"][-1]["endIndex"] == 2
    return blank and len(scratch.document["tabs"]) == count


THREAD_CHECKS = (
    a_comment_follows_its_text_and_takes_replies,
    suggestions_are_accepted_and_rejected_by_id,
    a_tab_comes_blank_and_last_and_goes,
)
