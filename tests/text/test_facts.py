import datetime
import unicodedata
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docmile.text.facts import Date, Identifier, Time, decimal_mark, number_value, read_facts


def told(fact):
    if isinstance(fact, Date):
        return f"date {fact.year}-{fact.month}-{fact.day}".replace("None", "")
    if isinstance(fact, Time):
        return f"time {fact.value // 60}:{fact.value % 60:02}"
    if isinstance(fact, Identifier):
        return f"{fact.scheme} {fact.value}"
    return " ".join(filter(None, (fact.kind, f"{fact.value.normalize():f}", fact.unit, fact.basis)))


CASES = [
    ("ca", "quatre milions vuit-cents cinquanta mil euros", ["amount 4850000 EUR"]),
    ("es", "14 por 100.000 habitantes", ["number 14", "number 100000"]),
    ("ca", "550 mil·límetres", ["number 550 mm"]),
    ("ca", "huitanta-huit dies hàbils", ["duration 88 day working"]),
    ("ca", "vint-i-quatre hores o un any i mig", ["duration 24 hour", "duration 1.5 year"]),
    ("ca", "1,2 milions d'euros, 3 M€", ["amount 1200000 EUR", "amount 3000000 EUR"]),
    ("ca", "1.500,50 € i 1 500 000", ["amount 1500.5 EUR", "number 1500000"]),
    ("ca", "dotze coma quaranta euros", ["amount 12.4 EUR"]),
    ("ca", "un 3,2 % o el deu per cent", ["percentage 3.2", "percentage 10"]),
    ("ca", "dins dels deu primers dies", ["duration 10 day"]),
    ("ca", "un nou contracte es deu a un tercer, en el marc del pla", []),
    ("ca", "nou membres i dos més", ["number 9", "number 2"]),
    ("ca", "des de l'1 d'abril de 2027 fins al maig", ["date 2027-4-1", "date -5-"]),
    ("ca", "de les 19.00 h a les 23 h, 3 h", ["time 19:00", "time 23:00", "duration 3 hour"]),
    ("ca", "la Llei 3/2004, de 29 de desembre", ["code 3/2004", "date -12-29"]),
    ("ca", "la clàusula setena, el 3r i 7.3.1", ["ordinal 7", "ordinal 3", "code 7.3.1"]),
    ("ca", "dos terços o la meitat", ["fraction 66.67", "fraction 50"]),
    ("ca", "de 10-15 a -3", ["number 10", "number 15", "number -3"]),
    ("es", "mil doscientos euros con cincuenta céntimos", ["amount 1200.5 EUR"]),
    ("es", "treinta y un días naturales", ["duration 31 day calendar"]),
    ("es", "entre dos mil y tres mil", ["number 2000", "number 3000"]),
    ("ca", "dos mil cent cinquanta", ["number 2150"]),
    ("es", "mil cien", ["number 1100"]),
    ("es", "dos mil quinientos millones", ["number 2500000000"]),
    ("es", "el 20 por 100, por medio de un semestre", ["percentage 20", "duration 6 month"]),
    ("es", "a uno de marzo de dos mil veinte", ["date 2020-3-1"]),
    ("es", "11/01/2027 o 2027-01-11", ["date 2027-1-11", "date 2027-1-11"]),
    ("es", "en las 24 horas siguientes", ["duration 24 hour"]),
    ("es", "NIF 12.345.678-Z, X1234567L", ["nif 12345678Z", "nif X1234567L"]),
    ("es", "ES91 2100 0418 4502 0005 1332 ANTES", ["iban ES9121000418450200051332"]),
    ("es", "con NIF 12345678 A y domicilio", ["nif 12345678A"]),
    ("ca", "mil cent euros, dos coma zero sis", ["amount 1100 EUR", "number 2.06"]),
    ("ca", "des del 1970 fins al 3 de des. de 2020", ["number 1970", "date 2020-12-3"]),
    ("ca", "cinc mil·ligrams", ["number 5 mg"]),
    ("es", "1.200,05.-€ a 12345678 A.", ["amount 1200.05 EUR", "nif 12345678A"]),
    ("es", "a b@x.es o www.x.es/2.", ["email b@x.es", "url www.x.es/2"]),
    ("en", "between one hundred and two hundred", ["number 100", "number 200"]),
    ("en", "a hundred and five pounds", ["amount 105 GBP"]),
    ("en", "€248,000 or US$1.5m", ["amount 248000 EUR", "amount 1500000 USD"]),
    ("en", "a 30-day term, five business days", ["duration 30 day", "duration 5 day working"]),
    ("en", "May 4, 2020 or the 3rd day of June", ["date 2020-5-4", "date -6-3"]),
    ("en", "12/31/2026 at 5:30 p.m.", ["date 2026-12-31", "time 17:30"]),
    ("en", "No one may tell a third party", []),
    ("en", "Section 5 may apply", ["number 5"]),
    ("en", "half an hour of ISO9001", ["duration 0.5 hour", "code iso9001"]),
]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(("language", "text", "expected"), CASES)
def test_reads(language, text, expected, form):
    text = unicodedata.normalize(form, text)
    assert [told(fact) for fact in read_facts(text, language)] == expected


def test_one_fact_in_any_wording():
    wordings = [("ca", "30 dies"), ("ca", "TRENTA\u00a0DIES"), ("en", "thirty (30) days")]
    assert len({read_facts(text, language)[0].key for language, text in wordings}) == 1
    assert read_facts("un año", "es")[0].key == read_facts("12 months", "en")[0].key


@pytest.mark.parametrize(
    ("language", "text", "first", "second"),
    [
        ("ca", "trenta (60) dies", 30, 60),
        ("ca", "vuitanta-sis mil quatre-cents euros (84.600 €)", 86400, 84600),
        ("es", "30 (treinta) días", 30, 30),
        ("en", "one (1) year", 1, 1),
        ("en", "five percent (6%)", 5, 6),
    ],
)
def test_a_restatement_belongs_to_its_quantity(language, text, first, second):
    [fact] = read_facts(text, language)
    assert (fact.text, fact.value, fact.restated.value) == (text, first, second)
    assert (fact.kind, fact.unit) == (fact.restated.kind, fact.restated.unit)


def test_dates_keep_what_was_written():
    [wrong_day, impossible] = read_facts("dimarts, 26 de novembre de 2026; 31 de novembre", "ca")
    assert (wrong_day.weekday, wrong_day.value) == (1, datetime.date(2026, 11, 26))
    assert not impossible.possible


def test_precision_is_that_of_the_last_digit():
    facts = read_facts("3,50 o 1,2 milions o 400", "ca")
    assert [fact.precision for fact in facts] == [Decimal("0.01"), 100_000, 1]


def test_the_document_says_what_a_point_is():
    assert decimal_mark(["La clàusula 7.3 i la 7.4"], "ca") == ","
    mark = decimal_mark(["It costs 1.200,50 €", "or 3,5 % more"], "en")
    assert read_facts("1.500", "en", mark)[0].value == 1500
    assert read_facts("1.500", "en")[0].value == Decimal("1.5")


@pytest.mark.parametrize(
    ("language", "text", "value"),
    [
        ("ca", "Vint-i-unena", 21),
        ("ca", "huité", 8),
        ("es", "DÉCIMO TERCERA", 13),
        ("es", "1.º", 1),
        ("en", "Twenty-first", 21),
        ("en", "first of all", None),
    ],
)
def test_number_value(language, text, value):
    assert number_value(text, language) == value


WORDS = "000| de |mil |un |i |mig |cent |dies|maig|May |half |and |dilluns |h|www.|@|euros|terç"
PIECES = st.sampled_from([*"0123456789.,:/-()%€$' \u0301\u00adİ²٣", *WORDS.split("|")])


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.lists(PIECES, max_size=40).map("".join), st.sampled_from(["ca", "es", "en"]))
def test_facts_are_ordered_pieces_of_any_text(text, language):
    facts = read_facts(text, language)
    assert all(fact.text and fact.text == text[fact.start : fact.end] for fact in facts)
    assert all(first.end <= second.start for first, second in pairwise(facts))
