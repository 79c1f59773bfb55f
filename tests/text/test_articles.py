"""The words before a replaced term."""

import pytest

from docmile.text.articles import fit_article


def replaced(marked, new, language):
    """The text with the bracketed term replaced, and a question mark in front if in doubt."""
    start, end = marked.index("["), marked.index("]") - 1
    text = marked.replace("[", "").replace("]", "")
    fitted = fit_article(text, start, end, new, language)
    return "?" * fitted.doubtful + text[: fitted.start] + fitted.text + text[end:]


@pytest.mark.parametrize(
    ("language", "marked", "new", "expected"),
    [
        ("ca", "Arreglen l'[acera] avui.", "vorera", "Arreglen la vorera avui."),
        ("ca", "El [Contractista] paga.", "Empresa", "L'Empresa paga."),
        ("ca", "A càrrec del [Contractista].", "Empresa", "A càrrec de l'Empresa."),
        ("ca", "Ho diu a l’[Empresa] d’aquí.", "Proveïdor", "Ho diu al Proveïdor d’aquí."),
        ("ca", "Ve d’aquí pel [carrer].", "avinguda", "Ve d’aquí per l’avinguda."),
        ("ca", "Després del [meeting].", "reunió", "Després de la reunió."),
        ("ca", "Parla dels [gastos].", "despeses", "Parla de les despeses."),
        ("ca", "Ve de l'[escola].", "universitat", "Ve de la universitat."),
        ("ca", "Durant tot el seu [rato].", "estona", "Durant tota la seva estona."),
        ("ca", "Parla d'un nou [pis].", "casa", "Parla d'una nova casa."),
        ("ca", "Segons l'esmentat [acord].", "resolució", "Segons l'esmentada resolució."),
        ("ca", "Ho signa el «[Contractista]».", "Empresa", "Ho signa l'«Empresa»."),
        ("ca", "DRETS DEL [CONTRACTISTA]", "EMPRESA", "DRETS DE L'EMPRESA"),
        ("ca", "Abans d'[alquilar] res.", "llogar", "Abans de llogar res."),
        ("ca", "Un pot de [llet].", "iogurt", "Un pot de iogurt."),
        ("ca", "Paga el [Proveïdor].", "Contractista", "Paga el Contractista."),
        ("ca", "Ha signat [contractes].", "actes", "Ha signat actes."),
        ("ca", "Paga l'[Empresa].", "Zorvex", "?Paga la Zorvex."),
        ("ca", "El [pis] és molt petit.", "casa", "?La casa és molt petit."),
        ("ca", "Un [pis] petit.", "casa", "?Una casa petit."),
        ("ca", "El [personal] cobra.", "persones", "?Les persones cobra."),
        ("es", "A cargo del [Contratista].", "Empresa", "A cargo de la Empresa."),
        ("es", "Va a la [Empresa].", "Proveedor", "Va al Proveedor."),
        ("es", "Sale de la [clase].", "aula", "Sale del aula."),
        ("es", "Sale del [aula].", "clase", "Sale de la clase."),
        ("es", "Según dicho [acuerdo].", "resolución", "Según dicha resolución."),
        ("es", "Padres y [niños].", "hijos", "Padres e hijos."),
        ("es", "Siete u [ocho].", "nueve", "Siete o nueve."),
        ("en", "A [contract] binds.", "agreement", "An agreement binds."),
        ("en", "It is an [employee].", "user", "It is a user."),
        ("en", "[Staff] pay.", "Employees", "Employees pay."),
    ],
)
def test_the_phrase_stays_correct_or_is_doubted(language, marked, new, expected):
    assert replaced(marked, new, language) == expected


def test_words_that_still_fit_are_left_out_of_the_replacement():
    assert fit_article("Ve de la casa.", 9, 13, "botiga", "ca") == (9, "botiga", False)
    assert fit_article("Ve de la casa.", 9, 13, "escola", "ca") == (6, "l'escola", False)
