"""Replaces one expression or statement, however it is spaced."""

import re

from docmile.document import Selection
from docmile.edits import Change
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.code.fallback import as_text_change
from docmile.tools.code.grammars import Syntax, extent
from docmile.tools.code.indentation import fit, unfenced
from docmile.tools.code.listing import Listing
from docmile.tools.shared.passage import TextEdit, edited
from docmile.tools.shared.recovery import CONTEXT, trying
from docmile.tools.shared.spacing import Offsets, loose_matches
from docmile.tools.shared.targets import narrowed

_BINDS = re.compile(
    r"binary_|unary_|_operator|attribute|member_expression|field_(access|expression)|subscript"
)
_STRING = re.compile(r"""'[^'\n]*'|"[^"\n]*["]""")
_ATTRIBUTE_FIELDS = ("attribute", "property", "field")


def replace_node(
    listing: Listing, paragraph_id: int, quote: str, code: str, scope: Selection | None
) -> Change:
    quote = unfenced(quote)
    matches = list(loose_matches(listing.folded, quote))
    matches = matches or list(loose_matches(listing.folded, quote.removesuffix(";")))

    def only(candidates: list[Offsets]) -> Offsets:
        found = narrowed(
            candidates,
            lambda match: listing.in_scope(match, scope),
            # White space does count inside a string.
            lambda match: _STRING.findall(listing.text, *match) == _STRING.findall(quote),
            lambda match: listing.touches(match, paragraph_id),
        )
        if len(found) > 1:
            raise Refused("AMBIGUOUS.node", node=excerpt(quote), count=len(found))
        if not found:
            raise Refused("HALLUCINATION.node", node=excerpt(quote))
        return found[0]

    if nodes := [match for match in matches if _stands_alone(listing, match)]:
        return listing.change([_grouped(listing, _edit(listing, only(nodes), code))])
    with trying(CONTEXT):
        in_code = [match for match in matches if listing.is_code(match)]
        return as_text_change(listing, [_edit(listing, only(in_code), code)])


def _stands_alone(listing: Listing, match: Offsets) -> bool:
    """Whether it is a node, and not just the name after a dot."""
    if (node := listing.node(match)) is None:
        return False
    parent = node.parent
    return not parent or node not in map(parent.child_by_field_name, _ATTRIBUTE_FIELDS)


def _edit(listing: Listing, match: Offsets, code: str) -> TextEdit:
    (start, end), text = match, fit(code, listing, match[0])
    closed = listing.source.startswith(";", end)
    is_block = text.endswith("}") and _is_statement(listing, match)
    if closed and (not text or text.endswith(";") or is_block):
        end += 1
    elif listing.source[end - 1] == ";" and text and not text.endswith((";", "}")):
        text += ";"
    first, last = listing.line_start(start), listing.line_end(end)
    if not text and not (listing.source[first:start] + listing.source[end:last]).strip():
        # A statement that is removed takes its line with it.
        start, end = (first - 1, last) if first else (0, min(last + 1, len(listing.source)))
    return TextEdit(start, end, text)


def _is_statement(listing: Listing, match: Offsets) -> bool:
    before = listing.source[listing.line_start(match[0]) : match[0]].strip()
    return not before or before.endswith((";", "{", "}", ")", "else"))


def _grouped(listing: Listing, edit: TextEdit) -> TextEdit:
    """Brackets for an expression that the operator beside it would otherwise tear apart."""
    old = listing.node((edit.start, edit.end))
    if not (edit.text and old and old.parent and _BINDS.search(old.parent.type)):
        return edit
    after = Syntax(edited(listing.source, [edit]), listing.syntax.grammar)
    written = edit.start, edit.start + len(edit.text)
    new = after.node_at(*written)
    return edit if new and extent(new) == written else edit._replace(text=f"({edit.text})")
