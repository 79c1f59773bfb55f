"""Picks the tools that suit a target and an instruction, and tells a model about them."""

import re
from collections.abc import Collection, Sequence
from functools import reduce
from operator import or_
from typing import Any

from docmile.document import Document, Paragraph
from docmile.text.letters import bare
from docmile.tools.shapes import SHAPES, TEXTUAL

_ADDS = r"afeg\w+|anad\w+|agreg\w+|inser\w+|add|append"
_EVERYWHERE = (
    r"arreu|pertot|tot el (document|text)|tot(e?s) (els|les)|tod[oa]s? (el|los|las|partes)|cada"
    r"|everywhere|throughout|every|all|whole document"
)

# What an instruction says, without accents, when it calls for each tool. Earlier ones win.
_CUES = {
    tool: re.compile(rf"\b({words})\b")
    for tool, words in {
        "ast_edit": r"renam\w+|reanomen\w+|renombr\w+|(el|de) nom(bre)?|variables?|expres+ion?"
        r"|condicion?|condition|statement|sentencia",
        "upsert_code_block": r"funct?ion?|class?e?|meth?od[eo]?|(implement|refactor)\w*",
        "format_text": r"negr[ei]tas?|cursivas?|subratllat|subrayado|ratlla\w*|tacha\w*"
        r"|bold|italic\w*|underlin\w+|strikethrough",
        "set_heading_level": r"nivell?|level|h[1-6]|(titol|titulo|heading) [1-6]|(en|a|an) "
        r"(encapcalament|encabezado|(sub)?(titol|titulo|heading))",
        "set_table_cell": r"cel.?la|celda|casella|casilla|cell|fila|row|columna?|taula|tabla|table",
        "delete_paragraph": r"(elimin|esborr|borr|suprim|treu|quit|delet|remov)\w*( \S+){0,3} "
        r"(paragraf|parrafo|paragraph|punto?|point|item|bullet|linia|linea|line)s?",
        "insert_paragraph": rf"({_ADDS})( \S+){{0,3}} "
        r"(paragraf|parrafo|paragraph|punto?|point|item|elemento?|bullet|linia|linea|line)s?",
        "upsert_section": r"(sub)?(apartat|apartado|seccion?|section|capitol|capitulo|chapter)s?",
        "replace_term": _EVERYWHERE,
    }.items()
}
CODE_TOOLS = ("ast_edit", "upsert_code_block")
_PROSE_TOOLS = (
    "replace_term",
    "insert_paragraph",
    "delete_paragraph",
    "set_heading_level",
    "format_text",
)


def choose_tools(
    document: Document, paragraph_ids: Collection[int] | None, instruction: str
) -> tuple[str, ...]:
    """The tools that can act on the target, best first. No ids means the whole document.

    Those that the instruction calls for lead. Then come the tools for the target's kind: code, a
    section or a table, and for plain prose find and replace.
    """
    ids = paragraph_ids or range(1, len(document.paragraphs) + 1)
    target = [document[n] for n in ids]
    natural = _for_kind(document, target) if paragraph_ids else ()
    usable = [*natural, *TEXTUAL, *_possible(document, target)]
    wanted = [tool for tool in called_for(instruction) if tool in usable]
    return tuple(dict.fromkeys([*wanted, *usable]))


def called_for(instruction: str) -> list[str]:
    """The tools that an instruction's words point to."""
    words = " ".join(bare(instruction).split())
    return [tool for tool, cue in _CUES.items() if cue.search(words)]


def _for_kind(document: Document, target: Sequence[Paragraph]) -> Sequence[str]:
    if all(paragraph.id in document.code_ids for paragraph in target):
        return CODE_TOOLS if len(target) == 1 else CODE_TOOLS[::-1]
    if len(target) > 1 and target[0].kind == "heading":
        return ("upsert_section",)
    if len({paragraph.cell for paragraph in target}) > 1 and all(p.cell for p in target):
        return ("set_table_cell",)
    return ()


def _possible(document: Document, target: Sequence[Paragraph]) -> Sequence[str]:
    prose = [paragraph for paragraph in target if paragraph.id not in document.code_ids]
    return (
        *(("upsert_section", *_PROSE_TOOLS) if prose else ()),
        *(("set_table_cell",) if any(paragraph.cell for paragraph in prose) else ()),
        *(CODE_TOOLS if len(prose) < len(target) else ()),
    )


def tool_guide(tools: Sequence[str]) -> str:
    """A numbered line for each tool: its fields, with ``?`` on the optional, and what it does."""
    return "\n".join(f"{place}. {_usage(tool)}" for place, tool in enumerate(tools, 1))


def _usage(tool: str) -> str:
    shape = SHAPES[tool]
    fields = [
        name if field.is_required() else f"{name}?"
        for name, field in shape.model_fields.items()
        if name != "tool"
    ]
    return f'{{"tool": "{tool}", {", ".join(fields)}}} {" ".join((shape.__doc__ or "").split())}'


def change_shape(tools: Sequence[str]) -> Any:
    """The type of one change made with any of these tools, from which to take a JSON schema."""
    return reduce(or_, (SHAPES[tool] for tool in tools))
