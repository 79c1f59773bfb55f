"""What gives a paragraph its subject from outside: headings, lead-in lines and a table's labels."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import takewhile

from docmile.document import Document, Paragraph
from docmile.document.runs import OPEN
from docmile.search.cells import LONGEST_LABEL, labelled_by
from docmile.text.clauses import read_clauses, title_of

_LONGEST_LIST = 5_000
"""Characters. "The parties agree as follows:" is not the subject of a whole contract."""
_NEARLY_ALL, _LONG_SECTION = 0.9, 10
_SHORTEST_BODY = 20
_DEEPEST_NUMBER = 20


class ParagraphLabels:
    """The labels over each paragraph of a document."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._clauses = read_clauses(document)

    def governed_by(self, paragraph: Paragraph) -> Sequence[int]:
        """The ids of the paragraphs that this one is a heading, lead-in or label for."""
        if paragraph.cell:
            return [other.id for other in labelled_by(self._document, paragraph, paragraph.cell)]
        return range(paragraph.id + 1, self._last_governed.get(paragraph.id, 0) + 1)

    def above(self, paragraph: Paragraph) -> list[Paragraph]:
        """The headings and lead-ins over a paragraph, the nearest first."""
        found = []
        while parent := self._parents.get(paragraph.id):
            found.append(paragraph := self._document[parent])
        return found

    def is_title(self, paragraph: Paragraph) -> bool:
        """Whether it stands over nearly everything, and so tells no paragraph from another."""
        governed = self._last_governed.get(paragraph.id, 0) - paragraph.id
        return governed > max(_NEARLY_ALL * len(self._document.paragraphs), _LONG_SECTION)

    def unnumbered(self, paragraph: Paragraph) -> str:
        """Its text after any clause number: "Article 15" has nothing to do with fifteen days."""
        clause = self._clauses.at(paragraph.id)
        return paragraph.text[clause.text_start :] if clause else paragraph.text

    def number_of(self, paragraph: Paragraph) -> str:
        """The clause number that is typed before that, if any."""
        return paragraph.text.removesuffix(self.unnumbered(paragraph)).strip()

    def run_in_title(self, paragraph: Paragraph) -> str:
        """The few words that open it and name its subject, as in "Taxes. The buyer pays…"."""
        clause, text = self._clauses.at(paragraph.id), self.unnumbered(paragraph)
        title = clause.title if clause else title_of(text, is_heading=False)
        # With no number before it, only its capitals tell a title from a short sentence.
        is_title = clause or all(word[0].isupper() or len(word) <= 3 for word in title.split())
        return title if is_title and len(text) - len(title) > _SHORTEST_BODY else ""

    def title_over(self, paragraph: Paragraph) -> str:
        """The nearest title that tells its subject from the rest of the document's."""
        headings = (p for p in self.above(paragraph) if self.is_heading(p) and not self.is_title(p))
        return self.run_in_title(paragraph) or next(map(self.unnumbered, headings), "")

    def is_heading(self, paragraph: Paragraph) -> bool:
        """Whether it is a heading, or was typed as one: a short line in capitals or in bold."""
        if paragraph.cell or not (text := paragraph.text.strip()):
            return False
        if (kind := paragraph.kind) != "paragraph":
            return kind in ("heading", "title")
        if len(text) > LONGEST_LABEL or ":" in text[:-1]:
            return False
        clause = self._clauses.at(paragraph.id)
        if clause and (clause.noun or clause.title):
            only_title = self.unnumbered(paragraph).strip(" .:") == clause.title
            return only_title and clause.last_id > paragraph.id
        if text.isupper() or text.endswith(".") or text[0].islower() or text[0] == OPEN:
            return text.isupper()
        return all(run.style.get("bold") for run in paragraph.runs if run.text.strip())

    def led_by(self, paragraph: Paragraph) -> list[Paragraph]:
        """The list or the paragraph that a line such as "Present:" introduces."""
        text = paragraph.text.rstrip()
        unfinished = 0 < len(text) <= LONGEST_LABEL and text[-1].isalnum() and ":" not in text
        if not (text.endswith(":") or (unfinished and not self._is_item(paragraph))):
            return []
        first = next(self._following(paragraph), None)
        # An item introduces only what is nested in it, not the rest of its own list.
        if first is None or (self._is_item(first) and self.depth(first) <= self.depth(paragraph)):
            return []
        led = self.list_from(first) or [first]
        return led if len(led) == 1 or sum(len(item.text) for item in led) <= _LONGEST_LIST else []

    def list_from(self, first: Paragraph) -> list[Paragraph]:
        """An item and the rest of its list, with whatever is nested in them. Empty for others."""
        if not self._is_item(first):
            return []
        if not (clause := self._clauses.at(first.id)):
            depth = self.depth(first)
            return [first, *takewhile(lambda p: self.depth(p) >= depth, self._following(first))]
        items = [first]
        for other in self._following(first):
            if other.id > clause.last_id:
                opened = self._clauses.at(other.id)
                if not opened or opened.previous is not clause:
                    break
                clause = opened
            items.append(other)
        # The last item has no successor to end it, so the text after the list is not its own.
        while not self._is_item(items[-1]):
            items.pop()
        return items

    def depth(self, paragraph: Paragraph) -> int:
        """Equal for the items of one level of a list, more for nested ones, and 0 for no item."""
        if clause := self._clauses.at(paragraph.id):
            return len(clause.number) * self._is_item(paragraph)
        # Bullets stand under numbered items, not the other way round.
        level: int = (paragraph.bullet or {}).get("nestingLevel", 0)
        return (_DEEPEST_NUMBER + level) * self._is_item(paragraph)

    @cached_property
    def _last_governed(self) -> Mapping[int, int]:
        last = {section.heading.id: section.body.stop - 1 for section in self._document.outline}
        for body in self._document.segments.values():
            section_end = body[-1].id if body else 0
            for paragraph in reversed(body):
                if not paragraph.text or paragraph.container.path:
                    continue
                if paragraph.id in last:
                    section_end = paragraph.id - 1
                elif self.is_heading(paragraph):
                    clause = self._clauses.at(paragraph.id)
                    last[paragraph.id] = clause.last_id if clause else section_end
                    section_end = paragraph.id - 1
                elif led := self.led_by(paragraph):
                    last[paragraph.id] = led[-1].id
        return last

    @cached_property
    def _parents(self) -> Mapping[int, int]:
        parents: dict[int, int] = {}
        open_labels: list[int] = []
        for id_ in range(1, len(self._document.paragraphs) + 1):
            while open_labels and self._last_governed[open_labels[-1]] < id_:
                open_labels.pop()
            if open_labels:
                parents[id_] = open_labels[-1]
            if id_ in self._last_governed:
                open_labels.append(id_)
        return parents

    def _following(self, paragraph: Paragraph) -> Iterator[Paragraph]:
        """The written paragraphs after it, up to a heading or a table."""
        for id_ in range(paragraph.id + 1, len(self._document.paragraphs) + 1):
            other = self._document[id_]
            if other.container is not paragraph.container or other.heading_level:
                return
            if other.text.strip():
                yield other

    def _is_item(self, paragraph: Paragraph) -> bool:
        marked = paragraph.bullet is not None or paragraph.text.lstrip().startswith(tuple("-–•*"))
        clause = self._clauses.at(paragraph.id)
        return not paragraph.heading_level and (marked or bool(clause and not clause.noun))
