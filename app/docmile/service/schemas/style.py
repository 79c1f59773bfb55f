"""House styles and imports as the API shows them."""

from docmile.checks.style.house_style import HouseStyle
from docmile.checks.style.sheet import ColumnRole
from docmile.service.schemas.results import Message, Result


class StyleImport(Result):
    style: HouseStyle
    """What was read from the file."""
    removed: HouseStyle
    """The stored entries that give way, because the file says otherwise."""
    columns: list[ColumnRole]
    """What each column was taken to hold. Empty unless the file is a glossary."""
    headings: bool
    """Whether its first row was taken for headings."""
    warnings: list[Message]


class ImportPreview(Result):
    rows: list[list[str]]
    """The first rows of a glossary, from which to choose its columns."""
    imported: StyleImport | None
    problem: Message | None
    """Why the glossary cannot be read that way, if `imported` is null."""


class StyleVersions(Result):
    organisation: str
    personal: str


class Styles(Result):
    organisation: HouseStyle
    personal: HouseStyle
    can_edit_organisation: bool
    versions: StyleVersions
    """To send when replacing a style, so that what was saved meanwhile is not lost."""
    warnings: list[Message]
    """Names the personal entries that have no effect, because the organisation's prevail."""
    imported: StyleImport | None = None
    """Only in the reply to an import."""
