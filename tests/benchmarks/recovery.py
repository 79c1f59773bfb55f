"""How many sloppily quoted edits land, by exact matching alone and with each step of recovery.

    DOCMILE_TEST_DATA=… python -m tests.benchmarks.recovery [SEED]

Prose comes from the recorded documents and code from Python's standard library. Each edit changes
one known word, so the right result is known to the character.
"""

import ast
import inspect
import json
import random
import re
import sys
import textwrap
from collections import Counter
from importlib import import_module
from typing import NamedTuple

from docmile.document import Document, find_quote, read_document
from docmile.errors import Refused
from docmile.tools import RETRYABLE, resolve
from tests.support.corpus import RECORDED
from tests.support.documents import document
from tests.support.tools import code_document

CASES = 5000
TARGET = 0.95
NEW = "zzyzx"
MODULES = ("argparse", "calendar", "difflib", "fnmatch", "heapq", "shlex", "statistics", "textwrap")

PROSE_SLIPS = (
    lambda text: text,
    lambda text: text.replace(" ", "  ", 1),
    lambda text: text.replace(" ", "\n", 1),
    lambda text: text.replace(" ", "\u00a0"),
    lambda text: re.sub(r"\s+", " ", text),
    lambda text: re.sub(r"([,.:;)])", r" \1", text),
    lambda text: f" {text}\n",
    lambda text: f"{text} ",
)
CODE_SLIPS = (
    lambda text: text,
    textwrap.dedent,
    lambda text: text.replace("    ", "  "),
    lambda text: text.replace("    ", "\t"),
    lambda text: re.sub(r"(?<=\S) ?([=,+]) ?", r"\1", text),
    lambda text: re.sub(r"([(\[])", r"\1 ", text),
    lambda text: text.replace("\n", " \n") + " ",
)


class Case(NamedTuple):
    document: Document
    paragraph_id: int
    word: tuple[int, int]
    """Offsets in the whole document's text."""
    quotes: tuple[tuple[int, int], tuple[int, int]]
    """What is quoted at first, and on being told to quote more."""
    slip: object

    @property
    def text(self):
        return "\n".join(paragraph.text for paragraph in self.document.paragraphs)

    def change(self, attempt):
        (start, end), text = self.quotes[attempt], self.text
        replace = text[start : self.word[0]] + NEW + text[self.word[1] : end]
        find, replace = self.slip(text[start:end]), self.slip(replace)
        return {"paragraph_id": self.paragraph_id, "find": find, "replace": replace}


def prose_cases(rng):
    """Each paragraph stands twice, and is quoted with none, one or two words on each side."""
    read = [read_document(json.loads(p.read_bytes())) for p in RECORDED if "masked" not in p.name]
    texts = [p.text for each in read for p in each.paragraphs if 12 < len(p.text.split()) < 150]
    texts = [text for text in texts if "⟨" not in text and max(text) < "\uffff"]
    for _ in range(CASES):
        text = re.sub(" ", lambda _: rng.choice([" "] * 9 + ["  "]), rng.choice(texts))
        words = [found.span() for found in re.finditer(r"\w+", text)]
        place, reach = rng.randrange(len(words)), rng.randrange(3)
        quotes = tuple(
            (words[max(place - n, 0)][0], words[min(place + n, len(words) - 1)][1])
            for n in (reach, reach + 3)
        )
        yield Case(document(text, text), 1, words[place], quotes, rng.choice(PROSE_SLIPS))


def code_cases(rng):
    """A name is quoted alone, with its line, or with the lines around it."""
    functions = [
        ast.unparse(node)
        for name in MODULES
        for node in ast.walk(ast.parse(inspect.getsource(import_module(name))))
        if isinstance(node, ast.FunctionDef) and len(node.body) > 2
    ]
    functions = [source for source in functions if source.isascii()]
    for _ in range(CASES):
        source = rng.choice(functions)
        read = read_document(code_document(source))
        name = rng.choice([n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Name)])
        starts = [paragraph.start - 1 for paragraph in read.paragraphs]
        line, last, reach = name.lineno, len(starts) - 1, rng.randrange(-1, 2)
        word = starts[line] + name.col_offset, starts[line] + name.end_col_offset
        quotes = tuple(
            word if n < 0 else (starts[max(line - n, 1)], starts[min(line + n + 1, last)] - 1)
            for n in (reach, reach + 1)
        )
        yield Case(read, line + 1, word, quotes, rng.choice(CODE_SLIPS))


def judge(case, attempt):
    """``right``, ``wrong``, or the code of the refusal."""
    try:
        change = resolve(case.document, case.change(attempt))
    except Refused as refusal:
        return refusal.code
    text = expected = case.text
    for splice in sorted(change.splices, key=lambda splice: -splice.start):
        text = text[: splice.start - 1] + splice.new_text + text[splice.end - 1 :]
    return "right" if text == expected[: case.word[0]] + NEW + expected[case.word[1] :] else "wrong"


def measure(cases):
    counts = Counter()
    for case in cases:
        exact = len(find_quote(case.document[case.paragraph_id], case.change(0)["find"])) == 1
        local = judge(case, 0)
        final = judge(case, 1) if local in RETRYABLE else local
        counts["exact"] += exact and local == "right"
        counts["local"] += local == "right"
        counts["full"] += final == "right"
        counts["wrong"] += final == "wrong"
    return counts


def main(seed=0):
    if not RECORDED:
        sys.exit("Set DOCMILE_TEST_DATA to the folder that holds corpus/.")
    print(f"{CASES} edits of each kind. Target: {TARGET:.0%} with the retry, and none wrong.")
    print("The retry is scripted: it quotes more text, with the same slip.")
    print(f"{'':8}{'exact':>10}{'recovered':>12}{'with retry':>12}{'wrong':>8}")
    for kind, cases in (("prose", prose_cases), ("code", code_cases)):
        counts = measure(cases(random.Random(seed)))
        exact, local, full = (counts[step] / CASES for step in ("exact", "local", "full"))
        print(f"{kind:8}{exact:10.1%}{local:12.1%}{full:12.1%}{counts['wrong']:8}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
