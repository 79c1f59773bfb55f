import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docmile.document import read_document
from docmile.importers import markdown_document
from docmile.messages import LANGUAGES
from tests.checks.consistency import test_figures
from tests.support.consistency import findings_in, found
from tests.support.documents import document, para, run
from tests.support.prose import prose

CLAUSES = "Clàusula 1. Objecte\n1.1. U.\n1.2. Dos.\nClàusula 2. Preu\nClàusula 3. Penalitats\n"
SECTIONS = "1. Payment. Pay it.\n2. Termination. End it (a) now or (b) later.\n3. Notices. "
PARTY = "Neteges Ter, SL (d'ara endavant, el Contractista) signa. El Contractista neteja.\n"
SECRET = '"Confidential Information" means secrets.\nKeep the Confidential Information.\n'

FIRES = {
    "Artículo 1\nSe ceden las competencias que la Ley 6/1999 da al Gobierno:\n"
    "a) Las del artículo 7.\nb) Las demás.\nArtículo 2\nRige desde hoy.": "reference?: artículo 7",
    CLAUSES + "Vegeu la clàusula 14.": "reference: clàusula 14",
    CLAUSES + "Vegeu la clàusula 1.3.": "reference: clàusula 1.3",
    CLAUSES + "Vegeu les clàusules 2 i 5.": "reference: 5",
    CLAUSES + "Vegeu la clàusula 80.": "reference?: clàusula 80",
    CLAUSES + "Vegeu l'annex II.\nAnnex I": "reference: annex II",
    "Tabla 1. Costes\nLos datos están en la tabla 2.": "reference: tabla 2",
    "Table 1. Costs\n|1. Staff|9|\n|2. Works|8|\nSee Table 2 for the detail.": "reference: Table 2",
    "Artículo 1\n1. A.\n2. B.\nArtículo 2\nSegún el apartado 3 del artículo 1.": (
        "reference: apartado 3"
    ),
    SECTIONS + "See Section 9 of this Agreement.": "reference: Section 9",
    SECTIONS + "Send those of Section 9 to the Company.": "reference: Section 9",
    SECTIONS + "See Section 1 (Termination).": "cited-title: Section 1 → Section 2",
    CLAUSES + "Clàusula 4. Garantia\nRespon de les penalitats de la clàusula 2.": (
        "cited-title?: clàusula 2 → clàusula 3"
    ),
    "Primer. Aprovar.\nSegon. Exposar.\nQuart. Notificar.": "numbering: Quart → Tercer",
    "a) one;\nb) two;\nb) three;\nd) four.": "numbering: b → c",
    "1. A\n2. B\n7. C\n4. D": "numbering?: 7 → 3",
    "CAPÍTULO I\nArtículo 1\nCAPÍTULO II\nArtículo 3": "numbering: 3 → 2",
    "1. Price\n1.1 Fixed.\n1.3 Monthly.": "numbering: 1.3 → 1.2",
    "1. Price\n1.1 Fixed.\n2.2 Monthly.\n1.3 Net.": "numbering: 2.2 → 1.2",
    "1. Price\n1.2 Monthly.": "numbering?: 1.2 → 1.1",
    '"Transition Period" means the first month.': "unused-term?: Transition Period",
    "## Definiciones\n**Servicio**: la limpieza.": "unused-term?: Servicio",
    SECRET + "“Confidential Information” means data.": (
        "term-defined-twice?: Confidential Information"
    ),
    SECRET + "Return the Confidential Data.": (
        "term-variant?: Confidential Data → Confidential Information"
    ),
    PARTY + "Després l'Adjudicatari cobra.": "undefined-term?: Adjudicatari",
    PARTY + "Cal avisar Neteges Ter, S.A. per escrit.": (
        "party-name?: Neteges Ter, S.A. → Neteges Ter, SL"
    ),
    "Acme, Inc. sells.\nWe pay Acme, Inc. monthly.\nWe sue Acme LLC later.": (
        "party-name?: Acme LLC → Acme, Inc."
    ),
    "Habla el señor Vilanova. Vilanova vota.\nSale el señor Vilanoba.": (
        "party-name?: Vilanoba → Vilanova"
    ),
    "Cal signar abans del 31 de novembre.": "date: 31 de novembre",
    "It ends on February 29, 2027.": "date: February 29, 2027",
    "La fecha es el 31/04/2026.": "date: 31/04/2026",
    "Va del 3 de juny de 2027 al 2 de maig de 2027.": "period: 2 de maig de 2027",
    "The term is six months, from 1 January 2027 to 30 September 2027.": "period: six months",
    "Les jornades duren tres dies, del 10 al 15 de març de 2027.": "period: tres dies",
    "Hi ha festa del 20 al 10 de març.": "period: 10 de març",
    "Fecha de inicio: 01/06/2027\nFecha de fin: 01/05/2027": "period: 01/05/2027",
    "|Fase de la obra|Inicio|Fin|\n|A|11/03/2027|12/02/2027|": "period: 12/02/2027",
    "Amb NIF 12345678A.": "check-digit: 12345678A",
    "Con NIE X1234567A.": "check-digit: X1234567A",
    "|Empresa|CIF|\n|Acme|B12345670|": "check-digit: B12345670",
    "Pay to ES00 1111 2222 3344 5555 6666.": "check-digit: ES00 1111 2222 3344 5555 6666",
    "El preu (sense impostos és fix.": "brackets?: (",
    "El precio es fijo» para todos.": "brackets?: »",
    'They call it "fixed for all.': 'brackets?: "',
}
QUIET = [
    "1. Etiquetado\n1.1. Nombre.\n1.2 a 1.4. (Derogados)\n1.5. Categoría.",
    "Capítulo I: 18.185 €\nCapítulo II: 6.056 €\nCapítulo VI: 23.481 €",
    "Sección 11. Economía\nSe suprime una línea.\n" * 4,
    "Article 2\nEstat de despeses 1.Es concedeixen crèdits.\n2.Els crèdits són vinculants.",
    '"Business Day" means a weekday.\nThe fee is due within five Business Days.',
    CLAUSES + "Vegeu la clàusula 1.2 i la clàusula tercera.",
    CLAUSES + "Vegeu l'article 14 de la Llei 9/2017, l'article 7 i la clàusula 9 del plec.",
    CLAUSES + "Vegeu l'annex II.",
    SECTIONS + "See Section 2(b) (Termination), and Section 9 of the Master Agreement.",
    SECTIONS + "Write. 4. Law. It is English.\n5. Other. See Section 4.",
    "Vegeu la clàusula 14.",
    "Artículo 1\nArtículo 1 bis\nArtículo 2",
    "Drets:\n1. A\n2. B\nDeures:\n1. C\n2. D",
    "(a) one; (b) two;\n(c) three.",
    "Annex 8",
    "Artículo 1\n1. a) Los sueldos.\nb) Las pensiones, según el artículo 1.1.a).",
    CLAUSES + "Vegeu l'apartat 6 de l'estudi ambiental, la lletra aa) i la c ).",
    "## Plan\n1.1 Scope\n## Costs\n1.1 Staff",
    "1. Apples\n2. Pears\nList item 4",
    "Les jornades duren tres dies, del 10 al 12 de març de 2027.",
    "D. Juan Pérez\nD. Luis Gil",
    '"Service" means the work.\nThe Services start now.',
    'Acme (the "Licensor") signs. The Licensor Group ("Licensor Group") is the Licensor Group.',
    PARTY + "Cal avisar Neteges Ter S.L. per escrit.",
    "Habla la señora Antonia. Antonia vota.\nSale el señor Antonio.",
    "Ends on 29 February 2028, or on 12/25/2028.",
    "Té una durada de dos anys, de l'1 de gener de 2027 al 31 de desembre de 2028.",
    "Va de l'1 de novembre al 31 de gener de 2027.",
    "S'avança del 20 de març de 2027 al 10 de març de 2027.",
    "Las órdenes de 3 de mayo de 2020 y 2 de abril de 2019.",
    "The term runs from 03/12/2027 to 04/01/2027.",
    "Amb NIF 12345678Z, NIE X1234567L i CIF B12345674. La comanda 12345678A arriba.",
    "Pay to account GB09 TEST 1111 2222 3333 44 today.",
    'Segons les lletres a) i b) (vegeu 2.c) de la norma), fa 5" :)',
    'The price (with no\ntax) is “fixed" for all.',
    "Diu:\n«Primer paràgraf.\nSegon.\nTercer.\nQuart.\nCinquè paràgraf.»",
]


@pytest.mark.parametrize("text", FIRES)
def test_a_fault_is_found(text):
    assert found(text) == [FIRES[text]]


@pytest.mark.parametrize("text", QUIET)
def test_sound_text_is_left_alone(text):
    assert found(text) == []


def test_text_as_people_type_it_gives_the_same_findings():
    for text, expected in FIRES.items():
        typed = unicodedata.normalize("NFD", text).replace("'", "’").replace("a 1", "a\u00a01")
        assert [one.partition(":")[0] for one in found(typed)] == [expected.partition(":")[0]], text


@pytest.mark.parametrize("link", [{"headingId": "h.2"}, {"heading": {"id": "h.2"}}])
def test_a_link_needs_its_heading(link):
    def rules(heading_id):
        heading = para("Price", style="HEADING_1")
        heading["paragraph"]["paragraphStyle"]["headingId"] = heading_id
        read = document(heading, para("See ", run("the price", {"link": link})))
        return [(one.rule, read.text_of(one.span)) for one in findings_in(read)]

    assert rules("h.1") == [("link", "the price")]
    assert rules("h.2") == []


DRAFT_FAULTS = {
    "contracte": "unused-term period words-and-figures tax words-and-figures cited-title reference "
    "undefined-term reference numbering party-name table-total",
    "acta": "table-total numbering growth votes party-name date",
    "propuesta": "count table-product shares reference",
    "plantilla": "",
}


@pytest.mark.parametrize("name", DRAFT_FAULTS)
def test_the_drafts_give_their_faults_and_no_others(name, data_folder):
    text = (data_folder / "cases" / "drafts" / f"{name}.md").read_text("utf-8")
    findings = findings_in(read_document(markdown_document(text)))
    assert [finding.rule for finding in findings] == DRAFT_FAULTS[name].split()


LINES = sorted({line for text in (*FIRES, *test_figures.FIRES) for line in text.split("\n")})
SWAPS = ["0", "00", "9" * 23, "-5", "0,000001", "", "(", "e\u0301", "⟨image⟩", "~~7~~"]


@st.composite
def damaged(draw):
    words = draw(st.sampled_from(LINES)).replace("|", " | ").split()
    words[draw(st.integers(0, len(words) - 1))] = draw(st.sampled_from([*SWAPS, *words]))
    return " ".join(words).replace("| ", "|")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(LINES) | damaged(), max_size=8))
def test_any_text_gives_findings_that_lie_in_it_and_can_be_worded(lines):
    read = prose(*lines)
    for finding in findings_in(read):
        for id_, start, end in (finding.span, *finding.related, *dict(finding.mends)):
            assert 0 <= start < end <= len(read[id_].text)
        assert all(finding.notice.text(language) for language in LANGUAGES)
        assert finding.safe_fix is None
