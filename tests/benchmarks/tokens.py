"""What each task sends to a model, for the sample report repeated to one page and to ten.

python -m tests.benchmarks.tokens
"""

import json
from tempfile import TemporaryDirectory

from docmile import Docmile
from docmile.assistant.engines.calls import CHARACTERS_PER_TOKEN
from docmile.sandbox import Sandbox
from tests.support.commands import sample
from tests.support.models import running_model_server

SELECTION = "Aquesta frase és la que hi ha seleccionada."
TASKS = {
    "question": ("Qui signa l'informe?", None),
    "summary": ("Resumeix el document", None),
    "highlights": ("Veus errors?", None),
    "fix": ("Corregeix les faltes", None),
    "translate": ("Tradueix el document a l'anglès", None),
    "improve a selection": ("Millora-ho", SELECTION),
    "rewrite a selection": ("Fes-ho més formal", SELECTION),
}
COPIES_PER_PAGE = 2


def tokens(calls):
    sent = sum(len(call.system + call.input + json.dumps(call.schema or "")) for call in calls)
    return round(sent / CHARACTERS_PER_TOKEN, -2)


def main():
    with Sandbox() as google, running_model_server() as model, TemporaryDirectory() as home:
        model.default = lambda call: {"changes": [], "highlights": []} if call.schema else "[[§1]]"
        documents = [
            google.add_markdown("\n\n".join([SELECTION, *[sample("informe")] * copies]))
            for copies in (COPIES_PER_PAGE, 10 * COPIES_PER_PAGE)
        ]
        access = {"google_url": google.url, "access_token": google.access_token()}
        print(f"Tokens sent at {CHARACTERS_PER_TOKEN} characters each, and calls: 1 page, 10 pages")
        with Docmile(home=home, database_url=None, **access, **model.settings()) as docmile:
            for task, (instruction, selection) in TASKS.items():
                figures = ""
                for document in documents:
                    model.calls.clear()
                    docmile.ask(document, instruction, selection=selection)
                    figures += f"{tokens(model.calls):10,.0f} in {len(model.calls)}"
                print(f"{task:<20}{figures}")


if __name__ == "__main__":
    main()
