"""Each limit, just under and just over, in real processes whose memory is capped."""

import json
import resource
import subprocess

import pytest
from click.testing import CliRunner

from docmile import limits
from docmile.cli import main
from docmile.document import read_document
from docmile.errors import TooLarge
from docmile.sandbox import Sandbox
from tests.support.documents import body, tab
from tests.support.processes import environment, is_up, running_server, start, wait_for
from tests.support.web import Web

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux")

MEMORY = 900_000_000
FIX = {"paragraph_id": 1, "find": "Friday", "replace": "Monday"}


@pytest.fixture(scope="module")
def google():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture(scope="module")
def server(google, tmp_path_factory):
    with running_server(environment(google, tmp_path_factory.mktemp("home")), MEMORY) as (url, _):
        wait_for(lambda: is_up(url))
        yield Web(url, google)


@pytest.fixture
def doc(google):
    return google.add_text("We close on Friday.")


@pytest.fixture
def api(server, doc):
    """``api(method, path, data)`` gives the codes of the reply. Each test is a user of its own."""
    with server.bearer(f"{doc.lower()}@example.com") as client:

        def send(method, path, data):
            data = data if isinstance(data, bytes) else json.dumps(data)
            return codes(client.request(method, f"/api/v1{path.format(doc)}", data=data).json())

        yield send


@pytest.fixture
def capped(google, tmp_path):
    """Runs a command in a process of its own, and gives the codes of its result."""

    def run(*arguments):
        variables = environment(google, tmp_path)
        with start([*arguments, "--json"], variables, MEMORY, stdout=subprocess.PIPE) as process:
            return codes(json.load(process.stdout))

    return run


@pytest.fixture(params=["api", "command"])
def apply(request, doc, docmile, tmp_path):
    """``apply(data)`` sends a file of changes, by each way in."""
    if request.param == "api":
        api = request.getfixturevalue("api")
        return lambda data: api("POST", "/documents/{}/changes", data)

    def run(data):
        (file := tmp_path / "changes.json").write_bytes(data)
        result = CliRunner().invoke(main, ["apply", doc, str(file), "--json"])
        return codes(json.loads(result.stdout))

    return run


def codes(result):
    failures = [result["error"]] if "error" in result else result.get("rejected", ())
    return {failure["code"] for failure in failures}


def changes(*given):
    return json.dumps({"changes": given}).encode()


def filled(start, item, end):
    """As many items as the largest file can hold."""
    return start + item * ((limits.REQUEST_BYTES - len(start + end)) // len(item)) + end


def test_the_size_of_a_file_of_changes(apply):
    assert apply(changes(FIX).ljust(limits.REQUEST_BYTES + 1)) == {"TOO_LARGE"}
    assert apply(changes(FIX).ljust(limits.REQUEST_BYTES)) == set()


def test_the_nesting_of_a_file_of_changes(apply):
    def nested(levels):
        """The file, its list and a change are three levels."""
        note = b"[" * (levels - 3) + b"]" * (levels - 3)
        return changes(FIX | {"note": "NOTE"}).replace(b'"NOTE"', note)

    for levels in (limits.NESTING + 1, 950, 100_000):
        assert apply(nested(levels)) == {"TOO_DEEP"}
    assert apply(nested(limits.NESTING)) == set()


def test_the_number_of_changes(apply):
    assert apply(changes(*[{}] * (limits.CHANGES + 1))) in ({"TOO_MANY_CHANGES"}, {"BAD_REQUEST"})
    assert apply(changes(*[{}] * limits.CHANGES)) == {"MISSING_FIELDS"}


def test_the_text_of_one_change(apply):
    def quoting(characters):
        return changes(FIX | {"find": "a" * characters})

    assert apply(quoting(limits.TEXT_CHARACTERS + 1)) == {"TOO_LARGE"}
    assert apply(quoting(limits.TEXT_CHARACTERS)) == {"HALLUCINATION"}


def test_a_term_cannot_grow_into_more_text_than_a_document_holds(api, google):
    doc = google.add_text("word " * 20_000)
    change = {"tool": "replace_term", "find": "word", "replace": "long " * 200_000}
    assert api("POST", f"/documents/{doc}/changes", changes(change)) == {"TOO_LARGE"}


def test_the_characters_that_changes_remove_and_add(api, google):
    doc, times = google.add_text("a" * 100_000), limits.CHANGED_CHARACTERS // 100_000
    path, emptied = f"/documents/{doc}/changes", {"paragraph_id": 1, "new_text": ""}
    assert api("POST", path, changes(*[emptied] * (times + 1))) == {"TOO_LARGE"}
    assert api("POST", path, changes(*[emptied] * times)) == {"OVERLAP"}


def test_the_length_of_an_instruction(api, docmile, doc):
    longest = ("When do we close? " * limits.INSTRUCTION_CHARACTERS)[
        : limits.INSTRUCTION_CHARACTERS
    ]
    assert api("POST", "/documents/{}/ask", {"instruction": longest}) == set()
    assert api("POST", "/documents/{}/ask", {"instruction": f"{longest}?"}) == {"BAD_REQUEST"}
    assert codes(docmile.json("ask", doc, longest)) == set()
    assert codes(docmile.json("ask", doc, f"{longest}?", status=1)) == {"TOO_LARGE"}


def test_the_length_of_a_selection(api):
    def selecting(characters):
        asked = {"instruction": "Fix the typos", "selection": "a" * characters}
        return api("POST", "/documents/{}/ask", asked)

    assert selecting(limits.TEXT_CHARACTERS) == {"SELECTION_NOT_FOUND"}
    assert selecting(limits.TEXT_CHARACTERS + 1) == {"BAD_REQUEST"}


def test_the_entries_of_a_house_style(api):
    words = [f"word{number}" for number in range(limits.STYLE_TERMS)]
    assert api("PUT", "/style/personal", {"accepted": [*words, "more"]}) == {"STYLE_TOO_LARGE"}
    assert api("PUT", "/style/personal", {"accepted": words}) == set()
    assert api("POST", "/style/personal/import", {"banned": ["more"]}) == {"STYLE_TOO_LARGE"}


def test_the_number_of_saved_instructions(api):
    most = [f"Shorten section {number}" for number in range(limits.SAVED_INSTRUCTIONS)]
    assert api("PUT", "/instructions", {"instructions": most}) == set()
    assert api("PUT", "/instructions", {"instructions": [*most, "More"]}) == {"BAD_REQUEST"}


def test_the_targets_and_the_number_of_audits(web):
    client = web.sign_in()

    def create(targets):
        named = [f"doc{number}" for number in range(targets)]
        return codes(client.post("/api/v1/audits", json={"targets": named}).json())

    assert create(limits.AUDIT_TARGETS + 1) == {"BAD_REQUEST"}
    assert not any(create(1) for _ in range(limits.AUDITS - 1))
    assert create(limits.AUDIT_TARGETS) == set()
    assert create(1) == {"TOO_MANY_AUDITS"}


@pytest.mark.parametrize("kind", ["tables", "tabs"])
def test_the_nesting_of_a_document(kind):
    def nested(levels):
        table, tabs = "Deep", []
        for level in range(levels):
            table, tabs = [[table]], [tab(f"t.{level}", body("Deep"), *tabs)]
        return body(table) if kind == "tables" else {"tabs": tabs}

    assert read_document(nested(limits.NESTING)).paragraphs[-1].text == "Deep"
    with pytest.raises(TooLarge, match=str(limits.NESTING)):
        read_document(nested(limits.NESTING + 1))


def test_an_endless_file_is_refused_within_the_cap(capped, doc):
    assert capped("apply", doc, "/dev/zero") == {"TOO_LARGE"}
    assert capped("style", "import", "/dev/zero") == {"TOO_LARGE"}


@pytest.mark.parametrize(("name", "item"), [("a.txt", b"a\n"), ("a.txt", b"a\r"), ("a.md", b"a|")])
def test_a_file_of_millions_of_lines_or_cells_is_refused_within_the_cap(
    capped, tmp_path, name, item
):
    (file := tmp_path / name).write_bytes(item * 2_000_000)
    assert capped("check", file) == {"TOO_LARGE"}


def test_millions_of_empty_changes_are_refused_within_the_cap(api, capped, doc, tmp_path):
    (file := tmp_path / "changes.json").write_bytes(filled(b'{"changes":[', b"[],", b"[]]}"))
    assert capped("apply", doc, file) == {"TOO_MANY_CHANGES"}
    assert api("POST", "/documents/{}/changes", file.read_bytes()) == {"TOO_LARGE"}


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("style.json", (b'{"accepted":[', b"0,", b"0]}")),
        ("style.toml", (b"accepted = [", b"0,", b"0]")),
        ("style.csv", (b"avoid,use\n", b"a,b\n", b"")),
        ("style.csv", (b"avoid,use\na,b", b",", b"")),
    ],
)
def test_a_style_of_millions_of_entries_is_refused_within_the_cap(api, name, parts):
    assert api("POST", f"/style/personal/import?name={name}", filled(*parts)) == {"STYLE_TOO_LARGE"}
