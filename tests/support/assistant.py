"""Asks about a Markdown document in the sandbox, offline or through a real SDK and a fake model."""

import pytest

REPORT = """\
# Informe de mobilitat

## Introducció

Hola món. Aquest informe descriu el pla de mobilitat de Vilanova.

El pressupost és de 1.500 euros i **no** inclou el manteniment.

## Acords

1. Ampliar el carril bici.
2. Renovar la senyalització.
3. Estudiar un aparcament nou.

## Conclusions

El pla es pot consultar a [la web](https://example.org/pla) del consistori.

Signa l'informe Marta Puig, tècnica de mobilitat.
"""


class Desk:
    """One person with one document."""

    def __init__(self, google, caller, markdown):
        self.google, self.caller = google, caller
        self.id = google.add_markdown(markdown, title="Informe de mobilitat")
        self.original = self.snapshot()
        self.events = []

    def ask(self, instruction, listener=None, **options):
        from docmile.service.ask import AskRequest, ask

        self.events.clear()
        request = AskRequest(instruction=instruction, **options)
        return ask(self.caller, self.id, request, listener or self.events.append)

    def snapshot(self):
        from tests.support.snapshots import snapshot

        return snapshot(self.google.document(self.id))

    @property
    def texts(self):
        from tests.support.snapshots import texts

        return texts(self.google.document(self.id))

    @property
    def streamed(self):
        return "".join(event.text for event in self.events if event.type == "delta")

    @property
    def untouched(self):
        return not self.google.writes and self.snapshot() == self.original


def long_markdown(pages, last="La data límit és el 30 de juny."):
    """Sections of distinct Catalan paragraphs, 3,000 characters to the page."""
    filler = (
        "El servei revisa cada setmana les dades del registre i en dona compte a la junta. " * 6
    )
    parts = ["# Memòria anual"]
    for page in range(1, pages + 1):
        parts += [f"## Capítol {page}", *(f"Nota {page}.{n}. {filler}".strip() for n in range(6))]
    return "\n\n".join([*parts, last])


@pytest.fixture
def offline_desk(google, make_caller):
    return lambda markdown=REPORT, **settings: Desk(
        google, make_caller(google, **settings), markdown
    )


@pytest.fixture
def model_desk(offline_desk, model_server):
    def make(markdown=REPORT, family="openai", **settings):
        return offline_desk(markdown, **model_server.settings(family), **settings)

    return make
