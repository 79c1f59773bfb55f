"""A document as plain paragraphs, and with the layout that a page needs to show it."""

from docmile.service.schemas.results import Result


class ParagraphView(Result):
    id: int
    text: str
    kind: str
    tab_id: str | None
    segment_id: str | None
    editable: bool


class DocumentView(Result):
    document_id: str
    title: str
    revision_id: str | None
    """Null for someone who may not edit."""
    paragraphs: list[ParagraphView]


class RunLayout(Result):
    text: str
    kind: str
    """``text``, or the kind of object that ``text`` stands for."""
    marks: list[str]
    """``bold``, ``italic``, ``underline``, ``strikethrough``, ``smallCaps``, ``superscript``,
    ``subscript``, ``code``, ``suggested-insertion``, ``suggested-deletion``."""
    link: str | None
    """As the author wrote it, with any scheme."""
    color: str | None
    highlight: str | None
    """Like ``color``, as ``#rrggbb``."""
    size: float | None
    """In points, if it is not the paragraph's own."""


class CellLayout(Result):
    table: int
    row: int
    column: int
    row_span: int
    column_span: int


class ParagraphLayout(ParagraphView):
    heading_level: int | None
    list_depth: int | None
    list_number: int | None
    """Null in a list with bullets."""
    alignment: str | None
    """``START``, ``CENTER``, ``END`` or ``JUSTIFIED``."""
    code: bool
    cells: list[CellLayout]
    """The cells around the paragraph, outermost first."""
    runs: list[RunLayout]
    footnote: str | None
    """In a footnote, its number."""


class LayoutPart(Result):
    """Consecutive paragraphs. An edit elsewhere changes their ids, but not the digest."""

    digest: str
    size: int


class TabLayout(Result):
    id: str | None
    title: str
    parent_id: str | None


class PostLayout(Result):
    author: str
    text: str


class ThreadLayout(Result):
    """An open comment thread, at the start of its text."""

    comment_id: str
    paragraph_id: int
    start: int
    end: int
    posts: list[PostLayout]


class DocumentLayout(Result):
    document_id: str
    title: str
    revision_id: str | None
    tabs: list[TabLayout]
    comments: list[ThreadLayout]
    parts: list[LayoutPart]
    paragraphs: list[ParagraphLayout]
    """Those of every part that the caller does not say it has."""
