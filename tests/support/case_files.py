"""Reads and writes ``evals/cases``: model-written questions, rewordings and claims.

    python -m tests.support.case_files PART FILE...

They are about other people's documents, so a case holds none of their lines. Each of its texts is a
list of pieces: the case's own words, and ``[start, end]`` for a stretch of its document with the
white space collapsed. The command stores, in that form, JSONL files that quote their documents.
"""

import json
import re
import sys
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

from tests.support.corpus import required_data

FOLDER = Path(__file__).parents[1] / "evals" / "cases"
REWORDED = {"new": "old", "claim": "passage"}
"""Each field that rewords a quotation, and the field of that quotation."""
SHARED_WORDS = 4
"""A run of this many words of the quotation is pointed at, not copied."""


def read_cases(part, name):
    """The cases of ``tuning`` or ``unseen``, with their texts written out."""
    return [_written_out(case) for case in _records(FOLDER / part / f"{name}.jsonl")]


def _records(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@cache
def _source(document):
    return " ".join((required_data() / "documents" / document).read_text("utf-8").split())


def _written_out(case):
    source = _source(case["document"])

    def text(pieces):
        return "".join(p if isinstance(p, str) else source[slice(*p)] for p in pieces)

    texts = {name: text(case[name]) for pair in REWORDED.items() for name in pair if name in case}
    if "evidence" in case:
        texts["evidence"] = [text([place]) for place in case["evidence"]]
    return case | texts


def _stored(case):
    source = _source(case["document"])

    def place(quotation):
        quotation = " ".join(quotation.split())
        return [start := source.index(quotation), start + len(quotation)]

    stored = dict(case)
    if "evidence" in case:
        stored["evidence"] = [place(quotation) for quotation in case["evidence"]]
    for name, quoted in REWORDED.items():
        if name in case:
            start, end = place(case[quoted])
            stored[quoted] = [[start, end]]
            stored[name] = list(_pieces(case[name], source[start:end], start))
    return stored


def _pieces(text, quotation, offset):
    theirs, ours = (list(re.finditer(r"\S+", one)) for one in (quotation, text))
    matcher = SequenceMatcher(None, [w[0] for w in theirs], [w[0] for w in ours], autojunk=False)
    done = 0
    for first, at, size in matcher.get_matching_blocks():
        if size >= SHARED_WORDS:
            if own := text[done : ours[at].start()]:
                yield own
            yield [offset + theirs[first].start(), offset + theirs[first + size - 1].end()]
            done = ours[at + size - 1].end()
    if own := text[done:]:
        yield own


def store(part, *files):
    (FOLDER / part).mkdir(parents=True, exist_ok=True)
    for path in map(Path, files):
        lines = (json.dumps(_stored(case), ensure_ascii=False) + "\n" for case in _records(path))
        (FOLDER / part / path.name).write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    store(*sys.argv[1:])
