"""Signing in and out at a terminal."""

from typing import TYPE_CHECKING

import click

from docmile.cli.context import current_caller

if TYPE_CHECKING:
    from docmile.messages import Notice
    from docmile.service.caller import Caller


@click.command()
@click.option("--drive", is_flag=True, help="Also allow listing Drive, to audit folders.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Where the browser returns.")
@click.option("--no-browser", is_flag=True, help="Only print the address to open.")
def login(drive: bool, port: int, no_browser: bool) -> None:
    """Sign in with Google, once, for every later command."""
    import webbrowser

    from docmile.accounts.users import log_in
    from docmile.service.local import LOCAL_USER, local_caller
    from docmile.workspace import scopes

    def show(url: str) -> None:
        click.echo(f"Open this address to sign in:\n\n{url}\n")
        if not no_browser:
            webbrowser.open(url)

    caller = current_caller()
    extra = [scopes.DRIVE_LISTING, scopes.DRIVE_OWN_FILES] if drive else []
    user, warnings = log_in(caller.db, caller.settings, show, extra_scopes=extra, port=port)
    _warn(caller, warnings)
    click.echo(f"Signed in as {user.email}.")
    if local_caller(caller.settings, caller.db).user_id == LOCAL_USER:
        click.echo("An access token or a service account is set, and is used until you unset it.")


@click.command()
@click.option("--erase", is_flag=True, help="Also revoke the grant and erase history and style.")
def logout(erase: bool) -> None:
    """Stop using the account that signed in."""
    from docmile.accounts import users as accounts
    from docmile.accounts.login import log_out, logged_in

    caller = current_caller()
    user = logged_in(caller.db, caller.settings)
    if user is None:
        click.echo("Nobody is signed in.")
        return
    if erase:
        _warn(caller, accounts.erase(caller.db, caller.settings, user.user_id))
    log_out(caller.settings)
    click.echo(f"{user.email} is signed out" + (", and their data erased." if erase else "."))


def _warn(caller: "Caller", warnings: "list[Notice]") -> None:
    for warning in warnings:
        click.secho(warning.text(caller.language), fg="yellow", err=True)
