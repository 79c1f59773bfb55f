"""A code block as the text that a compiler would see."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from tree_sitter import Node

from docmile.document import CodeBlock, Document, Span
from docmile.edits import Change
from docmile.errors import Refused
from docmile.tools.code.grammars import Syntax, detect, extent
from docmile.tools.code.literals import Literals
from docmile.tools.shared.passage import Passage, TextEdit
from docmile.tools.shared.spacing import Offsets
from docmile.tools.shared.targets import known_paragraph

_BLANKS = re.compile(r"[ \t]*")


class Listing(Passage):
    """``source`` has the offsets of ``text``, with plain line breaks and spaces."""

    def __init__(self, document: Document, block: CodeBlock) -> None:
        spans = [paragraph.span for paragraph in block.paragraphs]
        if block.kind == "native":
            spans[0] = spans[0]._replace(start=block.paragraphs[0].runs[0].end)
            spans[-1] = spans[-1]._replace(end=block.paragraphs[-1].runs[-1].offset)
        super().__init__(document, spans)
        self.source = self.text.replace("\v", "\n").replace("\u00a0", " ")

    @property
    def syntax(self) -> Syntax:
        return detect(self.source)

    @cached_property
    def literals(self) -> Literals:
        return Literals(self.source, self.syntax.grammar)

    def is_code(self, found: Offsets) -> bool:
        """Whether a match is more than words in a string or a comment."""
        return self.is_node(found) or not self.literals.around(*found)

    def is_node(self, found: Offsets) -> bool:
        return self.node(found) is not None

    def node(self, found: Offsets) -> Node | None:
        """The node that a match is, but for a closing semicolon, if the code parses."""
        node = self.syntax.node_at(*found) if self.syntax.parses else None
        if node is None or node.type in ("string_content", "string_fragment"):
            return None
        start, end = extent(node)
        return (
            node if start == found[0] and self.source[found[1] : end].strip() in ("", ";") else None
        )

    def line_start(self, offset: int) -> int:
        return self.source.rfind("\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        end = self.source.find("\n", offset)
        return len(self.source) if end < 0 else end

    def indent_at(self, offset: int) -> str:
        blanks = _BLANKS.match(self.source, self.line_start(offset))
        return blanks[0] if blanks else ""

    def span_at(self, offset: int) -> Span:
        return self.spans_of(offset, offset)[0]

    def change(self, edits: Iterable[TextEdit]) -> Change:
        """New lines and indents are written as the block writes its own."""
        soft_breaks = self.text.count("\v") > self.text.count("\n")
        hard_indents = "\u00a0\u00a0" in self.text

        def written(text: str) -> str:
            if hard_indents:
                text = re.sub(r"(?<=\n) +", lambda blanks: "\u00a0" * len(blanks[0]), text)
            return text.replace("\n", "\v") if soft_breaks else text

        return super().change(edit._replace(text=written(edit.text)) for edit in edits)


def block_at(document: Document, paragraph_id: int) -> CodeBlock | None:
    if paragraph_id not in document.code_ids:
        return None
    blocks = document.code_blocks
    return blocks[bisect_right(blocks, paragraph_id, key=lambda b: b.paragraphs[0].id) - 1]


def listing_at(document: Document, paragraph_id: int) -> Listing | None:
    block = block_at(document, paragraph_id)
    return Listing(document, block) if block else None


def required_listing(document: Document, paragraph_id: int) -> Listing:
    if listing := listing_at(document, known_paragraph(document, paragraph_id).id):
        return listing
    raise Refused("NOT_CODE", id=paragraph_id)
