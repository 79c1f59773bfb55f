import unicodedata

import pytest

from tests.support.consistency import findings_in, found
from tests.support.prose import prose

PRICES = "|Partida|Horas|Tarifa|Importe|\n|El análisis de la obra|10|80|800|\n"
COSTS = "|Concepte de la despesa|Import|\n|Sous|1.200|\n|Lloguer|300|\n"
MINUTES = "## Assistents\n- Anna\n- Pere\n- Laia\n- Joan\n- Marta, secretària\n"
CHAPTERS = (
    "|Chapter|2026|2027|\n|Staff|1,000|1,050|\n|Goods|800|%s|\n|Current spending|1,800|1,870|\n"
    "|Works|400|480|\n|Debt|100|80|\n|Capital spending|500|560|\n|Total|2,300|%s|"
)
INCOME = (
    "|Source of the income|Budget|Actual|Variance|Collected|Change|\n"
    "|Tax|1,200|1,080|(120)|90.0%|-10.0%|\n|Fees|400|530|130|132.5%|32.5%|\n"
    "|Grants|800|600|(200)|75.0%|-25.0%|\n"
)

TRANSPORT = "El transport es factura a part:\n- Grua: 180 €\n- Permís: 45 €\n- Runa: 120 €\n"

FIRES = {
    "1. Fees\n1.1 Work is 10 days at £650 a day (£6,050).": "sum?: £6,050 → £6,500",
    "|Item|Cost|\n|Rent|$900|\n|Food|$500|\n|Bus|TBD|\n|Total|$1,800|": (
        "table-total?: $1,800 → $1,400"
    ),
    "|Team|People|\n|A|4|\n|B|6|\n|C|3|\n|Total unique people|11|": "table-total?: 11 → 13",
    "|Task|Time|\n|Plan|4 weeks|\n|Build|7 weeks|\n|Total|9 weeks|": (
        "table-total?: 9 weeks → 11 weeks"
    ),
    COSTS + "|Total despeses|1.530|": "table-total: 1.530 → 1.500",
    "|Kind|Item|Cost|\n|Staff|Lead|$200|\n|Staff|Tester|$100|\n|---|--- Total|$330|": (
        "table-total: $330 → $300"
    ),
    "|Bugs|May|Jun|\n|Crypto|8|9|\n|Races|2|3|\n|Leaks|1|3|\n|Total|11|12|": "table-total: 12 → 15",
    TRANSPORT + "- Total transport: 354 €": "sum?: 354 € → 345 €",
    "Adults\t120\nChildren\t45\nTotal\t175": "sum?: 175 → 165",
    "The work takes 10 days at £650 per day (£6,050).": "sum?: £6,050 → £6,500",
    "Son 12 licencias × 25 € = 320 €.": "sum?: 320 € → 300 €",
    "El club té 120 socis: 70 dones i 55 homes.": "sum?: 120 → 125",
    "Hay 86 socios, de los cuales 50 en Jaén, 21 en Cádiz y 25 en el resto.": "sum?: 86 → 96",
    "El 58 % son mujeres y el 44 % restante, hombres.": "shares?: 44 %",
    "Of the replies, 58% said yes and the remaining 32% said no.": "shares?: 32%",
    "Hubo 1.840 visitas, frente a las 1.600 de 2023, un aumento del 18 %.": "growth?: 18 % → 15 %",
    "We sold 550 units compared with 500 last year, up 15%.": "growth?: 15% → 10%",
    "El club ha crescut un 12 %: érem 200 i ara som 212.": "growth?: 12 % → 6 %",
    "La quota puja de 40 a 44 euros, és a dir, un 15 %.": "growth: 15 % → 10 %",
    "We hold £8,400. The gate cost £1,500 plus VAT at 20%, making £1,850.": "tax: £1,850 → £1,800",
    "Present (4): Ann, Tom and Sue.": "count?: 4",
    "Present (3): Ann, Tom and Sue.\nIt was approved (3 for, 1 against).": "votes: 3 for, 1",
    "La renta mensual es de 900 €.\nEl impago de la renta mensual de 950 € lo resuelve.": (
        "two-values?: 950 € → 900 € → 950 €"
    ),
    "El preu és de dos mil cent euros (2.200 €).": (
        "words-and-figures: dos mil cent euros (2.200 €) → dos mil cent euros (2.100 €) → 2.200 €"
    ),
    PRICES + "|Pruebas|45|60|2.900|\n|Total|||3.500|": "table-product: 2.900 → 2.700",
    "|Item|Cost|\n|Fees|$900|\n|Credit line|$100|\n|Total|$1,100|\n|Margin|12%|": (
        "table-total: $1,100 → $1,000"
    ),
    "|Lot|Cost|\n|Total A|100|\n|Total B|200|\n|Grand total|350|": "table-total: 350 → 300",
    CHAPTERS % (820, "2,340"): "table-total: 2,340 → 2,430",
    CHAPTERS % (850, "2,430"): "table-total: 1,870 → 1,900",
    "|Item|Cost|\n|A|100|\n|B|200|\n|C|300|\n|Total|650|": "table-total: 650 → 600",
    INCOME + "|Rents|500|650|250|130.0%|30.0%|": "table-formula?: 250 → 150",
    INCOME + "|Rents|500|650|150|103.0%|30.0%|": "table-formula?: 103.0% → 130.0%",
    INCOME + "|Rents|500|650|150|130.0%|23.1%|": "table-formula?: 23.1% → 30.0%",
    COSTS + "|Subtotal|1.500|\n|IVA (10 %)|315|\n|Total|1.815|": "tax?: 315 → 150",
    COSTS + "|Subtotal|1.500|\n|Descompte (6 %)|75|\n|Total|1.425|": "percentage?: 75 → 90",
    "Es finança amb 300 € de romanent i 150 € de taxes, que sumen 500 €.": "sum?: 500 € → 450 €",
    "The €480 is made up of €300 for books, €130 for roads and €60 for homes.": "sum?: €480 → €490",
    "The rent is £24,000, payable in four equal instalments of £6,500.": "sum?: £24,000 → £26,000",
    "Se paga en doce mensualidades de 650 €, que suman 7.200 €.": "sum?: 7.200 € → 7.800 €",
    "Staff costs of €1,050 are 47.1% of the €2,520 total.": "percentage: €1,050 → €1,186.92",
    "Limpiará los tres edificios siguientes (los Edificios):\n- Casa\n- Cine": "count?: tres",
    "Dura dos años, del 1 de enero de 2027 al 31 de diciembre de 2029, prorrogable por un año.": (
        "period: dos años"
    ),
    "Es paga en el termini de trenta (60) dies.": (
        "words-and-figures: trenta (60) dies → trenta (30) dies → 60 dies"
    ),
    "El precio es de 1.500 € (mil seiscientos euros) por año y lote.": (
        "words-and-figures: 1.500 € (mil seiscientos euros)"
    ),
    "The fee is five percent (6%) of sales.": (
        "words-and-figures: five percent (6%) → five percent (5%) → 6%"
    ),
    "It delivers three (4) copies.": "words-and-figures: three (4) → three (3) → 4",
    COSTS + "|Total|1.600|": "table-total: 1.600 → 1.500",
    COSTS + "|Total|1.050|": "table-total: 1.050 → 1.500",
    COSTS + "|Subtotal|1.500|\n|IVA|315|\n|Total|1.851|": "table-total: 1.851 → 1.815",
    COSTS + "|Subtotal|1.400|\n|IVA|294|\n|Total|1.694|": "table-total: 1.400 → 1.500",
    "|Item|Cost|\n|The paint|$10.50|\n|The brush|$4.25|\n|Total|$15.75|": (
        "table-total: $15.75 → $14.75"
    ),
    "|Grup|Persones|\n|A|3|\n|B|4|\n|Total|8|": "table-total: 8 → 7",
    "|Zona|Homes|Dones|Total|\n|A|3|4|7|\n|B|5|5|10|\n|C|2|6|9|": "table-total: 9 → 8",
    PRICES + "|Pruebas|45|60|2.900|": "table-product: 2.900 → 2.700",
    "|Qty|Unit price|Amount|\n|3|20|70|": "table-product?: 70 → 60",
    "|x|a|b|c|\n|p|2|3|6|\n|q|4|5|20|\n|r|6|7|42|\n|s|8|9|27|": "table-product: 27 → 72",
    "El preu és de 1.000 €, més 230 € d'IVA al 21 %, en total 1.230 €.": "tax: 230 € → 210 €",
    "El total es de 1.310 €: 1.000 € de base y 210 € de IVA.": "tax: 1.310 € → 1.210 €",
    "The fee is £500 plus VAT at 20%, a total of £620.": "tax: £620 → £600",
    "Base: 1.000 €\nIVA (21 %): 210 €\nTotal de la factura: 1.120 €": "tax: 1.120 € → 1.210 €",
    "|Concepte de la factura|Import|\n|Base|1.000,00|\n|IVA (21 %)|220,00|\n|Total|1.220,00|": (
        "tax: 220,00 → 210,00"
    ),
    "|Nom de la factura|Base|IVA|Total|\n|Obra|1.000|210|1.310|": "table-total?: 1.310 → 1.210",
    "De los 80 alumnos, 20 (el 30 %) aprobaron.": "percentage: 20",
    "Hi assisteixen 7 dels 9 regidors.\nS'aprova per cinc vots a favor i tres en contra.": (
        "votes: cinc vots a favor i tres"
    ),
    "Asistentes: Ana, Luis y Eva.\nSe aprueba por 4 votos a favor.": "votes?: 4",
    "La garantia és el 5 % de 8.000 €, és a dir, 450 €.": "percentage: 450 € → 400 €",
    "Se abonan 450 €, equivalentes al 5 % del precio de 8.000 €.": "percentage: 450 € → 400 €",
    "In the end 45 of the 60 members (80%) replied.": "percentage: 45",
    "The fee went from 142 to 163, up 10%.": "growth: 10% → 14.8%",
    "Sales climbed to $150 from $100, a rise of 40%.": "growth: 40% → 50%",
    "El jurat el formen cinc experts (Anna Roig, Luis Gil i Eva Mir).": "count?: cinc",
    "The following three people may sign:\n- Ann\n- Bob": "count?: three",
    "The sale price shall be £800.\nThe buyer pays the sale price of £850 now.": (
        "two-values?: £850 → £800 → £850"
    ),
    "Las ventas bajaron un 30 %, de 200 € a 160 €.": "growth: 30 % → 20 %",
    "Se paga en dos plazos: un 50 % al firmar y un 60 % al acabar.": "shares: 60 %",
    "The fund is split as follows:\n- 50% to schools\n- 30% to parks\n- 10% to roads": (
        "shares?: 10%"
    ),
    "Hi ha nou membres presents.\nS'aprova per 7 vots a favor i 3 vots en contra.": (
        "votes: 7 vots a favor i 3"
    ),
    MINUTES + "S'aprova amb 4 vots a favor i 1 abstenció.": "votes?: 4 vots a favor i 1",
    "Hi ha tres fases: anàlisi, disseny, proves i lliurament.": "count?: tres",
    "There are three conditions:\na) pay;\nb) sign.": "count?: three",
    "Se presentan dos ofertas:\n- Acme\n- Beta\n- Gamma": "count?: dos",
    "The annual fee is $800.\nThe annual fee of $850 is due.": "two-values?: $850 → $800 → $850",
    "El preu anual és de 8.000 €.\nCal recordar que el preu anual és de 8.500 €.": (
        "two-values?: 8.500 € → 8.000 € → 8.500 €"
    ),
}
QUIET = [
    "Prices range from £100 to £300, 20% more than last year.",
    "Els preus van de 100 a 300 euros, un 20 % més que abans.",
    "|Role|Cost|Staff|Total|\n|Lead|10,000|2|20,000|\n|Tester|5,000|1|5,000|",
    "|Item|Cost|\n|A|2.000 €|\n|B|900 €|\n|Total|2.900 €|",
    COSTS + "|Curs (opcional)|200|\n|Total|1.500|",
    COSTS + "|Curs|200|\n|Total sense el curs|1.500|",
    COSTS + "|Curs|480|\n|Total arrodonit|2.000|",
    "|Item|Cost|\n|Rent|~$1,040|\n|Food|~$510|\n|Bus|~$430|\n|Total|~$2,000|",
    "|Item|Cost|\n|Rent|$1,000|\n|Food|$500|\n|Lump sum|$1,200|\n|Total|$2,700|",
    "|Item|Cash|\n|At the start|$2,000|\n|In|$900|\n|Out|$300|\n|Total|$2,600|",
    "|Item|Value|\n|Hourly rate|$50|\n|Hours|40|\n|Total|$2,000|",
    "Tenemos 1.840 socios frente a 1.600 plazas, un 5 % más que en 2023.",
    "|Item|Cost|\n|Paint|100|\n|Cleaning, including windows|50|\n|Roof|30|\n|Total|180|",
    TRANSPORT + "- Total transport: 345 €",
    TRANSPORT + "- Descompte: 20 €\n- Total: 325 €",
    TRANSPORT + "- Total amb IVA: 417,45 €",
    "Peatges: 15 €\n" + TRANSPORT + "Total: 360 €",
    "- Hotel: £40 a night\n- Train: £200\n- Meals: £90\n- Total: £330",
    "The work takes 10 days at £650 per day (£6,500).",
    "We bought 3 chairs at £40 and a desk, £130.",
    "El club té 120 socis: 70 dones i 50 homes.",
    "El club té 120 socis: 70 adults, 40 joves i alguns infants.",
    "There are 100 pupils, of whom 60 study French and 55 study German.",
    "El 58 % son mujeres y el 42 % restante, hombres.",
    "We sold 550 units compared with 500 last year, up 10%.",
    "We sold about 550 units compared with 500 last year, up 12%.",
    "Rent rose from £400 to £440, 20% of our income.",
    "Present (3): Ann, Tom and Sue.",
    "There are 3 limits: a total of $33,000, a month at $3,000, and a day at $550.",
    "Asisten 3 socias.\nAna delega su voto en Eva.\nSe aprueba por 4 votos a favor.",
    "La renta mensual es de 900 €.\nEl recargo de la renta mensual es de 500 €.",
    "Cal un import màxim de 800 €.\nEs pot emetre deute per un import màxim de 90.000 €.",
    "El preu és de dos mil cent cinquanta euros (2.150 €).",
    "El preu és de dotze mil quatre- cents deu euros (12.410 €).",
    "El precio total de la obra es de mil dosientos cincuenta euros (1.250 €).",
    "|Codi|Servei|Import|\n|10|120|500 €|\n|20|200|300 €|\n|Total|800 €||",
    "|Month|May|\n|Total projects|373|\n|Total releases|1,779|\n|Total signed|1,492|",
    "|Item|Units|Spent|\n|Setup|1|930|\n|Journal|9|23,120|\n|Digest|6|1,520|\n"
    "|Monthly work|9|24,640|\n|Total||25,570|",
    COSTS + "|Despeses generals|10 %|\n|Total|1.650|",
    CHAPTERS % (820, "2,430"),
    "|Quarter|Paid|So far|Left|\n|A|10|10|90|\n|B|30|40|60|\n|C|60|100|0|\n|Total|100|100|0|",
    "|Ward|People|Density|\n|A|400|200|\n|B|150|50|\n|C|50|2|\n|Total|600|20|",
    "The buyer pays £11,000 in ten instalments of £1,000, after a first payment on signing.",
    "|Item|Change|\n|Pay|50|\n|Goods|10|\n|Current|60|\n|Works|80|\n|Debt|-20|\n|Capital|60|\n"
    "|Total|120|",
    COSTS + "|Costos directes|1.500|\n|Despeses generals (13 %)|195|\n|Total|1.695|",
    "|Item|Cost|\n|Sales|900|\n|Purchases|400|\n|Gross margin|500|\n|Grants|50|\n|Total|550|",
    "|Concepte|Import|\n|Ingressos|9.000|\n|Despeses|1.000|\n|Total|8.000|",
    "|Item|Year||\n||2026|2027|\n|Pay|9,000|9,500|\n|Power|500|600|\n|Total|9,500|10,100|",
    INCOME + "|Costs|500|650|(150)|130.0%|30.0%|",
    COSTS + "|IVA (21 %)|252|\n|IVA (10 %)|30|\n|Total|1.782|",
    COSTS + "|Subtotal|1.500|\n|Descompte (10 %)|120|\n|Total|1.380|",
    "Es finança amb 300 € de romanent i 200 € de taxes, que sumen 500 €.",
    "The €480 is made up of €300 for books, €130 for roads and other costs.",
    "The rent is £24,000, payable in four equal instalments of £6,000.",
    "The price is £1,000, payable in three instalments of £333.33.",
    "The loan of £1,000 is repaid with interest in four instalments of £270.",
    "Se paga una entrada de 2.000 € y tres cuotas de 600 €.",
    "Dura dos años, del 1 de enero de 2027 al 31 de diciembre de 2028, prorrogable por un año.",
    "Es paga en el termini de trenta (30) dies.",
    "As Section 2(a) of the Act says, within one (1) year, as in part two (2019).",
    "Cal un terç (33 %) dels vots.",
    COSTS + "|Total|1.500|",
    COSTS + "|Total amb IVA|1.815|",
    COSTS + "|Descompte|100|\n|Total|1.400|",
    COSTS + "|dels quals, neteja|50|\n|Total|1.500|",
    COSTS + "|Subtotal|1.500|\n|Llum|20|\n|Aigua|30|\n|Subtotal|50|\n|Total|1.550|",
    COSTS + "|Altres|10-12|\n|Total|1.511|",
    "|Capítol de la despesa|Euros|\n|Personal|30|\n|Sous|20|\n|Quotes|10|\n|Obres|5|\n|Total|35|",
    "|Concepte|Import|\n|Total|30|\n|A|10|\n|B|20|",
    "|Sous|10|\n|Lloguer|20|\n|Llum|5|\n|Total|35|",
    "|Grup de la mostra|Part|\n|A|33,3 %|\n|B|33,3 %|\n|C|33,3 %|\n|Total|100,0 %|",
    "|Metric|2026|\n|Staff|10|\n|Offices|2|\n|Total revenue|5,000|",
    "|Item|Q1|\n|Revenue|100|\n|Costs|60|\n|Total profit|40|",
    "The fine is 5% of $8,000, or $500, whichever is greater.",
    "|Grup|Mitjana|\n|A|6|\n|B|8|\n|Total|7|",
    "|Item|Cost|\n|Sales|100|\n|Returns|(20)|\n|Total|80|",
    PRICES + "|Pruebas|3|33,33|100,00|\n|Total|13||900|",
    "|Qty|Price|Discount|Amount|\n|2|10|0|20|\n|3|10||30|\n|4|10|10%|36|",
    "|Any|Socis|Quota|Actes|\n|2024|20|30|7|\n|2025|25|35|9|",
    "El preu és de 1.000 €, més 210 € d'IVA al 21 %, en total 1.210 €.",
    "El preu és de 1.210 €, dels quals 210 € són l'IVA del 21 %.",
    "El lot A costa 1.000 € i el lot B, 1.100 €, més el 21 % d'IVA.",
    "La garantia és el 5 % de 8.000 €, és a dir, 400 €.",
    "Hay un descuento del 10 % sobre 100 €, es decir, 90 €.",
    "The fee went from 142 to 163, up 15%.",
    "The fee went from 142 to 163, up more than 10%.",
    "Sales rose from 1.2 million to 1.4 million, up 13%.",
    "Les ajudes van de 100 a 300 euros i cobreixen el 50 % més el transport.",
    "Se paga en tres plazos: un 30 % al firmar, un 50 % al acabar y el resto después.",
    "Es reparteix així: 33 %, 33 % i 33 %.",
    "El 60 % té cotxe i el 55 % té bicicleta.",
    "Hi ha deu membres presents.\nS'aprova per 7 vots a favor i 3 vots en contra.",
    MINUTES + "S'incorpora la Núria.\nS'aprova amb 5 vots a favor.",
    "Hi ha tres fases: anàlisi, recerca i desenvolupament i proves.",
    "Són cinc persones: dos analistes i tres programadors.",
    "Tiene cinco miembros:\na) Dos profesores.\nb) Tres padres.",
    "Hi van anar cinc regidors (entre ells, Anna i Pere).",
    "Meet at least two conditions:\n- pay\n- sign\n- attend",
    "El preu anual és de 8.000 €.\nEl preu mensual és de 700 €.",
]


@pytest.mark.parametrize("text", FIRES)
def test_a_wrong_figure_is_found(text):
    assert found(text) == [FIRES[text]]


@pytest.mark.parametrize("text", QUIET)
def test_right_figures_are_left_alone(text):
    assert found(text) == []


def test_text_as_people_type_it_gives_the_same_findings():
    for text, expected in FIRES.items():
        typed = unicodedata.normalize("NFD", text).replace("'", "’").replace(" €", "\u00a0€")
        typed = typed.replace(" %", "\u00a0%")
        assert [one.partition(":")[0] for one in found(typed)] == [expected.partition(":")[0]], text


def test_figures_of_any_size_are_worked_out():
    [finding] = found(f"The fee went from 0.0000000001 to {'9' * 23}, up 10%.")
    assert finding.startswith("growth")


def test_a_finding_says_why_and_where_and_is_never_fixed_unattended():
    document = prose(*(COSTS + "|Total|1.600|").split("\n"))
    [finding] = findings_in(document)
    assert finding.notice.text("ca") == "Les files sumen 1.500, no 1.600."
    assert [document.text_of(span) for span in finding.related] == ["1.200", "300"]
    assert (finding.check, finding.sure, finding.safe_fix) == ("consistency", True, None)
