"""Which account the commands on this computer use. Asking loads no Google client."""

from pathlib import Path

from sqlalchemy import Engine

from docmile.settings import Settings
from docmile.store.accounts import User, find_user


def remember_login(settings: Settings, user_id: str) -> None:
    _login_file(settings).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    _login_file(settings).write_text(user_id, encoding="utf-8")


def logged_in(db: Engine, settings: Settings) -> User | None:
    """Whoever last ran ``docmile login`` here. Never just someone in a shared database."""
    try:
        user_id = _login_file(settings).read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return None
    return find_user(db, user_id.strip())


def log_out(settings: Settings) -> None:
    """Stop using that account here. Its grant stays, for its audits, until it is erased."""
    _login_file(settings).unlink(missing_ok=True)


def _login_file(settings: Settings) -> Path:
    return settings.home.expanduser() / "login"
