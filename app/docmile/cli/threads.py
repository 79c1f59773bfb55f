"""The command that lists comments and suggestions."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from docmile.cli.context import open_client
from docmile.cli.reporting import json_option, report

if TYPE_CHECKING:
    from rich.text import Text

    from docmile.service.schemas.results import Place
    from docmile.service.schemas.threads import PostView, ThreadList


@click.command()
@click.argument("doc")
@json_option
def comments(doc: str, as_json: bool) -> None:
    """List a document's comments and pending suggestions, with their ids."""
    report(open_client().comments(doc), as_json, _view)


def _view(found: "ThreadList") -> "Text":
    from rich.text import Text

    from docmile.cli import views
    from docmile.cli.terminal import styled
    from docmile.messages import excerpt
    from docmile.service.schemas.results import DiffPart

    def heading(id_: str, places: "Sequence[Place]", state: str) -> Text:
        where = f"§{places[0].paragraph_id}" if places else "(on no text)"
        return Text.assemble(styled(f"{id_}  {where}", "cyan"), styled(f"  {state}  ", "dim"))

    def said(posts: "Sequence[PostView]") -> Iterator[Text]:
        for post in posts:
            when = f", {post.created_at.astimezone():%Y-%m-%d %H:%M}" if post.created_at else ""
            action = f"({post.action}) " if post.action else ""
            who = styled(f"    {post.author or 'Anonymous'}{when}: {action}", "dim")
            yield Text.assemble(who, styled(post.text.replace("\n", "\n      ")))

    lines = []
    for comment in found.comments:
        words = " ".join(place.text for place in comment.places) or comment.quote
        state = "resolved" if comment.resolved else "open"
        lines += [heading(comment.comment_id, comment.places, state) + styled(excerpt(words, 120))]
        lines += said(comment.posts)
    for each in found.suggestions:
        sides = (
            DiffPart(kind="delete", text=each.deleted),
            DiffPart(kind="insert", text=each.inserted),
        )
        change = views.word_diff([side for side in sides if side.text]) or Text("(formatting)")
        state = f"suggested by {each.author}" if each.author else "suggested"
        lines += [heading(each.suggestion_id, each.places, state) + change, *said(each.posts)]
    lines += filter(None, [views.messages([], found.warnings)])
    return Text("\n").join(lines) or Text("No comments or suggestions.")
