"""Every setting, read from the environment. ``docs/settings.md`` is generated from this class."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from docmile.errors import Misconfigured
from docmile.messages import Language

PREFIX = "DOCMILE_"


def _split(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
Secrets = Annotated[tuple[SecretStr, ...], NoDecode, BeforeValidator(_split)]
Positive = Annotated[int, Field(gt=0)]
Url = Annotated[str, Field(pattern=r"^https?://[^/\s]+\S*$")]


def _secret_url(*schemes: str) -> AfterValidator:
    def check(url: SecretStr) -> SecretStr:
        if not re.match(rf"({'|'.join(schemes)})://[^/\s]", url.get_secret_value()):
            raise ValueError(f"it must start with {' or '.join(f'{name}://' for name in schemes)}")
        return url

    return AfterValidator(check)


SecretUrl = Annotated[SecretStr, _secret_url("https", "http")]
SmtpUrl = Annotated[SecretStr, _secret_url("smtp", "smtps")]


def _foreign(variable: str) -> Any:
    """A setting whose name another project defines, so it has no prefix."""
    return Field(default=None, validation_alias=variable)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_ignore_empty=True,
        frozen=True,
        str_strip_whitespace=True,
        use_attribute_docstrings=True,
        validate_by_name=True,
    )

    home: Path = Field(default_factory=lambda: user_data_path("docmile"))
    """Data folder; the database is created there on first use."""
    database_url: SecretStr | None = None
    """PostgreSQL instead of SQLite: `postgresql://user:password@host/database`."""
    retention_days: Annotated[int, Field(gt=0, le=36_500)] = 90
    """Days until stored document text is erased, and undo with it."""
    language: Language = "en"
    """Language of messages when neither an instruction nor a browser gives one."""

    model: str | None = Field(default=None, pattern=r"^(offline|gemini(:\S+)?|openai:\S+)$")
    """`offline`, `gemini:NAME` or `openai:NAME`. Default: Gemini if it is set up, else offline."""
    model_timeout: float = Field(default=120, gt=0)
    """Seconds for a model's whole reply, retries included."""
    model_parallelism: Positive = 4
    """Parts of a long document sent to the model at once."""
    max_steps: Positive = 20
    """Most calls to the model for an instruction that is worked in steps."""
    steps_timeout: float = Field(default=600, gt=0)
    """Seconds for all the steps of one instruction."""
    gemini_api_key: SecretStr | None = _foreign("GEMINI_API_KEY")
    """Key for the Gemini API."""
    gemini_base_url: Url | None = _foreign("GOOGLE_GEMINI_BASE_URL")
    """Another address for Gemini, as its SDK defines it."""
    openai_api_key: SecretStr | None = _foreign("OPENAI_API_KEY")
    """Key for an OpenAI-compatible server that wants one."""
    openai_base_url: Url | None = _foreign("OPENAI_BASE_URL")
    """Address of an OpenAI-compatible server, as its SDK defines it."""
    vertex_project: str | None = None
    """Reach Gemini through Vertex AI in this Cloud project, with the service account."""
    vertex_location: str = "global"
    """Where Vertex AI runs the model: `eu`, `us` or `global`."""
    context_threshold: Positive = 10_000
    """Characters above which a question gets the relevant passages, not the whole document."""
    context_budget: Positive = 15_000
    """Most characters of a document in one prompt."""
    review_budget: Positive = 200_000
    """Most characters that a review shows a model at once to find contradictions."""
    verifier: Literal["auto", "rules", "local", "model"] = "auto"
    """What checks meaning beside the rules. `auto`: the local verifier if any, else the model."""
    local_models: Path | None = None
    """Folder of the local verifier and ranker. Default: `models` in the data folder."""
    dictionaries: Path | None = None
    """Folder of Hunspell files (`ca*.dic`, `es*.dic`, `en*.dic`) used instead of the bundled."""

    google_url: Url | None = None
    """One base URL in place of Google's hosts."""
    google_timeout: float = Field(default=60, gt=0)
    """Seconds to wait for Google."""
    access_token: SecretStr | None = None
    """A ready access token for the command line, which then needs no sign-in."""
    service_account: Path | None = None
    """A service account's JSON key, for the command line, audits and Vertex AI."""
    ambient_credentials: bool = False
    """Use the machine's own Google identity as the service account, as on Cloud Run."""
    client_id: str | None = None
    """OAuth client for sign-in."""
    client_secret: SecretStr | None = None
    """That client's secret."""
    addon_client_ids: Names = ()
    """Further OAuth clients whose ID tokens the API accepts, such as the add-on's."""

    public_url: Url | None = None
    """The address at which people reach the service."""
    secret_key: SecretStr | None = None
    """Signs session cookies; 32 characters or more."""
    token_keys: Secrets = ()
    """Keys that encrypt stored grants, newest first; 32 characters or more each."""
    allowed_users: Names = ()
    """Domains and addresses that may sign in; `*` admits any Google account."""
    admins: Names = ()
    """Addresses that keep the organisation's house style and see every audit."""
    addon_origins: Names = ()
    """Origins allowed to call the API with bearer tokens, besides Apps Script's."""
    requests_per_minute: Positive = 120
    """API requests for each user, across processes."""
    concurrent_requests: Positive = 4
    """Instructions under way for each user, in each process. Other requests: four times that."""
    tokens_per_day: Positive = 5_000_000
    """Model tokens for each user, across processes."""
    metrics_token: SecretStr | None = None
    """Bearer token for `/metrics`, which is closed without one."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """Least severity that is logged."""

    audit_reads_per_minute: Positive = 200
    """Docs reads that audits may spend for each user, of Google's 300."""
    audit_writes_per_minute: Positive = 40
    """Docs writes that audits may spend for each user, of Google's 60."""
    audit_concurrency: Positive = 8
    """Audit tasks that one worker runs at once."""
    worker_timeout: float = Field(default=30, ge=1)
    """Seconds of silence after which a worker's documents are taken over by the others."""
    smtp_url: SmtpUrl | None = None
    """Mail server for audit digests: `smtp://user:password@host:587` or `smtps://…`."""
    smtp_from: str | None = None
    """Sender of audit digests."""
    webhook_url: SecretUrl | None = None
    """Address that receives audit digests as JSON."""

    def is_admin(self, email: str | None) -> bool:
        return email is not None and email.lower() in {admin.lower() for admin in self.admins}


def variable_name(field: str) -> str:
    """The environment variable behind a field or its alias."""
    if field not in Settings.model_fields:
        return field
    return str(Settings.model_fields[field].validation_alias or PREFIX + field.upper())


def unknown_variables() -> dict[str, str | None]:
    """Variables that look like ours but are not, each with the one that was probably meant."""
    known = [variable_name(field) for field in Settings.model_fields]
    return {
        name: next(iter(get_close_matches(name, known, cutoff=0.85)), None)
        for name in sorted(os.environ)
        if name.startswith(PREFIX) and name not in known and not name.startswith(f"{PREFIX}TEST_")
    }


def load_settings(**overrides: Any) -> Settings:
    """Read the settings, naming the variable that is wrong but never its value."""
    try:
        return Settings(**overrides)
    except ValidationError as error:
        problem = error.errors()[0]
        name = variable_name(str(problem["loc"][0]))
        raise Misconfigured("BAD_SETTING", name=name, problem=problem["msg"]) from None
