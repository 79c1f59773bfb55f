"""Judges each proposed change on its own: accepted, warned about, or rejected with a reason."""

from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

from docmile.assistant.job import Draft, Job, Source
from docmile.assistant.validation import fixes
from docmile.assistant.validation.document_words import DocumentWords
from docmile.assistant.validation.length import check_length, undoubled
from docmile.assistant.validation.meaning import MeaningGuard, fact_warnings
from docmile.assistant.validation.neighbours import check_own_text
from docmile.assistant.validation.prompt_text import check_was_shown, unescaped
from docmile.assistant.word_lists import word_lists
from docmile.checks.finding import Finding
from docmile.document import Selection, fold
from docmile.edits import Change, before_and_after, changed_spans, replace_span
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.text.letters import bare
from docmile.tools import (
    TOOLS,
    Arguments,
    FindReplace,
    Verdict,
    paragraph_of,
    parse_change,
    resolve,
    steps_tried,
    tool_of,
)
from docmile.tools.builtin.find_replace import find_replace

_MOST_CONTEXT = 60


class _OnlySuggested(Refused):
    mark: Finding


class Validator:
    def __init__(self, job: Job, words: DocumentWords) -> None:
        self._job, self._document, self._words = job, job.document, words
        self._task, self._guard = job.task, MeaningGuard(job)

    def judge(self, draft: Draft) -> Iterator[Verdict]:
        for raw in draft.changes:
            tool = find_replace.name if isinstance(raw, Finding) else tool_of(raw)
            named = raw.span.paragraph_id if isinstance(raw, Finding) else paragraph_of(raw)
            started = perf_counter()
            try:
                change = self._checked(raw, draft)
                verdict = Verdict(raw, tool, change.paragraph_id, change, None, change.recovery)
            except Refused as refusal:
                mark = refusal.mark if isinstance(refusal, _OnlySuggested) else None
                steps = steps_tried(refusal)
                verdict = Verdict(raw, tool, named, None, refusal.notice, steps, suggestion=mark)
            yield replace(verdict, seconds=perf_counter() - started)

    def _checked(self, raw: object, draft: Draft) -> Change:
        if isinstance(raw, Finding):
            return self._own_fix(raw)
        if draft.source is None:
            change = resolve(self._document, raw, draft.scope or None, prose=True)
            return _confirmed_if_deleting(change, *before_and_after(self._document, change))
        shape = unescaped(self._document, parse_change(raw), draft.scope, draft.source)
        if self._task.tools == "corrections" and not TOOLS[shape.tool].corrects:
            raise Refused("WRONG_TOOL", tool=shape.tool)
        change = self._resolved(shape, draft.scope, draft.source)
        check_was_shown(self._document, change, draft.source)
        before, after = before_and_after(self._document, change)
        _check_no_filler(before, after)
        if self._task.tools == "corrections":
            warnings = self._check_fix(change, before, after)
        else:
            warnings = self._check_rewording(change, before, after, draft.scope)
        if TOOLS[shape.tool].formats and not self._asks_for(shape.tool):
            warnings.append(Notice("FORMAT_UNASKED"))
            change = replace(change, needs_confirmation=True)
        return _confirmed_if_deleting(change.with_warnings(warnings), before, after)

    def _asks_for(self, tool: str) -> bool:
        if not self._task.judges_formatting:
            return True
        said = self._job.instruction
        return said.says("layout", "structure") or TOOLS[tool].topic in said.topics

    def _own_fix(self, fix: Finding) -> Change:
        """Its quotation is widened until it is unique, so that ``apply`` would take it too."""
        assert fix.replacement is not None
        change = replace_span(self._document, fix.span, fix.replacement)
        text, (_, start, end) = self._document[fix.span.paragraph_id].text, fix.span
        first, last = _unique_stretch(text, start, end)
        new = text[first:start] + fix.replacement + text[end:last]
        change = replace(change, find=text[first:last], replace=new, reason=fix.kind)
        if fix.check != "consistency":
            return change
        return change.with_warnings(
            [Notice("SIDE_TAKEN", comment=fix.notice.text(self._job.language))]
        )

    def _resolved(self, shape: Arguments, scope: Selection, source: Source) -> Change:
        tags = paragraph_of(shape) in source.tagged
        options = {"tags": tags, "prose": not source.code}
        try:
            return resolve(self._document, shape, scope or None, **options)
        except Refused as refusal:
            if refusal.code != "AMBIGUOUS" or not isinstance(shape, FindReplace):
                raise
            if source.code or not self._words.is_misspelt(shape.find):
                raise
            count = dict(refusal.notice.details).get("count", 2)
        change = resolve(self._document, shape, scope or None, every=True, **options)
        warning = Notice("NOT_UNIQUE", find=shape.find.strip(), count=count)
        return replace(change, warnings=(*change.warnings, warning))

    def _check_fix(self, change: Change, before: str, after: str) -> list[Notice]:
        old, new = (change.find, change.replace or "") if change.find else (before, after)
        language = self._words.language(change.paragraph_id)
        plain_before, plain_after = undoubled(before), undoubled(after)
        fixes.check_figures(plain_before, plain_after, language)
        readable = fixes.respelt(plain_before, plain_after, self._words.is_misspelt)
        rewording = self._guard.compare(readable, plain_after, language)
        fixes.check_facts(rewording.differences)
        touched = changed_spans(self._document, change)
        if accepted := [word for span in touched for word in self._words.accepted_at(span)]:
            raise Refused("ACCEPTED_WORD", word=accepted[0].text)
        if any(map(self._words.is_dismissed, touched)):
            raise Refused("DISMISSED")
        if plain_before != plain_after:
            self._check_size(change, old, new, keeps_meaning=not rewording.differences)
        if any(map(self._words.is_quoted, touched)):
            raise self._only_suggested("QUOTED_TEXT", change, new)
        if self._words.doubts_diacritic(change.paragraph_id, before, after):
            raise self._only_suggested("DOUBTFUL_DIACRITIC", change, new)
        names = self._words.names_altered(touched, before, after)
        warnings = [Notice("PROPER_NOUN", name=name) for name in names]
        return warnings + self._guard.warnings(change, rewording)

    def _check_size(self, change: Change, old: str, new: str, *, keeps_meaning: bool) -> None:
        """Past the limits, a few words of grammar pass, and a longer fix is only suggested."""
        language = self._words.language(change.paragraph_id)
        try:
            fixes.check_minimal(self._task, undoubled(old), undoubled(new))
        except Refused as refusal:
            if not keeps_meaning:
                raise
            if not fixes.is_grammar(undoubled(old), undoubled(new), language):
                raise self._only_suggested("LONG_FIX", change, new, refusal.notice) from None

    def _only_suggested(
        self, key: str, change: Change, new: str, reason: Notice | None = None
    ) -> Refused:
        comment = Notice(key, fix=new[:200])
        refusal = _OnlySuggested.of(reason or comment)
        exact = fold(self._document.text_of(change.span)) == fold(change.find or "")
        span, fix = change.span, new if exact else None
        refusal.mark = Finding("model", "model", span, comment, fix, key=self._words.key(span))
        return refusal

    def _check_rewording(
        self, change: Change, before: str, after: str, scope: Selection
    ) -> list[Notice]:
        if change.paragraph_id in self._document.code_ids:
            return []
        if self._task.resembles_original:
            check_own_text(self._document, change.paragraph_id, before, after)
        old = self._asked_about(change, before, scope)
        warnings = check_length(self._task, len(old), len(after) - len(before))
        rewording = self._guard.compare(before, after, self._words.language(change.paragraph_id))
        warnings += fact_warnings(rewording, self._guard.allowance)
        warnings += self._guard.warnings(change, rewording)
        brought = set(self._words.avoided_terms(after)) - set(self._words.avoided_terms(before))
        return warnings + [Notice("HOUSE_STYLE", term=term) for term in sorted(brought)]

    def _asked_about(self, change: Change, before: str, scope: Selection) -> str:
        """The text that a change in length is measured against: the selected part, or else all."""
        parts = [span for span in scope if span.paragraph_id == change.paragraph_id]
        whole = self._document[change.paragraph_id].text
        return (
            self._document.text_of(parts[0]) if parts and before in (whole, "") else before or whole
        )


def _unique_stretch(text: str, start: int, end: int) -> tuple[int, int]:
    first, last = start, end
    while last - first < end - start + _MOST_CONTEXT and (first or last < len(text)):
        quote = text[first:last]
        if quote.strip() and text.find(quote) == first and text.find(quote, first + 1) < 0:
            break
        first = text.rfind(" ", 0, max(first - 1, 0)) + 1
        last = found if (found := text.find(" ", last + 1)) >= 0 else len(text)
    return first, last


def _check_no_filler(before: str, after: str) -> None:
    plain = bare(before)
    for found in word_lists().filler.finditer(bare(after)):
        if found[0] not in plain:
            raise Refused("FILLER", filler=found[0].strip())


def _confirmed_if_deleting(change: Change, before: str, after: str) -> Change:
    def paragraphs(text: str) -> int:
        return sum(bool(line.strip()) for line in text.split("\n"))

    deletes = paragraphs(after) < paragraphs(before)
    return replace(change, needs_confirmation=True) if deletes else change
