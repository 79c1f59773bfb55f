"""Answers without a model: a count, a sure quotation, places to look, or a failed search."""

from collections.abc import Collection, Sequence

from docmile.assistant.citations import cited_ids, quoted
from docmile.assistant.job import Job
from docmile.messages import Notice
from docmile.models.local import open_ranker
from docmile.search.answers import Answer, answer
from docmile.search.counts import Count, count
from docmile.search.questions import Question
from docmile.search.sentences import Quote, readable_text
from docmile.search.summary import summarise

_LONGEST_LABEL = 80
_SHORT_PART = 1_500


def offline_answer(job: Job) -> tuple[str, list[Notice]]:
    """The text, with its citations, and the warnings."""
    if job.task.summarises == "always":
        return _worded(job, _summary(job))
    counts = _counts(job)
    found = _search(job) if not counts or counts[0].named else Answer()
    if counts and not found.sure:
        return _listed([_count_line(job, one) for one in counts]), []
    return _worded(job, found)


def _question(job: Job) -> str:
    """Without the name of the part that it asks about, which is no word to look for."""
    said = job.instruction
    return said.text.replace(said.target.name, " ") if said.target and job.scope else said.text


def _counts(job: Job) -> list[Count]:
    if not job.instruction.says("count"):
        return []
    return count(job.document, _question(job), job.language, job.scope * job.points_at_scope)


def _search(job: Job) -> Answer:
    """A selection narrows a summary, but a question is about it only if it says so."""
    said, summarises = job.instruction, job.task.summarises
    if job.points_at_scope:
        near = _ask(job, _question(job), job.scope_ids)
        if said.target and not said.target.implied:
            return near if near.quotes or _asks_more(job) else _in_full(job) or _summary(job)
        if near.sure:
            return near
    found = _ask(job, said.text)
    if found.sure or said.names_a_subject:
        return found
    if job.history and not (job.points_at_scope or summarises):
        return _what_else(job)
    return _summary(job) if summarises or job.points_at_scope or said.says("gist") else found


def _asks_more(job: Job) -> bool:
    """Whether it asks something of the part that it names, and not just what that part says."""
    terms = Question.parse(_question(job), job.language).terms
    return not (job.task.summarises or all(term.incidental for term in terms))


def _ask(job: Job, question: str, paragraph_ids: Collection[int] | None = None) -> Answer:
    return answer(job.document, question, job.language, paragraph_ids, open_ranker(job.settings))


def _in_full(job: Job) -> Answer | None:
    """The part named, if it is short enough to quote."""
    paragraphs = [job.document[id_] for id_ in job.scope_ids or ()]
    if any(p.cell for p in paragraphs) or sum(len(p.text) for p in paragraphs) > _SHORT_PART:
        return None
    texts = ((p, readable_text(p).strip()) for p in paragraphs if not p.heading_level)
    quotes = [Quote(text, paragraph.id) for paragraph, text in texts if text]
    return Answer(quotes, sure=True) if quotes else None


def _summary(job: Job) -> Answer:
    """Of a paragraph that is selected in part, only the selected sentences."""
    quotes = summarise(job.document, job.scope_ids)
    selected = " ".join(" ".join(map(job.document.text_of, job.scope)).split())
    inside = [quote for quote in quotes if quote.text in selected or selected in quote.text]
    partial = any(span != job.document[span.paragraph_id].span for span in job.scope)
    return Answer(inside if partial and inside else quotes, sure=True)


def _what_else(job: Job) -> Answer:
    """For "i qui més?": the last real question again, without the paragraphs already cited."""
    for start in reversed(range(len(job.history))):
        told = {id_ for turn in job.history[start:] for id_ in _told(job, turn.reply)}
        rest = [paragraph.id for paragraph in job.document.paragraphs if paragraph.id not in told]
        question = f"{job.instruction.text} {job.history[start].instruction}"
        if (found := answer(job.document, question, job.language, rest)).quotes:
            return found
    return Answer()


def _told(job: Job, reply: str) -> Sequence[int]:
    """The paragraphs that a reply gave. Of places to look, the later ones may still be answers."""
    cited = list(cited_ids(reply))
    return cited[:1] if reply.startswith(Notice("ANSWER.closest").text(job.language)) else cited


def _worded(job: Job, found: Answer) -> tuple[str, list[Notice]]:
    if not found.quotes:
        absent = "ANSWER.not_found" if job.document.characters else "ANSWER.empty"
        if job.scope and (target := job.instruction.target) and not target.implied:
            return Notice("ANSWER.not_found_in", name=target.name).text(job.language), []
        doubts = [] if job.instruction.reading.sure else [Notice("NOT_UNDERSTOOD")]
        return Notice(absent).text(job.language), doubts
    if found.sure:
        lines = [_cited(quote) for quote in found.quotes]
        return _listed(lines, always=job.task.summarises == "always"), []
    places = _listed([_cited(quote) for quote in found.quotes], always=True)
    return f"{Notice('ANSWER.closest').text(job.language)}\n\n{places}", [
        Notice("CLOSEST_PASSAGES")
    ]


def _listed(lines: Sequence[str], *, always: bool = False) -> str:
    return "\n".join(f"- {line}" if always or len(lines) > 1 else line for line in lines)


def _cited(quote: Quote) -> str:
    return quoted(quote.text, quote.paragraph_id)


def _count_line(job: Job, counted: Count) -> str:
    text = Notice(f"ANSWER.count_{counted.unit}", count=counted.number).text(job.language)
    if not (label := counted.label):
        return text
    name = readable_text(label).strip(" :")[:_LONGEST_LABEL]
    return _cited(Quote(f"«{name}». {text}" if name else text, label.id))
