"""The engine that needs no model: our own rules, extracted answers and literal edits."""

from collections.abc import Sequence
from dataclasses import replace

from docmile.assistant.citations import cite, cited_ids, inert
from docmile.assistant.engines.literal_edits import literal_edits
from docmile.assistant.findings import CHECKS, mentions, rule_findings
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
            doubts = [] if job.route.reading.sure else [Notice("NOT_UNDERSTOOD")]
            return self._said(job, Notice(absent).text(job.language), doubts)
        listed = len(quotes) > 1 or job.route.intent.response_style == "bullet_points"
        lines = [("- " if listed else "") + _cited(quote) for quote in quotes]
        counts = (
            job.route.says("count") and not listed and not any(map(str.isdigit, quotes[0].text))
        )
        return self._said(job, "\n".join(lines), [Notice("BEST_PASSAGE_ONLY")] if counts else [])

    def propose(self, job: Job) -> Proposal:
        route = job.route
        if obstacle := self.obstacle(job):
            return Proposal(obstacle.text(job.language), warnings=[obstacle])
        if route.intent.highlight_strategy == "mentions":
            found = mentions(job)
            needs_judgement = route.describes_terms and not found.drafts[0].highlights
            return replace(found, warnings=[Notice("NEEDS_MODEL.mentions")] * needs_judgement)
        if route.intent.task == "edit":
            changes = literal_edits(route, job.document)
            # A named sentence goes with the space beside it, which is outside its span.
            scope = route.selection if route.action == "remove" else route.scope
            return Proposal(drafts=[Draft(changes, scope=scope)], read_all=not route.scope)
        return rule_findings(job, CHECKS[route.intent.highlight_strategy or "errors"])

    def revise(self, job: Job, refused: Sequence[tuple[Draft, Sequence[Complaint]]]) -> list[Draft]:
        return [Draft() for _ in refused]

    def obstacle(self, job: Job) -> Notice | None:
        """Why this job cannot be done without a model, if it cannot."""
        route, task = job.route, job.route.intent.task
        if task == "chat":
            if Notice("CHAT_MODE") in route.warnings:
                return Notice("CHAT_MODE")
            return Notice("NEEDS_MODEL") if route.wants_new_text else None
        if task == "edit" and not literal_edits(route, job.document):
            if route.target and route.target.ambiguous and route.action == "remove":
                return Notice("TARGET_AMBIGUOUS", name=route.target.name)
            return Notice(f"NEEDS_MODEL.{'emphasis' if route.says('bold', 'italic') else 'edit'}")
        return None if task in ("highlight", "fix", "edit") else Notice("NEEDS_MODEL")

    def _said(self, job: Job, text: str, warnings: list[Notice]) -> Proposal:
        job.on_text(text)
        only_scope = job.route.scope and job.route.intent.response_style == "bullet_points"
        return Proposal(text, warnings=warnings, read_all=not only_scope)


def _cited(quote: Quote) -> str:
    citation = "" if quote.paragraph_id is None else f" {cite(quote.paragraph_id)}"
    return inert(quote.text) + citation


def _quotes(job: Job) -> list[Quote]:
    """A selection narrows a summary, but a question is about it only if it says so."""
    document, route, ids = job.document, job.route, job.scope_ids
    if route.intent.response_style == "bullet_points":
        return _summary(job)
    near = (
        answer(document, route.instruction, job.language, ids)
        if ids and route.points_at_scope
        else []
    )
    if quotes := near or answer(document, route.instruction, job.language):
        return quotes
    if route.names_a_subject:
        return []
    if job.history and not route.points_at_scope and route.intent.response_style == "concise":
        return _what_else(job)
    wants_gist = (
        route.intent.response_style == "detailed" or route.points_at_scope or route.says("gist")
    )
    return _summary(job) if wants_gist else []


def _summary(job: Job) -> list[Quote]:
    """Of a paragraph that is selected in part, only the selected sentences."""
    quotes = summarise(job.document, job.scope_ids)
    selected = " ".join(" ".join(map(job.document.text_of, job.route.scope)).split())
    inside = [quote for quote in quotes if quote.text in selected or selected in quote.text]
    partial = any(span != job.document[span.paragraph_id].span for span in job.route.scope)
    return inside if partial and inside else quotes


def _what_else(job: Job) -> list[Quote]:
    """For "i qui més?": the last real question again, without the paragraphs already cited."""
    for start in reversed(range(len(job.history))):
        told = {id_ for turn in job.history[start:] for id_ in cited_ids(turn.reply)}
        rest = [paragraph.id for paragraph in job.document.paragraphs if paragraph.id not in told]
        question = f"{job.route.instruction} {job.history[start].instruction}"
        if quotes := answer(job.document, question, job.language, rest):
            return quotes
    return []
