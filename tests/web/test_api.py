import json
import threading

import pytest

from docmile import limits
from tests.support.models import Fails, Says
from tests.support.snapshots import texts
from tests.support.web import USER

FAULTY = ["Aquest és el resum dde la reunió d'ahir.", "La directora signa laa proposta demà."]
MENDED = ["Aquest és el resum de la reunió d'ahir.", "La directora signa la proposta demà."]
FIX = {"instruction": "Corregeix les faltes"}
QUESTION = {"instruction": "Qui signa la proposta?"}
AS_EVENTS = {"Accept": "text/event-stream"}


@pytest.fixture
def doc(google):
    return google.add_markdown("\n\n".join(FAULTY), title="Acta")


@pytest.fixture
def at(doc):
    return f"/api/v1/documents/{doc}"


@pytest.fixture
def client(web):
    return web.bearer()


def outcome(reply):
    assert reply.json().keys() == {"error"}
    assert reply.json()["error"].keys() == {"code", "message"}
    return reply.status_code, reply.json()["error"]["code"]


def events(reply):
    blocks = [block.split("\n") for block in reply.text.split("\n\n") if block.startswith("event")]
    return [(name[len("event: ") :], json.loads(data[len("data: ") :])) for name, data in blocks]


def test_preview_accept_some_and_undo(google, client, doc, at):
    assert [paragraph["text"] for paragraph in client.get(at).json()["paragraphs"]] == FAULTY
    preview = client.post(f"{at}/ask", json=FIX).json()
    assert (len(preview["changes"]), google.writes) == (2, [])

    edit = client.post(f"/api/v1/proposals/{preview['proposal_id']}/accept", json={"only": [2]})
    assert texts(google.document(doc)) == [FAULTY[0], MENDED[1]]
    [entry] = client.get(f"{at}/history").json()["edits"]
    assert entry["edit_id"] == edit.json()["edit_id"]

    client.post(f"{at}/undo").raise_for_status()
    assert texts(google.document(doc)) == FAULTY


def test_asking_and_applying_costs_one_read_and_one_write(google, client, doc, at):
    client.get("/api/v1/me")
    google.calls.clear()
    client.post(f"{at}/ask", json=FIX | {"apply": True}).raise_for_status()
    assert google.kinds() == ["read", "write"]
    assert texts(google.document(doc)) == MENDED


def test_a_malformed_change_is_rejected_while_the_others_go_ahead(client, at):
    changes = [7, {"paragraph_id": 1, "find": "dde", "replace": "de"}, {"paragraph_id": 1}]
    result = client.post(f"{at}/changes", json={"changes": changes}).json()
    assert [change["number"] for change in result["applied"]] == [2]
    assert [refusal["number"] for refusal in result["rejected"]] == [1, 3]


def test_a_misspelt_field_writes_nothing(google, client, at):
    proposal = client.post(f"{at}/ask", json=FIX).json()["proposal_id"]
    reply = client.post(f"/api/v1/proposals/{proposal}/accept", json={"onyl": [1]})
    assert outcome(reply) == (422, "BAD_REQUEST")
    assert "onyl" in reply.json()["error"]["message"]
    assert google.writes == []


def test_only_an_administrator_keeps_the_organisations_style(make_web):
    web, address = make_web(admins=[USER]), "/api/v1/style/organisation/import?name=terms.csv"
    glossary, other = b"avoid,use\ne-mail,correu\n", web.bearer("other@example.com")
    assert outcome(other.post(address, data=glossary)) == (403, "NOT_ADMIN")
    web.bearer().post(address, data=glossary).raise_for_status()
    assert other.get("/api/v1/style").json()["organisation"]["preferred"][0]["use"] == "correu"


def test_a_streamed_answer_adds_up_to_its_result(make_web, model_server, at):
    model_server.queue("La signa\nla directora [[§2]].")
    client = make_web(**model_server.settings("openai")).bearer()
    (first, _), *deltas, (last, result) = events(
        client.post(f"{at}/ask", json=QUESTION, headers=AS_EVENTS)
    )
    assert (first, last) == ("intent", "result")
    assert len(deltas) > 1
    assert "".join(delta["text"] for _, delta in deltas) == result["answer"]
    assert [citation["paragraph_id"] for citation in result["citations"]] == [2]


def test_a_stream_fails_with_a_status_at_first_and_with_an_event_later(make_web, model_server, at):
    model_server.queue(Fails(401))
    client = make_web(**model_server.settings("openai")).bearer()
    early = client.post("/api/v1/documents/missing/ask", json=QUESTION, headers=AS_EVENTS)
    assert outcome(early) == (404, "NOT_FOUND")
    name, data = events(client.post(f"{at}/ask", json=QUESTION, headers=AS_EVENTS))[-1]
    assert (name, data["error"]["code"]) == ("error", "MODEL_BAD_KEY")


def test_silence_brings_heartbeats_and_leaving_stops_the_work(
    model_server, at, make_web, monkeypatch
):
    monkeypatch.setattr("docmile.web.streaming.HEARTBEAT_SECONDS", 0.01)
    resume = threading.Event()
    model_server.queue(Says("La signa la directora [[§2]].", hold=resume))
    web = make_web(**model_server.settings("openai"))
    reply = web.app.test_client().post(
        f"{at}/ask", json=QUESTION, headers=web.headers() | AS_EVENTS
    )
    chunks = reply.iter_encoded()
    next(chunk for chunk in chunks if chunk.startswith(b"event: delta"))
    assert next(chunks) == b": heartbeat\n\n"
    [work] = [thread for thread in threading.enumerate() if thread.name == "docmile-stream"]
    reply.close()
    resume.set()
    work.join()
    with web.db.connect() as connection:
        assert connection.exec_driver_sql("SELECT * FROM replies").all() == []


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"instruction=hola", 400, "BAD_JSON"),
        (b'{"instruction": "\xe9"}', 400, "BAD_JSON"),
        (b'{"instruction": "\\ud800"}', 400, "BAD_JSON"),
        (b'{"instruction": NaN}', 400, "BAD_JSON"),
        (b'"' + b'\\"' * 500_000, 400, "BAD_JSON"),
        (b"[]", 422, "BAD_REQUEST"),
        (b"", 422, "BAD_REQUEST"),
        (b'{"instruction": " "}', 422, "BAD_REQUEST"),
        (b'{"instruction": "%s"}' % (b"[" * 20_001), 422, "BAD_REQUEST"),
        (b"[" * 64 + b"]" * 64, 422, "BAD_REQUEST"),
        (b'["\\\\", ' + b"[" * 64 + b"]" * 65, 413, "TOO_DEEP"),
        (b'["\\"' + b"[" * 64 + b'"]', 422, "BAD_REQUEST"),
        (b'"' * 2_000_000, 413, "TOO_LARGE"),
        (b"[" * 65 + b"]" * 65, 413, "TOO_DEEP"),
        (b"[" + b"[]," * 600_000 + b"0]", 413, "TOO_LARGE"),
    ],
    ids=range(15),
)
def test_bad_bodies_are_refused_before_google_is_asked(google, client, at, body, status, code):
    assert outcome(client.post(f"{at}/ask", data=body)) == (status, code)
    assert google.reads == []


@pytest.mark.parametrize("around", ["%s", '{"preferred": [%s]}'])
def test_a_heap_of_unknown_fields_is_refused_unparsed(client, around):
    heap = json.dumps({f"field{n}": 0 for n in range(5000)})
    assert outcome(client.put("/api/v1/style/personal", data=around % heap)) == (413, "TOO_LARGE")


def test_a_model_on_vertex_is_not_taken_for_offline(make_web):
    me = make_web(vertex_project="ours").bearer().get("/api/v1/me").json()
    assert (me["model"].partition(":")[0], me["offline"]) == ("gemini", False)


def test_the_largest_house_style_fits_in_a_request(client):
    terms = [{"avoid": f"a{n}", "use": f"b{n}", "note": "Why."} for n in range(limits.STYLE_TERMS)]
    # The wrong route for it: the size is judged first, and nothing need be stored.
    reply = client.post("/api/v1/style/dismissals", json={"preferred": terms})
    assert outcome(reply) == (422, "BAD_REQUEST")


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("excess", "status"), [(0, 200), (1, 413), (500, 413)])
def test_a_body_over_the_limit_is_never_cut_short(client, monkeypatch, chunked, excess, status):
    monkeypatch.setattr(limits, "REQUEST_BYTES", 1000)
    data = b'accepted = ["Docmile"]'.ljust(1000 + excess)
    address = "/api/v1/style/personal/import?name=style.toml"
    assert client.post(address, data=iter([data]) if chunked else data).status_code == status


def test_every_kind_of_failure_has_the_one_shape(google, client, at):
    assert outcome(client.get("/nowhere")) == (404, "NOT_FOUND")
    assert outcome(client.get("/static/nothing.js")) == (404, "NOT_FOUND")
    assert outcome(client.post("/api/v1/proposals/a%00b/accept")) == (404, "NOT_FOUND")
    assert outcome(client.get("/api/v1/documents/not an id")) == (422, "BAD_DOCUMENT_ID")
    assert outcome(wrong := client.get(f"{at}/ask")) == (405, "METHOD_NOT_ALLOWED")
    assert "POST" in wrong.headers["Allow"]
    google.expire_tokens()
    assert outcome(client.get(at)) == (401, "TOKEN_EXPIRED")


@pytest.mark.parametrize(
    ("accepted", "words"),
    [
        ("ca-ES,en;q=0.5", "No has iniciat"),
        ("fr, en;q=0.2, ES-419;q=0.8", "No has iniciado"),
        ("ca;q=0, de", "You are not"),
        (";;q=,", "You are not"),
    ],
)
def test_failures_speak_the_browsers_language(web, accepted, words):
    reply = web.anonymous().get("/api/v1/me", headers={"Accept-Language": accepted})
    assert reply.json()["error"]["message"].startswith(words)
