"""The house style: the organisation's, which its administrators keep, and each user's own."""

from collections.abc import Callable, Iterable
from typing import Literal

from docmile.checks.style.combining import with_imported, with_personal
from docmile.checks.style.faults import refuse_new_faults
from docmile.checks.style.files import open_style, read_style
from docmile.checks.style.glossary import StyleFile
from docmile.checks.style.house_style import HouseStyle
from docmile.checks.style.sheet import Sheet, SheetChoice
from docmile.errors import BadInput, Conflict, Forbidden
from docmile.messages import Notice, excerpt
from docmile.service.caller import Caller
from docmile.service.schemas.results import Message
from docmile.service.schemas.style import ImportPreview, StyleImport, Styles, StyleVersions
from docmile.store import styles

StyleScope = Literal["personal", "organisation"]

_ROWS_SHOWN, _COLUMNS_SHOWN = 4, 50


def effective_style(caller: Caller) -> HouseStyle:
    """The style that applies to the caller. They add to the organisation's, not overturn it."""
    return with_personal(*styles.load(caller.db, caller.user_id)).style


def style_notes(caller: Caller) -> HouseStyle:
    """Only the notes of that style, which are all that the answer to a question heeds."""
    stored = styles.load_notes(caller.db, caller.user_id)
    organisation, personal = (HouseStyle(notes=notes) for notes in stored)
    return organisation.plus(personal)


def get_style(caller: Caller) -> Styles:
    organisation, personal = styles.load(caller.db, caller.user_id)
    dropped = with_personal(organisation, personal).dropped
    terms = ", ".join([*(ruling.subject for ruling in dropped.rulings), *dropped.accepted])
    overruled = [Notice("STYLE_OVERRULED", terms=excerpt(terms, 300))] if terms else []
    return Styles(
        organisation=organisation,
        personal=personal,
        can_edit_organisation=caller.is_admin,
        versions=StyleVersions(
            organisation=organisation.fingerprint, personal=personal.fingerprint
        ),
        warnings=[Message.of(notice, caller.language) for notice in overruled],
    )


def set_style(
    caller: Caller, scope: StyleScope, style: HouseStyle, version: str | None = None
) -> Styles:
    """Replace a style. Given the ``version`` that was read, only if it is still the stored one."""

    def replace(current: HouseStyle) -> HouseStyle:
        if version not in (None, current.fingerprint):
            raise Conflict("STYLE_CHANGED")
        refuse_new_faults(style, current)
        return style

    return _update(caller, scope, replace)


def import_style(
    caller: Caller,
    scope: StyleScope,
    data: bytes,
    name: str = "",
    choice: SheetChoice | None = None,
) -> Styles:
    """Add a TOML file or a CSV glossary to a style, and say what was read and what gave way."""
    read, removed = read_style(data, name, choice), HouseStyle()

    def add(current: HouseStyle) -> HouseStyle:
        nonlocal removed
        style, removed = with_imported(current, read.style)
        return style

    stored = _update(caller, scope, add)
    return stored.model_copy(update={"imported": _import_view(caller, read, removed)})


def preview_import(
    caller: Caller, scope: StyleScope, data: bytes, name: str, choice: SheetChoice
) -> ImportPreview:
    """What ``import_style`` would do. A glossary's rows come even if it cannot yet be read."""
    opened = open_style(data, name)
    first = opened.rows[:_ROWS_SHOWN] if isinstance(opened, Sheet) else []
    rows = [[excerpt(cell) for cell in row.cells[:_COLUMNS_SHOWN]] for row in first]
    try:
        read = read_style(data, name, choice)
    except BadInput as error:
        problem = Message.of(error.notice, caller.language)
        return ImportPreview(rows=rows, imported=None, problem=problem)
    organisation, personal = styles.load(caller.db, caller.user_id)
    _, removed = with_imported(organisation if scope == "organisation" else personal, read.style)
    return ImportPreview(rows=rows, imported=_import_view(caller, read, removed), problem=None)


def dismiss(caller: Caller, keys: Iterable[str]) -> Styles:
    """Never show the caller these findings again."""
    return _update(caller, "personal", lambda style: style.dismiss(keys))


def bring_back(caller: Caller, keys: Iterable[str]) -> Styles:
    """Show the caller again these findings that they dismissed."""
    wanted = set(keys)

    def without(style: HouseStyle) -> HouseStyle:
        return style.replace(dismissed=tuple(key for key in style.dismissed if key not in wanted))

    return _update(caller, "personal", without)


def _import_view(caller: Caller, read: StyleFile, removed: HouseStyle) -> StyleImport:
    return StyleImport(
        style=read.style,
        removed=removed,
        columns=list(read.columns),
        headings=read.headings,
        warnings=[Message.of(notice, caller.language) for notice in read.warnings],
    )


def _update(
    caller: Caller, scope: StyleScope, change: Callable[[HouseStyle], HouseStyle]
) -> Styles:
    if scope == "organisation" and not caller.is_admin:
        raise Forbidden("NOT_ADMIN.style")

    def within_limits(current: HouseStyle) -> HouseStyle:
        changed = change(current)
        changed.check_size()
        return changed

    owner = styles.ORGANISATION if scope == "organisation" else caller.user_id
    styles.update(caller.db, owner, within_limits)
    return get_style(caller)
