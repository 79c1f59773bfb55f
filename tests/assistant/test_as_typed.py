"""Edits as busy people type them, with no model: asides are never written, and cells are found."""

import pytest

DEAL = """\
# Cleaning contract

## Clause 1. Work

Acme cleans promptly for thirty days, as the Annex says.

## Clause 2. Prices

| Place | Weekly hours | Manager |
|---|---|---|
| Old school | 40 | Anna |
| Library | 10 | Joan |

## Annex

Version 2 of the summary.
"""


@pytest.mark.parametrize(
    ("instruction", "written"),
    [
        ("canvia Acme per Zenit ràpidament", "Zenit cleans"),
        ("oye, cambia Version 2 por Version 3 cuanto antes, gracias", "Version 3 of"),
        ("cambia Library por Museo solo en la cláusula 2", "|Museo|"),
        ("change thirty to sixty, asap", "sixty days"),
        ("change cleans promptly to cleans quickly", "cleans quickly for"),
        ("change summary to final report", "the final report."),
        ("canvia Acme per Zenit i també Version 2 per Version 3", "Version 3 of"),
        ("change the title to New Plan quickly", "|New Plan|"),
        ("add a row: Gym, 6, 7 too", "|Gym|6|7|"),
        ("add a row: Gym | 6 | not urgently", "|Gym|6|not urgently|"),
        ("set hours for Library to 12", "|Library|12|"),
        ("pon Priya Nair en el manager de Old school", "|40|Priya Nair|"),
        ("quita la fila de Library de Prices", "|Anna|Annex|"),
        ("Suprimeix la clàusula 2 sencera", "says.|Annex|"),
        ("change Acme to Zenith thanks a lot", "|Zenith cleans"),
        ("change Acme to Zenith and that's it, many thanks", "|Zenith cleans"),
        ("change Acme to Zenith, mate", "|Zenith cleans"),
        ("change Acme to Zenith (both times)", "|Zenith cleans"),
        ("canvia Acme per Zenit i ja està", "|Zenit cleans"),
        ("canvia Acme per Zenit mantenint el format", "|Zenit cleans"),
        ("cambia Acme por Zenit mil gracias", "|Zenit cleans"),
        ("cambia Acme por Zenit y listo", "|Zenit cleans"),
        ("On posa Acme ha de dir Zenit. Gràcies per la paciència.", "|Zenit cleans"),
        ("Wherever it says Acme, please put Zenith instead", "|Zenith cleans"),
        ("otra fila en la tabla: Gym, 6, Eva. Un cordial saludo, Ana", "|Gym|6|Eva|Annex|"),
        ("Cal eliminar la fila corresponent a Library", "|Anna|Annex|"),
        ("canvia Library per Centre cívic", "|Centre cívic|"),
        ("change summary to terms and conditions", "the terms and conditions."),
        ("change thirty to sixty (60)", "for sixty (60) days"),
        ("change Acme to Many thanks", "|Many thanks cleans"),
        ("canvia promptly per gràcies a", "cleans gràcies a for"),
        ("change Anna to Eva, Work to Tasks and Version 2 to DRAFT", "|DRAFT of"),
        (
            "a la clàusula 1 canvia Annex per Pla i a la clàusula 2, canvia Joan per Pau",
            "|Pau|Annex|",
        ),
        ("change Annex to Plan in clause 1 and Joan to Pau in clause 2", "|Pau|Annex|"),
        ("rename clause 2 to Fees", "|Clause 2. Fees|"),
        ("change the title of clause 2 to Fees", "|Clause 2. Fees|"),
        ("add a row: Gym, 6, 7 below Old school", "|Anna|Gym|6|7|Library|"),
        ("add a row: Gym, 6, call before Friday", "|Gym|6|call before Friday|"),
        ("add a row at the top of the table: Gym, 6, Eva", "|Manager|Gym|6|Eva|"),
        (
            "add a row: Gym, 6, Eva and delete the Old school row",
            "|Manager|Library|10|Joan|Gym|6|Eva|A",
        ),
        ("nova fila: Gym, 6, Eva, moltes gràcies per tot", "|Gym|6|Eva|Annex|"),
        ("add Gym, 6, Eva as a new row", "|Gym|6|Eva|Annex|"),
        ("añade a la tabla: Gym, 6, Eva", "|Gym|6|Eva|Annex|"),
        ("esborra de la taula la fila Library", "|Anna|Annex|"),
        ("fica una fila més a la taula: Gym, 6, Eva. merci!!", "|Gym|6|Eva|Annex|"),
        ("delete the Library row because it is closed", "|Anna|Annex|"),
        ("remove Library from the table", "|Anna|Annex|"),
        ("delete the Library and Old school rows", "|Manager|Annex|"),
    ],
)
def test_only_the_text_meant_is_written(offline_desk, instruction, written):
    desk = offline_desk(DEAL)
    desk.ask(instruction, apply=True, confirm=True)
    assert written in "|".join(["", *filter(None, desk.texts), ""])


@pytest.mark.parametrize(
    "instruction",
    [
        "change thirty to sixty carefully",
        "change thirty to sixty if possible",
        "change Acme to very quickly",
        "canvia Acme per Zenit perquè és un error",
        "cambia Acme por Zenit como hablamos",
        "cambia Version 2 por Version 3 volando",
        "change Acme to Zenith mate",
        "change thirty to sixty porfa",
        "change summary to report at your leisure",
        "change Acme to Zenith in small type",
        "change thirty to sixty would you",
        "canvia Acme per Zenit i a córrer",
        "cambia thirty por sesenta vale",
        "cambia thirty por sesenta respetando mayúsculas",
        "add a row: Gym, 6 and then sum it",
        "add a row: Gym, 6, 7 and update the total",
        "add two rows: Gym, Pool",
        "add a comment on clause 1 saying too long and delete clause 2",
        "Do you suggest changing Acme to Zenith?",
    ],
)
def test_an_end_that_may_be_a_remark_is_not_written(offline_desk, instruction):
    assert offline_desk(DEAL).ask(instruction).changes == []


@pytest.mark.parametrize(
    "instruction",
    [
        "Suggereix canviar Acme per Zenit",
        "sugiere cambiar Acme por Zenit",
        "Suggest replacing Acme with Zenit",
    ],
)
def test_a_suggested_replacement_is_a_suggestion(offline_desk, instruction):
    result = offline_desk(DEAL).ask(instruction)
    assert (len(result.changes), result.intent.as_suggestion) == (1, True)


@pytest.mark.parametrize(
    ("instruction", "count", "wanted"),
    [
        ("justifica la clàusula 1", 1, {"alignment": "justify"}),
        ("right-align the Manager column", 3, {"alignment": "right"}),
        ("posa la fila Library en negreta", 3, {"bold": True}),
        ("make Acme red everywhere it appears", 1, {"find": "Acme", "color": "red"}),
        ("Comenta en la cláusula 1: la cláusula 8 falta", 1, {"text": "la cláusula 8 falta"}),
        ('comenta a "Acme" que està malament', 1, {"find": "Acme", "text": "està malament"}),
        ('Comment "or 60?" on thirty days', 1, {"find": "thirty days", "text": "or 60?"}),
        ("comenta a la clàusula 1 que falta el preu, gràcies", 1, {"text": "falta el preu"}),
        ("comment on clause 1: is it 30? Thanks!", 1, {"text": "is it 30?"}),
        ("comment on clause 1: check it please", 1, {"text": "check it please"}),
        ("add a comment on clause 1 saying who pays?", 1, {"text": "who pays?"}),
        ("posa un comentari a la clàusula 1 dient qui paga?", 1, {"text": "qui paga?"}),
        ('centra "Version 2 of the summary."', 1, {"alignment": "center"}),
        ("pop a comment on clause 1 saying too short, ta", 1, {"text": "too short"}),
        ("comentari a «Acme»: massa car?", 1, {"find": "Acme", "text": "massa car?"}),
        ("center align the title", 1, {"alignment": "center"}),
        ("me centras el título?", 1, {"alignment": "center"}),
        ("center the table headers", 1, {"alignment": "center", "last_id": 7}),
        ("pon los títulos en negrita", 4, {"bold": True}),
        ("make clause 1 a numbered list", 1, {"paragraph_id": 3, "kind": "number"}),
    ],
)
def test_formats_and_comments_reach_their_place(offline_desk, instruction, count, wanted):
    changes = offline_desk(DEAL).ask(instruction).changes
    assert [change.arguments.items() >= wanted.items() for change in changes] == [True] * count


@pytest.mark.parametrize("instruction", ["The Library row can go.", "fora la fila Library"])
def test_an_order_that_was_only_looked_up_says_so(offline_desk, instruction):
    result = offline_desk(DEAL).ask(instruction)
    assert (result.changes, result.warnings[-1].code) == ([], "NOT_UNDERSTOOD")


def test_every_mention_of_a_heading_is_not_that_section(offline_desk):
    desk = offline_desk("# Plan\n\n## Work\n\nSee Annex I.\n\n## Annex I\n\nNothing.")
    (change,) = desk.ask("italicise all mentions of Annex I").changes
    assert (change.arguments["find"], change.arguments.get("paragraph_id")) == ("Annex I", None)


LEASE = """\
# Lease

## Cláusulas

### Primera. Obras

1.1. Cuesta £400.

1.2. Dura un mes.

### Segunda. Gastos

- El agua
- La luz

### Tercera. Fuero

Huesca, según la cláusula segunda.
"""


@pytest.mark.parametrize(
    ("instruction", "written"),
    [
        ("borra la cláusula de obras", "|Cláusulas|Primera. Gastos|"),
        ("pon la cláusula de Obras después de Gastos y renumera", "|La luz|Segunda. Obras|"),
        ("baja la cláusula segunda después de la tercera", "la cláusula tercera.|Tercera. Gastos|"),
        ("delete paragraph 1.1", "Obras|1.1. Dura un mes.|Segunda"),
        ("cambia el agua por el gas", "|El gas|La luz|"),
        ("elimina la clàusula primera i torna a numerar-ho tot", "|Cláusulas|Primera. Gastos|"),
        ("delete 1.1", "Obras|1.1. Dura un mes.|Segunda"),
        ("move 1.1 after 1.2", "|1.1. Dura un mes.|1.2. Cuesta"),
        ("añade El gas, si lo hay a la lista de gastos", "|La luz|El gas, si lo hay|Tercera"),
        ('add "El gas" before "La luz"', "|El agua|El gas|La luz|"),
    ],
)
def test_parts_are_found_by_their_titles_and_bare_numbers(offline_desk, instruction, written):
    desk = offline_desk(LEASE)
    desk.ask(instruction, apply=True, confirm=True)
    assert written in "|".join(desk.texts)


@pytest.mark.parametrize(
    "instruction", ["centra el título y ponlo en negrita", "make the title bold and centred"]
)
def test_two_formats_reach_one_place(offline_desk, instruction):
    changes = offline_desk(LEASE).ask(instruction).changes
    made = [(change.tool, change.paragraph_id) for change in changes]
    assert made == [("format_paragraph", 1), ("format_text", 1)]


def test_a_replacement_says_what_a_capital_kept_from_it(offline_desk):
    result = offline_desk(LEASE).ask("cambia segunda por sexta")
    assert (len(result.changes), [note.code for note in result.warnings]) == (1, ["TERM_LEFT"])


def test_an_amount_is_a_term_to_format(offline_desk):
    (change,) = offline_desk(LEASE).ask("highlight £400 in yellow").changes
    assert (change.arguments["find"], change.arguments["highlight"]) == ("£400", "yellow")


def test_closing_words_are_not_searched_for(offline_desk):
    assert len(offline_desk(LEASE).ask("marca Huesca cada vez que aparezca").highlights) == 1


def test_renumbering_beside_a_removal_counts_what_is_left(offline_desk):
    desk = offline_desk(LEASE.replace("Tercera", "Quinta"))
    result = desk.ask("elimina la cláusula primera y renumera", apply=True, confirm=True)
    assert [refusal.code for refusal in result.rejected] == ["NO_CHANGE"]
    assert desk.texts[2:] == [
        "Primera. Gastos",
        "El agua",
        "La luz",
        "Segunda. Fuero",
        "Huesca, según la cláusula primera.",
    ]
