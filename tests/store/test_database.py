import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from docmile.errors import DocmileError
from docmile.settings import Settings
from docmile.store.database import MIGRATIONS, REVISIONS, connect, open_database, schema, upgrade
from tests.support.processes import free_port


def test_the_migrations_make_the_schema_that_the_tables_declare(either_database_url):
    with connect(Settings(database_url=either_database_url)).begin() as connection:
        upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), schema()) == []
    scripts = ScriptDirectory(str(MIGRATIONS)).walk_revisions()
    assert tuple(reversed([script.revision for script in scripts])) == REVISIONS


def test_several_copies_can_start_together(either_database_url):
    settings, together = Settings(database_url=either_database_url), threading.Barrier(6)

    def start(_):
        together.wait()
        with open_database(settings).connect() as connection:
            return connection.exec_driver_sql("SELECT version_num FROM alembic_version").all()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(start, range(6))) == [[(REVISIONS[-1],)]] * 6


def test_only_its_owner_can_read_the_file(tmp_path):
    open_database(Settings()).dispose()
    assert stat.S_IMODE((tmp_path / "home" / "docmile.sqlite").stat().st_mode) == 0o600


def refusal(**settings):
    with pytest.raises(DocmileError) as raised:
        open_database(Settings(**settings))
    return raised.value


def test_a_database_from_a_later_version_is_left_alone():
    with open_database(Settings()).begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert refusal().code == "DATABASE_TOO_NEW"


def test_a_database_that_cannot_be_used_is_explained_without_its_password(tmp_path):
    (tmp_path / "docmile.sqlite").write_text("This is not a database. " * 20)
    assert refusal(home=tmp_path).code == "DATABASE_UNAVAILABLE"
    assert "DOCMILE_HOME" in str(refusal(home=tmp_path / "docmile.sqlite"))
    assert "postgresql://" in str(refusal(database_url="mysql://root@127.0.0.1/db"))
    unreachable = refusal(database_url=f"postgresql://u:hunter2@127.0.0.1:{free_port()}/db")
    assert unreachable.code == "DATABASE_UNAVAILABLE"
    assert "hunter2" not in str(unreachable)
