import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile.document import read_document
from docmile.search.answers import answer
from docmile.search.counts import count
from docmile.search.passages import rank, rank_across
from docmile.search.sentences import quotable_sentences
from docmile.search.summary import summarise
from docmile.text.letters import bare
from tests.support.documents import document as written
from tests.support.documents import para, run
from tests.support.prose import prose

REPORT = prose(
    "! Informe de la biblioteca",
    "> Pressupost 2",
    "# Introducció",
    "Aquest informe descriu la reforma de la biblioteca del barri. "
    "Les obres començaran el 3 de març de 2027 i duraran vuit mesos.",
    "# Pressupost",
    "El total previst és de 45.000 €.",
    "|Partida|2026|2027|",
    "|Mobiliari|4.000 €|9.000 €|",
    "|Il·luminació|1.500 €|2.500 €|",
    "# Equip",
    "Assistents:",
    "- Pau Serra",
    "- Laia Font",
    "La coordinació de les obres anirà a càrrec de ⟨Marta Vidal⟩. Les obres no tancaran la sala.",
    "Signat: Anna Puig, directora",
)
CONTRACT = prose(
    "CONTRATO DE ARRENDAMIENTO",
    "El presente contrato se celebra entre Luis Mora, arrendador, y Eva Sanz, arrendataria.",
    "**Duración**",
    "El contrato entra en vigor el 1 de enero de 2027. Finalizará el 31 de diciembre de 2029.",
    "La renta mensual será de 850 euros, que se abonarán por transferencia.",
    "|Fianza|1.700 euros|",
    "|Teléfono|600 123 456|",
    "Fdo.: Luis Mora",
)
MINUTES = prose(
    "# Board meeting",
    "The meeting was held in Leeds and chaired by Ruth Cole.",
    "## Decisions",
    "- Buy two vans.",
    "- Close the old depot.",
    "## Actions",
    "|Task|Owner|Due|",
    "|Order the vans|Tom Hill|4 May|",
    "|Sell the depot|Ann Lee|9 June|",
    "The next meeting is on 12 July at 10:30.",
    title="Minutes, April",
)
LANGUAGE = {REPORT: "ca", CONTRACT: "es", MINUTES: "en"}


def said(document, question, language=None, **options):
    """What is given as a sure answer."""
    quotes, sure = answer(document, question, language or LANGUAGE[document], **options)
    return [quote.text for quote in quotes if sure]


@pytest.mark.parametrize("typed", [str, bare, str.upper])
@pytest.mark.parametrize(
    ("document", "question", "expected"),
    [
        (REPORT, "Qui signa l'informe?", "Signat: Anna Puig, directora"),
        (REPORT, "Qui és l'autora?", "Signat: Anna Puig, directora"),
        (REPORT, "Quin és el pressupost?", "El total previst és de 45.000 €."),
        (REPORT, "Quan comencen les obres?", "3 de març de 2027"),
        (REPORT, "Quant duren les obres?", "vuit mesos"),
        (REPORT, "Qui coordina les obres?", "a càrrec de Marta Vidal."),
        (REPORT, "Quant costa el mobiliari el 2027?", "Mobiliari, 2027: 9.000 €"),
        (REPORT, "Quant costa la il·luminació?", "2026: 1.500 €; 2027: 2.500 €"),
        (REPORT, "Qui va assistir a la reunió?", "Pau Serra Laia Font"),
        (REPORT, "Quin és el títol del document?", "Informe de la biblioteca"),
        (REPORT, "Quins apartats té?", "Introducció Pressupost Equip"),
        (CONTRACT, "¿Cuándo vence el contrato?", "Finalizará el 31 de diciembre de 2029."),
        (CONTRACT, "¿Cuándo empieza el contrato?", "1 de enero de 2027"),
        (CONTRACT, "¿Cuánto cuesta el alquiler?", "850 euros"),
        (CONTRACT, "¿De cuánto es la fianza?", "Fianza: 1.700 euros"),
        (CONTRACT, "¿Cuál es el teléfono?", "Teléfono: 600 123 456"),
        (CONTRACT, "¿Quién firma?", "Luis Mora"),
        (MINUTES, "Who chaired the meeting?", "Ruth Cole"),
        (MINUTES, "Where was the meeting?", "Leeds"),
        (MINUTES, "What was decided?", "Buy two vans. Close the old depot."),
        (MINUTES, "Who is responsible for selling the depot?", "Ann Lee"),
        (MINUTES, "When is the next meeting?", "12 July"),
        (MINUTES, "What's the title?", "Minutes, April"),
    ],
)
def test_everyday_questions_are_answered_however_they_are_typed(
    document, question, expected, typed
):
    assert expected in " ".join(said(document, typed(question)))


@pytest.mark.parametrize(
    ("document", "question"),
    [
        (REPORT, "Quina és la capital de França?"),
        (REPORT, "Quin és el telèfon de l'Anna Puig?"),
        (REPORT, "Quin és el pressupost de màrqueting?"),
        (REPORT, "Quants llibres té la biblioteca?"),
        (REPORT, "Què?"),
        (CONTRACT, "¿Permite el contrato tener mascotas?"),
        (CONTRACT, "¿Quién es el avalista del contrato?"),
        (MINUTES, "What colour are the vans?"),
        (MINUTES, "What is the title of Ruth's novel?"),
    ],
)
def test_what_the_document_does_not_say_is_declined(document, question):
    assert said(document, question) == []


def test_an_answer_cites_its_paragraph_and_can_be_kept_to_some():
    [quote] = answer(REPORT, "Qui signa?", "ca").quotes
    assert REPORT[quote.paragraph_id].text == quote.text
    assert said(REPORT, "Qui signa?", paragraph_ids=[4]) == []


def test_ranking_uses_headings_and_passes_over_the_table_of_contents():
    ranked = [match.paragraph.text for match in rank(REPORT, "pressupostos totals", "ca")]
    assert ranked[0].startswith("El total")
    assert "Mobiliari" in ranked
    assert "Pressupost 2" not in ranked


def test_a_term_is_not_found_inside_another_word():
    assert rank(prose("The party is smart.", "Article one."), "art", "en") == []


def test_a_summary_is_three_to_five_sentences_in_order_that_keep_to_the_subject():
    document = prose(
        "# The bridge",
        "The council will rebuild the river bridge next year. Thank you all.",
        "The bridge carries nine thousand cars over the river daily. Lunch was served on the lawn.",
        "# Money",
        "Rebuilding the bridge will cost the council 4 million. My cousin likes green parrots.",
    )
    assert [quote.text.split()[1] for quote in summarise(document)] == ["council", "bridge", "the"]
    assert {quote.paragraph_id for quote in summarise(document, [3])} == {3}
    assert summarise(prose("")) == []


def test_recorded_documents_give_quotes_from_their_own_paragraphs(recorded):
    document = read_document(recorded)
    points = summarise(document)
    assert len(points) <= 5
    for point in points[:2]:
        for quote in (point, *answer(document, point.text, "en").quotes):
            assert document[quote.paragraph_id].text
            assert "⟨image⟩" not in quote.text


NOTICE = (
    "! Acta de la reunió",
    "Data: 4 de març de 2025",
    "Lloc: sala gran",
    "## Pressupost",
    "El tresorer presenta els comptes del 2024, amb un superàvit de 3.200 euros. "
    "El pressupost és de 48.000 euros.",
    "## Local",
    "Les obres començaran al maig.",
    "Per a qualsevol dubte, truqueu al 93 555 12 12.",
    "Signatura: ________",
)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("on es fa la reunió?", ["Lloc: sala gran"]),
        ("quin és el pressupost", ["El pressupost és de 48.000 euros."]),
        ("quin és el telèfon de contacte?", ["Per a qualsevol dubte, truqueu al 93 555 12 12."]),
        ("quin és el telèfon del tresorer?", []),
        ("quant costen les obres?", []),
        ("quan es va signar?", []),
    ],
)
def test_the_kind_of_thing_asked_for_picks_the_answer_or_rules_it_out(question, expected):
    assert said(prose(*NOTICE), question, "ca") == expected


LEASE = prose(
    "! Lease",
    "1. DEFINITIONS",
    '"Service Charge" means the cost of cleaning the stairs.',
    "2. LENGTH OF THE TENANCY",
    "Two years, from 1 March 2027.",
    "3. REPAIRS",
    "The landlord repairs the boiler within five days. The tenant pays the Service Charge.",
    "The deposit is held by the agency under article 36.",
    "The tenant must not do any of the following while he lives in the flat, unless the landlord "
    "has agreed to it beforehand in writing:",
    "a) keep a dog;",
    "b) paint the walls.",
    "The rent for the garage is £50.",
)


@pytest.mark.parametrize(
    ("question", "closest"),
    [
        ("When does the landlord repair the roof?", "boiler"),
        ("How much is the deposit?", "held by the agency"),
        ("When does the landlord paint the boiler?", "boiler"),
        ("What is the deposit for the garage?", "deposit"),
        ("When does the tenant pay the Service Charge?", "Service Charge"),
        ("Does the landlord repair the boiler within 9 days?", "five days"),
    ],
)
def test_a_passage_on_the_subject_is_only_a_place_to_look(question, closest):
    quotes, sure = answer(LEASE, question, "en")
    assert not sure
    assert len(quotes) <= 3
    assert any(closest in quote.text for quote in quotes[:2])


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("When does the landlord repair the boiler?", "within five days"),
        ("What is the length of the tenancy?", "Two years"),
        ("What is the Service Charge?", "means the cost"),
        ("Can the tenant paint the walls?", "The tenant must not"),
    ],
)
def test_typed_headings_definitions_and_lead_ins_are_used(question, expected):
    assert expected in " ".join(said(LEASE, question, "en"))


def test_words_of_the_next_sentence_do_not_make_this_one_the_answer():
    repairs = prose(
        "The tenant repairs the roof. The landlord repairs the boiler within five days."
    )
    assert said(repairs, "When does the landlord repair the roof?", "en") == []


def test_the_line_that_opens_a_whole_contract_is_not_quoted_with_its_clauses():
    clauses = [f"{number}. {'The goods travel by sea. ' * 10}" for number in range(1, 30)]
    contract = prose("The parties agree as follows:", *clauses, "30. The fee is £90.")
    assert said(contract, "What is the fee?", "en") == ["30. The fee is £90."]


def test_a_question_on_another_subject_finds_nothing():
    assert answer(LEASE, "Who won the football league?", "en") == ([], False)


@pytest.mark.parametrize(
    ("question", "language"), [("How much is the rent?", "en"), ("Quant val el lloguer?", "ca")]
)
def test_a_question_may_be_in_another_language(question, language):
    assert "850 euros" in answer(CONTRACT, question, language).quotes[0].text


def test_an_answer_is_not_sure_when_another_passage_does_nearly_as_well():
    first, second = "Guests may park in the yard.", "Guests may not park in the yard in winter."
    assert said(prose(first, "Dinner is at eight."), "May guests park?", "en") == [first]
    assert said(prose(first, second), "May guests park?", "en") == []


def test_a_passage_under_a_title_that_was_asked_for_comes_first():
    terms = prose(
        "Payment. The buyer pays the price and any taxes by transfer.",
        "Taxes. The buyer bears those that fall on the goods, and the seller bears the rest.",
    )
    assert rank(terms, "taxes", "en")[0].paragraph.id == 2


def test_words_that_stand_together_count_for_more():
    aside = "as the rules that the members agreed at the last general meeting set out in full"
    rules = prose(f"Late arrivals, {aside}, spoil the dinner.", f"A late dinner, {aside}, is cold.")
    assert rank(rules, "late dinner", "en")[0].paragraph.id == 2


SALES = prose(
    "# Sales in 2024 and 2025",
    "|Region|Year|Sales|Staff|",
    "|North|2024|100|5|",
    "|South|2024|200|6|",
    "|North|2025|300|7|",
    "|South|2025|400|8|",
)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What were South's sales in 2025?", ["South, 2025, Sales: 400"]),
        ("How many staff did North have in 2024?", ["North, 2024, Staff: 5"]),
        ("What were South's sales in 2026?", []),
        ("What were East's sales in 2025?", []),
        (
            "What were South's sales?",
            [
                "Region: South; Year: 2024; Sales: 200; Staff: 6",
                "Region: South; Year: 2025; Sales: 400; Staff: 8",
            ],
        ),
    ],
)
def test_a_table_is_read_by_all_its_labels(question, expected):
    assert said(SALES, question, "en") == expected


def test_what_is_suggested_or_struck_through_is_not_quoted():
    budget = para(
        "The budget is ",
        run("€300 ", {"strikethrough": True}),
        run("€380", suggestedDeletionIds=["s"]),
        run("€420", suggestedInsertionIds=["s"]),
        run(" with parking", suggestedInsertionIds=["s"]),
    )
    assert said(written(budget), "What is the budget?", "en") == ["The budget is €380"]
    assert said(written(budget), "Is there parking?", "en") == []


def test_several_documents_are_searched_as_one():
    best = rank_across([REPORT, LEASE, MINUTES], "the old depot", "en")[0]
    assert (best.document, best.paragraph.text) == (MINUTES, "Close the old depot.")


class Likes:
    """A ranker that prefers the passages with a word, and keeps what it was shown."""

    def __init__(self, word):
        self.word, self.shown = word, []

    def score(self, question, passages):
        self.shown += passages
        return [5.0 if self.word in passage else -9.0 for passage in passages]


def test_a_ranker_finds_what_shares_no_word_but_is_not_asked_when_the_answer_is_sure():
    ranker = Likes("Two years")
    assert answer(LEASE, "When does the landlord repair the boiler?", "en", ranker=ranker).sure
    assert ranker.shown == []
    [quote], sure = answer(LEASE, "Am I stuck?", "en", ranker=ranker)
    assert (quote.text, sure) == ("Two years, from 1 March 2027.", False)
    assert any("LENGTH OF THE TENANCY. Two years" in passage for passage in ranker.shown)
    assert rank(LEASE, "Am I stuck?", "en", ranker)[0].paragraph.id == quote.paragraph_id


def test_a_ranker_reads_a_bounded_part_with_the_likeliest_in_it():
    filler = [f"Nothing happened on day {day} of the long voyage." for day in range(2000)]
    ranker = Likes("anchor")
    rank(prose(*filler, "We lost the anchor."), "Where is the anchor?", "en", ranker)
    assert ranker.shown[0] == "We lost the anchor."
    assert sum(map(len, ranker.shown)) < 8_000


def test_a_ranker_is_shown_an_item_after_its_title_and_the_end_of_its_lead_in():
    ranker = Likes("dog")
    rank(LEASE, "Can I have a dog?", "en", ranker)
    assert ranker.shown[0].startswith("REPAIRS. ")
    assert ranker.shown[0].endswith("beforehand in writing: keep a dog;")


PIECES = [
    "rent",
    "Rent:",
    "how many",
    "when",
    "phone",
    "rows",
    "5 €",
    "1.",
    "a)",
    "⟨image⟩",
    "(",
    "",
]
PHRASES = st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join)
LINES = st.one_of(
    st.tuples(st.sampled_from(["", "- ", "# ", "> "]), PHRASES).map("".join),
    st.lists(PHRASES, min_size=1, max_size=3).map(lambda cells: f"|{'|'.join(cells)}|"),
)


@given(st.lists(LINES, min_size=1, max_size=8), PHRASES, st.sampled_from([None, Likes("rent")]))
def test_any_document_and_question_give_quotes_from_real_paragraphs(lines, question, ranker):
    document = prose(*lines)
    quotes, sure = answer(document, question, "en", ranker=ranker)
    assert bool(quotes) if sure else len(quotes) <= 3
    assert all(quote.text and document[quote.paragraph_id].editable for quote in quotes)
    assert all(one.number >= 0 for one in count(document, question, "en"))


def test_a_number_that_ends_in_a_dash_is_quoted_as_written():
    line = "SEXTA.- Penalidades. Cada día de retraso cuesta 100 €."
    assert " ".join(quotable_sentences(prose(line)[1])) == line
