"""Moves a citation that is off by one paragraph, while the answer streams."""

from collections.abc import Container, Iterator, Sequence

from docmile.assistant.citations import cite, cited_ids, claims_in, split_at_citations
from docmile.assistant.job import Job
from docmile.assistant.validation.sources import Sources

_FOREIGN, _OWN = 1 / 3, 2 / 3
"""A paragraph with less of a claim's words than the first is not its source; with more, it is."""


class CitationMover:
    """Passes on an answer as it arrives, moving a citation that is off by one paragraph.

    A citation follows its claim, so only the citation itself has to be held back.
    """

    def __init__(self, job: Job, shown: Container[int]) -> None:
        self._sources, self._shown = Sources(job), shown
        self._said = self._held = ""

    def feed(self, piece: str) -> str:
        parts = split_at_citations(self._held + piece)
        # More citations may be on their way to join the last ones.
        self._held = parts.pop() if parts and cited_ids(parts[-1]) else ""
        return "".join(map(self._passed, parts))

    def close(self) -> str:
        held, self._held = self._held, ""
        return self._passed(held)

    def whole(self, answer: str) -> str:
        return self.feed(answer) + self.close()

    def _passed(self, part: str) -> str:
        if (ids := cited_ids(part)) and (claims := claims_in(self._said)):
            part = next(self._moved(claims[-1].text, ids, part), part)
        self._said = "" if ids else self._said + part
        return part

    def _moved(self, claim: str, ids: Sequence[int], marks: str) -> Iterator[str]:
        sources, said = self._sources, self._sources.claim(claim)
        cited = sources.evidence(sources.setting(ids))
        lacks_facts = bool(cited.unbacked_facts(said, sources.counts(ids)))
        if not lacks_facts and cited.share_of(said) >= _FOREIGN:
            return
        for id_ in ids:
            for other in sources.neighbours(id_):
                moved = tuple(other if one == id_ else one for one in ids)
                evidence = sources.evidence(sources.setting(moved))
                least = cited.share_of(said) if lacks_facts else _OWN
                fits = not evidence.unbacked_facts(said) and evidence.share_of(said) >= least
                if fits and other in self._shown and other not in ids:
                    yield marks.replace(cite(id_), cite(other))
