"""The engine that needs no model: our own rules, extracted answers and literal edits."""

from collections.abc import Sequence
from dataclasses import replace

from docmile.assistant.engines.across import answer_across
from docmile.assistant.engines.literal_edits import literal_edits
from docmile.assistant.engines.offline_answers import offline_answer
from docmile.assistant.findings import mentions, rule_findings
from docmile.assistant.job import Complaint, Draft, Job, Proposal
from docmile.messages import Notice


class OfflineEngine:
    def answer(self, job: Job) -> Proposal:
        if obstacle := self.obstacle(job):
            return self._said(job, obstacle.text(job.language), [obstacle])
        return self._said(job, *(answer_across if job.others else offline_answer)(job))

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
