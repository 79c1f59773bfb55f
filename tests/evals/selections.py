"""Random selections in the editor's double, on recorded documents: right, refused or wrong?

The double knows the REST index of everything it shows, and is the judge.
"""

import json
import random
import sys
from collections import Counter
from dataclasses import asdict

from docmile.document import Span, is_boundary, read_document
from docmile.document.editor import editor_target, likely_selection
from docmile.errors import BadInput
from tests.support.addon import BEHAVIOURS, SWITCHES, running_script
from tests.support.corpus import RECORDED

VERDICTS = ("right", "refused in body", "refused outside", "wrong")
TRIALS = 50
"""Of each kind, for each document and behaviour."""


def selections(script, reply, behaviour, chance, count):
    """The editor and the API have the same revision."""
    document = read_document(reply)
    script.open(reply, behaviour)
    return Counter(_select(script, document, _pick(document, chance)) for _ in range(count))


def selections_after_typing(script, reply, behaviour, chance, count):
    """The editor gets further and further ahead, with edits in and beside what is selected."""
    document, verdicts = read_document(reply), Counter()
    for number in range(count):
        if number % 10 == 0:
            script.open(reply, behaviour)
        first, last = _pick(document, chance)
        near = _point(_near(document, first[0], chance.randint(-3, 1)), chance)
        kind = chance.choice(["type", "type", "copy", "copyRow", "remove"])
        text = chance.choice(["a", " nou ", near[0].text[:12].encode("ascii", "ignore").decode()])
        script.act("edit", *near[0].segment, kind=kind, index=_index(near), text=text)
        verdicts[_select(script, document, (first, last))] += 1
    return verdicts


def reveals(script, reply, behaviour, chance, count):
    document = read_document(reply)
    script.open(reply, behaviour)
    return Counter(_reveal(script, document, chance) for _ in range(count))


def _near(document, paragraph, steps):
    other = document.paragraph(paragraph.id + steps)
    return other if other and other.segment == paragraph.segment else paragraph


def _point(paragraph, chance):
    size = len(paragraph.text)
    offset = chance.choice([0, size, chance.randint(0, size), chance.randint(0, size)])
    while paragraph.inside_object(offset) or not is_boundary(paragraph.text, offset):
        offset -= 1
    return paragraph, offset


def _index(point):
    paragraph, offset = point
    return paragraph.index_at(offset)


def _pick(document, chance):
    first = _point(chance.choice(document.paragraphs), chance)
    if chance.random() < 0.15:
        return first, first
    last = _point(_near(document, first[0], chance.choice([0, 0, 0, 1, 2, 8])), chance)
    return sorted((first, last), key=_index)


def _select(script, document, points):
    first, last = points
    script.act("select", *first[0].segment, start=_index(first), end=_index(last))
    shown = script.shown
    if shown is None or not (shown["cursor"] or shown["indexes"]):
        return "blank"
    try:
        spans = likely_selection(document, script.selection())
    except BadInput:
        return _refused(first[0])
    return "right" if _agrees(script, document, spans, shown) else "wrong"


def _refused(paragraph):
    """Outside the body, the editor cannot tell equal headers, footers or footnotes apart."""
    return "refused outside" if paragraph.segment.segment_id else "refused in body"


def _agrees(script, document, spans, shown):
    paragraph = document[spans[0].paragraph_id]
    tab, segment = paragraph.segment
    if (tab or shown["tab"], segment) != (shown["tab"], shown["segment"]):
        return False
    wanted = shown["indexes"]
    if cursor := shown["cursor"]:
        if len(spans) > 1 or spans[0].start != spans[0].end:
            return False
        if cursor["paragraph"] != paragraph.start:
            return False
        wanted, spans = cursor["passed"], [Span(paragraph.id, 0, spans[0].start)]
    covered = [
        index
        for id_, start, end in spans
        for index in range(document[id_].index_at(start), document[id_].index_at(end))
    ]
    return script.act("visible", tab, segment, indexes=covered) == wanted


def _reveal(script, document, chance):
    paragraph = chance.choice(document.paragraphs)
    start, end = sorted(_point(paragraph, chance)[1] for _ in range(2))
    span = Span(paragraph.id, start, end)
    if "failure" in script.serve("reveal", asdict(editor_target(document, span))):
        return _refused(paragraph)
    shown = script.shown
    if shown["cursor"]:
        has_text = any(not run.is_object for run in paragraph.runs_in(start, end)) and start < end
        right = shown["cursor"]["paragraph"] == paragraph.start and not has_text
    else:
        right = _agrees(
            script, document, [span if span == paragraph.span else _trimmed(paragraph, span)], shown
        )
    return "right" if right else "wrong"


def _trimmed(paragraph, span):
    """Objects at the edges of part of a paragraph are not revealed with it."""
    runs = [run for run in paragraph.runs_in(span.start, span.end) if not run.is_object]
    return Span(paragraph.id, max(span.start, runs[0].offset), min(span.end, runs[-1].end))


def main():
    if not RECORDED:
        sys.exit("Set DOCMILE_TEST_DATA to a folder with recorded documents in corpus/.")
    replies = [json.loads(path.read_bytes()) for path in RECORDED]
    chance = random.Random(1)
    print(f"{'':26}{'switches':>9}", *(f"{verdict:>16}" for verdict in VERDICTS))
    with running_script() as script:
        for trial in (selections, selections_after_typing, reveals):
            for name in (*BEHAVIOURS, "mixed"):
                total = Counter()
                for reply in replies:
                    mixed = {switch: chance.random() < 0.5 for switch in SWITCHES}
                    total += trial(script, reply, BEHAVIOURS.get(name, mixed), chance, TRIALS)
                counts = (f"{total[verdict]:16}" for verdict in VERDICTS)
                print(f"{trial.__name__:26}{name:>9}", *counts, flush=True)


if __name__ == "__main__":
    main()
