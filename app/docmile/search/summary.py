"""A summary by extraction: the few sentences that cover most of what a document keeps saying."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from docmile.document import Document, Paragraph
from docmile.messages import Language
from docmile.search.cells import cell_labels
from docmile.search.labels import ParagraphLabels
from docmile.search.sentences import Quote, quotable_sentences
from docmile.search.stems import stem
from docmile.search.wording import wording
from docmile.search.words import WORD
from docmile.text.detection import guess_language
from docmile.text.letters import bare

_FEWEST, _MOST = 3, 5
_FULL_SENTENCE = 4
"""Words of substance below which a line is a label or a formula rather than a point."""
_SIGNATURE = 70
"""Characters below which a last paragraph is probably a signature or a farewell."""
_TITLES = ("title", "subtitle", "heading")
_ASIDES = ("table_of_contents", "header", "footer", "footnote")


class _Point(NamedTuple):
    quote: Quote
    stems: frozenset[str]
    section: int
    prominence: float


def summarise(document: Document, paragraph_ids: Collection[int] | None = None) -> list[Quote]:
    """Three to five sentences in reading order; fewer only if the text has no more."""
    if paragraph_ids is None:
        paragraphs = [p for p in document.paragraphs if p.kind not in _ASIDES]
    else:
        paragraphs = [document[id_] for id_ in sorted(set(paragraph_ids))]
    paragraphs = [p for p in paragraphs if p.id not in document.code_ids] or paragraphs
    language = guess_language(" ".join(paragraph.text for paragraph in paragraphs))
    points = list(_points(document, paragraphs, language))
    uses = Counter(word for point in points for word in point.stems)
    weights = {word: math.log(0.3 + min(count, 30)) for word, count in uses.items()}
    pool = _fittest(points)
    wanted = min(max(len(pool) // 3, _FEWEST), _MOST)
    return [pool[place].quote for place in sorted(_choose(pool, weights, wanted))]


def _points(
    document: Document, paragraphs: Sequence[Paragraph], language: Language
) -> Iterator[_Point]:
    labels, empty = ParagraphLabels(document), wording(language).empty
    last = next((p for p in reversed(paragraphs) if p.text.strip()), None)
    section, opening = 0, True
    for paragraph in paragraphs:
        is_title = paragraph.kind in _TITLES
        if is_title or (not paragraph.cell and labels.led_by(paragraph)):
            section, opening = paragraph.id, True
        signs_off = paragraph is last and len(paragraph.text) < _SIGNATURE
        minor = bool(paragraph.cell) or signs_off
        label = ", ".join(filter(None, cell_labels(document, paragraph)))
        for place, text in enumerate(quotable_sentences(paragraph)):
            words = WORD.findall(bare(text))
            stems = frozenset(stem(word, language) for word in words if word not in empty)
            quote = Quote(f"{label}: {text}" if label else text, paragraph.id)
            prominence = 0.0 if is_title else _prominence(text, place == 0, opening)
            yield _Point(quote, stems, section, prominence * (0.6 if minor else 1))
            opening = opening and (is_title or len(stems) < _FULL_SENTENCE)


def _prominence(text: str, opens_paragraph: bool, opens_section: bool) -> float:
    """Writers state the point first, in a whole sentence, and readers want the figures."""
    finished = text.rstrip("\"'»”)").endswith((".", "!"))
    figures = any(map(str.isdigit, text))
    return (1 + 0.3 * opens_paragraph + 0.5 * opens_section + 0.15 * figures) * (
        1 if finished else 0.6
    )


def _fittest(points: Sequence[_Point]) -> list[_Point]:
    """The distinct full sentences, or if they are too few whatever else there is."""
    first: dict[str, _Point] = {}
    for point in points:
        if point.stems:
            first.setdefault(point.quote.text, point)
    body = [point for point in first.values() if point.prominence]
    full = [point for point in body if len(point.stems) >= _FULL_SENTENCE]
    return full if len(full) >= _FEWEST else body or list(first.values())


def _choose(pool: Sequence[_Point], weights: dict[str, float], wanted: int) -> list[int]:
    """Greedily, with each choice making its words and its section count for less."""
    chosen: list[int] = []

    def merit(place: int) -> float:
        point = pool[place]
        length = math.pow(len(point.stems) + 4, 0.7)
        covered = math.fsum(weights[word] for word in point.stems) / length
        neighbours = sum(
            (pool[other].section == point.section)
            + (pool[other].quote.paragraph_id == point.quote.paragraph_id)
            for other in chosen
        )
        return covered * point.prominence * math.pow(0.7, neighbours)

    for _ in range(min(wanted, len(pool))):
        chosen.append(max((place for place in range(len(pool)) if place not in chosen), key=merit))
        for word in pool[chosen[-1]].stems:
            weights[word] *= 0.4
    return chosen
