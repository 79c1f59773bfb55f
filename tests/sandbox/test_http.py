"""Rights, faults, Drive and OAuth, as a client meets them."""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from html import unescape
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
import requests
from google.auth.transport.requests import Request
from google.oauth2 import id_token, service_account

from docmile.sandbox import USER
from docmile.workspace.scratch import insert
from tests.support.snapshots import texts

DOCUMENTS = "https://www.googleapis.com/auth/documents"
LISTING = "https://www.googleapis.com/auth/drive.metadata.readonly"
CALLBACK = "http://localhost/callback"
ALL_DRIVES = {"supportsAllDrives": "true", "includeItemsFromAllDrives": "true"}


def call(google, method, path, token=None, body=None, **query):
    headers = {"Authorization": f"Bearer {token or google.access_token()}"}
    return requests.request(method, google.url + path, params=query, json=body, headers=headers)


def read(google, doc, token=None, **query):
    return call(google, "GET", f"/v1/documents/{doc}", token, **query)


def write(google, doc, **control):
    body = {"requests": [insert(1, "x")], "writeControl": control}
    return call(google, "POST", f"/v1/documents/{doc}:batchUpdate", body=body)


@pytest.mark.parametrize(
    ("role", "statuses"),
    [
        ("editor", [200, 200, 200, 200]),
        ("commenter", [200, 200, 200, 403]),
        ("viewer", [200, 403, 403, 403]),
        (None, [403, 403, 403, 403]),
    ],
)
def test_a_role_decides_who_may_read_see_suggestions_suggest_and_edit(google, role, statuses):
    doc = google.add_text("a")
    google.share(doc, USER, role)
    replies = [
        read(google, doc),
        read(google, doc, suggestionsViewMode="SUGGESTIONS_INLINE"),
        write(google, doc, writeMode="SUGGEST"),
        write(google, doc),
    ]
    assert [reply.status_code for reply in replies] == statuses
    assert ("revisionId" in replies[0].json()) == (role == "editor")


def test_tabs_come_only_when_asked_for_and_a_mask_picks_fields(google):
    doc = google.add_text("a", title="T")
    assert {"body", "tabs"} & read(google, doc).json().keys() == {"body"}
    assert {"body", "tabs"} & read(google, doc, includeTabsContent="true").json().keys() == {"tabs"}
    picked = read(google, doc, fields="title,tabs(tabProperties/tabId)").json()
    assert picked == {"title": "T", "tabs": [{"tabProperties": {"tabId": "t.0"}}]}
    for bad in ({"fields": "titel"}, {"tabs": "true"}, {"includeTabsContent": "yes"}):
        assert read(google, doc, **bad).status_code == 400


@pytest.mark.parametrize(
    ("kind", "status"),
    [("docx", "FAILED_PRECONDITION"), ("pdf", "INVALID_ARGUMENT"), ("sheet", "NOT_FOUND")],
)
def test_other_files_are_not_documents(google, kind, status):
    assert read(google, google.add_file("File", kind)).json()["error"]["status"] == status


def test_a_token_needs_to_be_live_and_to_have_the_scope(google):
    doc = google.add_text("a")
    assert read(google, doc, google.access_token(lifetime=0)).status_code == 401
    assert read(google, doc, google.access_token(scopes=[LISTING])).status_code == 403
    assert read(google, doc, google.access_token(scopes=["drive.file"])).status_code == 404
    assert (
        call(google, "GET", "/drive/v3/files", google.access_token(USER, [DOCUMENTS])).status_code
        == 403
    )


@pytest.mark.parametrize(("after", "text"), [(False, "a"), (True, "xxa")])
def test_a_fault_strikes_before_or_after_the_write(google, after, text):
    doc = google.add_text("a")
    google.faults.fail("write", 503, after=after)
    google.faults.drop("write", after=after)
    assert write(google, doc).status_code == 503
    with pytest.raises(requests.ConnectionError):
        write(google, doc)
    assert texts(google.document(doc)) == [text]
    assert write(google, doc).ok
    assert [each.status for each in google.writes] == [503, None, 200]


def test_a_closed_sandbox_refuses_connections(google):
    doc = google.add_text("a")
    assert read(google, doc).ok
    google.close()
    with pytest.raises(requests.ConnectionError):
        read(google, doc)


def test_a_quota_is_for_each_user(google):
    doc = google.add_text("a")
    google.faults.quotas = {"read": 2}
    assert [read(google, doc).status_code for _ in range(3)] == [200, 200, 429]
    assert read(google, doc, google.access_token("other@example.com")).ok


def test_random_faults_repeat_with_their_seed(google):
    def draws():
        google.faults.random(0.3, seed=1)
        return [google.faults.next("read", None, None) is not None for _ in range(200)]

    assert draws() == draws()
    assert 40 < sum(draws()) < 80


def test_drive_lists_a_folder_through_short_and_empty_pages(google):
    folder = google.add_folder("Team", parent=google.add_shared_drive("Company"))
    docs = [google.add_text("a", parent=folder) for _ in range(5)]
    google.add_shortcut(docs[0], parent=folder)
    google.trash(docs.pop())
    google.features.page_sizes = [3, 0]
    kind = "application/vnd.google-apps.document"
    q = f"'{folder}' in parents and trashed=false and not (mimeType != '{kind}')"
    assert call(google, "GET", "/drive/v3/files", q=q).json()["files"] == []
    pages, token = [], "0-0"
    while token:
        page = call(google, "GET", "/drive/v3/files", q=q, pageToken=token, **ALL_DRIVES).json()
        pages.append([each["id"] for each in page["files"]])
        token = page.get("nextPageToken")
    assert pages == [docs[:3], [], docs[3:]]
    assert call(google, "GET", "/drive/v3/files", q="trashed =").status_code == 400


def test_a_files_version_rises_with_an_edit_until_it_is_deleted(google):
    doc = google.add_text("a")
    path = f"/drive/v3/files/{doc}"
    assert "version" not in call(google, "GET", path).json()
    google.edit(doc, [insert(1, "x")])
    assert call(google, "GET", path, fields="version").json() == {"version": "2"}
    assert call(google, "DELETE", path).status_code == 204
    assert call(google, "GET", path).status_code == read(google, doc).status_code == 404


def consent_url(google, scope=f"openid {DOCUMENTS}", **extra):
    query = {
        "client_id": google.client_id,
        "redirect_uri": CALLBACK,
        "response_type": "code",
        "scope": scope,
        "state": "s",
        "access_type": "offline",
        "code_challenge": urlsafe_b64encode(sha256(b"verifier").digest()).rstrip(b"="),
        "code_challenge_method": "S256",
    }
    return f"{google.url}/o/oauth2/v2/auth?{urlencode(query | extra)}"


def token(google, **form):
    client = (google.client_id, google.client_secret)
    return requests.post(f"{google.url}/token", form, auth=client).json()


def exchange(google, callback, verifier="verifier"):
    code = dict(parse_qsl(urlsplit(callback).query))["code"]
    form = {"code": code, "code_verifier": verifier, "redirect_uri": CALLBACK}
    return token(google, grant_type="authorization_code", **form)


def test_the_consent_page_grants_what_is_left_ticked_or_refuses(google):
    url = consent_url(google, f"openid {DOCUMENTS} {LISTING}")
    offered = re.findall(r'name="scope" value="(.*?)"', unescape(requests.get(url).text))
    assert offered == [DOCUMENTS, LISTING]
    form = {"account": USER, "scope": DOCUMENTS, "decision": "allow"}
    granted = exchange(google, requests.post(url, form, allow_redirects=False).headers["Location"])
    assert granted["scope"] == f"{DOCUMENTS} openid"
    certs = f"{google.url}/oauth2/v1/certs"
    claims = id_token.verify_token(granted["id_token"], Request(), google.client_id, certs)
    assert claims["email"] == USER
    refused = requests.post(url, {"decision": "cancel"}, allow_redirects=False)
    assert refused.headers["Location"] == f"{CALLBACK}?error=access_denied&state=s"


def test_a_code_works_once_and_only_with_its_verifier(google):
    url = consent_url(google)
    assert exchange(google, google.consent(url), "other")["error"] == "invalid_grant"
    callback = google.consent(url)
    assert "access_token" in exchange(google, callback)
    assert exchange(google, callback)["error"] == "invalid_grant"


def test_a_refresh_token_comes_with_consent_and_dies_with_the_grant(google):
    first = exchange(google, google.consent(consent_url(google)))
    assert "refresh_token" not in exchange(google, google.consent(consent_url(google)))
    wider = consent_url(google, LISTING, prompt="consent", include_granted_scopes="true")
    refresh = exchange(google, google.consent(wider))["refresh_token"]
    renewed = token(google, grant_type="refresh_token", refresh_token=refresh)["access_token"]
    assert (
        call(google, "GET", "/tokeninfo", renewed).json()["scope"]
        == f"{DOCUMENTS} {LISTING} openid"
    )
    assert requests.post(f"{google.url}/revoke", {"token": first["refresh_token"]}).ok
    assert (
        token(google, grant_type="refresh_token", refresh_token=refresh)["error"] == "invalid_grant"
    )


def test_a_service_account_signs_in_with_its_key_file(google, tmp_path):
    email = google.service_account_key(key := tmp_path / "key.json")
    credentials = service_account.Credentials.from_service_account_file(key, scopes=[LISTING])
    credentials.refresh(Request())
    about = call(google, "GET", "/drive/v3/about", credentials.token, fields="user/emailAddress")
    assert about.json() == {"user": {"emailAddress": email}}
