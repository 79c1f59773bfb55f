"""The text of a comment or a reply."""

from docmile.edits.build.comments import COMMENT_BYTES
from docmile.edits.build.rewrites import writable
from docmile.errors import Refused


def post_text(given: str) -> str:
    """Someone's own words are never cut short, so too many are refused."""
    text = writable(given).strip()
    if len(text.encode()) > COMMENT_BYTES:
        raise Refused("TOO_LARGE.comment", limit=COMMENT_BYTES)
    return text
