"""What can be done with an earlier reply to an ask."""

from apiflask import APIBlueprint
from flask import Response
from pydantic import Field, NonNegativeInt

from docmile.document import Span
from docmile.service import apply, comments, metering, replies, reply_states
from docmile.service.schemas.results import ApplyResult, CommentResult, Rating
from docmile.service.schemas.selections import Located
from docmile.web.api.shapes import Body, Numbers
from docmile.web.context import caller

blueprint = APIBlueprint("replies", __name__)


class Whereabouts(Body):
    """A citation's, highlight's or change's place, as the reply gave it."""

    paragraph_id: int
    start: NonNegativeInt
    end: NonNegativeInt


class Fixes(Body):
    highlights: Numbers
    suggest: bool = False
    mend: int | None = None
    """Which of their ``mends`` to write, from 1. Without it, none is."""


class Comments(Body):
    highlights: Numbers | None = None
    """Without it, all of them."""


class SettingAside(Body):
    changes: Numbers = Field([])
    highlights: Numbers = Field([])
    aside: bool = True
    """False brings them back."""


class Feedback(Body):
    rating: Rating | None
    """Null takes a rating back."""


@blueprint.post("/replies/<reply_id>/locate")
@blueprint.input(Whereabouts, arg_name="body")
@blueprint.output(Located)
def locate(reply_id: str, body: Whereabouts) -> Located:
    """Find where some text of a reply is now."""
    return replies.locate(caller(), reply_id, Span(body.paragraph_id, body.start, body.end))


@blueprint.post("/replies/<reply_id>/fixes")
@blueprint.input(Fixes, arg_name="body")
@blueprint.output(ApplyResult)
def fix_highlights(reply_id: str, body: Fixes) -> ApplyResult:
    """Write the replacements that highlights offer."""
    return apply.fix_highlights(
        caller(), reply_id, body.highlights, suggest=body.suggest, mend=body.mend
    )


@blueprint.post("/replies/<reply_id>/comments")
@blueprint.input(Comments, arg_name="body")
@blueprint.output(CommentResult)
def post_comments(reply_id: str, body: Comments) -> CommentResult:
    """Post highlights as comments anchored to their text."""
    return comments.post_comments(caller(), reply_id, body.highlights)


@blueprint.post("/replies/<reply_id>/aside")
@blueprint.input(SettingAside, arg_name="body")
@blueprint.output({}, status_code=204)
def set_aside(reply_id: str, body: SettingAside) -> Response:
    """Discard changes and dismiss highlights. One with a `key` stays hidden in later replies."""
    reply_states.set_aside(caller(), reply_id, body.changes, body.highlights, aside=body.aside)
    return Response(status=204)


@blueprint.put("/replies/<reply_id>/feedback")
@blueprint.input(Feedback, arg_name="body")
@blueprint.output({}, status_code=204)
def give_feedback(reply_id: str, body: Feedback) -> Response:
    """Rate a reply."""
    metering.give_feedback(caller(), reply_id, body.rating)
    return Response(status=204)
