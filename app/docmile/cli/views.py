"""Results as a person reads them in a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from docmile.cli.terminal import styled

if TYPE_CHECKING:
    from docmile.audits.views import FindingView
    from docmile.service.schemas.ask import AskResult
    from docmile.service.schemas.documents import DocumentView
    from docmile.service.schemas.results import (
        ApplyResult,
        ChangeView,
        Citation,
        CommentResult,
        DiffPart,
        Highlight,
        History,
        Message,
    )

_CITATION = re.compile(r"\[\[§\d+\]\]")
_SEVERITIES = {"error": "red", "suggestion": "yellow", "info": "blue"}
# The brackets are Git's for a word diff, and keep it readable where there is no colour.
_DIFF = {"keep": ("{}", ""), "delete": ("[-{}-]", "red"), "insert": ("{{+{}+}}", "green")}
_UNSUPPORTED = "[unsupported]"
_INDENT = " " * 5
_QUOTED_CHARACTERS = 160
_CONTEXT_WORDS = 5
"""On each side of a change: enough to place it, and few enough for one line."""


def document(view: "DocumentView") -> Text:
    width = len(str(len(view.paragraphs)))
    lines = [styled(view.title, "bold")]
    for paragraph in view.paragraphs:
        line = styled(paragraph.text, "bold" if paragraph.kind in ("title", "heading") else "")
        kind = "" if paragraph.kind == "paragraph" else f"  ({paragraph.kind.replace('_', ' ')})"
        lines.append(Text.assemble((f"{paragraph.id:>{width}}  ", "cyan"), line, (kind, "dim")))
    return _lines(lines)


def answer(text: str) -> Text:
    shown = styled(text)
    shown.highlight_regex(_CITATION, "cyan")
    return shown


def reply(result: "AskResult", *, with_answer: bool = True) -> Text:
    if result.context is not None:
        return _lines(_dry_run(result))
    # An offline answer is its own source, and one that cannot be given is its own warning.
    sources = [
        c
        for c in result.citations
        if c.place.text not in result.answer or c.marker > c.paragraph_id
    ]
    warnings = [warning for warning in result.warnings if warning.message != result.answer]
    return _lines(
        [
            *([_with_doubts(result)] if with_answer else []),
            *map(_source, sources),
            *(highlight(found, "H" if result.changes else "") for found in result.highlights),
            *_changes(result.changes),
            *_messages(result.rejected, warnings),
        ]
    )


def next_step(result: "AskResult") -> Text:
    return _lines(filter(None, (_next_step(result), _held(result))))


def _held(result: "AskResult") -> Text:
    numbers = [str(c.number) for c in result.unwritten if c.held]
    if not numbers:
        return Text()
    command = f"docmile accept {result.proposal_id} --only {','.join(numbers)}"
    return Text.assemble("To confirm what may alter the meaning: ", (command, "bold"))


def _next_step(result: "AskResult") -> Text:
    if result.edit_id:
        lasting = any(warning.code == "CANNOT_UNDO" for warning in result.warnings)
        written = _written(result.edit_id, "" if lasting else f"docmile undo {result.document_id}")
        return _lines([written, styled(result.address, "bold")]) if result.address else written
    if result.changes and all(change.held for change in result.changes):
        return Text("Nothing was written.")
    if result.proposal_id:
        why = "It needs confirmation. " if result.intent.requires_confirmation else ""
        command = f"docmile accept {result.proposal_id}"
        what = "what keeps the meaning" if any(change.held for change in result.changes) else "it"
        return Text.assemble(f"Nothing was written. {why}To write {what}: ", (command, "bold"))
    if result.highlights and result.reply_id:
        return Text(f"To post them as comments: docmile comment {result.reply_id}", "dim")
    return Text()


def messages(rejected: "Iterable[Message]", warnings: "Iterable[Message]") -> Text:
    return _lines(_messages(rejected, warnings))


def outcome(result: "ApplyResult") -> Text:
    ending = _written(result.edit_id) if result.edit_id else Text("Nothing was written.")
    return _lines([*_changes(result.applied), *_messages(result.rejected, result.warnings), ending])


def comments(result: "CommentResult") -> Text:
    return _lines(
        [*_messages(result.rejected, []), Text(f"Comments posted: {len(result.posted)}.")]
    )


def history(result: "History") -> Text:
    return _lines(
        Text.assemble(
            (edit.edit_id, "cyan"),
            (f"  {edit.created_at.astimezone():%Y-%m-%d %H:%M}", "dim"),
            f"  {edit.kind:<10}  ",
            (f"{edit.status.replace('_', ' '):<13}  ", "green" if edit.undoable else "dim"),
            styled(edit.summary),
        )
        for edit in result.edits
    ) + _lines([Text(), *_messages([], result.warnings)]) or Text("No edits yet.")


def _dry_run(result: "AskResult") -> Iterator[Text]:
    for name, value in result.intent.model_dump(exclude_none=True).items():
        yield Text.assemble((f"{name}: ", "dim"), styled(str(value)))
    yield from _messages(result.rejected, result.warnings)
    yield styled(f"\n{result.context}")


def _with_doubts(result: "AskResult") -> Text:
    """The answer, with each unsupported claim marked in colour and, for want of it, in words."""
    shown, done = Text(), 0
    for claim in (claim for claim in result.claims if claim.supported is False):
        shown += answer(result.answer[done : claim.start])
        shown += styled(f"{claim.text} {_UNSUPPORTED}", "yellow underline")
        done = claim.end
    return shown + answer(result.answer[done:])


def _source(cited: "Citation") -> Text:
    elsewhere = f"{cited.title}, §{cited.paragraph_id}: " * (cited.marker > cited.paragraph_id)
    line = styled(elsewhere + _shortened(cited.place.text), "dim")
    doubt = f"{_UNSUPPORTED} " if cited.supported is False else ""
    return Text.assemble((f"  §{cited.marker} ", "cyan"), (doubt, "yellow"), line)


def _shortened(text: str) -> str:
    return text if len(text) <= _QUOTED_CHARACTERS else f"{text[:_QUOTED_CHARACTERS]}…"


def highlight(found: "Highlight", letter: str = "") -> Text:
    """A highlight's line.

    Beside a list of changes, a ``letter`` keeps its number from being taken for theirs.
    """
    others = dict.fromkeys(f"§{place.paragraph_id}" for place in found.related)
    others.pop(f"§{found.paragraph_id}", None)
    related = f" ({_shortened(', '.join(others))})" if others else ""
    choices = " | ".join(mend.replacement for mend in found.mends)
    mends = styled(f" → {choices}" if found.mends else "", "green")
    number = f"{letter + str(found.number):>3}. "
    return Text.assemble((number, "dim"), finding_line(found), (related, "cyan"), mends)


def finding_line(found: "Highlight | FindingView") -> Text:
    return Text.assemble(
        (f"§{found.paragraph_id} ", "cyan"),
        (f"{found.severity} ", _SEVERITIES[found.severity]),
        styled(_shortened(found.text_to_highlight), "bold"),
        styled("" if found.replacement is None else f" → {found.replacement}", "green"),
        styled(f"  {found.comment}", "dim"),
    )


def word_diff(diff: "Sequence[DiffPart]") -> Text:
    line = Text()
    for part in diff:
        form, style = _DIFF[part.kind]
        text, words = part.text, part.text.split(" ")
        if part.kind == "keep" and len(words) > _CONTEXT_WORDS + 1:
            if part is diff[-1]:
                text = " ".join([*words[:_CONTEXT_WORDS], "…"])
            elif part is diff[0]:
                text = " ".join(["…", *words[-_CONTEXT_WORDS:]])
        newline = f"\n{_INDENT}" if part.kind == "keep" else "¶"
        line.append(styled(form.format(text.replace("\n", newline)), style))
    return line


def _changes(changes: "Iterable[ChangeView]") -> Iterator[Text]:
    for change in changes:
        line = Text.assemble((f"{change.number:>3}. ", "dim"), (f"§{change.paragraph_id} ", "cyan"))
        notes = change.formatting
        if change.move:
            yield line + styled(notes[0], "green")
            line, notes = Text(_INDENT), notes[1:]
        if (diff := (change.move or change).diff) or not change.move:
            yield line + word_diff(diff)
        yield from _occurrences(change)
        for note in notes:
            yield styled(_INDENT + note, "green")
        if change.address:
            yield styled(_INDENT + change.address, "bold")
        for warning in change.warnings:
            yield styled(_INDENT + warning.message, "yellow")


def _occurrences(change: "ChangeView") -> Iterator[Text]:
    several_tabs = len({each.tab for each in change.occurrences}) > 1
    for each in change.occurrences:
        where = f"{each.tab} " * several_tabs + f"§{each.place.paragraph_id} "
        yield Text.assemble(
            (f"{_INDENT}{change.number}.{each.number} ", "dim"),
            styled(where, "cyan"),
            styled(each.before, "dim"),
            styled(each.place.text),
            styled(each.after, "dim"),
        )


def _messages(rejected: "Iterable[Message]", warnings: "Iterable[Message]") -> Iterator[Text]:
    for message in rejected:
        yield Text.assemble((f"Rejected ({message.code}): ", "red"), styled(message.message))
    # A warning about one change has been shown under it.
    for message in (warning for warning in warnings if warning.number is None):
        yield Text.assemble(("Warning: ", "yellow"), styled(message.message))


def _written(edit_id: str, undo_command: str = "") -> Text:
    line = Text.assemble((f"Written as edit {edit_id}.", "green"))
    return (
        Text.assemble(line, " To take it back: ", (undo_command, "bold")) if undo_command else line
    )


def _lines(lines: Iterable[Text]) -> Text:
    return Text("\n").join(lines)
