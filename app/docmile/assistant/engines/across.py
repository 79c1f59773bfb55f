"""Passages, mentions and differences across several documents, with no model."""

import re
from functools import cache

from docmile.assistant.citations import inert, quoted
from docmile.assistant.findings import uses_of
from docmile.assistant.job import IDS_PER_DOCUMENT, Job
from docmile.messages import Notice, excerpt
from docmile.search.answers import answer
from docmile.search.passages import rank_across
from docmile.search.sentences import Quote
from docmile.text.letters import bare
from docmile.text.resources import Data, WordSet, pooled

_CLOSEST, _MOST_LINES, _LONGEST_LINE = 3, 20, 240
_ADDRESS = re.compile(r"\S*google\.com/\S+")


class _Words(Data):
    differences: WordSet


@cache
def _words() -> _Words:
    return pooled(_Words, "documents.toml")


def answer_across(job: Job) -> tuple[str, list[Notice]]:
    """Each document's sure answer, or else the closest passages of them all."""
    question, language = _ADDRESS.sub("", job.instruction.text), job.language
    if len(job.others) == 1 and _words().differences & {*re.findall(r"\w+", bare(question))}:
        return _differences(job), []
    found = [answer(document, question, language) for document in job.documents]
    if sure := [
        _line(job, place, quote) for place, a in enumerate(found) if a.sure for quote in a.quotes
    ]:
        silent = [d.title for d, each in zip(job.documents, found, strict=True) if not each.sure]
        unsure = [Notice("NO_SURE_ANSWER_IN", titles=", ".join(silent))] if silent else []
        return "\n".join(sure), unsure
    ranks = {
        (job.documents.index(match.document), match.paragraph.id): rank
        for rank, match in enumerate(rank_across(job.documents, question, language))
    }
    close = [(place, quote) for place, each in enumerate(found) for quote in each.quotes]
    close.sort(key=lambda each: ranks.get((each[0], each[1].paragraph_id or 0), len(ranks)))
    if not close:
        return Notice("ANSWER.not_found").text(language), []
    lines = [_line(job, place, quote) for place, quote in close[:_CLOSEST]]
    return "\n".join([Notice("ANSWER.closest").text(language), "", *lines]), [
        Notice("CLOSEST_PASSAGES")
    ]


def mentions_elsewhere(job: Job) -> str:
    """As cited lines, since only the open document can have highlights."""
    lines = [""]
    for place, document in enumerate(job.others, 1):
        spans = sorted(
            {span for term in job.instruction.keywords for span in uses_of(term, document)}
        )
        count = Notice("ANSWER.mentions_in", title=inert(document.title), count=len(spans))
        lines += ["", count.text(job.language)]
        first = {span.paragraph_id: span for span in reversed(spans)}
        for id_, start, _ in sorted(first.values())[:_MOST_LINES]:
            text = document[id_].text
            since = text.rfind(" ", 0, max(start - _LONGEST_LINE // 2, 0)) + 1
            lines.append(_cited(place, Quote("…" * bool(since) + _short(text[since:]), id_)))
    return "\n".join(lines)


def _differences(job: Job) -> str:
    """The other document is taken for the earlier version."""
    from docmile.comparison import redline

    (other,) = job.others
    revisions = redline(other, job.document, job.text_language)
    if not revisions:
        return Notice("COMPARED.same").text(job.language)
    heading = Notice("ANSWER.differences", title=inert(other.title), count=len(revisions))
    shown = [
        _cited(
            0 if each.new else 1,
            Quote(
                f"{Notice(f'REVISION.{each.kind}').text(job.language)}: {_short(each.in_brief)}",
                (each.new or each.old)[0].paragraph_id,
            ),
        )
        for each in revisions[:_MOST_LINES]
    ]
    more = [Notice("ANSWER.more_differences").text(job.language)] * (len(revisions) > _MOST_LINES)
    return "\n".join([heading.text(job.language), *shown, *more])


def _line(job: Job, place: int, quote: Quote) -> str:
    return _cited(place, quote._replace(text=f"{job.documents[place].title}: {quote.text}"))


def _cited(place: int, quote: Quote) -> str:
    id_ = quote.paragraph_id
    return f"- {quoted(quote.text, id_ and place * IDS_PER_DOCUMENT + id_)}"


def _short(text: str) -> str:
    return excerpt(text, _LONGEST_LINE)
