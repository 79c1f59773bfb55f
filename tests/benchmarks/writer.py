"""Parsed JSON → requests for 20 swapped words, beside extradoc on the same words.

extradoc is looked for in ``.tools/peer``, where ``make bench`` installs it.
Its job is harder than ours: it is given two whole
documents and must find what differs, while Docmile is told which paragraphs to change.
"""

import copy
import json
import re
import subprocess
import tempfile
from pathlib import Path

from docmile.document import Span, read_document
from docmile.edits import replace_span, rewrite_span, without_overlaps
from docmile.edits.batch import fit
from docmile.edits.batch import requests_for as batch_requests
from docmile.service.apply import apply_changes
from docmile.service.caller import Caller
from docmile.settings import Settings
from docmile.store.database import open_database
from tests.benchmarks.clocks import median_cpu_seconds
from tests.support.corpus import DATA

PEER = Path(__file__).parents[2] / ".tools/peer/bin/python"
RECORDING = "corpus/long-contract-footnotes-masked.json"
CHANGES = 20
NEW_WORD = "qüestió"


def enlarged(raw, times):
    """The first tab's body, repeated."""
    raw = copy.deepcopy(raw)
    content = raw["tabs"][0]["documentTab"]["body"]["content"]
    text, length = json.dumps(content[1:]), content[-1]["endIndex"] - 1
    for turn in range(1, times):

        def shifted(node, by=length * turn):
            return node | {key: node[key] + by for key in ("startIndex", "endIndex") if key in node}

        content += json.loads(text, object_hook=shifted)
    return raw


def run_peer(scale):
    """extradoc's report, and the indexes and words that it swapped. None if it is not installed."""
    if not PEER.exists():
        return None
    with tempfile.TemporaryDirectory() as folder:
        options = ["--change", "word", "--scale", str(scale), "--repeat", "1" if scale > 1 else "3"]
        command = [PEER, DATA / "tools/peer_bench.py", DATA / RECORDING, *options, "--dump", folder]
        report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        return report, json.loads((Path(folder) / "fixes.json").read_bytes())


def chosen_spans(raw, peer_fixes):
    document = read_document(raw)
    if peer_fixes:
        body = document.paragraphs[0].segment
        places = [(document.paragraph_at(body, fix["start"]), fix) for fix in peer_fixes]
        starts = [(p, p.offset_at(fix["start"]), len(fix["old"])) for p, fix in places]
        return [Span(p.id, start, start + length) for p, start, length in starts]
    words = [
        Span(paragraph.id, *found.span())
        for paragraph in document.paragraphs
        if paragraph.editable and (found := re.match(r"[A-Za-z]{5,}\b", paragraph.text))
    ]
    return words[:: len(words) // CHANGES][:CHANGES]


def requests_for(raw, build):
    document = read_document(raw)
    changes, _ = without_overlaps(build(document))
    groups = fit(document, [change.steps for change in changes])
    return batch_requests(document, [splice for group in groups for splice in group])


def rewrite_everything(document):
    return [
        rewrite_span(document, p.span, f"Ara {p.text.replace(' the ', ' una ')} també")
        for p in document.paragraphs
        if p.editable and p.text
    ]


def compare(raw, scale):
    """Prints one size's line. Returns our seconds for the swaps and for rewriting everything."""
    report, fixes = run_peer(scale) or (None, None)
    spans = chosen_spans(raw, fixes)

    def swaps():
        return requests_for(raw, lambda d: [replace_span(d, span, NEW_WORD) for span in spans])

    ours = median_cpu_seconds(swaps, repeat=15)
    line = f"{read_document(raw).characters:>7,} characters: {ours * 1000:.1f} ms, "
    line += f"{len(swaps()) / len(spans):.1f} requests a word (target 3)"
    if report:
        line += (
            f"; extradoc {report['cpu_ms']} ms, {report['requests'] / len(spans):.1f} requests: "
        )
        line += f"{report['cpu_ms'] / 1000 / ours:.0f} times faster (target 100)"
    print(line)
    return ours, median_cpu_seconds(lambda: requests_for(raw, rewrite_everything), repeat=3)


class Parsed:
    """Stands where Google would, so that only Docmile's own work is timed."""

    def __init__(self, raw):
        self.raw = raw

    def get(self, document_id):
        return self.raw

    def batch_update(self, document_id, requests, revision_id, *, suggest):
        return json.loads(json.dumps({"replies": [{} for _ in requests]}))


def whole_edit(raw):
    """Checking, planning, journalling and presenting 20 changes, against parsing the reply."""
    raw = raw | {"revisionId": "r"}
    document, reply = read_document(raw), json.dumps(raw, separators=(",", ":"))
    changes = [
        {"paragraph_id": p, "new_text": NEW_WORD + document[p].text[end:]}
        for p, _, end in chosen_spans(raw, None)
    ]
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home), database_url=None)
        db = open_database(settings)
        caller = Caller("bench", settings, db, lambda: Parsed(raw))
        assert len(apply_changes(caller, document.id, changes).applied) == CHANGES
        ours = median_cpu_seconds(lambda: apply_changes(caller, document.id, changes))
        db.dispose()
    parsing = median_cpu_seconds(lambda: json.loads(reply))
    print(
        f"A whole {CHANGES}-change edit of {document.characters // 3000} pages, storage included: "
        f"{ours * 1000:.0f} ms after json.loads' {parsing * 1000:.0f} ms, "
        f"{(ours + parsing) / parsing:.1f} times json.loads in all (target 4)"
    )


def main():
    if DATA is None:
        print("Skipped: DOCMILE_TEST_DATA is not set.")
        return
    if not PEER.exists():
        print("extradoc is not installed in .tools/peer, so Docmile is timed alone.")
    small = json.loads((DATA / RECORDING).read_bytes())
    large = enlarged(small, 10)
    (swaps, rewrites), (more_swaps, more_rewrites) = compare(small, 1), compare(large, 10)
    print(f"Ten times the size: {more_swaps / swaps:.1f} times the time (target 15 at most)")
    print(
        f"Rewriting every paragraph: {rewrites * 1000:.0f} ms and {more_rewrites * 1000:.0f} ms, "
        f"{more_rewrites / rewrites:.1f} times (target 15 at most)"
    )
    whole_edit(enlarged(small, 8))


if __name__ == "__main__":
    main()
