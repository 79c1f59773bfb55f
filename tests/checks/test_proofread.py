import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile.checks.proofreading.proofreader import Proofreader
from docmile.messages import LANGUAGES
from docmile.text.names import NameEvidence
from docmile.text.tokens import tokenize
from tests.support.proofreading import corrected


def fixed(text):
    return corrected(text, Proofreader().check([text], default="ca")[0].findings)


@pytest.mark.parametrize(
    "paragraph",
    [
        "La [documentacio→documentació] [dde→de] l'[area→àrea]",
        "Tanca [laa→la] porta del [despatxx→despatx].",
        "El [col.legi→col·legi] i la [instal-lació→instal·lació] de la [novela→novel·la].",
        "Cal [utilitzarla→utilitzar-la] amb el [númerode→número de] compte.",
        "La [reunion→reunión] será el [proximo→próximo] lunes en la sala.",
        "We did not [recieve→receive] [teh→the] colour or the color.",
        "Ho diu el Departament d'[Educacio→Educació].",
        "[INFORMACIO→INFORMACIÓ] GENERAL",
        "No és [posible→possible] i no ho [podría→podria] fer.",
        "Los paleoclimatólogos [tambien→también] lo miden con los datos del hielo.",
        "Hem vist un {zorgablup→} al jardí.",
    ],
)
def test_misspellings_are_mended(proofreads, paragraph):
    proofreads(paragraph)


@pytest.mark.parametrize(
    "paragraph",
    [
        "El informe recoge las pruebas {factuales→actuales} de la investigación.",
        "En la sierra anida el halcón (Falco {peregrinus→peregrinos}) desde hace años.",
        "En el puerto hay dos {pantalanes→pantalones} para los barcos de recreo.",
        "Se revisan los diques y las {motas→notas}, y las {motas→notas} se reparan cada año.",
        "El préstec el concedeix el {Crédit→Crèdit} Agricole a l'empresa de la vila.",
        "El camino pasa por el paraje de {Comuña→Comuna} y llega hasta el río.",
    ],
)
def test_what_may_be_a_word_that_the_dictionary_lacks_is_only_queried(proofreads, paragraph):
    proofreads(paragraph)


def test_a_stray_letter_is_mended_when_the_document_uses_the_right_word(proofreads):
    proofreads("Habrá dos [sesiores→sesiones] al año, y las sesiones serán públicas.")


def test_a_list_of_species_is_not_rewritten():
    lines = [CATALAN, "Martes foina", "Salamandra salamandra", "Rosa sicula L.", CATALAN]
    assert not any(f.sure for result in Proofreader().check(lines) for f in result.findings)


def test_a_heading_is_checked_in_spite_of_its_capitals(proofreads):
    proofreads("Project [Managment→Management] Plan", "It is for all of the Millington Partners.")


def test_a_misspelling_is_mended_however_often_it_is_repeated(proofreads):
    proofreads(*["We [recieve→receive] the goods."] * 4)


@pytest.mark.parametrize(
    "paragraph",
    [
        "Ho signen en Jordi Puigg, la Maria Garcia i l'Acmee per a la UABB.",
        "Escriu a informacio@area.cat o mira https://area.cat/documentacio i memoria_tecnica.pdf.",
        "Crida la funció getInformacio amb ⟨la documentacio⟩ i l'⟨image⟩.",
        "El lema és «the colour of teh sea» i la paraula «area» és anglesa.",
        "Boito signa. Canadà no.",
        "Martin todavía no firma la macro, y pide tanto identidad como firma.",
        "Use strikethrough in the café menu.",
        "Ens cal més feedback sobre el software del segle xiv.",
        "Els professors(es) poden desestablir la reserva.",
    ],
)
def test_names_addresses_code_and_foreign_words_are_left_alone(proofreads, paragraph):
    proofreads(paragraph)


@pytest.mark.parametrize(
    "text",
    [
        "El contracte té efectes ex tunc des de la signatura.",
        "Va escriure el llibre Shoe perdu quan era jove.",
        "El retaulet va entrar al museu.",
        "Cómprate un libro y revisalo antes de parsear los datos.",
        "The loan goes to the Banque Nationale and to Christofer Robbins.",
    ],
)
def test_a_real_word_that_the_dictionary_lacks_does_not_become_another(text):
    assert fixed(text) == text


@pytest.mark.parametrize(
    ("sign", "regional", "standard"),
    [
        ("Hui arriba la meua germana.", "Vol conéixer el francés.", "Vol conèixer el francès."),
        ("Noltros venim demà.", "Es cotxe de la Maria.", "És cotxe de la Maria."),
        ("Vos tenés la llave.", "Dime si llegás a las dos.", "Dime si llegas a las dos."),
    ],
    ids=["valencian", "balearic", "voseo"],
)
def test_regional_forms_pass_in_a_document_that_shows_their_variety(
    proofreads, sign, regional, standard
):
    proofreads(sign, regional)
    assert fixed(regional) == standard


def test_a_paragraph_full_of_typos_is_not_taken_for_another_language(proofreads):
    proofreads("It [occured→occurred] at the [begining→beginning] of [teh→the] [reprot→report].")


@pytest.mark.parametrize(
    ("word", "key"), [("novela", "RULE.geminate"), ("informacio", "RULE.accent")]
)
def test_the_message_names_the_kind_of_slip(word, key):
    (finding,) = Proofreader().check([f"Tinc una {word}."], language="ca")[0].findings
    assert finding.notice.key == key


@pytest.mark.parametrize(
    "paragraph",
    [
        "Tanca [la la→la] porta[ ,→,] si us plau[ .→.]",
        "Vine demà[,→, ]si pots[,,→,] i porta[  → ]pa.",
        "Porta pa [( →(]del bo[ )→)] i oli[.→. ]Després ja veurem.",
        "És {molt molt→molt} car.",
        "Els els dono demà :) i tecleja ? per sortir.",
        "nom,cognom,adreça,telèfon",
        "Nom      Cognom\tData",
        "Són 3,5 quilos\u00a0: prou.",
    ],
)
def test_doubled_words_and_spacing(proofreads, paragraph):
    proofreads(paragraph)


@pytest.mark.parametrize(
    "paragraph",
    [
        "[Un→Una] [altre→altra] vegada.",
        "Revisa els [document→documents] de [la→les] empreses.",
        "[Els→El] document explica el cas.",
        "La nova normativa [europeu→europea] entra en vigor.",
        "Les línies noves no estan [permesos→permeses].",
        "Aquestes propostes són molt [interessant→interessants].",
        "La seva denominació és {director→directora}.",
        "Va deixar la feina {cansat→cansada}.",
    ],
)
def test_the_odd_word_in_a_phrase_is_made_to_agree(proofreads, paragraph):
    proofreads(paragraph)


@pytest.mark.parametrize(
    "paragraph",
    [
        "La seu social és a Girona i la cap d'estudis hi treballa.",
        "Les llengües catalana i castellana són oficials.",
        "La taula de l'escriptori vermella i el nombre de persones inscrites.",
        "El president i la secretària presents signen.",
        "Això els dona confiança i el metge la visita.",
        "El problema, la mà, el dia, la capacitat, un parèntesi, el tallafocs i els joves.",
        "En el termini d'un (1) mes, o en un sol mes, l'ens local es pronuncia.",
        "La barra d'estat té un botó.",
    ],
)
def test_correct_catalan_that_looks_wrong_is_not_touched(proofreads, paragraph):
    proofreads(paragraph)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("La area de la ultima planta", "L'àrea de l'última planta"),
        ("El tamany de la vivenda", "La mida de l'habitatge"),
        ("La anàlisi de el anàlisi", "L'anàlisi de l'anàlisi"),
    ],
)
def test_one_correction_leads_to_the_next(text, expected):
    assert fixed(text) == expected


SPANISH = (
    "La solicitud se presentará en el registro de la entidad dentro del plazo que fije la orden."
)
CATALAN = "La sol·licitud es presenta al registre de l'entitat dins del termini que fixa l'ordre."


@pytest.mark.parametrize(
    "line", ["c) Domicilio social del emisor.", "i) Grado de colaboración interna.", "De oficio."]
)
def test_a_short_line_takes_the_language_around_it(proofreads, line):
    proofreads(CATALAN, CATALAN, CATALAN, SPANISH, line, SPANISH)


def test_nothing_is_fixed_in_a_line_whose_language_is_in_doubt(proofreads):
    proofreads(CATALAN, "Costa [de instal·lar→d'instal·lar].", CATALAN)
    proofreads(CATALAN, "Control {de entrada→d'entrada}", SPANISH)


def test_the_variables_of_a_formula_do_not_make_a_line_catalan():
    lines = [SPANISH, "Pm,d,h = Precio en la hora «h» del día «d» del mes «m».", SPANISH]
    assert not any(f.sure for result in Proofreader().check(lines) for f in result.findings)


def test_spanish_endings_in_catalan_are_mended(proofreads):
    proofreads(CATALAN, "Reviseu les [facturas→factures] i les [condiciones→condicions].")


@pytest.mark.parametrize(
    "paragraph",
    [
        "El órgano acreditador resuelve motivadamente sobre los bonos referenciados.",
        "The data shall be loadable, and nothing is omitted herefrom by its designees.",
        "Each party(ies) may hold the frobnix, and the frobnix may be sold.",
        "Els residus sociosanitaris es tracten a part.",
        "Un cop signada l'acta, la sala queda una mica buida.",
        "Arriben al despatx noves peticions, i els nou membres les estudien.",
        "Podrá interponer contra las mismas recurso, previa audiencia del interesado.",
        "Se hará si este último estuviera de acuerdo y el juez no los hubiese citado.",
        "La coordinación técnico sanitaria se reevaluará con la micro y la pequeña empresa.",
        "Son las bajas por cuidado del menor causadas en el año, y este podría ser el caso.",
        "Els ajuts de les lletres h) i i) són per als alumnes del collège de la vila.",
        "Consten els sous i altres rem. del personal i la persona objecte del tràmit.",
        "La multa és de cent un euros per a qui no és sòcia.",
        "Es porten d'un lloc a un altre persones, i se sumen les primeres tal com es diu.",
        "Cal evitar tota pèrdua, ús erroni o dany de la informació.",
        "El coste Ci,h se calcula para cada hora del día.",
        "El docu\u200bment és a la secre\u2060taria.",
    ],
)
def test_rare_words_and_other_readings_are_not_even_queried(proofreads, paragraph):
    proofreads(paragraph)


@pytest.mark.parametrize(
    "paragraph",
    [
        "Conteste a [los→las] tres preguntas del final.",
        "Las facturas son [correctos→correctas].",
        "Índex de documents [relacionades→relacionats].",
        "Viajó a [Mexico→México] y no a New Mexico.",
    ],
)
def test_slips_at_a_short_distance_and_in_place_names(proofreads, paragraph):
    proofreads(paragraph)


def test_fixes_use_the_documents_apostrophe(proofreads):
    proofreads("S’ha obert l’aula.", "Tanquem [la escola→l’escola].")


def test_decomposed_text_is_read_and_its_offsets_are_kept():
    start = unicodedata.normalize("NFD", "👩‍👩‍👧 L'àrea és\vpública i té ")
    assert fixed(start + "informacio") == start + "informació"


def test_accepted_words_and_phrases_are_never_reported(proofreads):
    proofreads(
        "El tamany de la [documentacio→documentació] de la informacio viva.",
        accepted=["Tamany", "informacio viva"],
    )


def test_a_rule_can_be_turned_off(proofreads):
    proofreads("Ell [dóna→dona] la clau.")
    proofreads("Ell dóna la clau.", disabled_rules=["ca.old-diacritics"])


def test_only_some_texts_are_checked_while_the_rest_give_their_language():
    texts = ["Los datos del proyecto están en la memoria anual.", "Informacion"]
    (result,) = Proofreader().check(texts, only=[1], default="ca")
    assert (result.index, result.language) == (1, "es")
    assert corrected(texts[1], result.findings) == "Información"


def test_a_word_is_known_in_a_language_or_in_any():
    proofreader = Proofreader(accepted=["Docmile"])
    assert all(map(proofreader.is_word, ["l’àrea", "niño", "colour", "color", "docmile"]))
    assert not proofreader.is_word("niño", "ca")
    assert not any(map(proofreader.is_word, ["informacio", "", "слово", "a" * 500]))


@pytest.mark.parametrize(
    ("text", "elsewhere", "names"),
    [
        ("Avui signa la Núria per la UAB.", "", ["Núria", "UAB"]),
        ("Girona creix. Documentacio pendent.", "", ["Girona"]),
        ("Zorgablit signa.", "", ["Zorgablit"]),
        ("Pont signa demà.", "", []),
        ("Pont signa demà.", "Ho diu el senyor Pont.", ["Pont"]),
    ],
)
def test_a_first_word_is_a_name_by_the_dictionary_or_the_document(text, elsewhere, names):
    found = Proofreader().proper_nouns(text, "ca", NameEvidence.of([text, elsewhere]))
    assert [token.text for token in found] == names


def test_threads_share_the_dictionaries():
    texts = [f"La documentacio {number} es de la escola." for number in range(16)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(fixed, texts)) == [
            f"La documentació {number} és de l'escola." for number in range(16)
        ]


PIECES = (
    "el la les l' de a es te mes que no una casa area àrea tamany the an ha ⟨x⟩ , . ? ( « » ^ $ 1"
)
SOUP = st.lists(st.sampled_from([*PIECES.split(), "\v", "😀", "És", ""]), max_size=12).map(" ".join)


@pytest.mark.parametrize("language", LANGUAGES)
@given(text=SOUP | st.text())
def test_findings_are_ordered_real_changes_that_avoid_placeholders(language, text):
    findings = Proofreader().check([text], language=language)[0].findings
    placeholders = [token for token in tokenize(text) if token.text.startswith("⟨")]
    assert all(left.span.end <= right.span.start for left, right in pairwise(findings))
    for finding in findings:
        assert 0 <= finding.span.start < finding.span.end <= len(text)
        assert finding.replacement != text[finding.span.start : finding.span.end]
        assert all(p.end <= finding.span.start or finding.span.end <= p.start for p in placeholders)
        assert finding.notice.text(language)
