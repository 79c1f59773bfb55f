"""What APIFlask cannot read from the routes: the credentials, failures and streamed events."""

import json
import re
from typing import Any

from apiflask import APIFlask
from pydantic import TypeAdapter

from docmile.service.schemas.ask import Event
from docmile.web.failures import Failure
from docmile.web.headers import ACCESS_TOKEN, CSRF_TOKEN

_Json = dict[str, Any]

_DESCRIPTION = (
    "Ask about a Google Doc, preview and apply changes, and undo them. Offsets count code points "
    "in a paragraph's `text`. Messages follow `Accept-Language`: `ca`, `es` or `en`."
)
_FAILURES = {
    "401": "Credentials are missing, expired or revoked. This comes before any other refusal.",
    "429": "Too many requests or model tokens. Wait for `Retry-After` seconds.",
    "4XX": "The request was refused. `error.code` says why.",
    "5XX": "Google, the model or the database failed, or a setting is wrong.",
}
_UNDECLARED: dict[str, Any] = {"Failure": Failure, "AskEvent": Event}
# APIFlask declares a nested model anew for each model that holds it, as "Outer.Inner".
_NESTED_REFERENCE = re.compile(r'(?<="#/components/schemas/)[^".]+\.')


def describe(app: APIFlask) -> None:
    app.config.update(
        AUTO_404_RESPONSE=False,
        AUTO_OPERATION_ID=True,
        AUTO_SERVERS=False,
        AUTO_VALIDATION_ERROR_RESPONSE=False,
        DESCRIPTION=_DESCRIPTION,
        OPENAPI_VERSION="3.1.0",
        SECURITY_SCHEMES=_security_schemes(app.config["SESSION_COOKIE_NAME"]),
    )
    app.spec_processor(_complete)


def _security_schemes(cookie: str) -> _Json:
    return {
        "idToken": {"type": "http", "scheme": "bearer", "description": "A Google ID token."},
        "accessToken": {
            "type": "apiKey",
            "in": "header",
            "name": ACCESS_TOKEN,
            "description": "A Google access token with the `documents` scope.",
        },
        "session": {
            "type": "apiKey",
            "in": "cookie",
            "name": cookie,
            "description": f"The web app's. All but GET also need `{CSRF_TOKEN}`, from `/me`.",
        },
    }


def _complete(spec: Any) -> _Json:
    schemas = spec["components"].setdefault("schemas", {})
    for name, kind in _UNDECLARED.items():
        schema = TypeAdapter(kind).json_schema(ref_template="#/components/schemas/{model}")
        schemas |= schema.pop("$defs") | {name: schema}
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}}
    for operations in spec["paths"].values():
        for operation in operations.values():
            # Generated clients name their methods after this: keep the view's name alone.
            operation["operationId"] = operation["operationId"].split("_", 2)[2]
            for status, description in _FAILURES.items():
                operation["responses"][status] = {"description": description, "content": content}
    spec["security"] = [{"idToken": [], "accessToken": []}, {"session": []}]
    return _flattened(spec)


def _flattened(spec: _Json) -> _Json:
    flat: _Json = json.loads(_NESTED_REFERENCE.sub("", json.dumps(spec)))
    nested = flat["components"]["schemas"]
    flat["components"]["schemas"] = {name.rpartition(".")[2]: nested[name] for name in nested}
    return flat
