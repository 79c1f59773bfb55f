from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from docmile.store import rates
from docmile.store.base import now


def test_requests_made_at_once_are_each_counted(either_db):
    with ThreadPoolExecutor(6) as threads:
        waits = list(threads.map(lambda _: rates.count_request(either_db, "ana", 10), range(25)))
    assert waits.count(None) == 10
    assert rates.count_request(either_db, "pau", 10) is None


def test_refused_requests_do_not_put_off_the_next_minute(either_db, monkeypatch):
    start = now()

    def request_at(seconds):
        monkeypatch.setattr(rates, "now", lambda: start + timedelta(seconds=seconds))
        wait = rates.count_request(either_db, "ana", 1)
        return wait and wait.total_seconds()

    assert [request_at(seconds) for seconds in (0, 10, 59, 60, 61)] == [None, 50, 1, None, 59]
