"""Random documents and random edits, each edit with the text that it must produce."""

from contextlib import suppress
from typing import NamedTuple

import regex

from tests.support.snapshots import snapshot

WORDS = [
    "el",
    "la",
    "de",
    "i",
    "que",
    "casa",
    "informe",
    "pressupost",
    "demà",
    "col·legi",
    "l’any",
    "Anna",
    "2026",
    "niño",
    "café",
    "😀",
    "👩\u200d💻",
    "🇫🇷",
    "漢字",
    "שלום",
    "*x*",
    "<b1>",
    "⟨image⟩",
    "sí",
    "no",
    ",",
    ".",
]


def phrase(rng, most=6):
    return " ".join(rng.choices(WORDS, k=rng.randint(1, most)))


def random_markdown(rng):
    def styled():
        text = phrase(rng, 3).replace("*", "\\*").replace("<", "\\<")
        forms = ["{}"] * 4 + [
            "**a{}z**",
            "*a{}z*",
            "[{}](https://a.example)",
            "[{}](https://b.example)",
        ]
        return rng.choice([*forms, "![](https://a.example/i.png){}"]).format(text)

    def line():
        return "".join(
            styled() + rng.choice([" ", " ", ""]) for _ in range(rng.randint(1, 4))
        ).strip()

    def items():
        marker = rng.choice(["-", "1."])
        depths = [0, *rng.choices([0, 1], k=rng.randint(0, 3))]
        return "\n".join(f"{'    ' * depth}{marker} {line()}" for depth in depths)

    blocks = [
        line,
        line,
        items,
        lambda: "Pendent",
        lambda: f"{'#' * rng.randint(1, 3)} {line()}",
        lambda: f"| {line()} | |\n|-|-|\n| Pendent | {line()} |",
    ]
    return "\n\n".join(rng.choice(blocks)() for _ in range(rng.randint(1, 7)))


class Edit(NamedTuple):
    change: object
    replaced: list
    """The paragraphs that it is about."""
    texts: list
    """What they must read afterwards."""


def random_edit(rng, document, paragraph=None):
    """Raises ``Refused`` as the builders do."""
    paragraph = paragraph or rng.choice(document.paragraphs)
    kinds = [
        _fix,
        _fix,
        _rewrite,
        _rewrite,
        _insert,
        _remove,
        _merge,
        _heading,
        _emphasis,
        _section,
    ]
    return rng.choice(kinds)(rng, document, paragraph)


def _fix(rng, document, paragraph):
    from docmile.document import Span
    from docmile.edits import replace_span

    text = paragraph.text
    edges = [0, *(found.end() for found in regex.finditer(r"\X", text))]
    first = rng.randrange(len(edges))
    start, end = edges[first], edges[min(first + rng.randint(0, 8), len(edges) - 1)]
    new = rng.choice(["", "é", text[start:end] + "s", "X" + text[start:end], phrase(rng, 2)])
    change = replace_span(document, Span(paragraph.id, start, end), new)
    return Edit(change, [paragraph], [text[:start] + new + text[end:]])


def _reworded(rng, text):
    words = text.split(" ")
    for _ in range(rng.randint(1, 3)):
        at, count = rng.randint(0, len(words)), rng.randint(0, 2)
        taken, words[at : at + count] = words[at : at + count], []
        words.insert(
            *rng.choice([(at, phrase(rng, 3)), (rng.randint(0, len(words)), " ".join(taken))])
        )
    return " ".join(word for word in words if word)


def _rewrite(rng, document, paragraph):
    from docmile.edits import rewrite_span

    paragraphs = _run(rng, document, paragraph) if rng.random() < 0.3 else [paragraph]
    text = _reworded(rng, "\n".join(p.text for p in paragraphs))
    if rng.random() < 0.25:
        text = rng.choice([text.replace(" ", "\n", 1), f"{text}\nfi", f"inici\n{text}", ""])
    return Edit(
        rewrite_span(document, [p.span for p in paragraphs], text), paragraphs, text.split("\n")
    )


def _run(rng, document, paragraph):
    from docmile.edits.content import sibling

    run = [paragraph]
    while len(run) < 4 and rng.random() < 0.6 and (following := sibling(document, run[-1], 1)):
        run.append(following)
    return run


def _blocks(rng, texts):
    from docmile.edits import Block, Inline

    kinds = [
        ("same", 0),
        ("same", 0),
        ("paragraph", 0),
        ("heading", 2),
        ("bullet", 0),
        ("bullet", 1),
    ]
    marks = [{}, {}, {"bold": True}, {"link": "https://c.example"}]
    return [
        Block((Inline(text, **rng.choice(marks)),), *rng.choice([*kinds, ("number", 0)]))
        for text in texts
    ]


def _insert(rng, document, paragraph):
    from docmile.edits import insert_blocks

    texts = [
        rng.choice([phrase(rng), phrase(rng), "", "\tsagnat"]) for _ in range(rng.randint(1, 3))
    ]
    before = rng.random() < 0.4
    change = insert_blocks(document, paragraph, _blocks(rng, texts), before=before)
    return Edit(
        change, [paragraph], [*texts, paragraph.text] if before else [paragraph.text, *texts]
    )


def _remove(rng, document, paragraph):
    from docmile.edits import remove_paragraphs
    from docmile.edits.content import sibling

    run = _run(rng, document, paragraph)
    alone = not sibling(document, run[0], -1) and not sibling(document, run[-1], 1)
    return Edit(remove_paragraphs(document, run), run, [""] * alone)


def _merge(rng, document, paragraph):
    from docmile.edits import merge_paragraphs

    run = _run(rng, document, paragraph)
    return Edit(merge_paragraphs(document, run), run, [" ".join(p.text for p in run if p.text)])


def _heading(rng, document, paragraph):
    from docmile.edits import set_heading_level

    change = set_heading_level(document, paragraph, rng.randint(0, 3))
    return Edit(change, [paragraph], [paragraph.text])


def _emphasis(rng, document, paragraph):
    from docmile.document import Span
    from docmile.edits import set_emphasis
    from docmile.edits.build.emphasis import MARKS

    edges = [0, len(paragraph.text), *(n for n, c in enumerate(paragraph.text) if c == " ")]
    span = Span(paragraph.id, *sorted(rng.sample(edges, 2)))
    marks = {mark: rng.random() < 0.6 for mark in rng.sample(MARKS, 2)}
    return Edit(set_emphasis(document, span, marks), [paragraph], [paragraph.text])


def _section(rng, document, paragraph):
    from docmile.edits import replace_paragraphs

    run = _run(rng, document, paragraph)
    texts = [rng.choice([p.text, _reworded(rng, p.text)]) for p in run if rng.random() < 0.8]
    texts.insert(rng.randint(0, len(texts)), phrase(rng))
    return Edit(replace_paragraphs(document, run, _blocks(rng, texts)), run, texts)


def random_edits(rng, document, most=3):
    """Edits to different paragraphs, often neighbours, that may go in one batch."""
    from docmile.edits import without_overlaps
    from docmile.errors import Refused

    edits, taken, centre = [], set(), rng.choice(document.paragraphs).id
    for _ in range(rng.randint(1, most)):
        with suppress(Refused):
            edit = random_edit(rng, document, document.paragraph(centre + rng.randint(-2, 2)))
            ids = {paragraph.id for paragraph in edit.replaced}
            emptying = not edit.texts and any(not other.texts for other in edits)
            if not (
                ids & taken or emptying or without_overlaps([e.change for e in [*edits, edit]])[1]
            ):
                edits.append(edit)
                taken |= ids
    return sorted(edits, key=lambda edit: edit.replaced[0].id)


def hold_to_the_laws(desk, rng):
    """One random batch: the text is as asked, all else is identical, and undo is exact.

    Returns how many edits were made. The document is left as the undo leaves it.
    """
    from docmile.document import fold, read_document

    document = desk.read()
    edits = random_edits(rng, document)
    if not edits:
        return 0
    written = desk.write(
        document, [s for edit in _any_order(rng, edits) for s in edit.change.splices]
    )
    after = read_document(desk.raw())
    codes = {warning.key for edit in edits for warning in edit.change.warnings}

    expected = [(p.text, p) for p in document.paragraphs]
    for edit in reversed(edits):
        expected[edit.replaced[0].id - 1 : edit.replaced[-1].id] = [(t, None) for t in edit.texts]
    left_empty = len(after.paragraphs) > len(expected) and any(not e.texts for e in edits)
    if not left_empty:
        assert [fold(p.text) for p in after.paragraphs] == [fold(text) for text, _ in expected]
        old, new = looks(document, codes), looks(after, codes)
        for now, (_, was) in zip(after.paragraphs, expected, strict=True):
            assert was is None or new[now.id] == old[was.id], was.text

    desk.take_back(written, after)
    restored = desk.read()
    assert looks(restored, codes) == looks(document, codes), codes
    return len(edits)


def _any_order(rng, edits):
    """Only paragraphs added at one place come out in the order given."""
    adding = sum(any(s.adds_paragraphs for s in edit.change.splices) for edit in edits)
    return edits if adding > 1 else rng.sample(edits, len(edits))


def looks(document, announced):
    """The oracle's view of each paragraph by id, without what was announced as inexact."""
    lines = {}
    seen = snapshot(document.raw)
    for segment, paragraphs in document.segments.items():
        key = segment.tab_id or "t.0", segment.segment_id or ""
        for paragraph, line in zip(paragraphs, seen[key], strict=True):
            style, bullet = dict(line.style), line.bullet and dict(line.bullet)
            if "UNDO_INEXACT.heading" in announced:
                style.pop("headingId", None)
            if "UNDO_INEXACT.tab_stops" in announced:
                style.pop("tabStops", None)
            if "UNDO_INEXACT.list" in announced and bullet:
                del bullet["listId"]
            # No request links a newline, and a reader cannot tell when one is.
            *text, (newline, look) = line.characters
            characters = [*text, (newline, {k: v for k, v in look.items() if k != "link"})]
            lines[paragraph.id] = line._replace(characters=characters, style=style, bullet=bullet)
    return lines
