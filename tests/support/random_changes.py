"""A random change of any tool, and documents in which it is easy to put one in the wrong place."""

from docmile.document.threads import comment_threads
from docmile.edits import Change
from docmile.tools import resolve
from tests.support.random_edits import phrase, random_edit, random_markdown

CLAUSES = """1\\. Objecte del contracte, segons la clàusula {last}.

2\\. Preu que es paga cada any.

{last}\\. Durada, llevat del que diu la clàusula 2."""


def random_document(rng):
    """With what misleads: repeated figures, sentences that differ in a word, blank lines."""
    figures = rng.choices(["900", "950", "800", "", "Pendent"], k=4)
    table = "| Què | 2026 | 2027 |\n|-|-|-|\n| Renda | {} | {} |\n| Llum | {} | {} |"
    flats = [f"Pis {n}\n\nLa renda és de {rng.choice([900, 950])} euros al mes." for n in "AB"]
    clauses = CLAUSES.format(last=rng.choice([3, 4]))
    extras = [table.format(*figures), *flats, clauses, f"&nbsp;\n\n{phrase(rng)}\n\n&nbsp;"]
    blocks = [random_markdown(rng), *rng.sample(extras, rng.randint(0, 3))]
    return "\n\n".join(rng.sample(blocks, len(blocks)))


def random_change(rng, document, paragraph):
    """A change at or near a paragraph. Raises ``Refused`` as the tools do."""
    (make,) = rng.choices([*_WEIGHTS], [*_WEIGHTS.values()])
    made = make(rng, document, paragraph)
    if isinstance(made, Change):
        return made
    return resolve(document, {"paragraph_id": paragraph.id} | made)


def _text(rng, document, paragraph):
    return random_edit(rng, document, paragraph).change


def _figure(rng, document, paragraph):
    return {"new_text": rng.choice(["900", "950"])}


def _table(rng, document, paragraph):
    cells = [p for p in document.paragraphs if p.cell]
    if not cells or rng.random() < 0.1:
        return {"tool": "insert_table", "rows": [[phrase(rng), "9"]]}
    tools = [f"{verb}_table_{axis}" for verb in ("insert", "delete") for axis in ("row", "column")]
    return {
        "tool": rng.choice([*tools, *tools, "delete_table"]),
        "paragraph_id": (paragraph if paragraph.cell else rng.choice(cells)).id,
        "cells": [phrase(rng)],
        "before": rng.random() < 0.5,
    }


def _order(rng, document, paragraph):
    last = document.paragraph(paragraph.id + rng.choice([0, 0, 1, 2])) or paragraph
    after = rng.choice(document.paragraphs)
    move = {"tool": "move_paragraphs", "last_id": last.id, "after_id": after.id}
    removal = {"tool": "delete_paragraph", "last_id": last.id}
    return rng.choice([move, move, move, removal, {"tool": "renumber"}])


def _format(rng, document, paragraph):
    word = _word(rng, paragraph)
    return rng.choice(
        [
            {"tool": "format_paragraph", "alignment": rng.choice(["center", "right"])},
            {"tool": "format_paragraph", "kind": rng.choice(["bullet", "number", "paragraph"])},
            {"tool": "format_text", "highlight": rng.choice(["yellow", "none"])},
            {"tool": "format_text", "find": word, "color": "#cc0000", "size": 9},
            {"tool": "format_text", "find": word, "link": "https://ours.example"},
        ]
    )


def _addition(rng, document, paragraph):
    word, name = _word(rng, paragraph), f"Nota {rng.randrange(1000)}"
    footnote = {"tool": "add_footnote", "find": word, "text": "Nota."}
    comment = {"tool": "add_comment", "find": word, "text": name}
    tab = {"tool": "add_tab", "title": name, "markdown": f"# {name}\n\n- Un **pis**\n- Dos pisos"}
    replies = [
        {"tool": "reply_to_comment", "comment_id": id_, "text": name, "resolve": rng.random() < 0.5}
        for id_ in [*comment_threads(document)][-1:]
    ]
    return rng.choice([footnote, footnote, comment, comment, tab, *replies])


def _term(rng, document, paragraph):
    term = {"tool": "replace_term", "find": _word(rng, paragraph), "replace": "lloguer"}
    return resolve(document, term)


def _word(rng, paragraph):
    return rng.choice(paragraph.text.split(" "))


_WEIGHTS = {_text: 24, _figure: 4, _table: 5, _order: 3, _format: 4, _addition: 4, _term: 1}
