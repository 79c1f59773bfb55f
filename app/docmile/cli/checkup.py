"""What ``docmile doctor`` checks. Without ``live`` it calls neither Google nor a model."""

from collections.abc import Callable, Iterator
from typing import Literal

from sqlalchemy import Engine

from docmile.accounts.users import stored_grant
from docmile.errors import DocmileError, Unauthenticated
from docmile.messages import LANGUAGES
from docmile.models import Prompt, open_model
from docmile.models.local import MODELS, has_extra, open_ranker, open_verifier
from docmile.service.local import local_caller, local_credentials
from docmile.service.schemas.results import Result
from docmile.settings import Settings, load_settings, unknown_variables
from docmile.store.database import open_database, place_of
from docmile.text.dictionary import dictionary
from docmile.web import readiness
from docmile.workspace.conformance import run_checks
from docmile.workspace.docs import Docs
from docmile.workspace.drive import Drive
from docmile.workspace.errors import GrantRevoked, NoAccess
from docmile.workspace.ids import document_id, document_url

Health = Literal["ok", "note", "failed"]
_Notes = Iterator[tuple[Health, str]]

_SCRATCH_TITLE = "Docmile doctor: safe to delete"
_STATUSES: dict[str, Health] = {"held": "ok", "broken": "failed"}


class Diagnosis(Result):
    name: str
    status: Health
    message: str


class Checkup(Result):
    ok: bool
    checks: list[Diagnosis]


def check_up(*, live: bool, scratch: str | None = None) -> Checkup:
    settings = load_settings()
    subjects: dict[str, Callable[[], _Notes]] = {
        "settings": _settings,
        "dictionaries": lambda: _dictionaries(settings),
        "model": lambda: _model(settings, live),
        "local models": lambda: _local_models(settings, live),
        "server": lambda: _server(settings),
    }
    checks = [
        check for name, diagnose in subjects.items() for check in _run(name, diagnose, settings)
    ]
    checks += _with_database(settings, live, scratch)
    return Checkup(ok=all(check.status != "failed" for check in checks), checks=checks)


def _with_database(settings: Settings, live: bool, scratch: str | None) -> Iterator[Diagnosis]:
    try:
        db = open_database(settings)
    except DocmileError as error:
        yield Diagnosis(
            name="database", status="failed", message=error.notice.text(settings.language)
        )
        return
    yield Diagnosis(name="database", status="ok", message=f"{place_of(db)} is up to date.")
    yield from _run("credentials", lambda: _credentials(settings, db), settings)
    if live:
        yield from _run("google", lambda: _google(settings, db, scratch), settings)
    db.dispose()


def _run(name: str, diagnose: Callable[[], _Notes], settings: Settings) -> Iterator[Diagnosis]:
    try:
        for status, message in diagnose():
            yield Diagnosis(name=name, status=status, message=message)
    except DocmileError as error:
        yield Diagnosis(name=name, status="failed", message=error.notice.text(settings.language))


def _settings() -> _Notes:
    unknown = unknown_variables()
    for name, likely in unknown.items():
        yield "note", f"{name} is not a setting" + (f"; did you mean {likely}?" if likely else ".")
    if not unknown:
        yield "ok", "Every value is valid."


def _dictionaries(settings: Settings) -> _Notes:
    for language in LANGUAGES:
        dictionary(language, settings.dictionaries)
    yield "ok", "Catalan, Spanish and English load."


def _model(settings: Settings, live: bool) -> _Notes:
    model = open_model(settings)
    if model is None:
        yield "ok", "Offline. Rewriting and translating need GEMINI_API_KEY or DOCMILE_MODEL."
    elif live:
        model.text(Prompt("Reply with one word.", "Ready?", 0))
        yield "ok", f"{model.name} answers."
    else:
        yield "ok", f"{model.name} is configured; --live calls it."


def _local_models(settings: Settings, live: bool) -> _Notes:
    if not has_extra():
        advice = "pip install 'docmile[local]'"
        yield "note", f"Not installed. They check rewordings and find answers: {advice}"
        return
    if live and (verifier := open_verifier(settings)):
        verifier.judge([("It is ready.", "It works.")])
    if live and (ranker := open_ranker(settings)):
        ranker.score("Ready?", ["It works."])
    for role, model in MODELS.items():
        place = f"in {model.folder(settings)}"
        if not model.is_downloaded(settings):
            yield "note", f"No {role} {place}. Run: docmile models download"
        else:
            state = "works" if live else "is there; --live tries it"
            yield "ok", f"The {role} {place} {state}."


def _server(settings: Settings) -> _Notes:
    problems = readiness.problems(settings)
    # Someone who only uses the command line has set none of these, and has nothing to fix.
    if not (settings.public_url or settings.secret_key or settings.addon_client_ids):
        yield "note", "Not set up; only docmile serve needs it. See docs/operation.md."
    elif problems:
        yield from (("failed", problem.text(settings.language)) for problem in problems)
    else:
        readiness.require_gunicorn()
        yield "ok", "docmile serve can start."


def _credentials(settings: Settings, db: Engine) -> _Notes:
    caller = local_caller(settings, db)
    try:
        local_credentials(settings, db)
    except Unauthenticated as error:
        # A server's users bring their own.
        yield "note", error.notice.text(settings.language)
        return
    if caller.email is None:
        kind = "an access token" if settings.access_token else "a service account"
        yield "ok", f"Commands use {kind}."
    elif stored_grant(db, settings, caller.user_id):
        yield "ok", f"Commands run as {caller.email}."
    else:
        raise GrantRevoked("GRANT_REVOKED")


def _google(settings: Settings, db: Engine, given: str | None) -> _Notes:
    credentials = local_credentials(settings, db)
    docs = Docs(credentials, settings)
    try:
        scratch = document_id(given) if given else docs.create(_SCRATCH_TITLE)["documentId"]
    except NoAccess:
        raise NoAccess("NO_ACCESS.scratch") from None
    try:
        for outcome in run_checks(docs, scratch):
            message = f"{outcome.notice.text(settings.language)} {outcome.reason}".strip()
            yield _STATUSES.get(outcome.verdict, "note"), message
    except DocmileError as error:
        yield "failed", error.notice.text(settings.language)
    if given:
        return
    try:
        Drive(credentials, settings).delete(scratch)
    except DocmileError:
        yield (
            "note",
            f"Drive would not delete the scratch document. Do so at {document_url(scratch)}",
        )
