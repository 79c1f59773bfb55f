"""An instruction as words without case or accents, in which a quotation is one opaque word."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from docmile.assistant.routing.grammar import Cue, Grammar
from docmile.text.letters import bare

QUOTE, ARROW = '"', "→"

_TOKEN = re.compile(
    r"""
      (?P<quote> ["“„][^"“”]{0,4000}["”“] | «[^«»]{0,4000}» | `[^`]{1,4000}`
               | (?<!\w)['‘].{1,400}?['’](?!\w) )
    | (?P<blank> \[[^\[\]\n]{1,80}\] | \{\{[^{}\n]{1,80}\}\} )
    | (?P<arrow> (?<!-)-+> | => | → )
    | (?P<elided> (?i:[ldsmnt])['’´`](?=[\w"“«]) )
    | (?P<word> [§€$£]?\w[\w\u0300-\u036f]*(?:(?:['’´`·@/;-]|(?<=\d)[.,:](?=\d)|\.(?=\w\w))
                [\w\u0300-\u036f]+)*[%€]? | [€$£%] )
    | (?P<mark> [,;:.?!¿\n] )
    """,
    re.VERBOSE,
)
_ENCLOSING = "\"“”«»'‘’()"
_JOINERS = re.compile(r"['’´`;]|(?<!\d)-")


class TypedWord(NamedTuple):
    key: str
    start: int
    end: int


@dataclass(frozen=True)
class Words:
    """Some words of an instruction, read with one language's grammar."""

    source: str
    words: tuple[TypedWord, ...]
    grammar: Grammar

    @classmethod
    def of(cls, source: str, grammar: Grammar) -> "Words":
        return cls(source, tuple(map(_word, _TOKEN.finditer(source))), grammar)

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return (word.key for word in self.words)

    def __getitem__(self, part: slice) -> "Words":
        return self._only(self.words[part])

    def __add__(self, other: "Words") -> "Words":
        return self._only(self.words + other.words)

    def key(self, position: int) -> str:
        """Empty beyond either end."""
        return self.words[position].key if 0 <= position < len(self.words) else ""

    @property
    def text(self) -> str:
        """As it was typed; a lone quotation comes without its quotes."""
        return self.source[self.words[0].start : self.words[-1].end] if self.words else ""

    @property
    def typed(self) -> str:
        """As it was typed, with the quotes or brackets that touch its ends."""
        if not self.words:
            return ""
        start, end = self.words[0].start, self.words[-1].end
        start -= bool(start) and self.source[start - 1] in _ENCLOSING
        end += end < len(self.source) and self.source[end] in _ENCLOSING
        return self.source[start:end]

    @property
    def is_quote(self) -> bool:
        return len(self) == 1 and self.key(0) == QUOTE

    @property
    def is_figure(self) -> bool:
        """Whether they start with a number or an amount."""
        return self.key(0).lstrip("€$£")[:1].isdigit()

    @property
    def is_given(self) -> bool:
        """Whether they are a quotation, a figure or a name, and so no description of one."""
        is_name = self.text[:1].isupper() and not self.source.isupper()
        return self.is_quote or self.is_figure or self.text[:1].isdigit() or is_name

    @property
    def quotes(self) -> list[str]:
        return [self.source[word.start : word.end] for word in self.words if word.key == QUOTE]

    def as_quotation(self) -> "Words":
        """Everything from the first word to the end of the instruction, as if it were quoted."""
        if not self.words or self.key(0) == QUOTE:
            return self
        return self._only([TypedWord(QUOTE, self.words[0].start, len(self.source.rstrip()))])

    def has(self, *cues: Cue) -> bool:
        return any(self.grammar[cue].search(self._keys) for cue in cues)

    def topics(self) -> list[str]:
        return [topic for topic, pattern in self.grammar.topics() if pattern.search(self._keys)]

    def opens(self, *cues: Cue) -> bool:
        return any(self.leading(self.grammar[cue]) for cue in cues)

    def leading(self, pattern: re.Pattern[str]) -> int:
        """How many of the first words match."""
        found = pattern.match(self._keys, 1)
        return found[0].count(" ") if found else 0

    def spans(self, *cues: Cue) -> Iterator[range]:
        """The positions of each match, cue by cue."""
        for cue in cues:
            first, counted = 0, 1
            for found in self.grammar[cue].finditer(self._keys):
                first += self._keys.count(" ", counted, found.start())
                counted = found.start()
                yield range(first, first + found[0].count(" "))

    def split(self, marks: str) -> Iterator["Words"]:
        start = 0
        for place, key in enumerate([*self, marks[0]]):
            if key in marks:
                yield self[start:place]
                start = place + 1

    def keeping(self, wanted: Callable[[str], bool]) -> "Words":
        return self._only(word for word in self.words if wanted(word.key))

    def without(self, *cues: Cue) -> "Words":
        matched = {place for span in self.spans(*cues) for place in span}
        return self._only(word for place, word in enumerate(self.words) if place not in matched)

    def without_courtesies(self) -> "Words":
        """Those that are a side of a replacement stay: "canvia degut a per gràcies a"."""

        def is_text(span: range) -> bool:
            before, after = self[max(span.start - 1, 0) : span.start], self[span.stop :]
            verb = self.grammar.verb(before.key(0))
            if verb and verb.action == "change":
                return after.opens("separator", "weak_separator")
            return before.has("separator") and not self.grammar.verb(after.key(0))

        said = {place for span in self.spans("courtesy") if not is_text(span) for place in span}
        return self._only(word for place, word in enumerate(self.words) if place not in said)

    def erasing(self, cue: Cue) -> "Words":
        """As if the cue had never been typed, nor the comma that sets it off."""
        source = self.source
        for span in self.spans(cue):
            first = span.start - (self.key(span.start - 1) == ",")
            last = span.stop - 1 + (first == span.start and self.key(span.stop) in (",", ":"))
            start, end = self.words[first].start, self.words[last].end
            source = source[:start] + " " * (end - start) + source[end:]
        return self if source == self.source else Words.of(source, self.grammar)

    def until(self, cue: Cue) -> "Words":
        """What comes before the cue, where that is not the first word."""
        return self[: next((span.start for span in self.spans(cue) if span.start), len(self))]

    def omitting(self, texts: Iterable[str]) -> "Words":
        """Without the words that were typed as one of these texts."""
        found = [(self.source.find(text), len(text)) for text in texts]
        return self._only(
            word
            for word in self.words
            if not any(0 <= at <= word.start < at + n for at, n in found)
        )

    def skipping(self, *cues: Cue) -> "Words":
        """What is left once no cue matches at the start."""
        rest = self
        while count := max(rest.leading(self.grammar[cue]) for cue in cues):
            rest = rest[count:]
        return rest

    def _only(self, words: Iterable[TypedWord]) -> "Words":
        return Words(self.source, tuple(words), self.grammar)

    @cached_property
    def _keys(self) -> str:
        return " " + "".join(f"{word.key} " for word in self.words)


def _word(token: re.Match[str]) -> TypedWord:
    start, end = token.span()
    match token.lastgroup:
        case "quote":
            return TypedWord(QUOTE, start + 1, end - 1)
        case "blank":
            return TypedWord(QUOTE, start, end)
        case "arrow":
            return TypedWord(ARROW, start, end)
        case "mark":
            return TypedWord(token[0].replace("\n", "."), start, end)
    return TypedWord(_JOINERS.sub("", bare(token[0])), start, end)
