"""The credentials, house style and pace with which one audit runs."""

from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from time import sleep

from google.auth.credentials import Credentials
from sqlalchemy import Engine

from docmile.accounts.users import StoredCredentials, admit
from docmile.audits.definition import Definition
from docmile.audits.findings import digest
from docmile.checks.style.house_style import HouseStyle
from docmile.errors import Conflict, Forbidden, Misconfigured
from docmile.models import model_name
from docmile.service.caller import Caller
from docmile.service.style import effective_style
from docmile.settings import Settings
from docmile.store import accounts, audits, workers
from docmile.workspace.credentials import service_account
from docmile.workspace.docs import Docs
from docmile.workspace.drive import Drive

_SERVICE_ACCOUNT = "service-account"
"""Audits that share the service account share its quota, whoever owns them."""


@dataclass(frozen=True)
class Auditor:
    settings: Settings
    db: Engine
    audit_id: str
    user_id: str
    email: str | None
    """None for an audit made with a token or a service account at a terminal."""
    definition: Definition
    lent: Credentials | None = None
    """The credentials of a command that runs the audit itself."""
    run_id: str = ""
    """Empty when it acts for a person who is waiting, as in an undo."""

    @cached_property
    def caller(self) -> Caller:
        language = self.definition.language or self.settings.language
        return Caller(
            self.user_id, self.settings, self.db, self._docs, language, before_write=self._go_on
        )

    @cached_property
    def drive(self) -> Drive:
        """A Drive client, not paced: Drive has its own quota, and listing takes few calls."""
        return Drive(self._credentials, self.settings)

    @property
    def style(self) -> HouseStyle:
        """The house style less its dismissals, so that a new one has no document read again."""
        return self._whole_style.undismissed

    @cached_property
    def dismissed(self) -> frozenset[str]:
        return frozenset(self._whole_style.dismissed)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that could change the outcome for an unchanged document."""
        checks, dictionaries = sorted(set(self.definition.checks)), self.settings.dictionaries
        files = sorted(dictionaries.glob("*.dic")) if dictionaries else []
        return digest(
            version("docmile"),
            checks,
            self.definition.action,
            self.caller.language,
            self.style.fingerprint,
            [(file.name, file.stat().st_size) for file in files],
            model_name(self.settings) if "model" in checks else None,
        )

    @cached_property
    def _whole_style(self) -> HouseStyle:
        return effective_style(self.caller)

    @cached_property
    def _credentials(self) -> Credentials:
        if self.lent:
            return self.lent
        if owner := accounts.find_user(self.db, self.user_id):
            admit(self.settings, owner)
        if not self.definition.service_account:
            return StoredCredentials(self.db, self.settings, self.user_id)
        if self.email and not self.settings.is_admin(self.email):
            raise Forbidden("NOT_ADMIN.service_account")
        if account := service_account(self.settings):
            return account
        raise Misconfigured("NO_SERVICE_ACCOUNT")

    def _docs(self) -> Docs:
        if not self.run_id:
            return Docs(self._credentials, self.settings)
        return Docs(self._credentials, self.settings, before_call=self._wait_for_turn)

    def _go_on(self) -> None:
        """A run that has been stopped, or erased with its owner, writes nothing more."""
        if self.run_id and not audits.find_runs(self.db, id=self.run_id, finished_at=None):
            raise Conflict("RUN_CANCELLED")

    def _wait_for_turn(self, kind: str) -> None:
        settings = self.settings
        rate = (
            settings.audit_reads_per_minute if kind == "read" else settings.audit_writes_per_minute
        )
        account = _SERVICE_ACCOUNT if self.definition.service_account else self.user_id
        sleep(workers.take_turn(self.db, account, kind, rate))
