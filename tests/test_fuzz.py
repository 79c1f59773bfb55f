"""Whatever a person sends, the worst that may come of it is a ``DocmileError``.

``DOCMILE_TEST_FUZZ=2000 pytest tests/test_fuzz.py`` tries that many fresh examples of each.
"""

import json
import os
from contextlib import contextmanager
from copy import deepcopy
from datetime import UTC, datetime

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from docmile.assistant.citations import CitationFilter, cited_ids
from docmile.assistant.routing import route
from docmile.audits.definition import Definition
from docmile.cli import demo_server
from docmile.client import Docmile
from docmile.document import Span, read_document, select_spans, select_text
from docmile.edits import rewrite_span
from docmile.errors import DocmileError
from docmile.importers import markdown_document
from docmile.messages import LANGUAGES
from docmile.sandbox import Sandbox
from docmile.service import library, style
from docmile.service.read import layout
from docmile.service.schemas.results import Message
from docmile.tools import TOOLS, resolve_all
from docmile.workspace.ids import target

LONGER = int(os.environ.get("DOCMILE_TEST_FUZZ", 0))

MARKDOWN = """\
# 1. Goals

Acme **will grow** 👩‍👩‍👧 and [hire](https://example.com) ![logo](logo.png) teh cafe\u0301.

- Hire two people
  1. One

| Item | 2026 |
|---|---|
| Rent | 900 |

```
def total(prices):
    return sum(prices)
```
"""
SOURCE = markdown_document(MARKDOWN)
DOCUMENT = read_document(SOURCE)
BARE = {"title": "Plan", **{key: DOCUMENT.tabs[0].raw[key] for key in ("body", "lists")}}
"""Without the tables of styles, where most damage would land and do nothing."""

AWKWARD = [
    *"\0\ud800\udfff\ue907\ufeff\u200d\u0301\u2028\x85\r\n\v\t ²٣İß%\\'\"{}",
    *("9" * 30, "9" * 5000, "0", "-1", "⟨image⟩", "🇪🇸"),
]
WORDS = [
    "Acme",
    "will grow",
    "Goals",
    "Rent",
    "2026",
    "total",
    "prices",
    "sum(prices)",
    "teh",
    "👩",
]
MARKS = [
    "**",
    "*",
    "`",
    "```\n",
    "# ",
    "\n\n",
    "- ",
    "1. ",
    "> ",
    "|a|b|\n|-|-|\n",
    "[",
    "](",
    "&#0;",
]
CODE = ["def total(x):", "class A:", "return", "(", ")", "    ", ".", "=", "&#xD800;"]
INSTRUCTIONS = [
    *("replace ", " with ", "canvia ", " per ", "delete ", "paragraph ", "section ", "rename "),
    *(" to ", "fix the typos ", "summarise ", "resumeix ", " in ", " words", " sentences", "% "),
    *("shorten ", "translate ", "what is ", "?", "highlight ", "the last ", "«", "»", "§", "no "),
]


def fuzzed(examples):
    return settings(
        max_examples=LONGER or examples,
        derandomize=not LONGER,
        phases=[Phase.generate, Phase.shrink],
    )


def texts(*pieces):
    """Made of the words that a parser looks for, and of characters that break parsers."""
    parts = [st.sampled_from(group) for group in (*pieces, AWKWARD)]
    return st.lists(st.one_of(*parts, st.characters()), max_size=8).map("".join)


numbers = st.integers(-1, 14) | st.sampled_from([2**31, -(2**63) - 1, 10**400, 1.5, float("nan")])
junk = st.recursive(
    st.none() | st.booleans() | numbers | texts(WORDS),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts(WORDS), inner, max_size=2),
    max_leaves=3,
)


def field(name):
    if name in ("paragraph_id", "level"):
        return st.integers(0, 12)
    return st.sampled_from(WORDS) | texts(WORDS, MARKS, CODE)


def shaped(tool):
    fields = {name: field(name) for name in TOOLS[tool].arguments.model_fields}
    required = {
        n: fields.pop(n) for n, f in TOOLS[tool].arguments.model_fields.items() if f.is_required()
    }
    optional = {name: value for name, value in fields.items() if name != "tool"}
    return st.fixed_dictionaries(required | {"tool": st.just(tool)}, optional=optional)


def places(value):
    """Every member of some JSON, as its parent and its key."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def damaged(draw, sources):
    value = deepcopy(draw(sources))
    members = list(places(value))
    parent, key = members[draw(st.integers(0, len(members) - 1))]
    if draw(st.booleans()):
        parent[key] = draw(junk)
    else:
        del parent[key]
    return value


sound_changes = st.one_of(map(shaped, TOOLS))
changes = st.lists(sound_changes | damaged(sound_changes) | junk, min_size=1, max_size=3)
style_files = st.one_of(
    texts(WORDS, ["avoid,use\n", ",", ";", "\n", '"', "sep=", "banned", "accepted"]),
    texts(WORDS, ["accepted = [", '"', "]\n", "[preferred]\n", "[[banned]]\n", "notes", " = "]),
    damaged(
        st.just({"accepted": ["a"], "preferred": [{"avoid": "b", "use": "c"}], "notes": "d"})
    ).map(json.dumps),
).map(lambda text: text.encode(errors="surrogatepass"))


@contextmanager
def at_worst_refused():
    try:
        yield
    except DocmileError as error:
        for language in LANGUAGES:
            Message.of(error.notice, language).model_dump_json()


@fuzzed(100)
@given(damaged(st.just(BARE)))
def test_damaged_docs_json_is_read_or_refused(source):
    with at_worst_refused():
        assert all(isinstance(p.text, str) for p in read_document(source).paragraphs)


@fuzzed(30)
@given(
    file=st.tuples(st.just("a.json"), damaged(st.just(BARE)).map(json.dumps))
    | st.tuples(st.sampled_from(["a.md", "a.txt"]), texts(WORDS, MARKS, ["> " * 300, "*a " * 300]))
)
def test_the_demo_serves_a_file_or_refuses_it(file, tmp_path, monkeypatch):
    monkeypatch.setattr(demo_server, "_SAMPLES", tmp_path / "none")
    name, text = file
    (tmp_path / name).write_bytes(text.encode(errors="surrogatepass"))
    with (
        at_worst_refused(),
        demo_server.open_demo([tmp_path / name]) as demo,
        Docmile(**demo.overrides | {"home": tmp_path}) as client,
    ):
        assert layout(client._caller, "a").model_dump_json()
        assert client.ask("a", "Do you see any errors?").model_dump_json()


@fuzzed(100)
@given(texts(WORDS), st.lists(st.builds(Span, *[st.integers(-1, 40)] * 3), max_size=2))
def test_a_selection_lies_inside_the_document(text, spans):
    with at_worst_refused():
        for span in (*select_spans(DOCUMENT, spans, text), *select_text(DOCUMENT, text)):
            assert 0 <= span.start <= span.end <= len(DOCUMENT[span.paragraph_id].text)


@fuzzed(150)
@given(changes)
def test_each_change_is_either_resolved_or_refused(raws):
    outcomes = resolve_all(DOCUMENT, raws)
    assert [bool(o.change) != bool(o.refusal) for o in outcomes] == [True] * len(raws)


@fuzzed(60)
@given(texts(WORDS, MARKS, MARKS), st.sampled_from(["Goals", "New"]))
def test_any_markdown_makes_a_section_or_is_refused(markdown, heading):
    [outcome] = resolve_all(
        DOCUMENT, [{"tool": "upsert_section", "heading": heading, "markdown": markdown}]
    )
    assert outcome.refusal or outcome.change.splices


@fuzzed(60)
@given(texts(WORDS, ["<b1>", "</b1>", "<a2>", "</a2>", "<", ">", "<i"]))
def test_any_inline_tags_are_read_or_refused(text):
    with at_worst_refused():
        assert rewrite_span(DOCUMENT, DOCUMENT[2].span, f"{text}⟨image⟩", tags=True).splices


@fuzzed(100)
@given(
    st.sampled_from(["", "https://docs.google.com", "https://www.google.com/url?q="]),
    texts(["/document", "/d/", "/u/0", "/folders/", "abc", "?id=", "[", "@", ":", "%00", "/edit"]),
)
def test_an_address_gives_a_plain_id_or_is_refused(start, rest):
    with at_worst_refused():
        found = target(start + rest).id
        assert found.isascii()
        assert found.replace("-", "a").replace("_", "a").isalnum()


@fuzzed(150)
@given(texts(INSTRUCTIONS, INSTRUCTIONS, WORDS))
def test_no_instruction_writes_in_chat_mode(instruction):
    with at_worst_refused():
        route(instruction, DOCUMENT)
        assert not route(instruction, DOCUMENT, chat_mode=True).intent.writes


@fuzzed(100)
@given(st.lists(texts(["[[§", "]]", "[", "]", "§", "{{", "}}", "⟦", "⟧", "1", "2", ","])))
def test_only_allowed_citations_get_through(pieces):
    citations = CitationFilter({1})
    assert set(cited_ids("".join(map(citations.feed, pieces)) + citations.close())) <= {1}


@fuzzed(100)
@given(
    st.lists(
        st.just("*") | texts([*"*/-,#?lwh0", "1", "31", "mon", "feb"]).map(lambda text: text[:4]),
        min_size=5,
        max_size=5,
    ).map(" ".join)
)
def test_a_schedule_lies_ahead_or_is_refused(cron):
    now = datetime(2026, 3, 29, tzinfo=UTC)
    try:
        definition = Definition(targets=["doc"], cron=cron, timezone="Europe/Madrid")
    except ValidationError:
        return
    with at_worst_refused():
        assert definition.next_run(now) > now


@pytest.fixture(scope="module")
def google():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def client(google, either_database_url):
    token = google.access_token()
    with Docmile(google_url=google.url, access_token=token, database_url=either_database_url) as it:
        yield it


@fuzzed(25)
@given(raws=changes, title=texts(WORDS))
def test_whatever_is_written_is_stored_and_undone(client, google, raws, title):
    doc = google.add_document(SOURCE | {"title": title})
    before = client.read(doc).paragraphs
    if (result := client.apply(doc, raws)).edit_id:
        assert client.history(doc).model_dump_json()
        assert not client.undo(doc).rejected
    assert result.model_dump_json()
    assert client.read(doc).paragraphs == before


@fuzzed(25)
@given(instruction=texts(INSTRUCTIONS, INSTRUCTIONS, WORDS), selection=st.none() | texts(WORDS))
def test_any_instruction_is_answered_or_refused(client, google, instruction, selection):
    doc = google.add_document(SOURCE)
    with at_worst_refused():
        assert client.ask(doc, instruction, selection=selection).model_dump_json()


@fuzzed(15)
@given(name=texts(WORDS))
def test_an_unknown_id_is_refused(client, google, name):
    doc = google.add_document(SOURCE)
    for use in (client.accept, client.comment, lambda edit_id: client.undo(doc, edit_id)):
        with pytest.raises(DocmileError):
            use(name)


@fuzzed(40)
@given(data=style_files, text=texts(WORDS))
def test_styles_and_saved_text_are_stored_or_refused(client, data, text):
    caller = client._caller
    with at_worst_refused():
        assert style.import_style(caller, "personal", data).model_dump_json()
    with at_worst_refused():
        assert style.dismiss(caller, [text]).model_dump_json()
    library.remember_document(caller, "doc", read_document(SOURCE | {"title": text}).title)
    assert library.recent_documents(caller).model_dump_json()
