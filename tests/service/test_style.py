from concurrent.futures import ThreadPoolExecutor

import pytest

from docmile.errors import Forbidden
from docmile.service import style


def test_everyone_gets_the_organisations_style_and_only_their_own(make_caller, google):
    admin, user = (
        make_caller(google, f"{n}@example.com", admins=["admin@example.com"])
        for n in ("admin", "user")
    )
    style.import_style(admin, "organisation", b'banned = ["synergy"]')
    style.import_style(admin, "personal", b'accepted = ["Docmile"]')
    with pytest.raises(Forbidden):
        style.import_style(user, "organisation", b'banned = ["work"]')
    effective = style.effective_style(user)
    assert ([entry.term for entry in effective.banned], effective.accepted) == (["synergy"], ())


def test_simultaneous_dismissals_are_all_kept(make_caller, google, either_database_url):
    caller, keys = make_caller(google, database_url=either_database_url), list("abcdefgh")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda key: style.dismiss(caller, [key]), keys))
    assert list(style.effective_style(caller).dismissed) == keys
