"""What the meaning rules add to validating a rewrite of 100 pages, every sentence reworded.

python -m tests.benchmarks.meaning
"""

from itertools import cycle, islice
from time import process_time
from unittest.mock import patch

from docmile.assistant.job import Draft, Job, Source
from docmile.assistant.tasks import TASKS
from docmile.assistant.validation.changes import Validator
from docmile.assistant.validation.document_words import DocumentWords
from docmile.checks.style.house_style import HouseStyle
from docmile.document import read_document
from docmile.importers import text_document
from docmile.messages import LANGUAGES
from docmile.settings import load_settings
from docmile.text.meaning import differences
from tests.benchmarks.clocks import cpu_seconds
from tests.support.case_files import read_cases

CHARACTERS = 300_000
CLAUSES_PER_PARAGRAPH = 2


def paragraphs(language):
    rewordings = read_cases("tuning", f"rewordings_{language}")
    clauses = cycle(row for row in rewordings if row["faithful"])
    size = 0
    while size < CHARACTERS:
        chosen = list(islice(clauses, CLAUSES_PER_PARAGRAPH))
        old, new = (" ".join(row[side] for row in chosen) for side in ("old", "new"))
        size += len(old)
        yield old, new


def validate(language, pairs):
    document = read_document(text_document("\n".join(old for old, _ in pairs)))
    job = Job(document, TASKS["rewrite"], (), language, HouseStyle(), load_settings())
    changes = [{"paragraph_id": n, "new_text": new} for n, (_, new) in enumerate(pairs, 1)]
    shown = {paragraph.id: paragraph.span for paragraph in document.paragraphs}
    draft = Draft(changes, source=Source("", shown, frozenset(shown)))
    return list(Validator(job, DocumentWords(job)).judge(draft))


def seconds(language, pairs):
    """What the rules take and what the rest does, in one run, since a busy machine drifts."""
    spent = []

    def timed(*texts):
        started = process_time()
        found = differences(*texts)
        spent.append(process_time() - started)
        return found

    with patch("docmile.assistant.validation.meaning.differences", timed):
        whole = cpu_seconds(validate, language, pairs)
    return sum(spent), whole - sum(spent)


def main():
    for language in LANGUAGES:
        pairs = list(paragraphs(language))
        validate(language, pairs[:1])  # Loads the language's words.
        rules, rest = seconds(language, pairs)
        print(f"{language}: {rest:.2f} s without the rules, which add {rules / rest:.0%}")


if __name__ == "__main__":
    main()
