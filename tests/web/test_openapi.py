"""The description is valid, matches the manual, and holds for generated requests."""

import re
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.support.web import USER

EXAMPLES = 12
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]
TEXT = "# Acta\n\nAquest és el resum dde la reunió.\n\n- La directora signa **laa** proposta."


@pytest.fixture
def description(web):
    return web.anonymous().get("/api/v1/openapi.json").json()


def test_the_description_is_valid_openapi_with_no_loose_ends(description):
    schemathesis.openapi.from_dict(description).validate()
    referred = set(re.findall(r"#/components/schemas/([\w.-]+)", str(description)))
    assert referred == description["components"]["schemas"].keys()
    names = [
        each["operationId"] for path in description["paths"].values() for each in path.values()
    ]
    assert len(names) == len(set(names))


def test_the_manual_lists_every_route(description):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    listed = set(
        re.findall(r"^\| `([A-Z]+) (\S+)`", manual.partition("## Beside")[0], re.MULTILINE)
    )
    assert listed == {
        (method.upper(), path.removeprefix("/api/v1"))
        for path, operations in description["paths"].items()
        for method in operations
        if not path.startswith("/api/v1/audits")
    }


def test_generated_requests_get_described_replies_and_no_500(google, make_web, postgres_url):
    """On PostgreSQL, which refuses values that SQLite lets through."""
    web = make_web(database_url=postgres_url, admins=[USER])
    client, doc = web.bearer(), google.add_markdown(TEXT)

    def ask(instruction):
        return client.post(f"/api/v1/documents/{doc}/ask", json={"instruction": instruction}).json()

    real = {
        "document_id": doc,
        "audit_id": web.sign_in().post("/api/v1/audits", json={"targets": [doc]}).json()["id"],
        "proposal_id": ask("Corregeix les faltes")["proposal_id"],
        "reply_id": ask("Veus errors?")["reply_id"],
    }
    api = schemathesis.openapi.from_dict(client.get("/api/v1/openapi.json").json())
    operations = [found.ok() for found in api.get_all_operations()]
    # Erasure comes last, so that the ids stay real.
    for operation in sorted(operations, key=lambda each: each.method.upper() == "DELETE"):
        fuzz(operation, client, real)


def fuzz(operation, client, real):
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]
    takes_input = operation.body or operation.path_parameters or operation.query

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(st.one_of(modes) if takes_input else modes[0], st.sampled_from([True, True, False]))
    def holds(case, with_real_ids):
        if with_real_ids:
            case.path_parameters |= {
                name: real[name] for name in real.keys() & case.path_parameters
            }
        case.cookies = {}
        reply = case.call(client.url, headers=dict(client.headers))
        assert reply.status_code != 401
        case.validate_response(reply, checks=schemathesis.checks.CHECKS.get_by_names(CHECKS))

    holds()
