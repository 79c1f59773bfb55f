"""One bench for every edit test: a sandbox document, a notation for it, and the laws of an edit."""

import json
from itertools import groupby

import pytest

from tests.support.snapshots import snapshot

_MARKS = {"bold": "**", "italic": "*", "strikethrough": "~~"}


def marked(raw):
    """Each paragraph as near-Markdown: ``## heading``, ``  - item``, ``**bold** [a](url)``."""
    return [_marked(line) for lines in snapshot(raw).values() for line in lines]


def _marked(line):
    name = line.style["namedStyleType"]
    prefix = "#" * int(name[-1]) + " " if name.startswith("HEADING") else ""
    if line.bullet:
        prefix = "  " * line.bullet.get("nestingLevel", 0) + "- " + prefix
    runs = groupby(zip(line.text, line.characters, strict=False), key=lambda pair: pair[1][1])
    return prefix + "".join(_run("".join(c for c, _ in run), style) for style, run in runs)


def _run(text, style):
    for name, mark in _MARKS.items():
        text = f"{mark}{text}{mark}" if style.get(name) else text
    if "link" in style:
        return f"[{text}]({style['link'].get('url')})"
    return f"<u>{text}</u>" if style.get("underline") else text


class Desk:
    """A document in the sandbox, edited through the pure core with no HTTP and no database."""

    def __init__(self, google, source):
        self.google = google
        add = google.add_markdown if isinstance(source, str) else google.add_document
        self.id = add(source)

    def raw(self, **options):
        return self.google.document(self.id, comments=True, **options)

    def read(self):
        from docmile.document import read_document

        return read_document(self.raw())

    def lines(self):
        return marked(self.raw())

    def quote(self, text, document=None):
        """The one span that holds ``text``."""
        from docmile.document import find_quote

        (span,) = [s for p in (document or self.read()).paragraphs for s in find_quote(p, text)]
        return span

    def range(self, text):
        """The same, as Google's ``Range``."""
        document = self.read()
        span = self.quote(text, document)
        paragraph = document[span.paragraph_id]
        address = {"tabId": paragraph.segment.tab_id, "segmentId": paragraph.segment.segment_id}
        indexes = {
            "startIndex": paragraph.index_at(span.start),
            "endIndex": paragraph.index_at(span.end),
        }
        return {name: value for name, value in address.items() if value} | indexes

    def send(self, *requests, **options):
        """Acts as a collaborator would."""
        return self.google.edit(self.id, list(requests), **options)

    def retype(self, old, new, **options):
        where = self.range(old)
        at = {k: v for k, v in where.items() if k.endswith("Id")} | {"index": where["endIndex"]}
        typing = [{"insertText": {"location": at, "text": new}}] if new else []
        return self.send(*typing, {"deleteContentRange": {"range": where}}, **options)

    def type(self, text, *, after=None, before=None, **options):
        where = self.range(after or before)
        index = where["endIndex" if after else "startIndex"]
        at = {k: v for k, v in where.items() if k.endswith("Id")} | {"index": index}
        return self.send({"insertText": {"location": at, "text": text}}, **options)

    def restyle(self, text, **style):
        update = {"range": self.range(text), "textStyle": style, "fields": ",".join(style)}
        self.send({"updateTextStyle": update})

    def comment(self, text):
        """Returns the comment's id."""
        reply = self.send({"insertComment": {"range": self.range(text), "content": "Hm"}})
        return reply["replies"][0]["insertComment"]["commentThread"]["commentId"]

    def write(self, document, steps, *, suggest=False):
        """Sends steps. Returns what their undo needs, as it comes back from storage."""
        from docmile.edits import codec
        from docmile.edits.batch import fit, requests_for
        from docmile.edits.rebase.snapshot import take_snapshot

        (steps,) = fit(document, [steps])
        self.requests = json.loads(json.dumps(requests_for(document, steps, suggest=suggest)))
        self.reply = self.send(*self.requests, suggest=suggest) if steps else None
        stored = json.loads(json.dumps([codec.step_to_json(step) for step in steps]))
        before = take_snapshot(document, (step.segment for step in steps))
        return before, [codec.step_from_json(step) for step in stored]

    def take_back(self, written, document=None):
        from docmile.edits import invert
        from docmile.edits.rebase.places import Rebase
        from docmile.edits.rebase.snapshot import snapshot_after

        before, steps = written
        document = document or self.read()
        rebase = Rebase(snapshot_after(before, steps), document)
        return self.write(document, [rebase.step(inverse) for inverse in invert(steps)])

    def check(self, build):
        """Makes the change that ``build(document)`` gives, and holds it to the laws of an edit.

        Undo restores the document exactly, but for what was announced, and redo makes the change
        again. Returns the resulting lines.
        """
        document = self.read()
        self.change = build(document)
        exact = not any(warning.code == "UNDO_INEXACT" for warning in self.change.warnings)
        written = self.write(document, self.change.steps)
        sent, self.after = self.requests, self.raw()
        undone = self.take_back(written)
        assert snapshot(self.raw(), ids=exact) == snapshot(document.raw, ids=exact)
        self.take_back(undone)
        assert snapshot(self.raw(), ids=False) == snapshot(self.after, ids=False)
        self.requests = sent
        return marked(self.after)

    def fix(self, old, new):
        from docmile.edits import replace_span

        return self.check(lambda document: replace_span(document, self.quote(old, document), new))

    def rewrite(self, text, paragraph_id=1, **options):
        from docmile.edits import rewrite_span

        return self.check(lambda d: rewrite_span(d, d[paragraph_id].span, text, **options))

    def sent(self, kind):
        return [request[kind] for request in self.requests if kind in request]

    def warnings(self):
        return [warning.key for warning in self.change.warnings]


@pytest.fixture
def desk(either_google):
    """``desk(markdown or Docs JSON)``, in each dialect."""
    return lambda source: Desk(either_google, source)


class Writer(Desk):
    """The same document, edited by a person through the use cases, over HTTP."""

    def __init__(self, google, caller, source):
        super().__init__(google, source)
        self.caller = caller

    def fixes(self, *pairs):
        """``(find, replace)`` pairs in the shape of CHANGES.json."""
        document = self.read()
        return [
            {"paragraph_id": self.quote(old, document).paragraph_id, "find": old, "replace": new}
            for old, new in pairs
        ]

    def apply(self, *changes, **options):
        from docmile.service.apply import apply_changes

        raws = [self.fixes(each)[0] if isinstance(each, tuple) else each for each in changes]
        return apply_changes(self.caller, self.id, raws, **options)

    def propose(self, *changes):
        from docmile.service.replies import save_reply
        from docmile.tools import resolve

        document = self.caller.read(self.id)
        raws = [self.fixes(each)[0] if isinstance(each, tuple) else each for each in changes]
        return save_reply(self.caller, document, [resolve(document, raw) for raw in raws])

    def highlight(self, *marks):
        """A reply that highlights each ``(text, replacement)``."""
        from docmile.checks.finding import Finding
        from docmile.messages import Notice
        from docmile.service.replies import save_reply

        document = self.caller.read(self.id)
        findings = []
        for text, fix in marks:
            notice = Notice("MODEL_FINDING", comment=f"Revisa «{text}»")
            findings.append(
                Finding("model", "model", self.quote(text, document), notice, fix, "error")
            )
        return save_reply(self.caller, document, findings=findings)

    def accept(self, proposal_id, only=None, **options):
        from docmile.service.apply import accept

        return accept(self.caller, proposal_id, only, **options)

    def undo(self, edit_id=None):
        from docmile.service.undo import undo

        return undo(self.caller, self.id, edit_id)

    def history(self):
        from docmile.service.history import history

        return history(self.caller, self.id).edits

    def statuses(self):
        return [edit.status for edit in self.history()]

    def landed(self):
        """How many batches Google has accepted."""
        return sum(call.status == 200 for call in self.google.writes)


@pytest.fixture
def writer(google, caller):
    """``writer(markdown or Docs JSON)``."""
    return lambda source: Writer(google, caller, source)


@pytest.fixture
def no_pauses(monkeypatch, backoff_waits):
    monkeypatch.setattr("docmile.writer.delivery.sleep", lambda seconds: None)


def codes(messages):
    return [message.code for message in messages]


def failure(action, *arguments, **options):
    """The code of the error that an action raises."""
    from docmile.errors import DocmileError

    with pytest.raises(DocmileError) as raised:
        action(*arguments, **options)
    assert str(raised.value)
    return raised.value.code
