"""Scores the proofreader on the evaluation sets, beside plain Hunspell.

    python -m tests.evals.proofreading [--language ca] [--tuning [--show]] [--no-baseline]

Even-numbered lines are for tuning; the odd ones, which are the default, are for reporting.
"""

import argparse
import hashlib
import json
import runpy
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from docmile.checks.proofreading.proofreader import Proofreader
from docmile.messages import LANGUAGES
from docmile.text.dictionary import bundled_files, dictionary
from docmile.text.letters import normalise
from docmile.text.tokens import tokenize
from tests.support.corpus import required_data
from tests.support.proofreading import corrected

Corrector = Callable[[list[str], str], list[str]]
"""Takes the paragraphs of one document and its language, and returns them corrected."""

F_TARGETS = {"ca": 0.75, "es": 0.71, "en": 0.66}
VALID_WORD_KINDS = ("diacritic", "grammar")
COLUMNS = ("P", "R", "F0.5", "F0.5 real", "R valid", "R accents", "False")


def offline(texts, language):
    """The product as a user meets it: it is not told the language."""
    results = Proofreader().check(texts)
    return [corrected(text, result.findings) for text, result in zip(texts, results, strict=True)]


def plain_hunspell(texts, language):
    """Hunspell's first suggestion for every unknown word. It is slow, so it is kept on disk."""
    digest = hashlib.sha256(json.dumps([language, texts]).encode()).hexdigest()[:16]
    kept = Path(tempfile.gettempdir(), f"docmile-hunspell-{digest}.json")
    if not kept.exists():
        kept.write_text(json.dumps([first_suggestions(text, language) for text in texts]))
    return json.loads(kept.read_text())


def first_suggestions(text, language):
    for token in reversed(tokenize(text)):
        word = normalise(token.text)
        if token.kind == "word" and word[-1] != "'" and not dictionary(language).knows(word):
            text = text[: token.start] + suggestion(word, language) + text[token.end :]
    return text


@cache
def suggestion(word, language):
    try:
        return next(iter(hunspell(language).suggest(word)), word)
    except UnicodeEncodeError:
        return word


@cache
def hunspell(language):
    from hunspell import Hunspell

    path = bundled_files(language)[0]
    return Hunspell(path.stem, str(path.parent))


@cache
def scorer():
    return argparse.Namespace(**runpy.run_path(str(required_data() / "tools" / "score.py")))


def run(corrector, name, language, tuning):
    """Half of a set's rows, each with the corrector's output under ``made``."""
    path = required_data() / "eval" / f"{name}_{language}.jsonl"
    if not path.exists():
        return []
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()][int(tuning) :: 2]
    made = corrector([row["text"] for row in rows], language)
    return [{"fixed": row["text"], **row, "made": m} for row, m in zip(rows, made, strict=True)]


def score(rows):
    return scorer().score(*([row[key] for row in rows] for key in ("text", "fixed", "made")))


def measure(corrector: Corrector, language, *, tuning=False, show=False, accents=True):
    """The figures of one corrector in one language, by column."""
    errors = run(corrector, "errors", language, tuning)
    clean = run(corrector, "clean", language, tuning)
    stripped = run(corrector, "synthetic_noaccents", language, tuning) if accents else []
    if show:
        show_differences(errors + clean + stripped if tuning else clean)
    overall = score(errors)
    return {
        "P": overall["precision"],
        "R": overall["recall"],
        "F0.5": overall["f0.5"],
        "F0.5 real": score([r for r in errors if not r["source"].startswith("languagetool")])[
            "f0.5"
        ],
        "R valid": score([r for r in errors if r["kind"] in VALID_WORD_KINDS])["recall"],
        "R accents": score(stripped)["recall"] if stripped else None,
        "False": scorer().false_changes_per_1000(
            [row["text"] for row in clean], [row["made"] for row in clean]
        ),
    }


def show_differences(rows):
    for row in rows:
        tokens = scorer().tokens(row["text"])
        wanted, made = (scorer().edits(row["text"], row[key]) for key in ("fixed", "made"))
        for label, edits in (("WRONG", made - wanted), ("missed", wanted - made)):
            for start, end, fix in sorted(edits):
                before, old, after = (
                    " ".join(tokens[a:b])
                    for a, b in ((max(start - 6, 0), start), (start, end), (end, end + 5))
                )
                print(f"{label:6} {row.get('kind', 'clean'):9} {before} [{old}→{fix}] {after}")


def report(correctors: dict[str, Corrector], languages=LANGUAGES, **options):
    """Print a table of the correctors, with the targets under each language."""
    print(f"{'':16}" + "".join(f"{column:>11}" for column in COLUMNS))
    for language in languages:
        rows = {name: measure(one, language, **options) for name, one in correctors.items()}
        rows["target"] = {"P": 0.9, "F0.5": F_TARGETS[language], "False": 0.7}
        rows["target"]["R valid"] = None if language == "en" else 0.3
        for name, figures in rows.items():
            cells = ("" if figures.get(c) is None else f"{figures[c]:.2f}" for c in COLUMNS)
            print(f"{language} {name:13}" + "".join(f"{cell:>11}" for cell in cells), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--language", choices=LANGUAGES, action="append")
    parser.add_argument("--tuning", action="store_true", help="the even lines, without Hunspell")
    parser.add_argument(
        "--show",
        action="store_true",
        help="list changes to clean text and, with --tuning, every wrong or missed fix",
    )
    parser.add_argument("--no-baseline", action="store_true", help="leave out plain Hunspell")
    arguments = parser.parse_args()
    correctors = {"Docmile": offline}
    if not (arguments.tuning or arguments.show or arguments.no_baseline):
        correctors["Hunspell"] = plain_hunspell
    languages = arguments.language or LANGUAGES
    report(correctors, languages, tuning=arguments.tuning, show=arguments.show)


if __name__ == "__main__":
    main()
