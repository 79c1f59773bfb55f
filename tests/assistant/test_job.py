from docmile.assistant.job import language_of
from tests.support.prose import prose


def test_the_language_of_a_document_full_of_tables_is_that_of_its_prose():
    rows = [f"|Item {n}|1.{n:03},00|2.{n:03},00|" for n in range(40)]
    text = "El precio se pagará en los treinta días siguientes a la aprobación de las facturas."
    assert language_of(prose("Total", text, *rows), "en") == "es"
