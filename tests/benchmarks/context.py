"""Prompt size by length of document, and what routing, context and an offline answer cost.

python -m tests.benchmarks.context
"""

import json
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from docmile.assistant.engines.one_call import shown_to_model
from docmile.assistant.job import Job
from docmile.assistant.routing import route
from docmile.checks.style.house_style import HouseStyle
from docmile.document import read_document
from docmile.service.ask import AskRequest, ask
from docmile.service.caller import Caller
from docmile.settings import Settings
from docmile.store.database import open_database
from docmile.text.detection import language_of
from tests.benchmarks.answers import hundred_pages
from tests.benchmarks.clocks import cpu_seconds


def resized(raw, pages):
    """The 100 pages, cut or repeated."""
    document = json.loads(raw)
    body = document["tabs"][0]["documentTab"]["body"]
    body["content"] = (body["content"] * 3)[: len(body["content"]) * pages // 100]
    return document


def prompt_input(document, instruction, settings, selected=False):
    middle = next(p for p in document.paragraphs[len(document.paragraphs) // 2 :] if p.text.strip())
    selection = (middle.span,) if selected else ()
    routed = route(instruction, document, selection, language=language_of(document, "en"))
    return shown_to_model(Job.of(routed, document, HouseStyle(), settings))[0]


def sizes(raw, questions, settings):
    print(f"{'pages':>6}{'question':>10}{'edit of a selection':>21}   (characters; budget 15,000)")
    for pages in (10, 30, 100, 300):
        document = read_document(resized(raw, pages))
        asked = max(len(prompt_input(document, question, settings, True)) for question in questions)
        edit = len(prompt_input(document, "Millora-ho", settings, True))
        print(f"{pages:>6}{asked:>10,}{edit:>21,}")


def times(raw, questions, settings):
    def context(instruction, selected=False):
        document = read_document(json.loads(raw))
        return 1000 * cpu_seconds(prompt_input, document, instruction, settings, selected)

    print("\nRouting and context at 100 pages, in ms of CPU (target 100, ceiling 500)")
    print(f"  a question            {median(map(context, questions)):6.1f}")
    print(f"  an edit of a selection{median(context('Millora-ho', True) for _ in range(5)):6.1f}")
    print(f"  a fix of everything   {median(context('Corregeix') for _ in range(5)):6.1f}")


def offline_question(raw, questions, settings):
    """The whole use case, storage included, on a reply from Google that has just arrived."""
    docs = SimpleNamespace(get=lambda id_: json.loads(raw))
    caller = Caller("reader", settings, open_database(settings), lambda: docs)
    requests = [AskRequest(instruction=question) for question in questions]
    pairs = [
        (1000 * cpu_seconds(ask, caller, "d" * 44, request), 1000 * cpu_seconds(json.loads, raw))
        for request in requests
    ]
    asking, parsing = map(median, zip(*pairs, strict=True))
    print(f"\nAn offline question: {asking:.0f} ms, {asking / parsing:.1f} × json.loads (target 4)")


def main():
    raw, questions = hundred_pages()
    with TemporaryDirectory() as home:
        settings = Settings(home=home, model="offline")
        page = read_document(resized(raw, 1))
        jobs = (Job.of(route(q, page), page, HouseStyle(), settings) for q in questions)
        questions = [job.instruction.text for job in jobs if not job.covers_everything]
        sizes(raw, questions, settings)
        times(raw, questions, settings)
        offline_question(raw, questions, settings)


if __name__ == "__main__":
    main()
