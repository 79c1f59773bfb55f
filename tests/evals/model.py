"""Scores the configured model on proofreading and cited answers, through the validator.

    DOCMILE_MODEL=… python -m tests.evals.model [--limit N]

Every question and every part of a text is one call, so this spends tokens.
"""

import argparse

from docmile.assistant.citations import cited_ids
from docmile.assistant.engines.configured import Engines
from docmile.assistant.job import Job
from docmile.assistant.routing import route
from docmile.checks.style.house_style import HouseStyle
from docmile.edits.content import text_of
from docmile.models import model_name
from docmile.models.errors import UnusableReply
from docmile.settings import load_settings
from tests.evals import answers, proofreading
from tests.support.documents import document as paragraphs
from tests.support.documents import para

FIX = {"ca": "Corregeix les faltes", "es": "Corrige las faltas", "en": "Fix the errors"}


def outcome(settings, document, instruction, language, *, chat_mode=False):
    """None if the model's reply was unusable, which counts as a miss."""
    routed = route(instruction, document, language=language, chat_mode=chat_mode)
    try:
        return Engines(settings, lambda: None).run(Job.of(routed, document, HouseStyle(), settings))
    except UnusableReply:
        return None


def corrector(settings):
    def correct(texts, language):
        document = paragraphs(*map(para, texts))
        found = outcome(settings, document, FIX[language], language)
        splices = [
            splice for change in (found.changes if found else ()) for splice in change.splices
        ]
        texts = list(texts)
        for splice in sorted(splices, key=lambda splice: splice.start, reverse=True):
            paragraph = document.paragraph_at(splice.segment, splice.start)
            start, text = paragraph.offset_at(splice.start), texts[paragraph.id - 1]
            texts[paragraph.id - 1] = (
                text[:start] + text_of(splice.new) + text[start + len(text_of(splice.old)) :]
            )
        return texts

    return correct


def answerer(settings):
    def answer(document, question, language):
        found = outcome(settings, document, question, language, chat_mode=True)
        said = found.answer if found else ""
        return said, cited_ids(said), bool(cited_ids(said))

    return answer


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--limit", type=int, default=3, help="questions to ask of each article")
    limit, settings = parser.parse_args().limit, load_settings()
    if (name := model_name(settings)) == "offline":
        print("No model is configured: the other tables are the offline engine's.")
        return
    print(name)
    proofreading.report({"model": corrector(settings)}, accents=False)
    answers.report(answerer(settings), limit=limit)


if __name__ == "__main__":
    main()
