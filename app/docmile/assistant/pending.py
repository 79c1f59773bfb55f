"""Says that a paragraph which an answer cites has a change pending."""

from rapidfuzz.distance import Postfix, Prefix

from docmile.assistant.citations import cited_ids
from docmile.assistant.job import Job
from docmile.document import Paragraph
from docmile.document.pending import has_pending_change, standing_text, suggested_text
from docmile.messages import Notice, excerpt

_LONGEST_QUOTE = 120


def pending_changes(job: Job, answer: str) -> list[Notice]:
    cited = (job.cited(id_)[1] for id_ in cited_ids(answer))
    return [_notice(paragraph) for paragraph in cited if has_pending_change(paragraph)]


def _notice(paragraph: Paragraph) -> Notice:
    """It quotes whole words, and one more on each side: a suggestion may be of a single digit."""
    old, new = standing_text(paragraph).split(), suggested_text(paragraph).split()
    start = Prefix.similarity(old, new)
    same_end = Postfix.similarity(old[start:], new[start:])
    before, after = (
        excerpt(" ".join(words[max(start - 1, 0) : len(words) - same_end + 1]), _LONGEST_QUOTE)
        for words in (old, new)
    )
    return Notice("PENDING_CHANGE", id=paragraph.id, old=before, new=after)
