"""Reads Markdown as the paragraphs, code and tables that a document can hold."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from docmile.edits import Block, Inline
from docmile.errors import Refused

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode as Node

_DEEPEST_LIST = 8
_MOST_NESTING = 100
_SAFE_LINK = re.compile(r"(https?://|mailto:)", re.IGNORECASE)
_BREAKS = {"softbreak": " ", "hardbreak": "\v"}


class Fence(NamedTuple):
    code: str

    def blocks(self) -> list[Block]:
        lines = self.code.split("\n")
        return [Block((Inline(line, code=True),) if line else (), "paragraph") for line in lines]


class Grid(NamedTuple):
    rows: Sequence[Sequence[Block]]


MarkdownItem = Block | Fence | Grid


def read_markdown(markdown: str) -> list[MarkdownItem]:
    """HTML stays text, an image is its description, and only web and mail links are links."""
    from markdown_it.tree import SyntaxTreeNode

    tokens = _parser().parse(markdown)
    nested = (token for block in tokens for token in (block, *(block.children or ())))
    # At its limit the parser drops text without a word.
    if any(token.level >= _MOST_NESTING - 1 for token in nested):
        raise Refused("UNSUPPORTED_MARKDOWN.nesting")
    return list(_items(SyntaxTreeNode(tokens).children, depth=0))


def as_blocks(items: Sequence[MarkdownItem]) -> Iterator[Block]:
    """The paragraphs of items that are not tables."""
    for item in items:
        if not isinstance(item, Grid):
            yield from item.blocks() if isinstance(item, Fence) else [item]


def is_safe_link(address: str) -> bool:
    return _SAFE_LINK.match(address) is not None


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    options = {"html": False, "maxNesting": _MOST_NESTING}
    return MarkdownIt("commonmark", options).enable(["strikethrough", "table"])


def _items(nodes: Sequence["Node"], depth: int) -> Iterator[MarkdownItem]:
    for node in nodes:
        match node.type:
            case "paragraph":
                yield Block(tuple(_runs(node)), "paragraph")
            case "heading":
                yield Block(tuple(_runs(node)), "heading", int(node.tag[1]))
            case "bullet_list":
                yield from _list(node, "bullet", depth)
            case "ordered_list":
                yield from _list(node, "number", depth)
            case "fence" | "code_block":
                yield Fence(node.content.strip("\n"))
            case "table":
                rows = (row.children for part in node.children for row in part.children)
                yield Grid([[Block(tuple(_runs(cell))) for cell in row] for row in rows])
            case _:
                yield from _items(node.children, depth)


def _list(node: "Node", kind: Literal["bullet", "number"], depth: int) -> Iterator[MarkdownItem]:
    for item in node.children:
        leads = bool(item.children) and item.children[0].type == "paragraph"
        runs = tuple(_runs(item.children[0])) if leads else ()
        yield Block(runs, kind, min(depth, _DEEPEST_LIST))
        yield from _items(item.children[leads:], depth + 1)


def _runs(node: "Node", marks: frozenset[str] = frozenset(), link: str = "") -> Iterator[Inline]:
    marks |= {node.type}
    if node.type == "link" and is_safe_link(address := str(node.attrs["href"])):
        link = address
    for child in node.children:
        yield from _runs(child, marks, link)
    if not node.children and (text := _BREAKS.get(node.type) or (node.token and node.content)):
        yield Inline(
            text,
            bold="strong" in marks,
            italic="em" in marks,
            strikethrough="s" in marks,
            code="code_inline" in marks,
            link=link or None,
        )
