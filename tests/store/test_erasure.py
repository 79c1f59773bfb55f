import pytest
from sqlalchemy import func, select

from docmile.checks.style.house_style import HouseStyle
from docmile.errors import Unauthenticated
from docmile.store import styles
from docmile.store.database import schema
from docmile.store.erasure import erase_user, until_erased


def store(db, user_id, notes):
    styles.update(db, user_id, lambda _: HouseStyle(notes=notes))


def test_work_begun_before_an_erasure_stores_nothing_even_if_the_person_returns(
    make_caller, google, either_database_url
):
    db = make_caller(google, database_url=either_database_url).db
    running, others = until_erased(db, "ana"), until_erased(db, "pau")
    store(running, "ana", "Before.")
    erase_user(running, "ana")
    store(until_erased(db, "ana"), "ana", "Back again.")
    with pytest.raises(Unauthenticated):
        store(running, "ana", "After.")
    store(others, "pau", "Unaffected.")
    assert [styles.load_notes(db, who)[1] for who in ("ana", "pau")] == [
        "Back again.",
        "Unaffected.",
    ]


def test_a_request_under_way_leaves_nothing_behind(web, google):
    client, doc = web.bearer(), google.add_text("We recieve the report.")
    google.faults.after("read", lambda: web.bearer().delete("/api/v1/me"))
    reply = client.post(f"/api/v1/documents/{doc}/ask", json={"instruction": "Fix the typos"})
    assert reply.json()["error"]["code"] == "DATA_ERASED"
    with web.db.connect() as connection:
        counts = (select(func.count()).select_from(table) for table in schema().tables.values())
        assert set(map(connection.scalar, counts)) == {0}
