"""The page on which a person chooses an account and what to grant."""

from collections.abc import Iterable, Mapping
from html import escape

from docmile.sandbox.accounts import SCOPE_PREFIX, full_scopes

SIGN_IN_SCOPES = full_scopes(["openid", "email", "profile"])
"""These come with signing in, and cannot be unticked."""

_MEANINGS = {
    "documents": "Read and edit your documents",
    "documents.readonly": "Read your documents",
    "drive": "Read, edit and delete all your Drive files",
    "drive.file": "Use the Drive files that you open with this app",
    "drive.metadata.readonly": "List your Drive files and folders",
    "drive.readonly": "Read all your Drive files",
}
_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif;
  --line: light-dark(#d5d9e0, #3d434d); --accent: light-dark(#1f55c4, #9dbcff) }
body { margin: 0; min-height: 100vh; display: grid; place-items: center;
  background: light-dark(#f3f5f8, #15171b) }
main { box-sizing: border-box; width: min(30rem, 100%); padding: 2rem; border-radius: 1rem;
  border: 1px solid var(--line); background: light-dark(#fff, #1f2228) }
h1 { margin: 0 0 1rem; font-size: 1.5rem }
p { padding: .75rem 1rem; border-radius: .5rem; background: light-dark(#fff4d6, #3a3218) }
fieldset { margin: 1.5rem 0; padding: 0; border: 0 }
legend { padding: 0; font-weight: 600 }
label { display: flex; gap: .75rem; align-items: center; margin-top: .5rem; padding: .6rem .9rem;
  border: 1px solid var(--line); border-radius: .5rem; cursor: pointer }
label:has(:checked) { border-color: var(--accent) }
input { accent-color: var(--accent) }
small { display: block }
.buttons { display: flex; flex-direction: row-reverse; gap: .75rem }
button { padding: .6rem 1.5rem; border: 1px solid var(--line); border-radius: 2rem; font: inherit;
  color: inherit; background: none; cursor: pointer }
button[value=allow] { color: light-dark(#fff, #10131a); background: var(--accent) }
"""


def consent_page(accounts: Mapping[str, str], chosen: str, scopes: Iterable[str]) -> str:
    """A form that posts back to its own address."""
    people = "".join(
        _choice("radio", "account", email, name, email, email == chosen)
        for email, name in accounts.items()
    )
    names = {scope: scope.removeprefix(SCOPE_PREFIX) for scope in sorted(scopes)}
    rights = "".join(
        _choice("checkbox", "scope", scope, _MEANINGS.get(name, name), name, True)
        for scope, name in names.items()
        if scope not in SIGN_IN_SCOPES
    )
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in to the sandbox</title><link rel="icon" href="data:,"><style>{_STYLE}</style>
<main><h1>Sign in to Docmile</h1>
<p>This is a sandbox on your own machine, not Google. Its accounts and documents are made up.</p>
<form method="post">
<fieldset><legend>Choose an account</legend>{people}</fieldset>
{rights and f"<fieldset><legend>Docmile asks to</legend>{rights}</fieldset>"}
<div class="buttons"><button name="decision" value="allow">Allow</button>
<button name="decision" value="cancel">Cancel</button></div>
</form></main></html>"""


def _choice(kind: str, name: str, value: str, title: str, detail: str, checked: bool) -> str:
    return (
        f'<label><input type="{kind}" name="{name}" value="{escape(value)}"'
        f"{' checked' if checked else ''}>"
        f"<span>{escape(title)} <small>{escape(detail)}</small></span></label>"
    )
