"""Replaces or adds a whole function, class or method."""

import re
from collections.abc import Sequence
from typing import Literal

from docmile.document import Document, Paragraph, Selection
from docmile.edits import Change
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.code.definitions import CodeDefinition, definitions, path_of
from docmile.tools.code.fallback import as_text_change, definitions_named
from docmile.tools.code.grammars import (
    CPP,
    JAVA,
    JAVASCRIPT,
    PYTHON,
    TYPESCRIPT,
    CodeGrammar,
    Syntax,
    extent,
)
from docmile.tools.code.indentation import fit, indent_unit, unfenced
from docmile.tools.code.listing import Listing, required_listing
from docmile.tools.shared.passage import TextEdit
from docmile.tools.shared.recovery import CONTEXT, trying
from docmile.tools.shared.targets import narrowed
from docmile.tools.tool import Arguments, Fit, Name, Number, Options, in_code, tool

_TAKES_SELF = re.compile(r"\((self|cls)\b")
_STAND_IN = "class Holder {{\n{}\n}};"
_ALIKE = {JAVASCRIPT: (TYPESCRIPT,), JAVA: (CPP,), CPP: (JAVA,)}


class UpsertCodeBlock(Arguments):
    """Replaces or adds the whole function, class or method called `name` (`Class.method` for a
    method) in the code block that holds the paragraph."""

    tool: Literal["upsert_code_block"]
    paragraph_id: Number
    name: Name
    code: Name


def _fit(document: Document, target: Sequence[Paragraph]) -> Fit:
    fit = in_code(document, target)
    return Fit.BEST if fit is Fit.GOOD and len(target) > 1 else fit


@tool(UpsertCodeBlock, rank=110, fit=_fit, topic="definition", quotes=("name",), edits_code=True)
def upsert_code_block(document: Document, given: UpsertCodeBlock, options: Options) -> Change:
    """Decorators, ``export`` and comments above a definition stay unless the code has its own."""
    listing = required_listing(document, given.paragraph_id)
    if not listing.syntax.parses:
        with trying(CONTEXT):
            return as_text_change(listing, [_by_text(listing, given)])
    new, is_member = _read_definition(listing, given)
    known = definitions(listing.syntax)
    old = _find(listing, known, given, new, options.scope)
    if old and (old.is_class == new.is_class or old.path[-1] == new.path[-1]):
        start = old.starts[
            2 if new.starts[2] < new.starts[1] else int(new.starts[1] < new.starts[0])
        ]
        return listing.change([TextEdit(start, old.end, fit(given.code, listing, start))])
    if new.path[-1] != path_of(given.name)[-1]:
        raise Refused("MISSING_FIELDS.definition", name=excerpt(given.name))
    if holder := _class_for(listing, known, given, new, is_member):
        return listing.change([_add_member(listing, holder, given.code)])
    outermost = [each for each in known if not listing.indent_at(each.starts[0])]
    # In C++ a function has to come before the ``main`` that calls it.
    ends = [each.end for each in narrowed(outermost, lambda each: each.path != ("main",))]
    return listing.change([_add_after(listing, max(ends, default=None), given.code)])


def _read_definition(listing: Listing, given: UpsertCodeBlock) -> tuple[CodeDefinition, bool]:
    """The definition in the new code, and whether it makes sense only inside a class."""
    grammar, name = listing.syntax.grammar, path_of(given.name)[-1]
    code = fit(given.code, listing, 0, indent="")
    parsed = False
    for wrapped in (False, True):
        for candidate in (grammar, *_ALIKE.get(grammar, ())):
            syntax = Syntax(_STAND_IN.format(code) if wrapped else code, candidate)
            parsed |= syntax.parses
            if syntax.parses and (found := definitions(syntax)[wrapped:]):
                outermost = [each for each in found if not _holder_of(found, each)]
                new = next((each for each in outermost if each.path[-1] == name), found[0])
                return new, wrapped or _is_method(new, grammar, code)
    if parsed:
        raise Refused("MISSING_FIELDS.definition", name=excerpt(given.name))
    raise Refused("BROKEN_CODE", language=grammar.name)


def _is_method(new: CodeDefinition, grammar: CodeGrammar, code: str) -> bool:
    return not new.is_class and (grammar is JAVA or _takes_self(new) or "@staticmethod" in code)


def _takes_self(definition: CodeDefinition) -> bool:
    return _TAKES_SELF.match(definition.parameters) is not None


def _find(
    listing: Listing,
    known: Sequence[CodeDefinition],
    given: UpsertCodeBlock,
    new: CodeDefinition,
    scope: Selection | None,
) -> CodeDefinition | None:
    path, line = path_of(given.name), listing.range_of(given.paragraph_id)

    def is_near(old: CodeDefinition) -> bool:
        return (_holder_of(known, old) or old).holds(*line)

    named = [old for old in known if old.path[-len(path) :] == path]
    found = narrowed(
        # A plain function does not replace a method of that name in some class further off.
        [
            old
            for old in named
            if _takes_self(new) or not _takes_self(old) or path[1:] or is_near(old)
        ],
        lambda old: old.is_class == new.is_class,
        lambda old: listing.in_scope((old.starts[0], old.end), scope),
        lambda old: _takes_self(old) == _takes_self(new),
        is_near,
        lambda old: old.parameters == new.parameters,
        lambda old: old.holds(*line),
        lambda old: old.path == path,
    )
    if len(found) > 1:
        raise Refused("AMBIGUOUS.definition", name=excerpt(given.name), count=len(found))
    return found[0] if found else None


def _holder_of(known: Sequence[CodeDefinition], inner: CodeDefinition) -> CodeDefinition | None:
    start = inner.starts[0]
    return next((outer for outer in reversed(known) if outer.starts[0] < start < outer.end), None)


def _class_for(
    listing: Listing,
    known: Sequence[CodeDefinition],
    given: UpsertCodeBlock,
    new: CodeDefinition,
    is_member: bool,
) -> CodeDefinition | None:
    """The class that a new definition goes into, or None for the top level."""
    owner, line = path_of(given.name)[:-1], listing.range_of(given.paragraph_id)
    classes = [each for each in known if each.is_class]
    holding = [each for each in classes if each.holds(*line)]
    if owner:
        if listing.syntax.grammar is CPP and new.path[-2:-1] == owner[-1:]:
            return None
        classes = [each for each in classes if each.path[-len(owner) :] == owner]
        if not classes:
            raise Refused("UNKNOWN_TARGET.name", name=excerpt(".".join(owner)))
    elif not is_member:
        return (
            holding[-1] if holding and listing.syntax.grammar is CPP and not new.is_class else None
        )
    found = narrowed(classes, lambda each: each in holding[-1:])
    if len(found) > 1:
        raise Refused("AMBIGUOUS.definition", name=excerpt(given.name), count=len(found))
    return found[0] if found else None


def _add_member(listing: Listing, holder: CodeDefinition, code: str) -> TextEdit:
    body = holder.node.child_by_field_name("body") or holder.node
    outer = listing.indent_at(holder.starts[0])
    members = [member for member in body.named_children if member.type != "access_specifier"]
    indent = listing.indent_at(extent(members[-1])[0]) if members else outer
    if indent == outer:
        indent += indent_unit(listing)
    start, end = extent(body)
    text = "\n" * (1 + bool(members)) + indent + fit(code, listing, start, indent)
    if listing.syntax.grammar is PYTHON:
        return TextEdit(listing.line_end(end), listing.line_end(end), text)
    last = len(listing.source[: end - 1].rstrip())
    if "\n" in listing.source[last:end]:
        return TextEdit(listing.line_end(last), listing.line_end(last), text)
    return TextEdit(last, end - 1, f"{text}\n{outer}")


def _add_after(listing: Listing, offset: int | None, code: str) -> TextEdit:
    """After the last definition, so that statements which use it can follow; else at the end."""
    source = listing.source
    end = listing.line_end(len(source.rstrip()) if offset is None else offset)
    indent = listing.indent_at(len(source) - len(source.lstrip()))
    spacious = "\n\n\n" in source or (
        listing.syntax.grammar is PYTHON and not re.search(r"\n\n(def|class) ", source)
    )
    return TextEdit(end, end, "\n" * (2 + spacious) + indent + fit(code, listing, end, indent))


def _by_text(listing: Listing, given: UpsertCodeBlock) -> TextEdit:
    *owner, name = path_of(given.name)
    found = definitions_named(listing, name)
    if owner:
        classes = [held for held in definitions_named(listing, owner[-1]) if held]
        found = [f for f in found if not f or any(start < f[0] < end for start, end in classes)]
    named = narrowed(found, lambda each: each and listing.touches(each, given.paragraph_id))
    if len(named) > 1:
        raise Refused("AMBIGUOUS.definition", name=excerpt(given.name), count=len(named))
    if not named and not owner:
        return _add_after(listing, None, given.code)
    if not named or named[0] is None:
        raise Refused("UNKNOWN_TARGET.name", name=excerpt(given.name))
    start, end = named[0]
    if unfenced(given.code).lstrip().startswith("@"):
        while (above := listing.line_start(max(listing.line_start(start) - 1, 0))) < start:
            marked = above + len(listing.indent_at(above))
            if marked == start or not listing.source.startswith("@", marked):
                break
            start = marked
    return TextEdit(start, end, fit(given.code, listing, start))
