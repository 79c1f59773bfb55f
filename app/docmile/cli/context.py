"""What a command works with. Each is closed when the command ends."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from docmile.client import Docmile
    from docmile.service.caller import Caller


def open_client() -> "Docmile":
    from docmile.client import Docmile

    return click.get_current_context().with_resource(Docmile())


def current_caller() -> "Caller":
    """The person running this command, for the use cases that the client lacks."""
    from docmile.service.local import local_caller
    from docmile.settings import load_settings
    from docmile.store.database import open_database

    settings = load_settings()
    db = open_database(settings)
    click.get_current_context().call_on_close(db.dispose)
    return local_caller(settings, db)
