"""The sandbox against replies recorded from Google."""

import json
import re

from tests.support.snapshots import snapshot

PER_REPLY = ("documentId", "revisionId", "suggestionsViewMode")


def content(document):
    return {name: value for name, value in document.items() if name not in PER_REPLY}


def test_a_recorded_document_passes_through_unchanged(google, recorded):
    served = google.document(google.add_document(recorded))
    if "tabs" not in recorded:
        served |= served.pop("tabs")[0]["documentTab"]
    assert content(served) == content(recorded)


def test_typing_and_deleting_in_every_paragraph_leaves_a_recorded_document_as_it_was(
    either_google, recorded
):
    doc = either_google.add_document(recorded)
    tab = either_google.document(doc)["tabs"][0]["documentTab"]
    starts = [each["startIndex"] for each in tab["body"]["content"] if "paragraph" in each][::-1]
    typed = [{"insertText": {"location": {"index": at}, "text": "😀\nx"}} for at in starts]
    either_google.edit(doc, typed)
    assert snapshot(either_google.document(doc)) != snapshot(recorded)
    ranges = [{"startIndex": at, "endIndex": at + 4} for at in reversed(starts)]
    either_google.edit(doc, [{"deleteContentRange": {"range": each}} for each in ranges])
    assert snapshot(either_google.document(doc)) == snapshot(recorded)


def test_recorded_batches_give_the_document_that_google_gave(google, data_folder):
    path = data_folder / "corpus" / "replay" / "new-tab-footnote-named-range.json"
    replay = json.loads(path.read_bytes())
    doc = google.add_document(replay["before"])
    new_tab = replay["after"]["tabs"][1]
    (named,) = new_tab["documentTab"]["namedRanges"].values()
    googles_ids = [
        new_tab["tabProperties"]["tabId"],
        *new_tab["documentTab"]["footnotes"],
        named["namedRanges"][0]["namedRangeId"],
    ]
    ids = {}

    def with_our_ids(value):
        return json.loads(re.sub(r"[\w.]+", lambda m: ids.get(m[0], m[0]), json.dumps(value)))

    for batch, googles_id in zip(replay["batches"], googles_ids, strict=True):
        reply = google.edit(doc, with_our_ids(batch))
        (ids[googles_id],) = re.findall(r'Id": "([^"]+)', json.dumps(reply["replies"]))
    assert content(google.document(doc)) == content(with_our_ids(replay["after"]))
