"""Which tools a model is offered, and what it is told of its target."""

import pytest

from docmile.assistant.routing import route
from docmile.assistant.routing.grammar import grammar
from docmile.document import read_document
from docmile.importers import markdown_document
from docmile.models import json_schema
from docmile.tools import TOOLS, change_shape, choose_tools, describe, tool_guide

DOCUMENT = read_document(
    markdown_document(
        "Intro.\n\n# Costos\n\nPocs.\n\n| Partida | Import |\n|-|-|\n| Obra | 100 |\n\n# Codi\n\n"
        "```\nclass Cart:\n    def size(self):\n        return 1\n```"
    )
)


@pytest.mark.parametrize(
    ("ids", "instruction", "tool"),
    [
        ([3], "Canvia Pocs per Molts", "find_replace"),
        (None, "Canvia 100 per 200", "find_replace"),
        ([3], "Reanomena la funció", "find_replace"),
        ([2, 3], "Fes-ho més formal", "upsert_section"),
        (None, "Escriu un nou apartat sobre riscos", "upsert_section"),
        (None, "Cambia Obra por Reforma en todo el documento", "replace_term"),
        (None, "Afegeix un punt a l'apartat Costos", "insert_paragraph"),
        ([3], "Elimina el párrafo", "delete_paragraph"),
        ([3], "Make this a heading", "set_heading_level"),
        (None, "Posa 200 a la fila Obra", "set_table_cell"),
        ([9, 10, 11], "Handle empty carts", "upsert_code_block"),
        ([9, 10, 11], "Rename the method to count", "ast_edit"),
        ([11], "Retorna 2", "ast_edit"),
        (None, "Añade una función de pago", "upsert_code_block"),
    ],
)
def test_the_target_and_the_instruction_pick_the_tool(ids, instruction, tool):
    tools = choose_tools(DOCUMENT, ids, route(instruction, DOCUMENT).instruction.topics)
    assert tools[0] == tool
    assert {"find_replace", "rewrite"} <= set(tools)


def test_the_guide_and_the_schema_follow_the_order():
    tools = choose_tools(DOCUMENT, None)
    assert set(TOOLS) - set(tools) == {"reply_to_comment", "settle_suggestion"}
    options = json_schema(change_shape(tools))["anyOf"]
    assert tuple(option["properties"]["tool"]["enum"][0] for option in options) == tools
    assert tool_guide(tools).startswith('1. {"tool": "find_replace", paragraph_id, find, replace, ')


def test_the_structure_is_described_in_the_names_that_tools_take():
    assert describe(DOCUMENT, [1]) == ""
    assert describe(DOCUMENT, [7, 11]).split("\n") == [
        'Section "Costos": level 1 heading at 2, paragraphs 3-7',
        'Section "Codi": level 1 heading at 8, paragraphs 9-11',
        'Table in paragraphs 4-7: columns "Partida", "Import"; rows "Obra"',
        "Python code in paragraphs 9-11: defines Cart (9-11), Cart.size (10-11)",
    ]


@pytest.mark.parametrize("tool", TOOLS.values(), ids=list(TOOLS))
def test_a_tool_names_only_arguments_and_topics_that_exist(tool):
    fields = tool.arguments.model_fields
    assert fields["tool"].annotation.__args__ == (tool.name,)
    assert set(tool.quotes) <= set(fields)
    assert tool.description
    for language in ("ca", "es", "en"):
        assert tool.topic in (None, *dict(grammar(language).topics()))
