"""Gives a paragraph a new text."""

from dataclasses import replace
from typing import Literal

from docmile.document import Document
from docmile.edits import Change, rewrite_span, untagged
from docmile.tools.shared.targets import check_unchanged, paragraph_in, reads_alike, selected
from docmile.tools.tool import Arguments, Number, Options, Text, anywhere, tool


class Rewrite(Arguments):
    """Gives the whole paragraph a new text. A line break starts another paragraph."""

    tool: Literal["rewrite"] = "rewrite"
    paragraph_id: Number
    original_text: Text | None = None
    new_text: Text
    reason: Text | None = None


@tool(Rewrite, rank=20, fit=anywhere, quotes=("original_text",), structural=False, corrects=True)
def rewrite(document: Document, given: Rewrite, options: Options) -> Change:
    """``new_text`` is the whole paragraph, unless ``original_text`` is just the selected part."""
    paragraph = paragraph_in(document, given.paragraph_id, options.scope)
    part = selected(paragraph, options.scope) or paragraph.span
    before, after = paragraph.text[: part.start], paragraph.text[part.end :]
    text, original = given.new_text, given.original_text
    if original is not None and options.tags and original != paragraph.text:
        original = untagged(original)
    whole = original is None or reads_alike(original, paragraph.text)
    if whole or not reads_alike(original or "", document.text_of(part)):
        check_unchanged(paragraph, original)
        if not options.tags and text.startswith(before) and text[len(before) :].endswith(after):
            text = text[len(before) : len(text) - len(after)]
        else:
            part, before, after = paragraph.span, "", ""
    change = rewrite_span(document, part, text, tags=options.tags)
    new_text = before + (untagged(text) if options.tags else text) + after
    return replace(change, reason=given.reason, original_text=paragraph.text, new_text=new_text)
