"""Headings and the paragraphs under them."""

from collections.abc import Sequence
from typing import NamedTuple

from docmile.document.paragraph import Paragraph


class Section(NamedTuple):
    heading: Paragraph
    level: int
    body: range
    """The ids under the heading, subsections included, up to the next one as high or higher."""


def find_sections(body: Sequence[Paragraph]) -> list[Section]:
    """The sections of one tab's body, in order. Headings in tables, and blank ones, open none."""
    sections: list[Section] = []
    unfinished: list[int] = []
    for paragraph in body:
        level = None if paragraph.container.path else paragraph.heading_level
        if level is None or not paragraph.text.strip():
            continue
        while unfinished and sections[unfinished[-1]].level >= level:
            place = unfinished.pop()
            ended = sections[place]
            sections[place] = ended._replace(body=range(ended.body.start, paragraph.id))
        unfinished.append(len(sections))
        sections.append(Section(paragraph, level, range(paragraph.id + 1, body[-1].id + 1)))
    return sections
