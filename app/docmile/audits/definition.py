"""What an audit looks at, what for, when, and what it does about it."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Literal, Self, get_args
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from docmile import limits
from docmile.checks.finding import OFFLINE_CHECKS, CheckName
from docmile.errors import BadInput
from docmile.messages import Language
from docmile.workspace.ids import target

Action = Literal["report", "comment", "suggest", "fix"]

_CRON_FIELDS = 5
_BETWEEN_ADDRESSES = re.compile(r"[\s,;]+|(?<=[^=<])(?=https?://)")

_OneLine = Annotated[
    str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")
]
OneLine = Annotated[_OneLine, StringConstraints(max_length=200)]
Address = Annotated[_OneLine, StringConstraints(max_length=2000)]


def split_addresses(lines: Iterable[str]) -> list[str]:
    """Each address once, however many were pasted on a line."""
    return list(dict.fromkeys(a for line in lines for a in _BETWEEN_ADDRESSES.split(line) if a))


class Definition(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, use_attribute_docstrings=True)

    name: OneLine = ""
    targets: list[Address] = Field(min_length=1, max_length=limits.AUDIT_TARGETS, fail_fast=True)
    """Documents and folders, by id or URL."""
    checks: list[CheckName] = Field(
        list(OFFLINE_CHECKS), min_length=1, max_length=len(get_args(CheckName))
    )
    model_tokens: int = Field(200_000, gt=0, le=10**9)
    """The most tokens that the ``model`` check may spend in one run."""
    action: Action = "report"
    """``comment`` on every finding; or ``suggest`` or ``fix`` those that are sure."""
    cron: OneLine | None = None
    """Five fields, such as ``0 9 * * 1``. Without it the audit runs only when asked."""
    timezone: OneLine = "UTC"
    service_account: bool = False
    """Run as the service account instead of the owner. For administrators."""
    digest: bool = False
    """Send a summary after each run, by whatever means the operator has set up."""
    language: Language | None = None
    """Of comments and digests. By default, that of whoever creates the audit."""

    def checked(self) -> Self:
        """This definition with an address in each target, or an error that says what is wrong."""
        addresses = split_addresses(self.targets)
        if not 0 < len(addresses) <= limits.AUDIT_TARGETS:
            raise BadInput("BAD_DOCUMENT_ID.count", limit=limits.AUDIT_TARGETS)
        for address in addresses:
            try:
                target(address)
            except BadInput as error:
                problem = error.notice.text(self.language or "en")
                raise BadInput("BAD_DOCUMENT_ID.target", address=address, problem=problem) from None
        if self.timezone not in available_timezones():
            raise BadInput("BAD_SCHEDULE.timezone", timezone=self.timezone)
        self.next_run(datetime.now(ZoneInfo(self.timezone)))
        return self.model_copy(update={"targets": addresses})

    def next_run(self, after: datetime) -> datetime | None:
        if self.cron is None:
            return None
        from croniter import CroniterBadDateError, croniter

        # A sixth field would count seconds, and with an R each worker would draw its own time.
        fields = self.cron.lower().split()
        if len(fields) != _CRON_FIELDS or any(field.startswith("r") for field in fields):
            raise BadInput("BAD_SCHEDULE", cron=self.cron)
        try:
            return croniter(self.cron, after.astimezone(ZoneInfo(self.timezone))).get_next(datetime)
        except CroniterBadDateError:
            raise BadInput("BAD_SCHEDULE.never", cron=self.cron) from None
        except ValueError:
            raise BadInput("BAD_SCHEDULE", cron=self.cron) from None
