"""Runs changes against the sandbox in both dialects, and checks that each is undone exactly."""

import pytest

from tests.support.documents import document, para, run
from tests.support.snapshots import snapshot

HIDDEN = "\ue907"
MONO = {"weightedFontFamily": {"fontFamily": "Roboto Mono", "weight": 400}}


def code_lines(source):
    return [para(run(line, MONO)) if line else para() for line in source.split("\n")]


def code_document(source, layout="monospaced"):
    """A sentence, the code from paragraph 2 on, and another sentence."""
    block = {
        "monospaced": lambda: code_lines(source),
        "native": lambda: code_lines(f"{HIDDEN}{source}\n{HIDDEN}"),
        "cell": lambda: [[[tuple(code_lines(source))]]],
        "soft breaks": lambda: code_lines(source.replace("\n", "\v")),
    }[layout]()
    return document("Before the code.", *block, "After the code.").raw


def code_in(raw):
    """The text of a document's first code block."""
    from docmile.document import read_document

    lines = (paragraph.text for paragraph in read_document(raw).code_blocks[0].paragraphs)
    return "\n".join(lines).replace("⟨hidden⟩", "").replace("\v", "\n").rstrip("\n")


def outline_of(raw):
    """A line for each paragraph, marked as in Markdown; ``|`` starts one in a table."""
    from docmile.document import read_document

    read = read_document(raw)

    def mark(paragraph):
        if paragraph.bullet is not None:
            number = read.item_numbers.get(paragraph.id)
            return "  " * paragraph.bullet.get("nestingLevel", 0) + (
                f"{number}. " if number else "- "
            )
        level = paragraph.heading_level
        return "#" * level + " " if level else "| " if paragraph.cell else ""

    return [mark(paragraph) + paragraph.text for paragraph in read.paragraphs]


def as_json(source):
    from docmile.importers import markdown_document

    return markdown_document(source) if isinstance(source, str) else source


def resolved(source, change, select=None, **options):
    """The ``Change`` for a document given as Markdown or JSON, with some text selected."""
    from docmile.document import read_document, select_text
    from docmile.tools import resolve

    read = read_document(as_json(source))
    return resolve(read, change, select_text(read, select) if select else None, **options)


def refusal(source, change, select=None, **options):
    from docmile.errors import Refused

    with pytest.raises(Refused) as raised:
        resolved(source, change, select, **options)
    assert all(raised.value.notice.text(language) for language in ("ca", "es", "en"))
    return raised.value


@pytest.fixture
def edit(either_google, make_caller):
    """``edit(markdown or JSON, *changes)``: the JSON after the changes, which are then undone."""
    from docmile.service.apply import apply_changes
    from docmile.service.undo import undo

    google, caller = either_google, make_caller(either_google)

    def edit(source, *changes):
        doc = google.add_document(as_json(source))
        before = google.document(doc)
        assert apply_changes(caller, doc, list(changes)).rejected == []
        after = google.document(doc)
        assert undo(caller, doc).rejected == []
        assert snapshot(google.document(doc), ids=False) == snapshot(before, ids=False)
        return after

    return edit
