import tomllib
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile.messages import LANGUAGES
from docmile.text.meaning import changed_sentences, differences
from docmile.text.resources import DATA

CHANGED = [
    ("ca", "No pot subcontractar l'obra.", "Pot subcontractar l'obra.", "negation: No pot → Pot"),
    ("ca", "L'interès és de l'1,5 %.", "L'interès és del 15 %.", "fact: 1,5 % → 15 %"),
    ("ca", "Són 300 €, IVA exclòs.", "Són 300 €, IVA inclòs.", "opposite: exclòs → inclòs"),
    ("ca", "El soci ha d'abonar la quota.", "El soci pot abonar la quota.", "duty: ha d → pot"),
    (
        "ca",
        "Té deu dies hàbils.",
        "Té 10 dies naturals.",
        "fact: deu dies hàbils → 10 dies naturals",
    ),
    (
        "ca",
        "Les faltes lleus costen 150 € i les greus, 600 €.",
        "Les faltes lleus costen 600 € i les greus, 150 €.",
        "exchange: 150 € → 600 €",
    ),
    (
        "ca",
        "L'Ajuntament ha de pagar els danys al Contractista.",
        "El Contractista ha de pagar els danys a l'Ajuntament.",
        "exchange: Ajuntament → Contractista",
    ),
    ("ca", "No cal portar el carnet.", "No es pot portar el carnet.", "duty: No cal → No es pot"),
    ("es", "Avise con al menos 5 días.", "Avise con 5 días.", "bound: al menos 5 días → 5 días"),
    ("es", "Solo votan los socios.", "Votan los socios.", "bound: Solo votan → Votan"),
    ("en", "Allow ten (10) days.", "Allow ten (20) days.", "fact: ten (10) days → ten (20) days"),
    ("es", "Firma Ana Ruiz.", "Firma Ana Roig.", "name: Ana Ruiz → Ana Roig"),
    ("es", "Lo repara el inquilino.", "Lo repara el arrendador.", "name: inquilino → arrendador"),
    ("es", "La baja es válida.", "La baja es inválida.", "opposite: válida → inválida"),
    (
        "es",
        "La sala abre a diario, salvo en agosto.",
        "La sala abre a diario.",
        "condition: salvo en agosto → ",
    ),
    (
        "en",
        "We refund the fee if the course is cancelled.",
        "We refund the fee.",
        "condition: if the course is cancelled → ",
    ),
    ("en", "Bring a passport or a visa.", "Bring a passport and a visa.", "opposite: or → and"),
    ("en", "It covers fire, theft and flood.", "It covers fire, theft.", "content: flood → "),
    ("en", "Pay all undisputed bills.", "Pay all bills.", "content: undisputed → "),
    ("en", "Pay by 3 May.", "Pay after 3 May.", "bound: by 3 May → after 3 May"),
    (
        "en",
        "Sales grew in the north but fell in the south.",
        "Sales fell in the north but grew in the south.",
        "exchange: grew → fell",
    ),
    ("en", "Report any breach to us.", "Report any willful breach to us.", "content:  → willful"),
    ("en", "It pays 6% a year.", "It pays 6% per month.", "fact: 6% a year → 6% per month"),
    (
        "ca",
        "Obre dilluns 5 de maig.",
        "Obre dijous 5 de maig.",
        "fact: dilluns 5 de maig → dijous 5 de maig",
    ),
    ("es", "Pesa 20 miligramos.", "Pesa 20 gramos.", "fact: 20 miligramos → 20 gramos"),
    (
        "ca",
        "Puja un pendent del 7 %.",
        "Puja un pendent de menys del 7 %.",
        "bound: 7 % → menys del 7 %",
    ),
    (
        "es",
        "Deje el 2 %, como mínimo, del precio.",
        "Deje hasta el 2 % del precio.",
        "bound: 2 %, como mínimo → hasta el 2 %",
    ),
    ("es", "Si no paga, nunca votará.", "Si no paga, votará.", "negation: nunca votará → votará"),
    ("en", "See points a), b) and c).", "See points a) and b).", "name: c → "),
    ("en", "We will restore it.", "We will try to restore it.", "duty:  → try"),
    ("ca", "Si cal, es repeteix la prova.", "Es repeteix la prova.", "duty: Si cal → "),
    ("es", "No hace falta firmar.", "Está prohibido firmar.", "duty: No hace falta → prohibido"),
    (
        "es",
        "Aporte una copia del título.",
        "Aporte el original del título.",
        "opposite: copia → original",
    ),
    (
        "en",
        "It binds heirs, assigns and cousins.",
        "It binds heirs and assigns.",
        "content: cousins → ",
    ),
    (
        "es",
        "Ningún socio cobra dietas.",
        "Los socios cobran dietas.",
        "negation: Ningún socio → socios",
    ),
    ("es", "Se abonarán los portes.", "El vendedor abonará los portes.", "name:  → vendedor"),
    ("en", "Ann has no liability.", "Ann has liability.", "negation: no liability → liability"),
    ("en", "See annex II.", "See annex III.", "fact: II → III"),
    ("en", "See annex 2, point b).", "See annex 2, point c).", "name: b → c"),
    (
        "en",
        "It is a non-exclusive lease.",
        "It is an exclusive lease.",
        "opposite: non-exclusive → exclusive",
    ),
    (
        "es",
        "Entran los menores de 12 años.",
        "Entran con 12 años o menos.",
        "bound: menores de 12 años → 12 años o menos",
    ),
    ("es", "Se cierran las aulas.", "Se cierran algunas aulas.", "bound: aulas → algunas aulas"),
    (
        "en",
        "Pay within 9 days of delivery.",
        "Pay 9 days before delivery.",
        "bound: 9 days → 9 days before",
    ),
    (
        "en",
        "Keep it 3 years, as rule 6 says.",
        "Keep it 6 years, as rule 3 says.",
        "fact: 3 years → 6 years",
    ),
    (
        "en",
        "Ann may sign and Bob must pay.",
        "Ann must sign and Bob may pay.",
        "exchange: may → must",
    ),
    (
        "ca",
        "El jardiner demana la clau al porter.",
        "El porter sol·licita la clau al jardiner.",
        "exchange: jardiner → porter",
    ),
    (
        "es",
        "La cuota es de 20 € y la fianza, de 50 €.",
        "La cuota es de 50 € y la fianza, de 50 €.",
        "fact: 20 € → 50 €",
    ),
    ("en", "Rent is $900. The bond is $50.", "Rent is $50. The bond is $900.", "fact: $900 → $50"),
]

KEPT = [
    ("ca", "Ha de pagar en trenta dies.", "Cal que pagui en 30 dies."),
    ("ca", "No es pot fumar al pati.", "Està prohibit fumar al pati."),
    ("ca", "No pot durar més de dos anys.", "Durarà com a màxim 24 mesos."),
    (
        "ca",
        "Els lleus costen 150 € i els greus, 600 €.",
        "Els greus costen 600 € i els lleus, 150 €.",
    ),
    ("ca", "No obstant això, plou degut a que fa fred.", "Tanmateix, plou perquè fa fred."),
    ("es", "El comprador pagará los portes.", "Los portes deberán ser pagados por el comprador."),
    ("es", "No se entra sin permiso.", "Solo se entra con permiso."),
    ("es", "Abre del 3 de mayo al 5 de mayo.", "Abre del 3 al 5 de mayo."),
    ("en", "We are working here since 2012.", "We have been working here since 2012."),
    ("ca", "No votarà cap soci.", "Cap soci votarà."),
    ("es", "Rige el apartado 2 del artículo 7.", "Rige el artículo 7.2."),
    ("es", "Se paga el Impuesto sobre el Valor Añadido.", "Se paga el IVA."),
    ("en", "We may accept or reject a bid.", "We may reject or accept a bid."),
    ("en", "It is void unless it is signed.", "It is void if it is not signed."),
    ("en", "The war of 1938–45 ended.", "The war of 1938 to 1945 ended."),
    ("ca", "S'obre el mes de març del segle xix.", "S'obre al març del segle XIX."),
    ("es", "Vota la cuarta parte.", "Vota un cuarto."),
    ("en", "It grew in the mid-1960s.", "It grew halfway through the 1960s."),
    ("en", "If any term is void, the rest stands.", "If a term is void, the rest stands."),
    ("en", "Invoices that are not paid bear interest.", "Unpaid invoices bear interest."),
    ("en", "We lend a key to let you in.", "We lend a key so that you can get in."),
    ("ca", "La quota màxima és de 20 €.", "Cap quota podrà superar els 20 €."),
    ("es", "Se abre cuando llueve mucho.", "Se abre si llueve mucho."),
    ("en", "It is not valid unless signed.", "It must be signed to be valid."),
    ("en", "The report is sent to Ann by Bob.", "Bob sends the report to Ann."),
    ("ca", "Es renova si es mantenen els preus.", "Es renova si no canvien els preus."),
    ("ca", "En cap cas poden votar els socis.", "Els socis no poden votar, en cap cas."),
    ("ca", "Tindran un màxim de quatre hores.", "Tindran fins a quatre hores."),
    ("ca", "Dura set hores i mitja.", "Dura 7 hores i 30 minuts."),
    ("es", "La multa se podrá recurrir.", "La multa será recurrible."),
    ("ca", "És a dos mil metres.", "És a 2 km."),
    ("es", "Rige hasta que se apruebe el plan.", "Rige mientras no se apruebe el plan."),
    ("es", "Cuesta 0,50 euros.", "Cuesta 50 céntimos de euro."),
    ("es", "Votan dos tercios del pleno.", "Votan 2/3 del pleno."),
    (
        "en",
        "It ends on such day as the parties may agree.",
        "It ends on such day as the parties agree.",
    ),
    ("en", "Ann signs the deed and Bob files it.", "Ann signs the deed. Bob files it."),
]


def told(found):
    return [
        f"{d.kind}: {d.old.text if d.old else ''} → {d.new.text if d.new else ''}" for d in found
    ]


@pytest.mark.parametrize(("language", "old", "new", "expected"), CHANGED)
def test_quotes_what_has_changed(language, old, new, expected):
    assert expected in told(differences(old, new, language))


@pytest.mark.parametrize(("language", "old", "new"), KEPT)
def test_stays_quiet_on_a_faithful_rewording(language, old, new):
    assert told(differences(old, new, language)) == []
    assert told(differences(unicodedata.normalize("NFD", new), old, language)) == []


@pytest.mark.parametrize(
    ("translation", "kinds"),
    [
        ("The buyer may not cancel for twelve months, and must pay €1,500, VAT included.", []),
        (
            "The buyer may not cancel for twenty months, and must pay €1,500, VAT included.",
            ["fact"],
        ),
        (
            "The buyer may cancel for twelve months, and must pay €1,500, VAT included.",
            ["negation"],
        ),
        ("The buyer may not cancel for a year, and must pay €1,500, VAT excluded.", ["opposite"]),
        ("The seller may not cancel for 12 months, and must pay €1,500, VAT included.", ["name"]),
    ],
)
def test_compares_across_languages(translation, kinds):
    old = "El comprador no puede anular en doce meses, y debe pagar 1.500 €, IVA incluido."
    assert [found.kind for found in differences(old, translation, "es", "en")] == kinds


@pytest.mark.parametrize(
    ("old", "new", "languages"),
    [
        ("Ho decideix la Junta de Comerç.", "The Trade Commission decides.", ("ca", "en")),
        ("Factura a Hisenda", "Factura a Hacienda", ("es", "es")),
        ("Open since 1970.", "Obert des del 1970.", ("en", "ca")),
        ("It is 3 miles (5 km) away.", "Está a 5 km (3 millas).", ("en", "es")),
    ],
)
def test_stays_quiet_on_a_faithful_translation(old, new, languages):
    assert told(differences(old, new, *languages)) == []


def test_only_changed_sentences_are_paired():
    old, new = "It rains. Ann pays the rent. Bob mows.", "It rains. Ann settles the rent. Bob mows."
    pairs = changed_sentences(old, new, "en")
    assert [(a.text, b.text) for a, b in pairs] == [("Ann pays the rent.", "Ann settles the rent.")]


def test_every_language_has_the_same_contrasts():
    files = [tomllib.loads((DATA / name / "meaning.toml").read_text()) for name in LANGUAGES]
    for table in ("senses", "contrasts", "alternatives", "parties"):
        assert len({tuple(file[table]) for file in files}) == 1


WORDS = "no|pot|ha de|més de|sense|si|llevat|i|o|30 dies|un|II|Anna|el soci|paga|per|a|,|.|\n|⟨x⟩|é"
TEXTS = st.lists(st.sampled_from(WORDS.split("|")), max_size=25).map(" ".join)


@given(TEXTS, TEXTS, st.sampled_from(LANGUAGES))
def test_quotations_are_exact_and_a_text_agrees_with_itself(old, new, language):
    assert differences(old, old, "ca") == []
    for found in differences(old, new, "ca", language):
        assert found.old or found.new
        for text, quote in ((old, found.old), (new, found.new)):
            assert not quote or (quote.text and quote.text == text[quote.start : quote.end])
