"""The house style: the organisation's, which its administrators keep, and each user's own."""

from collections.abc import Callable, Iterable
from typing import Literal

from docmile.checks.style import files as style_files
from docmile.checks.style.house_style import HouseStyle
from docmile.errors import Forbidden
from docmile.service.caller import Caller
from docmile.service.schemas.results import Result
from docmile.store import styles

StyleScope = Literal["personal", "organisation"]


class Styles(Result):
    organisation: HouseStyle
    personal: HouseStyle
    can_edit_organisation: bool


def effective_style(caller: Caller) -> HouseStyle:
    """The style that applies to the caller. They add to the organisation's, not overturn it."""
    organisation, personal = styles.load(caller.db, caller.user_id)
    return organisation.merge(personal)


def get_style(caller: Caller) -> Styles:
    organisation, personal = styles.load(caller.db, caller.user_id)
    return Styles(
        organisation=organisation, personal=personal, can_edit_organisation=caller.is_admin
    )


def set_style(caller: Caller, scope: StyleScope, style: HouseStyle) -> Styles:
    return _update(caller, scope, lambda _: style)


def import_style(caller: Caller, scope: StyleScope, data: bytes, name: str = "") -> Styles:
    """Add a TOML file or a CSV glossary to a style; where both have a term, the file prevails."""
    imported = style_files.import_style(data, name)
    return _update(caller, scope, imported.merge)


def dismiss(caller: Caller, keys: Iterable[str]) -> Styles:
    """Never show the caller these findings again."""
    return _update(caller, "personal", lambda style: style.dismiss(keys))


def bring_back(caller: Caller, keys: Iterable[str]) -> Styles:
    """Show the caller again these findings that they dismissed."""
    wanted = set(keys)

    def without(style: HouseStyle) -> HouseStyle:
        kept = tuple(key for key in style.dismissed if key not in wanted)
        return style.model_copy(update={"dismissed": kept})

    return _update(caller, "personal", without)


def _update(
    caller: Caller, scope: StyleScope, change: Callable[[HouseStyle], HouseStyle]
) -> Styles:
    if scope == "organisation" and not caller.is_admin:
        raise Forbidden("NOT_ADMIN.style")
    owner = styles.ORGANISATION if scope == "organisation" else caller.user_id
    # The limits are on the style that results, however it was put together.
    styles.update(caller.db, owner, lambda style: HouseStyle.from_json(change(style).to_json()))
    return get_style(caller)
