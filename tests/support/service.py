"""A database, SQLite or a real PostgreSQL, and callers who reach the sandbox."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.processes import free_port
from tests.support.web import USER


def postgres_programs():
    """The folder with ``initdb`` and ``pg_ctl``, or None. Debian keeps them off the PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


def _memory_folder():
    """Each test's database is hundreds of files, and a slow disk takes long to delete them."""
    memory = Path("/dev/shm")
    return memory if memory.is_dir() and shutil.disk_usage(memory).free > 4 * 10**9 else None


@contextmanager
def running_postgres():
    """A throwaway server on loopback; yields its URL without a database name."""
    programs, port = postgres_programs(), free_port()
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(dir=_memory_folder()) as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "docmile", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder} -F -N 200"
        run("pg_ctl", "start", "-w", "-l", f"{folder}/log", "-o", options)
        try:
            yield f"postgresql://docmile@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


def create_database(server):
    import psycopg

    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server}/{name}"


@pytest.fixture(scope="session")
def postgres_server():
    if postgres_programs() is None:
        pytest.skip("PostgreSQL is not installed")
    with running_postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    """An empty database."""
    return create_database(postgres_server)


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database_url(request):
    """A value for ``Settings.database_url``."""
    return request.getfixturevalue("postgres_url") if request.param == "postgresql" else None


@pytest.fixture
def either_db(either_database_url):
    from docmile.settings import Settings
    from docmile.store.database import open_database

    db = open_database(Settings(database_url=either_database_url))
    yield db
    db.dispose()


def caller_for(google, email=USER, **overrides):
    """A person with a token for that sandbox."""
    from docmile.service.caller import Caller
    from docmile.settings import Settings
    from docmile.store.database import open_database
    from docmile.workspace.credentials import AccessToken
    from docmile.workspace.docs import Docs

    settings = Settings(google_url=google.url, **overrides)
    docs = Docs(AccessToken(google.access_token(email)), settings)
    db, admin = open_database(settings), settings.is_admin(email)
    return Caller(email, settings, db, lambda: docs, email=email, is_admin=admin)


@pytest.fixture
def make_caller():
    """``caller_for``, with the database closed afterwards."""
    opened = []

    def make(*arguments, **overrides):
        made = caller_for(*arguments, **overrides)
        opened.append(made.db)
        return made

    yield make
    for db in opened:
        db.dispose()


@pytest.fixture
def caller(make_caller, google):
    return make_caller(google)
