"""What may differ from one Google to another: undocumented rules, and a project's features."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Dialect = Literal["observed", "contrary"]
"""``observed`` follows what others report of the live API. ``contrary`` does otherwise wherever
Google's documentation allows it, so that code which works in both relies only on what is written.
"""

DIALECTS: tuple[Dialect, ...] = ("observed", "contrary")


@dataclass(slots=True)
class Features:
    """Switches that may be changed while the sandbox runs."""

    suggestions: Literal["available", "refused", "ignored"] = "available"
    """``ignored`` answers 200 to ``writeMode: SUGGEST`` and edits directly."""
    comments: Literal["available", "refused", "unsaved"] = "available"
    """``refused`` covers reading too. ``unsaved`` answers 200 and keeps no comment."""
    page_sizes: Sequence[int] = ()
    """Most files on each of Drive's pages, in a cycle. A zero makes an empty page."""
