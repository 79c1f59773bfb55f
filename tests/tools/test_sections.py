"""upsert_section."""

import pytest

from docmile.document import read_document
from tests.support.documents import document, para
from tests.support.tools import code_document, code_in, outline_of, refusal, resolved

PLAN = (
    "# Pla\n\n## 1. Objectius\n\nCréixer **molt**.\n\nEstalviar.\n\n### Detall\n\nRes.\n\n"
    "## 2. Costos\n\nPocs."
)
TABLE = "| Partida | Import |\n|-|-|\n| Obra | 100 |"


def upsert(heading, markdown, **more):
    return {"tool": "upsert_section", "heading": heading, "markdown": markdown, **more}


def test_only_what_differs_is_touched(edit):
    change = upsert("objectius", "Créixer molt.\n\nEstalviar més.")
    made, after = resolved(PLAN, change), edit(PLAN, change)
    assert (made.tool, made.removed, made.added) == ("upsert_section", "", " més")
    assert outline_of(after)[2:6] == ["Créixer molt.", "Estalviar més.", "### Detall", "Res."]
    assert read_document(after)[3].runs[1].style["bold"]


def test_markdown_becomes_headings_lists_emphasis_and_links(edit):
    markdown = (
        "## 2. Costos\n\nMolt *alts* i [públics](https://example.com) [no](ftp://x) <b>.\n\n"
        "# Llista\n\n- Un\n  - **Dos**\n\nOrdre:\n\n1. Tres\n2. `Quatre`"
    )
    after = edit(PLAN, upsert("2. Costos", markdown))
    assert outline_of(after)[6:] == [
        "## 2. Costos",
        "Molt alts i públics no <b>.",
        "### Llista",
        "- Un",
        "  - Dos",
        "Ordre:",
        "1. Tres",
        "2. Quatre",
    ]
    runs = [run for paragraph in read_document(after).paragraphs[7:] for run in paragraph.runs]
    marked = {key: [r.text for r in runs if r.style.get(key)] for key in ("italic", "link", "bold")}
    assert marked == {"italic": ["alts"], "link": ["públics"], "bold": ["Dos"]}
    assert runs[-1].monospaced


def test_markdown_with_headings_replaces_the_subsections_too(edit):
    change = upsert("Objectius", "Créixer molt.\n\n### Riscos\n\nRes.")
    assert outline_of(edit(PLAN, change))[2:6] == [
        "Créixer molt.",
        "### Riscos",
        "Res.",
        "## 2. Costos",
    ]
    assert resolved(PLAN, change).needs_confirmation


@pytest.mark.parametrize(("more", "place"), [({"after": "Objectius"}, 6), ({}, 8)])
def test_a_new_section_goes_after_the_named_one_or_last_at_its_siblings_level(edit, more, place):
    after = outline_of(edit(PLAN, upsert("Equip", "Som dos.", **more)))
    assert after[place : place + 2] == ["## Equip", "Som dos."]
    assert len(after) == 10


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ([""], ["# Nou", "Text."]),
        (["Hola", "", ""], ["Hola", "# Nou", "Text.", "", ""]),
        (["Hola", [["a"]], ""], ["Hola", "| a", "# Nou", "Text.", ""]),
        ([para("Nou", style="HEADING_2")], ["## Nou", "Text."]),
        ([para("Nou", style="HEADING_2"), [["a"]], ""], ["## Nou", "Text.", "| a", ""]),
    ],
)
def test_a_section_fits_any_ending(edit, blocks, expected):
    assert outline_of(edit(document(*blocks).raw, upsert("Nou", "Text."))) == expected


def test_tables_pictures_and_blank_lines_stay(edit):
    image = para({"inlineObjectElement": {"inlineObjectId": "i"}})
    source = document(para("A", style="HEADING_1"), "Un. ", "", "Dos.", [["x"]], image, "Tres.").raw
    change = upsert("A", "Un.\n\nDos i mig.\n\nTres.\n\nQuatre.")
    expected = ["# A", "Un. ", "", "Dos i mig.", "| x", "⟨image⟩", "Tres.", "Quatre."]
    assert outline_of(edit(source, change)) == expected
    assert "SECTION_PARTS_KEPT" in [warning.code for warning in resolved(source, change).warnings]


def test_a_table_of_the_same_size_has_its_cells_updated(edit):
    source = f"# A\n\nAbans.\n\n{TABLE}\n\nDesprés."
    after = edit(source, upsert("A", f"Abans.\n\n{TABLE.replace('100', '200')}\n\nFi."))
    assert outline_of(after)[-3:] == ["| Obra", "| 200", "Fi."]


@pytest.mark.parametrize("layout", ["native", "monospaced"])
def test_a_fence_updates_the_sections_code(edit, layout):
    source = code_document("x = 1\n\ny = 2", layout)
    first = source["tabs"][0]["documentTab"]["body"]["content"][1]["paragraph"]
    first["paragraphStyle"] = {"namedStyleType": "HEADING_1"}
    after = edit(source, upsert("Before the code.", "```\nx = 1\n\ny = 3\n```\nAfter the code."))
    assert code_in(after) == "x = 1\n\ny = 3"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (upsert("Notes", "x"), "AMBIGUOUS"),
        (upsert("Nou", "x", after="Cap"), "UNKNOWN_TARGET"),
        (upsert("Nou", ">" * 200 + " x"), "UNSUPPORTED_MARKDOWN"),
        (upsert("Notes", "Un.", paragraph_id=1), "NO_CHANGE"),
    ],
)
def test_what_cannot_be_done_is_refused(change, code):
    assert refusal("# Notes\n\nUn.\n\n# Notes\n\nDos.", change).code == code


@pytest.mark.parametrize("markdown", ["Nou.", "Un.\n\nNou.\n\nDos.", "Un.\n\nf(1)\n\nTres."])
def test_prose_never_takes_the_place_or_the_font_of_code(edit, markdown):
    after = edit("# A\n\nUn.\n\n```\nf(1)\n```\n\nDos.", upsert("A", markdown))
    assert outline_of(after)[1:] == markdown.split("\n\n")
    code = [p.text for p in read_document(after).paragraphs if p.runs[0].monospaced]
    assert code == ["f(1)"] * markdown.count("f(1)")


def test_a_selection_picks_one_of_two_headings_and_bounds_the_change():
    source = "# Notes\n\nUn.\n\n# Notes\n\nDos.\n\nTres."
    assert resolved(source, upsert("Notes", "Deu.\n\nTres."), select="Dos.").paragraph_id == 4
    assert refusal(source, upsert("Notes", "Dos.\n\nDeu."), select="Dos.").code == "OUT_OF_SCOPE"
