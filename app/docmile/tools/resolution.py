"""Turns a change as it was written into a ``Change`` that may be applied, or a refusal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import TYPE_CHECKING, Literal

from docmile import limits
from docmile.document import Document, Selection
from docmile.edits import Change
from docmile.errors import Refused, TooLarge
from docmile.messages import Notice
from docmile.tools.guards import check, check_scope, conflicts
from docmile.tools.numbering.following import with_numbering
from docmile.tools.registry import TOOLS, paragraph_of, parse_change, tool_of
from docmile.tools.shared.recovery import steps_tried, trying
from docmile.tools.tool import Options

if TYPE_CHECKING:
    from docmile.checks.finding import Finding

_NOT_TEXT = ("tool", "reason", "paragraph_id")


@dataclass(frozen=True)
class Verdict:
    """How one proposed change fared. It has either a ``change`` or a ``refusal``."""

    raw: object
    tool: str
    paragraph_id: int | None
    change: Change | None = None
    refusal: Notice | None = None
    recovery: tuple[str, ...] = ()
    seconds: float = 0
    suggestion: "Finding | None" = None
    """What a fix that may not be made becomes."""

    @property
    def texts(self) -> tuple[str, str]:
        """What was proposed: its quotation and its new text. Either may be empty."""
        given = self.raw if isinstance(self.raw, dict) else {}
        quotes = TOOLS[self.tool].quotes if self.tool in TOOLS else ()
        texts = {k: v for k, v in given.items() if isinstance(v, str) and k not in _NOT_TEXT}
        old = " ".join(text for name, text in texts.items() if name in quotes)
        return old, " ".join(text for name, text in texts.items() if name not in quotes)

    @property
    def outcome(self) -> Literal["accepted", "warned", "rejected"]:
        if self.change is None:
            return "rejected"
        return "warned" if self.change.warnings else "accepted"

    @property
    def code(self) -> str | None:
        notices = self.change.warnings if self.change else (self.refusal,)
        return next((notice.code for notice in notices if notice), None)


def resolve(
    document: Document,
    raw: object,
    scope: Selection | None = None,
    *,
    tags: bool = False,
    prose: bool = False,
    every: bool = False,
) -> Change:
    """Find a change's target, recovering where that is safe, or raise ``Refused``.

    With ``tags``, a rewrite's text has light inline tags. With ``prose``, code may not be touched.
    With ``every``, a repeated ``find`` changes each occurrence instead of being ambiguous.
    """
    change = _build(document, raw, Options(scope, tags, every))
    with trying(*change.recovery):
        check(document, change, scope, prose=prose)
    return change


def resolve_all(
    document: Document, raws: Sequence[object], scope: Selection | None = None
) -> list[Verdict]:
    """The verdict on each change, in order. They all refer to the document as it is now.

    Code is judged on all the changes together, so one may open a bracket that another closes.
    """
    check_count(raws)
    verdicts = list(within_size(_attempt(document, raw, scope) for raw in raws))
    placed = {place: verdict.change for place, verdict in enumerate(verdicts) if verdict.change}
    places = list(placed)
    for position, refusal in conflicts(document, list(placed.values())).items():
        place = places[position]
        verdicts[place] = replace(verdicts[place], change=None, refusal=refusal)
    return with_numbers_following(document, verdicts)


def with_numbers_following(document: Document, verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Verdicts on changes that go together, with the renumbering that those call for.

    A renumbering that is asked for beside a move or a removal becomes part of that.
    """
    asked = [
        n for n, v in enumerate(verdicts) if v.raw and v.tool in TOOLS and TOOLS[v.tool].renumbers
    ]
    if asked:
        joined = [
            replace(v, change=None, refusal=Notice("NO_CHANGE.renumbered")) if n in asked else v
            for n, v in enumerate(verdicts)
        ]
        joined = _followed(document, joined, close_gaps=True)
        if any(note.code == "RENUMBERED" for v in joined if v.change for note in v.change.warnings):
            return joined
    return _followed(document, verdicts, close_gaps=False)


def _followed(
    document: Document, verdicts: Sequence[Verdict], *, close_gaps: bool
) -> list[Verdict]:
    passed = [verdict.change for verdict in verdicts if verdict.change]
    changes = iter(with_numbering(document, passed, close_gaps=close_gaps))
    return [replace(v, change=next(changes)) if v.change else v for v in verdicts]


def check_count(raws: Sequence[object]) -> None:
    if len(raws) > limits.CHANGES:
        raise TooLarge("TOO_MANY_CHANGES", limit=limits.CHANGES)


def within_size(verdicts: Iterable[Verdict]) -> Iterator[Verdict]:
    """The verdicts, until their changes remove and add more text than is allowed."""
    # Counted before overlaps are dropped: a short request could rewrite one long paragraph forever.
    characters = 0
    for verdict in verdicts:
        yield verdict
        if verdict.change:
            characters += len(verdict.change.removed) + len(verdict.change.added)
        if characters > limits.CHANGED_CHARACTERS:
            raise TooLarge("TOO_LARGE.changes", limit=limits.CHANGED_CHARACTERS)


def _attempt(document: Document, raw: object, scope: Selection | None) -> Verdict:
    started = perf_counter()
    try:
        change = _build(document, raw, Options(scope))
        with trying(*change.recovery):
            check_scope(document, change, scope)
    except Refused as error:
        steps, seconds = steps_tried(error), perf_counter() - started
        return Verdict(raw, tool_of(raw), paragraph_of(raw), None, error.notice, steps, seconds)
    seconds = perf_counter() - started
    return Verdict(raw, change.tool, change.paragraph_id, change, None, change.recovery, seconds)


def _build(document: Document, raw: object, options: Options) -> Change:
    given = parse_change(raw)
    tool = TOOLS[given.tool]
    change = tool.build(document, given, options)
    if change.recovery or not tool.structural:
        return change
    arguments = given.model_dump(exclude={"tool"}, exclude_defaults=True)
    # One part's quotation would misrepresent a change made of several.
    find, text = arguments.get("find"), arguments.get("replace")
    change = replace(change, find=find, replace=text, original_text=None, new_text=None)
    return replace(change, tool=tool.name, arguments=arguments)
