"""The functions, classes and methods of some code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from docmile.tools.code.grammars import Syntax, ancestors, extent

CLASSES = frozenset(
    {
        "abstract_class_declaration",
        "class_declaration",
        "class_definition",
        "class_specifier",
        "enum_declaration",
        "enum_specifier",
        "interface_declaration",
        "namespace_definition",
        "record_declaration",
        "struct_specifier",
    }
)
FUNCTIONS = frozenset(
    {
        "arrow_function",
        "constructor_declaration",
        "function_declaration",
        "function_definition",
        "function_expression",
        "generator_function_declaration",
        "lambda",
        "method_declaration",
        "method_definition",
    }
)
_HOLDERS = ("variable_declarator", "field_definition", "public_field_definition")
_WRAPPERS = ("decorated_definition", "export_statement", "template_declaration")
_SEMICOLON = re.compile(r"[ \t]*;")


class CodeDefinition(NamedTuple):
    path: tuple[str, ...]
    """The names of what holds it, then its own."""
    node: Node
    starts: tuple[int, int, int]
    """Of the definition itself, of its decorators or ``export``, and of the comments above."""
    end: int
    parameters: str
    """Without white space; it tells overloads apart."""

    @property
    def is_class(self) -> bool:
        return self.node.type in CLASSES

    def holds(self, start: int, end: int) -> bool:
        return start <= self.end and self.starts[1] <= end


def definitions(syntax: Syntax) -> list[CodeDefinition]:
    return [definition for node in syntax.nodes() if (definition := _definition(syntax, node))]


def path_of(name: str) -> tuple[str, ...]:
    """``Cart.total``, ``Cart::total`` and ``Cart.total()`` are all ``("Cart", "total")``."""
    return tuple(re.split(r"\.|::", "".join(name.split()).removesuffix("()")))


def _definition(syntax: Syntax, node: Node) -> CodeDefinition | None:
    if not (own := _name(syntax, node)):
        return None
    outer = [_name(syntax, holder) for holder in ancestors(node)]
    path = tuple(part for name in reversed([own, *outer]) if name for part in path_of(name))
    whole = node
    if node.type == "variable_declarator" and node.parent and node.parent.named_child_count == 1:
        whole = node.parent
    start, end = extent(whole)
    if semicolon := _SEMICOLON.match(syntax.source, end):
        end = semicolon.end()
    while whole.parent and whole.parent.type in _WRAPPERS:
        whole = whole.parent
    decorated = [whole, *_leading(syntax, whole, "decorator")][-1]
    commented = [decorated, *_leading(syntax, decorated, "comment")][-1]
    starts = _after_annotations(node) or start, extent(decorated)[0], extent(commented)[0]
    parameters = (_declarator(node) or node).child_by_field_name("parameters")
    return CodeDefinition(path, node, starts, end, "".join(syntax.text(parameters).split()))


def _after_annotations(node: Node) -> int | None:
    """Where a Java definition starts but for its annotations, which the grammar puts inside it."""
    first, *rest = node.children
    if first.type != "modifiers":
        return None
    plain = (part for part in (*first.children, *rest) if not part.type.endswith("annotation"))
    return extent(next(plain))[0]


def _name(syntax: Syntax, node: Node) -> str:
    field = node.child_by_field_name
    if node.type in _HOLDERS:
        value = field("value")
        is_function = value is not None and value.type in FUNCTIONS
        return syntax.text(field("name") or field("property")) if is_function else ""
    if node.type in CLASSES:
        return syntax.text(field("name")) if field("body") else ""
    if node.type not in FUNCTIONS or node.type == "function_expression":
        return ""
    declarator = _declarator(node)
    return syntax.text(
        declarator.child_by_field_name("declarator") if declarator else field("name")
    )


def _declarator(node: Node) -> Node | None:
    """The part of a C++ function that has its name, beneath any ``*`` and ``&``."""
    inner = node.child_by_field_name("declarator")
    while inner is not None and inner.type != "function_declarator":
        inner = inner.named_children[-1] if inner.named_children else None
    return inner


def _leading(syntax: Syntax, node: Node, kind: str) -> Iterator[Node]:
    """The decorators or comments on the lines just above a node, nearest first."""
    while previous := node.prev_named_sibling or _before_block(node):
        start, end = extent(previous)
        alone = not syntax.source[syntax.source.rfind("\n", 0, start) + 1 : start].strip()
        adjacent = syntax.source.count("\n", end, extent(node)[0]) <= 1
        if not (previous.type.endswith(kind) and alone and adjacent):
            return
        yield (node := previous)


def _before_block(node: Node) -> Node | None:
    """Python's grammar hangs a comment that opens a block outside that block."""
    parent = node.parent
    return parent.prev_named_sibling if parent and parent.start_byte == node.start_byte else None
