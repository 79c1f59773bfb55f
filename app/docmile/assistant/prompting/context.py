"""Chooses what a model sees of a document, so that a selection never hides the rest of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

from docmile.assistant.citations import cited_ids
from docmile.assistant.job import Job
from docmile.assistant.prompting.excerpts import Excerpt, around, cost, pack, render, written
from docmile.assistant.prompting.markers import END_SELECTED, SELECTED
from docmile.document import Document, Paragraph, Selection, Span
from docmile.errors import DocmileError
from docmile.messages import Notice
from docmile.models.local import open_ranker
from docmile.search.passages import rank
from docmile.text.letters import bare

_NEIGHBOURS = 2
_OUTLINE_SHARE, _PASSAGE_SHARE, _NEIGHBOUR_SHARE = 0.2, 0.25, 0.08
_ENDS = 4
"""Paragraphs from each end of a document, where its title, parties, date and signatures are."""
_MOST_PASSAGES = 400
_SHORT_FOLLOW_UP = 8
_MARK_OVERHEAD = len(SELECTED + END_SELECTED)


class PromptPart(NamedTuple):
    """The document as one prompt shows it."""

    excerpt: Excerpt
    scope: Selection = ()
    """What the reply may touch; empty for the whole document."""
    contradictions: Literal["too", "only"] | None = None
    """Whether the model is to look for them here."""


class PromptContext(NamedTuple):
    parts: Sequence[PromptPart]
    complete: bool
    """Whether the parts show every paragraph between them."""
    partial: bool = False
    """Whether some of the text that the task is about was left out."""
    warnings: Sequence[Notice] = ()


def for_answer(job: Job, room: int) -> PromptContext:
    """The whole document if it is short; every part of it, if the answer must cover it all."""
    document = job.document
    if document.characters <= job.settings.context_threshold:
        return whole(job)
    too_long = sum(cost(document, span) + _MARK_OVERHEAD for span in job.scope) > room * 0.7
    if job.covers_everything or too_long:
        return in_parts(job, room, everything=not too_long)
    return _relevant(job, room)


def for_changes(job: Job, room: int, *, tags: bool = False, code: bool = False) -> PromptContext:
    """For highlights too. The scope with its neighbours, or else every paragraph."""
    document = job.document
    short = document.characters <= job.settings.context_threshold
    if not job.scope and short:
        return whole(job, tags=tags)
    if not job.scope and job.is_one_off:
        return whole(job) if _fits(document, room) else _relevant(job, room)
    if not job.scope and (places := _places_to_change(job, room, code)):
        return _scoped(job, places, room, tags, marked=False)
    if not job.scope:
        return in_parts(job, room, tags=tags)
    scoped = _scoped(job, job.scope, room, tags)
    cut_short = job.is_one_off and len(scoped.parts) > 1
    return PromptContext(scoped.parts[-1:], complete=False, partial=True) if cut_short else scoped


def opening(job: Job, room: int) -> PromptContext:
    """What work in steps starts from: all of the document if it fits, or else what is nearest."""
    pointed = replace(job, scope=job.scope or job.instruction.starts_at)
    if _fits(job.document, room):
        return whole(pointed)
    first_part = pack(job.document, pointed.scope, room // 2, _MARK_OVERHEAD)[:1]
    return _relevant(replace(job, scope=first_part[0] if first_part else ()), room)


def whole(job: Job, *, tags: bool = False) -> PromptContext:
    spans = written(job.document)
    ids = _tagged(job, spans, tags)
    return PromptContext([PromptPart(render(job.document, spans, job.scope, ids))], complete=True)


def in_parts(job: Job, room: int, *, tags: bool = False, everything: bool = False) -> PromptContext:
    """The scope, or else the document, in as many prompts as it takes."""
    document, scope = job.document, () if everything else job.scope
    groups = pack(document, scope or written(document), room, _MARK_OVERHEAD * bool(scope))
    if len(groups) == 1 and not scope:
        return whole(job, tags=tags)
    parts = [PromptPart(render(document, g, scope, _tagged(job, g, tags)), g) for g in groups]
    return PromptContext(parts, complete=not scope)


def unread(job: Job, parts: Sequence[PromptPart], results: Sequence[object]) -> list[Notice]:
    """A warning for each part whose result is an error."""
    warnings = []
    for part, result in zip(parts, results, strict=True):
        if isinstance(result, DocmileError):
            reason, ids = result.notice.text(job.language), _ids(part.scope)
            if part.contradictions == "only":
                warnings.append(Notice("PART_UNREAD.contradictions", reason=reason))
            elif ids:
                warnings.append(Notice("PART_UNREAD", first=min(ids), last=max(ids), reason=reason))
    return warnings


def _fits(document: Document, room: int) -> bool:
    return document.characters <= room and len(pack(document, written(document), room)) == 1


def _ids(spans: Iterable[Span]) -> set[int]:
    return {span.paragraph_id for span in spans}


def _tagged(job: Job, spans: Iterable[Span], tags: bool) -> set[int]:
    return _ids(spans) - job.document.code_ids if tags else set()


def _places_to_change(job: Job, room: int, code: bool) -> Selection:
    """In a long document, the only paragraphs that a change to code or to a given text concerns."""
    document = job.document
    if _fits(document, room):
        return ()
    if code:
        return tuple(document[id_].span for id_ in sorted(document.code_ids))
    olds = [bare(swap.old) for swap in job.instruction.swaps]
    holders = (p for p in document.paragraphs if olds and any(map(bare(p.text).__contains__, olds)))
    return tuple(paragraph.span for paragraph in holders if paragraph.editable)


def _scoped(
    job: Job, scope: Selection, room: int, tags: bool, marked: bool = True
) -> PromptContext:
    document, parts = job.document, []
    longest = int(room * _NEIGHBOUR_SHARE)
    groups = pack(document, scope, room - 2 * _NEIGHBOURS * longest, _MARK_OVERHEAD)
    for group in groups:
        chosen = _Chosen(document, room)
        chosen.focus(group, longest if len(groups) > 1 else room // 4)
        chosen.add(_neighbours(document, group, longest))
        chosen.add(_rest_of_code(document, group))
        excerpt = render(document, chosen.spans, group if marked else (), _tagged(job, group, tags))
        parts.append(PromptPart(excerpt, group))
    shown = {id_ for part in parts for id_ in part.excerpt.shown}
    unseen = (p for p in document.paragraphs if p.id not in shown and p.editable and p.text.strip())
    return PromptContext(parts, complete=next(unseen, None) is None)


def _relevant(job: Job, room: int) -> PromptContext:
    """The selection with its neighbours, the outline, and the passages most to the point."""
    document, scope = job.document, job.scope
    longest = int(room * _PASSAGE_SHARE)
    chosen = _Chosen(document, room)
    chosen.focus(scope, longest)
    chosen.add(_neighbours(document, scope, int(room * _NEIGHBOUR_SHARE)))
    chosen.add(_outline(document, int(room * _OUTLINE_SHARE)))
    cited = (document.paragraph(id_) for turn in job.history[-1:] for id_ in cited_ids(turn.reply))
    chosen.add(_opening(paragraph, longest) for paragraph in cited if paragraph)
    query = _query(job)
    matches = rank(document, query, job.language, open_ranker(job.settings))
    passages = [match.paragraph for match in matches[:_MOST_PASSAGES]]
    best = [_best_part(paragraph, query, longest) for paragraph in passages]
    chosen.add(best[:3])
    chosen.add(span for paragraph in passages[:3] for span in _row_and_header(document, paragraph))
    chosen.add(_ends(document, int(room * _NEIGHBOUR_SHARE / 2)))
    chosen.add(best[3:])
    for span in best[:5]:
        chosen.add(_neighbours(document, (span,), longest))
    excerpt = render(document, chosen.spans, scope)
    # Escapes and labels can cost more than was reckoned, so the least wanted make way.
    while len(excerpt.text) > room and len(chosen.spans) > len(scope):
        chosen.spans.pop()
        excerpt = render(document, chosen.spans, scope)
    return PromptContext([PromptPart(excerpt)], complete=False, partial=True)


class _Chosen:
    """Spans in order of importance, taken while they fit."""

    def __init__(self, document: Document, room: int) -> None:
        self.spans: list[Span] = []
        self._document, self._left = document, room
        self._taken: set[int] = set()

    def focus(self, scope: Selection, margin: int) -> None:
        """The scope always goes in, with the rest of its paragraphs if that is not too long."""
        for span in scope:
            paragraph = self._document[span.paragraph_id]
            self._take(around(span, paragraph, span.end - span.start + margin), _MARK_OVERHEAD)

    def add(self, spans: Iterable[Span]) -> None:
        for span in spans:
            if span.paragraph_id not in self._taken and cost(self._document, span) <= self._left:
                self._take(span)

    def _take(self, span: Span, extra: int = 0) -> None:
        self.spans.append(span)
        self._taken.add(span.paragraph_id)
        self._left -= cost(self._document, span) + extra


def _opening(paragraph: Paragraph, longest: int) -> Span:
    return Span(paragraph.id, 0, min(len(paragraph.text), longest))


def _closing(paragraph: Paragraph, longest: int) -> Span:
    return Span(paragraph.id, max(len(paragraph.text) - longest, 0), len(paragraph.text))


def _first_written(paragraphs: Iterable[Paragraph], count: int) -> Iterator[Paragraph]:
    return islice((p for p in paragraphs if p.text.strip() and p.editable), count)


def _neighbours(document: Document, scope: Selection, longest: int) -> Iterator[Span]:
    if scope:
        earlier = reversed(document.paragraphs[: scope[0].paragraph_id - 1])
        later = document.paragraphs[scope[-1].paragraph_id :]
        yield from (_closing(p, longest) for p in _first_written(earlier, _NEIGHBOURS))
        yield from (_opening(p, longest) for p in _first_written(later, _NEIGHBOURS))


def _rest_of_code(document: Document, scope: Selection) -> Iterator[Span]:
    ids = _ids(scope)
    for block in document.code_blocks:
        if any(line.id in ids for line in block.paragraphs):
            yield from (line.span for line in block.paragraphs)


def _ends(document: Document, longest: int) -> Iterator[Span]:
    body = next(iter(document.segments.values()), ())
    yield from (_opening(p, longest) for p in _first_written(body, _ENDS))
    yield from (_closing(p, longest) for p in _first_written(reversed(body), _ENDS))


def _outline(document: Document, room: int) -> list[Span]:
    """The title and the headings, the highest first, as far as they fit."""
    titles = [paragraph for paragraph in document.paragraphs[:20] if paragraph.kind == "title"]
    headings = [section.heading for section in sorted(document.outline, key=lambda s: s.level)]
    chosen = _Chosen(document, room)
    chosen.add(_opening(paragraph, 200) for paragraph in (*titles, *headings))
    return chosen.spans


def _row_and_header(document: Document, paragraph: Paragraph) -> Iterator[Span]:
    if cell := paragraph.cell:
        rows = document.tables[cell.table]
        for row in (*rows[cell.row : cell.row + 1], rows[0]):
            yield from (_opening(line, 200) for lines in row for line in lines)


def _query(job: Job) -> str:
    """A short follow-up is searched for with the question that it follows."""
    instruction = job.instruction.text
    if job.history and len(instruction.split()) <= _SHORT_FOLLOW_UP:
        return f"{instruction} {job.history[-1].instruction}"
    return instruction


def _best_part(paragraph: Paragraph, query: str, longest: int) -> Span:
    """Of a paragraph too long to show, the stretch with most of the question's words."""
    text = paragraph.text
    if len(text) <= longest:
        return paragraph.span
    stems = {word[:5] for word in bare(query).split() if len(word) > 3}
    starts = range(0, len(text), max(longest // 2, 1))
    start = max(starts, key=lambda at: sum(map(bare(text[at : at + longest]).__contains__, stems)))
    return Span(paragraph.id, start, min(start + longest, len(text)))
