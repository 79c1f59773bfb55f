"""The engine that needs no model: our own rules, extracted answers and literal edits."""

from collections.abc import Sequence
from dataclasses import replace

from docmile.assistant.engines.across import answer_across
from docmile.assistant.engines.offline_answers import offline_answer
from docmile.assistant.findings import mentions, review_mends, rule_findings
from docmile.assistant.job import Complaint, Draft, Job, Proposal
from docmile.assistant.routing.parts import parts_left
from docmile.messages import Notice, excerpt


class OfflineEngine:
    def answer(self, job: Job) -> Proposal:
        if obstacle := self.obstacle(job):
            return self._said(job, obstacle.text(job.language), [obstacle])
        text, warnings = (answer_across if job.others else offline_answer)(job)
        doubts = [Notice("NOT_UNDERSTOOD")] * job.instruction.may_be_an_order
        return self._said(job, text, [*dict.fromkeys([*warnings, *doubts]), *_left_undone(job)])

    def propose(self, job: Job) -> Proposal:
        proposal = self._propose(job)
        if proposal.answer is None:
            proposal.warnings += _left_undone(job)
        return proposal

    def _propose(self, job: Job) -> Proposal:
        if job.reviewed is not None:
            return review_mends(job.reviewed)
        if job.task.offline == "literal_edits":
            drafts, obstacles = _literal_edits(job)
            if obstacles:
                return Proposal(obstacles[0].text(job.language), warnings=obstacles)
            left = [notice for draft in drafts for notice in draft.undone]
            return Proposal(drafts=drafts, warnings=left, read_all=not job.scope)
        if obstacle := self.obstacle(job):
            return Proposal(obstacle.text(job.language), warnings=[obstacle])
        if job.task.offline == "search":
            seen = mentions(job)
            needs_judgement = job.instruction.describes_terms and not seen.drafts[0].highlights
            return replace(seen, warnings=[Notice("NEEDS_MODEL.mentions")] * needs_judgement)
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
        if job.task.offline == "literal_edits":
            return next(iter(_literal_edits(job)[1]), None)
        return None if job.task.offline else Notice("NEEDS_MODEL")

    def _said(self, job: Job, text: str, warnings: list[Notice]) -> Proposal:
        job.on_text(text)
        only_scope = job.scope and job.task.summarises == "always"
        return Proposal(text, warnings=warnings, read_all=not only_scope)


def _literal_edits(job: Job) -> tuple[list[Draft], list[Notice]]:
    from docmile.assistant.engines.literal import literal_edits  # A question loads no tool.

    return literal_edits(job)


def _left_undone(job: Job) -> list[Notice]:
    """Other parts of the instruction, and what it asks of an answer that quoting cannot give."""
    said = job.instruction
    parts = [] if job.task.writes and said.says("a_comment") else parts_left(said.reading, job.task)
    left = [Notice("CANNOT_DO.part", part=excerpt(part)) for part in parts]
    if job.task.summarises == "always" and said.says("language", "length", "tone"):
        left.append(Notice("CANNOT_DO.form"))
    if job.task.answers and said.says("comments") and job.document.comments:
        left.append(Notice("CANNOT_DO.comments"))
    return left
