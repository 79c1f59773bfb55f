"""The writer knows no kind of step: one made up here is written, finished, stored and undone."""

import sys
from dataclasses import astuple, dataclass, replace
from types import SimpleNamespace

import pytest

from docmile.document import Segment, Span
from docmile.edits import Change, combine, replace_span
from docmile.edits.plan.requests import Requests
from docmile.edits.rebase.places import known
from docmile.edits.step import Replacement, StepKind
from docmile.service.apply import write_changes
from docmile.service.history import history
from tests.support.snapshots import snapshot, texts


@dataclass(frozen=True)
class Note:
    kind = "note"
    segment: Segment
    index: int
    old_text: str
    new_text: str

    @property
    def replacements(self):
        end = self.index + bool(self.old_text)
        return [Replacement(self.segment, self.index, end, "\ue000" * bool(self.new_text))]


class NoteKind(StepKind):
    """A footnote, whose text can be sent only once Google has given it an id."""

    needs_finishing = True

    def apply(self, document, steps):
        raise AssertionError("It is the last kind in every batch here.")

    def invert(self, step, starts, rank):
        return Note(step.segment, starts[0], step.new_text, step.old_text)

    def advance(self, step, past):
        return replace(step, index=past.index(step.segment, step.index, after=True))

    def rebase(self, step, onto):
        return replace(step, index=known(onto.alignment(step.segment).after(step.index)))

    def is_unwritten(self, step, rebase):
        return (len(rebase.document.segments) > 1) == bool(step.old_text)

    def requests(self, document, steps, *, suggest):
        (step,), out = steps, Requests(steps[0].segment)
        out.delete(step.index, step.index + 1)
        return (
            out.all if step.old_text else [{"createFootnote": {"location": {"index": step.index}}}]
        )

    def finish(self, step, rebase, reply):
        last = rebase.document.paragraphs[-1]
        out = Requests(last.segment)
        if last.kind == "footnote" and not last.text.strip():
            out.insert(last.end - 1, step.new_text)
        return step, out.all

    def spans(self, document, step):
        return [document.paragraph_at(step.segment, step.index).span]

    def to_json(self, step):
        return {"fields": astuple(step)}

    def from_json(self, data):
        segment, *rest = data["fields"]
        return Note(Segment(*segment), *rest)


@pytest.fixture
def page(writer, monkeypatch):
    monkeypatch.setitem(sys.modules, "docmile.edits.kinds.note", SimpleNamespace(KIND=NoteKind()))
    return writer("Un gat i un gos.")


def write_with_a_note(page):
    document = page.read()
    note = Note(document[1].segment, document[1].end - 1, "", "Bordava.")
    fix = replace_span(document, page.quote("gat"), "gatet")
    change = combine([fix, Change(tool="note", span=Span(1, 0, 0), steps=(note,))])
    return write_changes(page.caller, document, {"key": change})


def test_another_kind_is_written_beside_a_splice_and_undone_with_it(page):
    before = snapshot(page.raw())
    (view,) = write_with_a_note(page).applied
    assert view.diff[-1].text == "Bordava."
    assert texts(page.raw()) == ["Un gatet i un gos.\ufffc", " Bordava."]
    page.type("Ara: ", before="Un")
    assert not page.undo().rejected
    page.retype("Ara: ", "")
    assert snapshot(page.raw()) == before


def test_a_step_left_half_done_is_finished_once(page, monkeypatch):
    with monkeypatch.context() as crash:
        crash.setattr(NoteKind, "finish", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            write_with_a_note(page)
    assert page.statuses() == page.statuses() == ["applied"]
    assert texts(page.raw()) == ["Un gatet i un gos.\ufffc", " Bordava."]


def test_history_is_worded_in_the_language_of_whoever_reads_it(writer):
    page = writer("Un [gat](https://a.example) i un gos.")
    page.apply(
        ("gat ", ""), {"tool": "format_text", "paragraph_id": 1, "find": "gos", "bold": True}
    )
    (ca,), (en,) = (history(replace(page.caller, language=x), page.id).edits for x in ("ca", "en"))
    assert ca.changes[0].warnings[0].code == en.changes[0].warnings[0].code == "LINK_REMOVED"
    assert ca.changes[0].warnings[0].message != en.changes[0].warnings[0].message
    assert ca.changes[1].formatting != en.changes[1].formatting
