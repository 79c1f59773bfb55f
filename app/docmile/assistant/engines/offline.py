"""The engine that needs no model: our own rules, extracted answers and literal edits."""

from collections.abc import Sequence
from dataclasses import replace

from docmile.assistant.citations import cite, cited_ids, inert
from docmile.assistant.engines.literal_edits import literal_edits
from docmile.assistant.findings import mentions, rule_findings
from docmile.assistant.job import Complaint, Draft, Job, Proposal
from docmile.messages import Notice
from docmile.search.answers import answer
from docmile.search.sentences import Quote
from docmile.search.summary import summarise


class OfflineEngine:
    def answer(self, job: Job) -> Proposal:
        if obstacle := self.obstacle(job):
            return self._said(job, obstacle.text(job.language), [obstacle])
        quotes = _quotes(job)
        if not quotes:
            absent = "ANSWER.absent" if job.document.characters else "ANSWER.empty"
            doubts = [] if job.instruction.reading.sure else [Notice("NOT_UNDERSTOOD")]
            return self._said(job, Notice(absent).text(job.language), doubts)
        listed = len(quotes) > 1 or job.task.summarises == "always"
        lines = [("- " if listed else "") + _cited(quote) for quote in quotes]
        no_figure = not listed and not any(map(str.isdigit, quotes[0].text))
        counts = no_figure and job.instruction.says("count")
        return self._said(job, "\n".join(lines), [Notice("BEST_PASSAGE_ONLY")] if counts else [])

    def propose(self, job: Job) -> Proposal:
        if obstacle := self.obstacle(job):
            return Proposal(obstacle.text(job.language), warnings=[obstacle])
        if job.task.offline == "search":
            found = mentions(job)
            needs_judgement = job.instruction.describes_terms and not found.drafts[0].highlights
            return replace(found, warnings=[Notice("NEEDS_MODEL.mentions")] * needs_judgement)
        if job.task.offline == "literal_edits":
            changes = literal_edits(job)
            # A named sentence goes with the space beside it, which is outside its span.
            scope = job.instruction.selection if job.instruction.action == "remove" else job.scope
            return Proposal(drafts=[Draft(changes, scope=scope)], read_all=not job.scope)
        return rule_findings(job, job.task.checks)

    def revise(self, job: Job, refused: Sequence[tuple[Draft, Sequence[Complaint]]]) -> list[Draft]:
        return [Draft() for _ in refused]

    def obstacle(self, job: Job) -> Notice | None:
        """Why this job cannot be done without a model, if it cannot."""
        said = job.instruction
        if job.task.answers:
            if said.held_by_chat_mode:
                return Notice("CHAT_MODE")
            return Notice("NEEDS_MODEL") if said.wants_new_text else None
        if job.task.offline == "literal_edits" and not literal_edits(job):
            if said.target and said.target.ambiguous and said.action == "remove":
                return Notice("TARGET_AMBIGUOUS", name=said.target.name)
            return Notice(f"NEEDS_MODEL.{'emphasis' if said.says('bold', 'italic') else 'edit'}")
        return None if job.task.offline else Notice("NEEDS_MODEL")

    def _said(self, job: Job, text: str, warnings: list[Notice]) -> Proposal:
        job.on_text(text)
        only_scope = job.scope and job.task.summarises == "always"
        return Proposal(text, warnings=warnings, read_all=not only_scope)


def _cited(quote: Quote) -> str:
    citation = "" if quote.paragraph_id is None else f" {cite(quote.paragraph_id)}"
    return inert(quote.text) + citation


def _quotes(job: Job) -> list[Quote]:
    """A selection narrows a summary, but a question is about it only if it says so."""
    document, said, summarises = job.document, job.instruction, job.task.summarises
    if summarises == "always":
        return _summary(job)
    near = answer(document, said.text, job.language, job.scope_ids) if job.points_at_scope else []
    if quotes := near or answer(document, said.text, job.language):
        return quotes
    if said.names_a_subject:
        return []
    if job.history and not (job.points_at_scope or summarises):
        return _what_else(job)
    return _summary(job) if summarises or job.points_at_scope or said.says("gist") else []


def _summary(job: Job) -> list[Quote]:
    """Of a paragraph that is selected in part, only the selected sentences."""
    quotes = summarise(job.document, job.scope_ids)
    selected = " ".join(" ".join(map(job.document.text_of, job.scope)).split())
    inside = [quote for quote in quotes if quote.text in selected or selected in quote.text]
    partial = any(span != job.document[span.paragraph_id].span for span in job.scope)
    return inside if partial and inside else quotes


def _what_else(job: Job) -> list[Quote]:
    """For "i qui més?": the last real question again, without the paragraphs already cited."""
    for start in reversed(range(len(job.history))):
        told = {id_ for turn in job.history[start:] for id_ in cited_ids(turn.reply)}
        rest = [paragraph.id for paragraph in job.document.paragraphs if paragraph.id not in told]
        question = f"{job.instruction.text} {job.history[start].instruction}"
        if quotes := answer(job.document, question, job.language, rest):
            return quotes
    return []
