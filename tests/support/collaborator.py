"""Someone else at work on a document: typing, deleting, copying, moving, swapping and restyling."""

from contextlib import suppress
from typing import NamedTuple

from docmile.sandbox.docs.segment import from_units
from docmile.sandbox.errors import GoogleError

_WORDS = ["renda", "pis", "mes", "euros", "900", "950", "acord", "termini", "obra", "llum"]
_WORDS += ["el", "de", "i", "la", "pagament", "juny", "soci", "."]
_STYLES = [
    {"bold": True},
    {"italic": True},
    {"link": {"url": "https://theirs.example"}},
    {"fontSize": {"magnitude": 14, "unit": "PT"}},
]


class _Line(NamedTuple):
    key: tuple
    start: int
    text: str
    """In UTF-16 units, without the newline."""
    box: int
    """The index of its cell, or zero."""

    @property
    def end(self):
        return self.start + len(self.text)

    def insert(self, index, text):
        at = {"tabId": self.key[0], "segmentId": self.key[1], "index": index}
        return [{"insertText": {"location": at, "text": from_units(text)}}] if text else []

    def range(self, start, end):
        return {
            "tabId": self.key[0],
            "segmentId": self.key[1],
            "startIndex": start,
            "endIndex": end,
        }

    def delete(self, start, end):
        return [{"deleteContentRange": {"range": self.range(start, end)}}] if start < end else []


class Collaborator:
    def __init__(self, rng, tracker):
        self.rng, self.tracker = rng, tracker
        self.handled = []
        """The ids of each paragraph that was moved or copied, in turn."""

    def act(self, near=None):
        """Does one thing, often close to the id ``near``. Returns its name, unless it failed."""
        self._lines = lines = list(self._read())
        if not lines:
            return None
        close = [n for n, line in enumerate(lines) if near in self._ids(line)]
        number = self.rng.randrange(len(lines))
        if close and self.rng.random() < 0.6:
            number = (close[0] + self.rng.choice([-1, 0, 0, 1])) % len(lines)
        actions = [self.type, self.type, self.delete, self.copy, self.move, self.swap, self.restyle]
        action, revision = self.rng.choice(actions), self.tracker.state
        with suppress(GoogleError):
            action(lines[number])
        return action.__name__ if self.tracker.state is not revision else None

    def type(self, line):
        words = " ".join(self.rng.choices(_WORDS, k=self.rng.randint(1, 5)))
        start, end = self._words(line)
        choices = [
            line.insert(end, f" {words}"),
            line.insert(start, f"{words} "),
            line.insert(line.end, f"\n{words}"),
            line.insert(line.start, f"{words}\n"),
            line.insert(self.rng.choice([end, line.end]), "\n"),
            line.delete(start, end) + line.insert(start, words),
        ]
        self.tracker.send(self.rng.choice(choices))

    def delete(self, line):
        ranges = [self._words(line), (line.start, line.end + 1), (line.end, line.end + 1)]
        self.tracker.send(line.delete(*self.rng.choices(ranges, [3, 2, 1])[0]))

    def copy(self, line):
        """As from a template: one of the two is then often added to."""
        target = self.rng.choice(self._lines)
        extra = self.rng.choice(["", " i res més"])
        if self.rng.random() < 0.5:
            self.tracker.copied_from |= self._paste(line, target, extra)
            return
        self.tracker.copied_from |= self._paste(line, target)
        shift = len(line.text) + 1 if target.key == line.key and target.start < line.start else 0
        self.tracker.send(line.insert(line.end + shift, extra))

    def move(self, line):
        siblings = [each for each in self._lines if (each.key, each.box) == (line.key, line.box)]
        if any(each.start == line.end + 1 for each in siblings):
            target = self.rng.choice([each for each in siblings if each != line])
            if names := self._paste(line, target, cut=True):
                self.tracker.rename(names)

    def swap(self, line):
        """Two cells, or one given the text of another."""
        cells = [each for each in self._lines if each.box and each.key == line.key]
        if len(cells) < 2:
            return self.type(line)
        first = line if line.box else self.rng.choice(cells)
        one, other = sorted([first, self.rng.choice([each for each in cells if each != first])])
        texts = self.rng.choice([(other.text, one.text), (other.text, "975"), ("975", one.text)])
        requests = []
        for cell, text in ((other, texts[1]), (one, texts[0])):
            requests += cell.delete(cell.start, cell.end) + cell.insert(cell.start, text)
        return self.tracker.send(requests) if one.box != other.box else None

    def restyle(self, line):
        if self.rng.random() < 0.3:
            style = self.rng.choice([{"alignment": "CENTER"}, {"namedStyleType": "HEADING_4"}])
            fields = {"range": line.range(line.start, line.end + 1), "paragraphStyle": style}
            self.tracker.send([{"updateParagraphStyle": fields | {"fields": ",".join(style)}}])
            return
        style = self.rng.choice(_STYLES)
        where = line.range(*self.rng.choice([self._words(line)] * 2 + [(line.start, line.end)]))
        fields = {"textStyle": self.rng.choice([style, style, {}]), "fields": ",".join(style)}
        self.tracker.send([{"updateTextStyle": {"range": where, **fields}}])

    def _paste(self, line, target, extra="", *, cut=False):
        """Puts a paragraph below another. Returns the old id of each new character."""
        if "\0" in line.text or "\ue907" in line.text:
            return {}
        ids, at = self._ids(line), target.end + 1
        requests = target.insert(target.end, f"\n{line.text}{extra}")
        if cut:
            removal, size = line.delete(line.start, line.end + 1), len(line.text) + 1
            below = line.start > target.start
            requests, at = (removal + requests, at) if below else (requests + removal, at - size)
        self.tracker.send(requests)
        self.handled.append(ids)
        return dict(zip(self.tracker.ids[target.key][at : at + len(ids)], ids, strict=True))

    def _ids(self, line):
        return self.tracker.ids[line.key][line.start : line.end]

    def _words(self, line):
        """The indexes around a word or a few."""
        spaces = [-1, *(n for n, unit in enumerate(line.text) if unit == " "), len(line.text)]
        first = self.rng.randrange(len(spaces) - 1)
        last = min(first + self.rng.choice([1, 1, 2, 3]), len(spaces) - 1)
        return line.start + spaces[first] + 1, line.start + spaces[last]

    def _read(self):
        for tab in self.tracker.state.tabs:
            for name, segment in tab.segments.items():
                index, boxes = 0, [0]
                for block in segment.blocks:
                    if block.kind in ("table", "tableOfContents"):
                        boxes.append(None)
                    elif block.kind == "cell":
                        boxes[-1] = index
                    elif block.kind == "end":
                        boxes.pop()
                    elif block.is_paragraph and boxes[-1] is not None:
                        yield _Line((tab.id, name), index, block.text[:-1], boxes[-1])
                    index += len(block.text)
