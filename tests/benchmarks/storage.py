"""The space that a hundred questions or edits take, beside keeping each snapshot whole."""

import random
import sqlite3
import tempfile
from contextlib import closing
from unittest.mock import patch

from wordfreq import top_n_list

from docmile import Docmile
from docmile.sandbox import Sandbox
from docmile.store import snapshots

TIMES, PARAGRAPHS = 100, 1030


def size(home):
    with closing(sqlite3.connect(f"{home}/docmile.sqlite")) as connection:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return connection.execute(query).fetchone()[0]


def kilobytes(changes, times=TIMES):
    chance, words = random.Random(1), [word for word in top_n_list("en", 6000) if word.isalpha()]
    lines = [f"<{n}> {' '.join(chance.choices(words, k=40))}." for n in range(1, PARAGRAPHS + 1)]
    with Sandbox() as google, tempfile.TemporaryDirectory() as home:
        doc = google.add_text("\n".join([*lines, "The mayor signs the report."]))
        with Docmile(
            home=home, google_url=google.url, access_token=google.access_token()
        ) as client:
            before = size(home)
            for _ in range(times):
                ids = chance.sample(range(1, PARAGRAPHS + 1), changes)
                edits = [{"paragraph_id": n, "find": f"<{n}>", "replace": f"<{n}> a"} for n in ids]
                if edits:
                    assert client.apply(doc, edits).applied
                else:
                    assert client.ask(doc, "Who signs the report?").citations
            return (size(home) - before) / 1000


if __name__ == "__main__":
    print("| A hundred, on 100 pages | Shared | Each whole | Share (target 10%) |")
    for name, changes in {
        "Questions": 0,
        "Edits of 1 change": 1,
        "Edits of 20 changes": 20,
    }.items():
        shared = kilobytes(changes)
        # Whole snapshots all cost the same, so a tenth of them are enough to measure.
        with patch.object(snapshots, "_KEPT_WHOLE", float("inf")):
            whole = kilobytes(changes, TIMES // 10) * 10
        print(f"| {name} | {shared:,.0f} kB | {whole:,.0f} kB | {shared / whole:.0%} |")
