"""The functions with which a model reads. Each is one class, and none changes anything."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from pydantic import Field

from docmile.assistant.engines.steps.arithmetic import calculate
from docmile.assistant.engines.steps.functions import BadCall, FunctionArguments
from docmile.assistant.engines.steps.view import ModelView
from docmile.assistant.findings import uses_of
from docmile.assistant.job import Job
from docmile.assistant.prompting.excerpts import written
from docmile.assistant.prompting.markers import escape, unmarked
from docmile.assistant.routing.grammar import grammar
from docmile.assistant.routing.targets import find_target
from docmile.assistant.routing.words import Words
from docmile.checks.finding import OFFLINE_CHECKS, CheckName, Finding
from docmile.checks.review import review
from docmile.document import Document, Span
from docmile.document.threads import (
    DELETED,
    INSERTED,
    CommentThread,
    Post,
    SuggestionThread,
    anchored_spans,
    comment_threads,
    shows_comments,
    suggestion_threads,
)
from docmile.messages import LANGUAGES, Notice, excerpt
from docmile.search.counts import count_in
from docmile.search.passages import rank
from docmile.text.clauses import read_clauses

_PASSAGES = 8
_EFFECTS = {INSERTED: "insertion", DELETED: "deletion"}


class ReadingTool(FunctionArguments):
    """A function that reads one document."""

    name: ClassVar[str]
    reads: ClassVar[bool] = True
    """False if it needs no document."""
    document: int | None = Field(None, description="Its number in ⟦DOCUMENTS⟧. Default: 1.")

    @abstractmethod
    def run(self, view: ModelView, job: Job) -> str:
        """The result, with the document's text escaped. Raises ``BadCall``."""

    def progress(self) -> Notice:
        """What a person is told meanwhile."""
        return Notice(f"STEP.{self.name}")


class _Outline(ReadingTool):
    """Lists the tabs, headings, clauses and tables, with the paragraphs that each takes."""

    name = "outline"

    def run(self, view: ModelView, job: Job) -> str:
        document, id_of = view.document, view.copy.id_of
        parts = [
            (heading.id, body[-1] if body else heading.id, f"{'#' * level} {heading.text}")
            for heading, level, body in document.outline
        ]
        headings = {first for first, _, _ in parts}
        parts += (
            (clause.paragraph_id, clause.last_id, f"{clause.label} {clause.title}".strip())
            for clause in read_clauses(document)
            if clause.paragraph_id not in headings and (clause.noun or clause.title)
        )
        for number, rows in document.tables.items():
            name = f"table {number + 1}, {len(rows)} rows"
            parts.append((rows[0][0][0].id, rows[-1][-1][-1].id, name))
        titles = {tab.id: tab.title for tab in document.tabs}
        parts += (
            (paragraphs[0].id, paragraphs[-1].id, f"{paragraphs[0].container.region} of {title}")
            for segment, paragraphs in document.segments.items()
            if paragraphs and (title := titles[segment.tab_id] or document.title)
        )
        parts.sort(key=lambda part: (part[0], -part[1]))
        lines = (f"{id_of(a)} to {id_of(b)}: {escape(excerpt(name, 120))}" for a, b, name in parts)
        return _listed(list(lines), view.room)


class _Ranged(ReadingTool):
    clause: str | None = Field(None, description='As it is cited: "clause 7.3", or a heading.')
    first_id: int | None = None
    last_id: int | None = Field(None, description="Default: the end of the document.")

    def spans(self, view: ModelView) -> list[Span]:
        document = view.document
        if self.clause:
            return _named(document, unmarked(self.clause))
        first = 1 if self.first_id is None else view.paragraph(self.first_id).id
        last = view.copy.paragraph(self.last_id or 0) or document.paragraphs[-1]
        if last.id < first:
            raise BadCall("`last_id` comes before `first_id`.")
        return [span for span in written(document) if first <= span.paragraph_id <= last.id]


class _Read(_Ranged):
    """Shows a clause or section, or else a range of paragraphs, with your edits so far."""

    name = "read"
    offset: int = Field(0, ge=0, description="Where to go on in a very long first paragraph.")

    def run(self, view: ModelView, job: Job) -> str:
        if not (spans := self.spans(view)):
            return "There is no text there."
        spans[0] = spans[0]._replace(start=min(max(self.offset, spans[0].start), spans[0].end))
        return view.show(spans)

    def progress(self) -> Notice:
        if self.clause:
            return Notice("STEP.read_part", name=excerpt(self.clause))
        return super().progress()


class _Count(_Ranged):
    """Counts the words, characters, paragraphs and list items of a clause, a range or all."""

    name = "count"

    def run(self, view: ModelView, job: Job) -> str:
        document = view.document
        spans = [span for span in self.spans(view) if document.text_of(span).strip()]
        [words] = count_in(document, "words", spans)
        [characters] = count_in(document, "characters", spans)
        items = sum(document[span.paragraph_id].bullet is not None for span in spans)
        return (
            f"Words: {words.number}. Characters: {characters.number}. "
            f"Paragraphs: {len(spans)}, of which list items: {items}."
        )


class _Search(ReadingTool):
    """Shows the paragraphs that best fit a subject. Use words of the document's language."""

    name = "search"
    query: str = Field(pattern=r"\S", max_length=500)

    def run(self, view: ModelView, job: Job) -> str:
        matches = rank(view.document, self.query, job.text_language)[:_PASSAGES]
        found = view.show(match.paragraph.span for match in matches) if matches else ""
        return found or "No paragraph has those words. Try others, or read."

    def progress(self) -> Notice:
        return Notice("STEP.search", query=excerpt(self.query))


class _Mentions(ReadingTool):
    """Finds every occurrence of some names, phrases or figures, whatever their case or accents."""

    name = "mentions"
    texts: list[str] = Field(min_length=1, max_length=20)

    def run(self, view: ModelView, job: Job) -> str:
        lines, ids = [], set[int]()
        for text in map(unmarked, self.texts):
            places = [span.paragraph_id for span in uses_of(text[:500], view.document)]
            labels = _listed([*map(view.label, dict.fromkeys(places))], view.room // 20, " ")
            lines.append(f"{escape(excerpt(text))}: {len(places)} times. {labels}".strip())
            ids.update(places)
        shown = view.show(view.document[id_].span for id_ in ids) if ids else ""
        return "\n".join([*lines, shown]).strip()

    def progress(self) -> Notice:
        return Notice("STEP.search", query=excerpt(", ".join(self.texts)))


class _ReadTable(ReadingTool):
    """Shows a whole table, row by row."""

    name = "table"
    paragraph_id: int = Field(description="Any paragraph in it.")

    def run(self, view: ModelView, job: Job) -> str:
        if (cell := view.paragraph(self.paragraph_id).cell) is None:
            raise BadCall(f"Paragraph {self.paragraph_id} is in no table. The outline lists them.")
        rows = view.document.tables[cell.table]
        return view.show(line.span for row in rows for lines in row for line in lines)


class _Comments(ReadingTool):
    """Lists the comments with their replies, and the pending suggestions, with their ids."""

    name = "comments"
    resolved: bool = Field(False, description="Whether to include resolved comments.")

    def run(self, view: ModelView, job: Job) -> str:
        threads = comment_threads(view.document).values()
        wanted = [_comment(view, each) for each in threads if self.resolved or not each.resolved]
        summary = f"Comments: {len(threads)}, listed here: {len(wanted)}."
        if not shows_comments(view.document):
            summary = "Google did not give the comments, so whether there are any is unknown."
        pending = [_suggestion(view, each) for each in suggestion_threads(view.document).values()]
        lines = [f"{summary} Pending suggestions: {len(pending)}."]
        return _listed([*lines, *wanted, *pending], view.room)


class _Check(ReadingTool):
    """Runs Docmile's own checks on the document as it is now, and lists what they find."""

    name = "check"
    checks: list[CheckName] = Field([], description="Default: all.")

    def run(self, view: ModelView, job: Job) -> str:
        checks = [name for name in OFFLINE_CHECKS if name in self.checks] or OFFLINE_CHECKS
        folder = job.settings.dictionaries
        reviewed = review(
            view.document, job.style, checks, dictionaries=folder, default=job.language
        )
        findings = sorted(reviewed.findings, key=lambda finding: not finding.sure)
        lines = [f"Checked: {', '.join(checks)}. Findings: {len(findings)}."]
        lines += [escape(reviewed.warning.text())] if reviewed.warning else []
        return _listed([*lines, *(_finding(view, each) for each in findings)], view.room)


class _Calculate(ReadingTool):
    """Works out expressions exactly: + - * / **, brackets and round(x, places). Write numbers
    like 84600.5, with no separator of thousands."""

    name = "calculate"
    reads = False
    expressions: list[str] = Field(min_length=1, max_length=50)

    def run(self, view: ModelView, job: Job) -> str:
        try:
            return "\n".join(f"{escape(e)} = {calculate(e)}" for e in self.expressions)
        except ValueError as error:
            raise BadCall(f"Cannot work out {escape(excerpt(str(error)))}.") from None


READERS: Mapping[str, type[ReadingTool]] = {
    reader.name: reader
    for reader in (
        _Outline,
        _Read,
        _Search,
        _Mentions,
        _ReadTable,
        _Comments,
        _Check,
        _Calculate,
        _Count,
    )
}


def _named(document: Document, name: str) -> list[Span]:
    """A bare number or heading is tried as a section and as an item too."""
    phrases = [(name, language) for language in LANGUAGES]
    phrases += [(f"{unit} {name}", "en") for unit in ("section", "item")]
    for phrase, language in phrases:
        target = find_target(Words.of(phrase, grammar(language)), document)
        if target and target.spans:
            return list(target.spans)
    raise BadCall("No part has that name. Look at the outline, or search.")


def _listed(lines: Sequence[str], room: int, separator: str = "\n") -> str:
    kept: list[str] = []
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            return separator.join([*kept, f"And {len(lines) - len(kept)} more that do not fit."])
        kept.append(line)
    return separator.join(kept)


def _comment(view: ModelView, thread: CommentThread) -> str:
    spans = anchored_spans(view.document, thread.anchors)
    places = "".join(f" {view.label(span.paragraph_id)}" for span in spans)
    posts = " | ".join(map(_post, (thread.head, *thread.replies)))
    about = f"{'resolved' if thread.resolved else 'open'}, on «{thread.quote}»"
    return f"Comment {escape(thread.id)}{places} {escape(f'({about}): {posts}')}"


def _post(post: Post) -> str:
    return f"{post.author or '?'}{' (the user)' * post.me}: {post.text or f'({post.action})'}"


def _suggestion(view: ModelView, thread: SuggestionThread) -> str:
    parts = ", ".join(
        f"{_EFFECTS.get(part.effect, 'style')} of «{escape(part.text)}» "
        f"in {view.label(part.paragraph.id)}"
        for part in thread.parts
    )
    author = f", by {thread.author}" if thread.author else ""
    posts = "".join(f" | {_post(post)}" for post in thread.replies)
    return f"Suggestion {escape(thread.id)}: {parts}{escape(author + posts)}"


def _finding(view: ModelView, finding: Finding) -> str:
    places = " ".join(view.label(span.paragraph_id) for span in (finding.span, *finding.related))
    mend = "" if finding.replacement is None else f" → «{finding.replacement}»"
    said = f"«{excerpt(view.document.text_of(finding.span), 200)}»{mend}: {finding.notice.text()}"
    return f"{places} {finding.severity} {escape(said)}"
