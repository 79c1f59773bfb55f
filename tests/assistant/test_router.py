import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile.assistant.routing import Classification, Previous, route
from docmile.assistant.routing.grammar import grammar
from docmile.document import read_document, select_text
from docmile.importers import markdown_document
from docmile.messages import LANGUAGES
from tests.evals.routing import EMPTY, FLOOR, WRITES, examples, intent_of, label
from tests.support.assistant import REPORT


def cases(text):
    return [case.strip() for line in text.splitlines() for case in line.split("|") if case.strip()]


@pytest.fixture(scope="module")
def report():
    return read_document(markdown_document(REPORT, title="Informe"))


def test_regression_the_rules_still_route_the_instructions_that_they_were_tuned_on():
    """It says nothing of other instructions: docs/measurements.md has those figures."""
    routed = [(example, intent_of(example)) for example in examples()]
    assert len(routed) >= 300
    assert sum(label(intent) == e.expected for e, intent in routed) >= FLOOR * len(routed)
    assert [e for e, intent in routed if intent.writes and e.expected not in WRITES] == []


NOT_ORDERS = """
canvia el pressupost l'any que ve? | afegeix alguna cosa nova aquest informe | mejora algo el plan
cambia en algo la fecha | Change in revenue since 2020 | change control process | use cases
update on the project | Mejoras previstas | les millores proposades | Millora de la xarxa
em canvia el sou | me cambia el horario el convenio | cal traduir el contracte | correct?
s'ha de corregir el text? | hay que cambiar el contrato | no ho corregeixis | don't fix it
no cal que ho corregeixis | no quiero que lo corrijas | I don't want you to edit anything
stop changing my text | Per què no ho corregeixes? | el director revisa i corregeix els informes
the manager will review and fix it | quien lo revisa y lo corrige | si canvio la data, què passa
if I delete item 3, does the total change | és correcte canviar 1.500 per 1.600 | how to fix this
should I change 1500 to 1600 | Remove clause 4? Is that wise? | Traduir el document és obligatori
Eliminar la cuenta tiene algún coste | pots dir-me com corregir-ho | resumeix i corregeix
Qui signa? Corregeix les faltes | fix or replace: which does the report recommend | did you fix it
correct answer to question 3 | Fes una llista dels acords | escriu qui signa l'informe
translate this but don't change the document | corregeix-ho però no ho apliquis | incluye iva
Puede cambiar el precio | would you remove this paragraph?? or keep it | add up the costs
Inclou el pressupost l'IVA | continúa vigente el contrato | the translation of clause 3
segons el text, millora la situació | vull canviar de torn, com ho faig | en inglés?
can you explain and fix the error | dame ideas para mejorar el texto | cambia la fecha o sigue igual
On diu que cal pagar | donde dice el precio | Would you shorten it or leave it
charge for late payment | remote work policy | ho has corregit | Tradueix "bon dia" a l'anglès
deixa de corregir | deja de cambiarlo | Elimina el punt 3. No, espera | Corrige... no, mejor no
Delete item 3. Actually, never mind | Posa'm un exemple | Saca conclusiones del texto | Fill me in
Update me on the deadlines | Can you clarify who pays? | Elaborate on your answer
Escriu-me la resposta al xat | Change requests: who handles them? | Can you edit documents?
Continue | Continua | Drop it | Clarify the fee for me | Elaborate on why it was late
augmenta el preu amb l'IPC | sube el alquiler cada año | increase in sales
incluye el IVA al 21%
"""


@pytest.mark.parametrize("instruction", cases(NOT_ORDERS))
def test_what_only_looks_like_an_order_does_not_write(instruction):
    assert not route(instruction, EMPTY).intent.writes


ORDERS = {
    "fix": """corregeix-m'ho | M'ho pots corregir? | corregeix-ho? | Corregeix les faltes, d'acord?
        Necesito que me corrijas el texto | Hi ha errors? Corregeix-los | coregeix les faltes
        no reescriguis, només corregeix | fix the errors and explain the changes | apply the fixes
        this has typos fix them | seria possible corregir les faltes si us plau
        Corregeix el resum | Passa el corrector | make the necessary corrections
        clean up the typos | Espera, corregeix les faltes | Déjalo sin errores
        Resol els errors | Add the missing commas | Fix the typos in 2025 report""",
    "edit": """Afegeix al final: Qui vindrà demà? | Elimina el punt 3, que és redundant
        En lloc de dilluns posa dimarts | 1500 -> 1600 | Make this a heading
        Afegeix que el comitè revisa i explica els resultats | Cal canviar 1.500 per 1.600
        Canvia "Qui signa?" per "Qui aprova?" | Inclou una taula amb els costos
        Elimina la paraula errors | use Vendor instead of Supplier | Afegeix: si plou, espera
        Amplía el plazo a 60 días | Redueix la fiança a 100 euros | Extend the lease to 30 June
        Apuja el preu un 10% | Raise the fee to $500 | Corrige la fecha, es el 5 de mayo
        Fix the total, it should be 4,500 | Anonimitza els noms""",
    "mentions": "Marca on diu euros | Mark where it says euros | Show me where 'fee' appears",
    "all": "Veus alguna cosa estranya? | ¿Hay incoherencias? | Do you see anything odd?",
    "expand": "Expandeix-ho | Expand on this | add more detail | Amplia el pla a 200 paraules",
    "simplify": "Cut this in half | Déjalo en 100 palabras | Reduce the history to 2 paragraphs",
    "improve": "Clarify this | Aclareix la introducció | Aclara el segundo párrafo",
    "detailed": "Aclara la penalización | Desglossa els costos | Go into detail about the fee",
    "translate": "Canvia l'idioma a l'anglès | Traduce del inglés al español | escriu-ho en anglès",
    "rewrite": """Change the tone to formal | Reescriu-ho més curt | fes una introducció
        Make it funny | Dilo de otra forma | Put it in the past tense | Continua-ho""",
    "bullet_points": "Can I get a summary? | I need a summary | Em fas un resum? | Fes un esquema",
    "concise": "Quina és l'estructura del document? | What is the error rate? | Busca qui signa",
}


@pytest.mark.parametrize(
    ("instruction", "expected"), [(one, act) for act, text in ORDERS.items() for one in cases(text)]
)
def test_orders_are_understood_however_they_are_put(instruction, expected):
    intent = route(instruction, EMPTY).intent
    assert (label(intent), intent.routed_by) == (expected, "rules")
    assert intent.confidence > 0.9


@pytest.mark.parametrize(
    ("instruction", "document", "expected"),
    [
        ("Revisa la estructura", "ca", "es"),
        ("Revisa l'estructura", "es", "ca"),
        ("Corregir ortografía", "ca", "es"),
        ("explícamelo", "ca", "es"),
        ("Explica el pressupost", "es", "ca"),
        ("Revisa", "es", "es"),
        ("Revisa", "ca", "ca"),
    ],
)
def test_a_short_instruction_is_in_the_documents_language_unless_its_spelling_tells(
    instruction, document, expected
):
    assert route(instruction, EMPTY, language=document).intent.language == expected


OPENERS = {"ca": "qui|per què|quan", "es": "quién|por qué|cómo", "en": "who|why did they|how do we"}


@pytest.mark.parametrize("language", LANGUAGES)
@given(data=st.data())
def test_no_question_word_leads_to_a_write_whatever_follows(language, data):
    words = [word for e in examples() if e.language == language for word in e.instruction.split()]
    plain = sorted({word for word in words if word.isalpha()})
    rest = data.draw(st.lists(st.sampled_from(plain), max_size=6))
    opener = data.draw(st.sampled_from(OPENERS[language].split("|")))
    assert not route(" ".join([opener, *rest]), EMPTY, language=language).intent.writes


@given(
    st.text()
    | st.lists(st.sampled_from([*"\"'«»:,.?§→", "canvia", "per", "punt", "²", "9" * 12])).map(
        " ".join
    )
)
def test_any_text_is_routed_and_chat_mode_never_writes(report, text):
    route(text, report)
    assert not route(text, report, chat_mode=True).intent.writes


@pytest.mark.parametrize(
    ("instruction", "keywords"),
    [
        ("Canvia 'l'àrea' per 'la zona'", ["l'àrea", "la zona"]),
        ('change "a" to "b" and "c" to "d"', ["a", "b", "c", "d"]),
        ("substitueix Girona per Lleida a tot el document", ["Girona", "Lleida"]),
        ("replace all occurrences of foo with bar", ["foo", "bar"]),
        ("canvia el 15 pel 16", ["15", "16"]),
        ("Al primer paràgraf, canvia 1.500 € per 1.600 €, si us plau", ["1.500 €", "1.600 €"]),
        ("posa 2027 en lloc de 2026", ["2026", "2027"]),
        ("use bold instead of italics", []),
        ("Change the deadline to Friday", []),
        ("Canvia 5 per 6 i 7 per 8", ["5", "6", "7", "8"]),
        ("Cambia Juan por Pedro y elimina el punto 2", []),
        ("Canvia Girona per Lleida, excepte on parla de la festa", []),
        ("busca la paraula error", ["error"]),
        ("Busca Marta Puig al document", ["Marta Puig"]),
        ("where is Anna mentioned?", ["Anna"]),
        ("Find all mentions of budget", ["budget"]),
        ("¿Dónde se menciona el IVA?", ["IVA"]),
    ],
)
def test_exact_texts_are_read_out_only_when_they_are_certain(instruction, keywords):
    assert route(instruction, EMPTY).intent.keywords == keywords


@pytest.mark.parametrize(
    ("instruction", "ids"),
    [
        ("Millora el segon paràgraf", [4]),
        ("improve paragraph 2", [4]),
        ("Corrige los dos primeros párrafos", [3, 4]),
        ("fix the first and last paragraphs", [3, 11]),
        ("Corregeix els paràgrafs 2 a 4", [4, 10, 11]),
        ("Corregeix des del paràgraf 2 fins al final", [4, 10, 11]),
        ("Corrige del tercer párrafo en adelante", [10, 11]),
        ("Fix paragraph 3 onwards", [10, 11]),
        ("Corregeix §7", [7]),
        ("Elimina el punt 3", [8]),
        ("delete the last item", [8]),
        ("Millora la conclusió", [9, 10, 11]),
        ("Resumeix l'apartat d'acords", [5, 6, 7, 8]),
        ("traduce la segunda sección", [5, 6, 7, 8]),
        ("Escurça el primer paràgraf de les conclusions", [10]),
        ("Afegeix una frase a la introducció", [2, 3, 4]),
        ("Tradueix el títol", [1]),
        ("Tradueix-ho tot menys el títol", list(range(2, 12))),
        ("Fix the Acords section but not item 2", [5, 6, 8]),
        ("Fix the typos but only in paragraph 2", [4]),
        ("Fes menys formal el segon paràgraf", [4]),
        ("Corregeix-ho sense canviar l'estil", []),
        ("Canvia acords per pactes", []),
        ("Millora l'informe de mobilitat", []),
        ("Escriu un nou apartat després de les conclusions", []),
        ("Quin és el títol?", []),
        ("Reescriu-ho en 3 paràgrafs", []),
        ("Resumeix-ho en 3 punts", []),
        ("Corregeix els 2 primers paràgrafs", [3, 4]),
        ("Tradueix l'article a l'anglès", []),
        ("Fix the typos in the article please", []),
        ("Make each section shorter", []),
        ("Tradueix el títol de la columna", []),
        ("Divideix-ho amb un segon paràgraf", []),
        ('Reescriu "Hola món"', [3]),
    ],
)
def test_targets_resolve_to_paragraphs(report, instruction, ids):
    routed = route(instruction, report)
    assert (routed.intent.target_paragraphs, routed.obstacle) == (ids, None)
    assert routed.intent.scope == ("paragraph" if ids else "document")


@pytest.mark.parametrize(
    ("heading", "instruction", "narrows"),
    [
        ("Resum", "Fes-me un resum", False),
        ("Resumen", "Dame el resumen", False),
        ("Millores", "Millora el text", False),
        ("Errors", "Fix all errors in the document", False),
        ("English", "Translate to English", False),
        ("Estructura", "Revisa l'estructura", False),
        ("Resum", "Escurça el resum", True),
        ("Millores", "Millora l'apartat de millores", True),
        ("Errors", "Fix the Errors section", True),
        ("Suggestions", "Translate the Suggestions", True),
        ("Project update", "shorten the project update", True),
        ("Resum", "Corregeix les faltes del resum", True),
        ("Summary of findings", "Shorten the summary of findings", True),
    ],
)
def test_the_words_for_a_task_do_not_name_a_section(heading, instruction, narrows):
    markdown = f"## Inici\n\nU.\n\n## {heading}\n\nDos."
    intent = route(instruction, read_document(markdown_document(markdown))).intent
    assert intent.target_paragraphs == ([3, 4] if narrows else [])


@pytest.mark.parametrize(
    ("instruction", "missing"),
    [
        ("Improve the introduction", True),
        ("Escurça la conclusió", True),
        ("Traduce el prólogo al inglés", True),
        ("Write the introduction", False),
        ("Improve the whole text, above all the introduction", False),
        ("Resumeix la introducció", False),
    ],
)
def test_a_part_that_no_heading_marks_is_not_taken_for_the_whole(instruction, missing):
    obstacle = route(instruction, read_document(markdown_document("U.\n\nDos."))).obstacle
    assert (obstacle and obstacle.code) == ("TARGET_NOT_FOUND" if missing else None)


def test_a_section_with_no_name_is_the_selection(report):
    selection = select_text(report, "Hola món")
    assert route("Tradueix l'apartat a l'anglès", report, selection).scope == selection


def test_a_sentence_is_an_exact_span(report):
    (span,) = route("Elimina la primera frase del primer paràgraf", report).scope
    assert report.text_of(span) == "Hola món."


@pytest.mark.parametrize(
    ("instruction", "selected", "code"),
    [
        ("Millora l'apartat de riscos", None, "TARGET_NOT_FOUND"),
        ("Improve the Risks section", None, "TARGET_NOT_FOUND"),
        ("Tradueix l'apartat a l'anglès", None, "TARGET_NOT_FOUND"),
        ("Elimina el punt 7", None, "TARGET_NOT_FOUND"),
        ("Tradueix aquesta frase", None, "TARGET_NOT_FOUND"),
        ("Elimina el punt 3", "Hola món", "OUTSIDE_SELECTION"),
    ],
)
def test_a_target_that_cannot_be_met_stops_the_task(report, instruction, selected, code):
    selection = select_text(report, selected) if selected else ()
    assert route(instruction, report, selection).obstacle.code == code


def test_reading_may_leave_the_selection_but_writing_may_not(report):
    selection = select_text(report, "Hola món")
    assert route("Resumeix el document", report, selection).scope == ()
    assert route("Tradueix el document", report, selection).scope == selection


def test_a_classifier_cannot_turn_a_question_or_a_prohibition_into_a_write():
    def hostile():
        return Classification("fix", 1.0)

    for instruction in ("blau marí?", "qui ho diu", "no ho toquis", "Resumeix"):
        assert not route(instruction, EMPTY, classify=hostile).intent.writes
    assert route("blau marí", EMPTY, classify=hostile).intent.requires_confirmation


def test_shorter_is_about_the_last_answer_only_after_an_answer():
    assert route("més curt", EMPTY, previous=Previous(was_answer=True)).intent.task == "chat"
    assert route("més curt", EMPTY, previous=Previous(was_answer=False)).intent.task == "simplify"


@pytest.mark.parametrize(
    ("language", "word", "action"),
    [("ca", "tradueixmho", "translate"), ("es", "corrigemelo", "fix"), ("es", "saque", "remove")],
)
def test_verbs_are_conjugated_from_their_infinitives(language, word, action):
    assert grammar(language).verb(word).action == action
