"""Renames an identifier, and with it nothing that merely has the same spelling."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import regex
from tree_sitter import Node

from docmile.document import Selection
from docmile.edits import Change
from docmile.errors import Refused
from docmile.messages import Notice, excerpt
from docmile.tools.code.definitions import CLASSES, FUNCTIONS
from docmile.tools.code.fallback import as_text_change, words_named
from docmile.tools.code.grammars import Syntax, ancestors, extent
from docmile.tools.code.listing import Listing
from docmile.tools.shared.passage import TextEdit
from docmile.tools.shared.recovery import CONTEXT, trying

_IDENTIFIER = regex.compile(r"#?[\p{XID_Start}_$][\p{XID_Continue}$]*")
_SELVES = frozenset({"self", "cls", "this", "super", "super()", "(*this)"})

# The nodes that reach into something, each with the fields for that thing and for the name.
_ACCESSES = {
    "attribute": ("object", "attribute"),
    "member_expression": ("object", "property"),
    "field_access": ("object", "field"),
    "method_invocation": ("object", "name"),
    "field_expression": ("argument", "field"),
    "qualified_identifier": ("scope", "name"),
}
_FOREIGN_NAMES = ("dotted_name", "scoped_identifier", "field_designator", "nested_type_identifier")
_MEMBER_DECLARATIONS = ("method_definition", "field_definition", "public_field_definition")


class _Use(NamedTuple):
    node: Node
    role: Literal["variable", "member", "access", "keyword", "foreign"]
    """A ``member`` is declared in a class; a ``keyword`` names an argument of a call."""
    of: str = ""
    """The class of a member, the object of an access or the function of a keyword."""
    written: str = "{new}"


def rename(listing: Listing, old: str, new: str, scope: Selection | None) -> Change:
    old, new = old.strip(), new.strip()
    if wrong := [name for name in (old, new) if not _IDENTIFIER.fullmatch(name)]:
        raise Refused("MISSING_FIELDS.identifier", name=excerpt(wrong[0]))
    if new in listing.syntax.grammar.reserved.split():
        raise Refused("BROKEN_CODE", language=listing.syntax.grammar.name)
    if old == new:
        raise Refused("NO_CHANGE")
    uses = _uses(listing.syntax, old) if listing.syntax.parses else []
    if not (ours := _ours(listing.syntax, uses)):
        with trying(CONTEXT):
            return _by_text(listing, old, new, rejected={extent(use.node) for use in uses})
    ours = _selected_locals(listing, ours, scope) or ours
    if _clash(ours, _ours(listing.syntax, _uses(listing.syntax, new))):
        raise Refused("NAME_TAKEN", name=new)
    edits = [TextEdit(*extent(use.node), use.written.format(old=old, new=new)) for use in ours]
    change = listing.change(edits)
    left = sum(use.role == "access" for use in uses) - sum(use.role == "access" for use in ours)
    if left and any(use.role in ("member", "access") for use in ours):
        return replace(change, warnings=(*change.warnings, Notice("ATTRIBUTES_LEFT", count=left)))
    return change


def _by_text(listing: Listing, old: str, new: str, rejected: set[tuple[int, int]]) -> Change:
    if not (found := [word for word in words_named(listing, old) if word not in rejected]):
        raise Refused("UNKNOWN_TARGET.name", name=excerpt(old))
    if words_named(listing, new):
        raise Refused("NAME_TAKEN", name=new)
    return as_text_change(listing, [TextEdit(start, end, new) for start, end in found])


def _uses(syntax: Syntax, name: str) -> list[_Use]:
    named = (n for n in syntax.nodes() if "identifier" in n.type and syntax.text(n) == name)
    return [_use(syntax, node, node.parent) for node in named if node.parent]


def _use(syntax: Syntax, node: Node, parent: Node) -> _Use:
    field = parent.child_by_field_name
    if parent.type in _ACCESSES:
        receiver, name = map(field, _ACCESSES[parent.type])
        if receiver and name == node:
            return _Use(node, "access", syntax.text(receiver))
    if parent.type == "method_reference" and node.prev_named_sibling:
        return _Use(node, "access", syntax.text(node.prev_named_sibling))
    if parent.type == "keyword_argument" and field("name") == node:
        call = next(outer for outer in ancestors(parent) if outer.type != "argument_list")
        return _Use(node, "keyword", syntax.text(call.child_by_field_name("function")))
    if node.type.startswith("shorthand_property_identifier"):
        return _Use(node, "variable", written="{old}: {new}")
    if imported := _import(node, parent):
        return imported
    if node.type.endswith("property_identifier") and parent.type not in _MEMBER_DECLARATIONS:
        return _Use(node, "foreign")
    holder = _class_declaring(node, parent)
    if holder is None and parent.type in _MEMBER_DECLARATIONS:
        return _Use(node, "foreign")
    if holder is None:
        return _Use(node, "variable")
    return _Use(node, "member", syntax.text(holder.child_by_field_name("name")))


def _import(node: Node, parent: Node) -> _Use | None:
    """What is imported keeps its name at home, and gets the new one here."""
    aliased = _Use(node, "variable", written="{old} as {new}")
    if parent.type in ("import_specifier", "export_specifier"):
        alias = parent.child_by_field_name("alias")
        if alias and (alias == node) == (parent.type == "export_specifier"):
            return _Use(node, "foreign")
        return aliased if not alias and parent.type == "import_specifier" else None
    if parent.type == "dotted_name" and parent.named_child_count == 1 and parent.parent:
        statement = parent.parent
        if statement.type.startswith("import_"):
            bound = parent in statement.children_by_field_name("name")
            return aliased if bound else _Use(node, "foreign")
        return _Use(node, "foreign") if "import" in statement.type else None
    return _Use(node, "foreign") if parent.type in _FOREIGN_NAMES else None


def _class_declaring(node: Node, parent: Node) -> Node | None:
    """The class of which this is the name of a method or a field."""
    # TypeScript's ``constructor(private total: number)`` declares a field as well.
    if any(child.type in ("accessibility_modifier", "readonly") for child in parent.children):
        return next((outer for outer in ancestors(parent) if outer.type in CLASSES), None)
    if node not in map(parent.child_by_field_name, ("name", "property", "declarator", "left")):
        return None
    outers = ancestors(parent)
    if parent.type == "function_declarator":
        outers = (outer for outer in outers if outer.type != "function_definition")
    holder = next((outer for outer in outers if outer.type in CLASSES | FUNCTIONS), None)
    return holder if holder and holder.type in CLASSES else None


def _ours(syntax: Syntax, uses: Sequence[_Use]) -> list[_Use]:
    """The uses that belong to what this code declares.

    ``self.total`` is another thing than a variable ``total``, so it is renamed only if a class
    declares it or there is no such variable.
    """
    classes = {use.of for use in uses if use.role == "member"}
    if not any(use.role == "variable" for use in uses):
        own = (use.node for use in uses if use.role == "access" and use.of in _SELVES)
        classes |= {_name_of(syntax, node, CLASSES) for node in own}
    receivers = _SELVES | classes | _instances(syntax, classes) if classes else set()
    callees = {name for use in uses if use.role == "variable" for name in _taking(syntax, use.node)}

    def is_ours(use: _Use) -> bool:
        if use.role == "access":
            created = re.match(r"(?:new\s+)?(\w+)\([^()]*\)$", use.of)
            return use.of in receivers or bool(created and created[1] in classes)
        if use.role == "keyword":
            return use.of.rpartition(".")[2] in callees | classes
        return use.role != "foreign"

    return list(filter(is_ours, uses))


def _name_of(syntax: Syntax, node: Node, kinds: frozenset[str]) -> str:
    holder = next((outer for outer in ancestors(node) if outer.type in kinds), None)
    return syntax.text(holder and holder.child_by_field_name("name"))


def _taking(syntax: Syntax, node: Node) -> list[str]:
    """The name by which the Python function that has this parameter is called."""
    if not any(outer.type == "parameters" for outer in ancestors(node)):
        return []
    function = _name_of(syntax, node, FUNCTIONS)
    return [_name_of(syntax, node, CLASSES) if function == "__init__" else function]


def _instances(syntax: Syntax, classes: set[str]) -> set[str]:
    """Variables that are made as, or declared to be, one of these classes."""
    kind = "|".join(map(re.escape, filter(None, classes))) or "(?!)"
    pattern = rf"(?<![\w.])([\w.]++)\s*[=:]\s*(?:new\s+)?(?:{kind})\b|\b(?:{kind})[ *&]+(\w+)"
    return {made or declared for made, declared in re.findall(pattern, syntax.source)}


def _selected_locals(listing: Listing, uses: Sequence[_Use], scope: Selection | None) -> list[_Use]:
    """The uses in the selection, if the others are unrelated locals of other functions."""
    inside = [use for use in uses if listing.in_scope(extent(use.node), scope)]
    homes = [_home(use) if use.role == "variable" else None for use in uses]
    if len(inside) == len(uses) or not all(isinstance(home, int) for home in homes):
        return []
    selected = set(map(_home, inside))
    return inside if sum(home in selected for home in homes) == len(inside) else []


def _clash(renamed: Sequence[_Use], existing: Sequence[_Use]) -> bool:
    """Whether the new name could be seen from anywhere that the old one is used."""
    ours, theirs = (
        {_home(use) for use in uses if use.role != "keyword"} for uses in (renamed, existing)
    )
    everywhere = (None in ours and theirs - {"object"}) or (None in theirs and ours - {"object"})
    return bool(everywhere or ours & theirs)


def _home(use: _Use) -> int | str | None:
    """The outermost function that a name is local to; None at the top level."""
    if use.role in ("member", "access"):
        return "object"
    functions = [outer for outer in ancestors(use.node) if outer.type in FUNCTIONS]
    declares = use.node.parent is not None and use.node.parent.type == "function_declarator"
    if not functions or declares or functions[-1].child_by_field_name("name") == use.node:
        return None
    return functions[-1].id
