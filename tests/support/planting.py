"""Plants faults in real documents. It uses none of Docmile's readers, which are what is judged.

A change rewrites one paragraph. The real texts have next to no tables, sums, votes or tax numbers,
so those faults come in passages from ``passages.toml``, with random figures.
"""

import datetime
import re
import tomllib
from collections import Counter
from pathlib import Path

from docmile.document import read_document
from tests.support.prose import prose_json

PASSAGES = tomllib.loads((Path(__file__).parent / "passages.toml").read_text("utf-8"))

IN_WORDS = re.compile(
    r"(?i)\b(?:one|two|three|five|six|ten|twelve|\w+teen|\w+ty(?:-\w+)?|dos|tres|cinco|diez|quince"
    r"|treinta) \((\d{1,2})\)"
)
LABEL = re.compile(r"\s*(?:(?i:art[ií]culo|article|section) )?(\d{1,2})(?:\.?\s|\.?$)")
NUMBERED = re.compile(r"\s*(?:(?i:art[ií]culo|article) (\d+)\b|(\d+)\.\s|\(?([b-g])\)\s)")
CITED = re.compile(r"(?<=\S[ '’])(?i:artículo|article|section|clause|paragraph) (\d{1,2})\b")
OF_ANOTHER = re.compile(
    r"[^ ]*(?: .{0,40}?)?,? (?:de|del|of|d['’])(?! ?(?:this|est[ae]|presente|aquest))"
)
DATE = re.compile(
    r"\b\d\d? (?:de |d['’])(?:enero|marzo|mayo|julio|octubre|diciembre|gener|març|maig|juliol)\b"
    r"|\b(?:January|March|May|July|August|October|December) \d\d?\b"
)
NO_SUCH_DAY = {
    "es": ["31 de abril", "30 de febrero", "31 de septiembre"],
    "ca": ["31 de juny", "30 de febrer", "31 de novembre"],
    "en": ["June 31", "February 30", "November 31"],
}
CLOSED = re.compile(r"\([^()]{8,}(\))|“[^“”]+(”)|«[^«»]+(»)")
DEFINED = re.compile(r"""["“]([A-Z][a-z]+(?: [A-Z][a-z]+)*)["”](?:\)| means| shall mean)""")
VARIANTS = {"Information": "Data", "Party": "Entity", "Period": "Term", "Date": "Day"}
VARIANTS |= {"Receiving": "Receiver", "Disclosing": "Disclosure", "Data": "Information"}
COMPANY = re.compile(r"([A-Z]\w+,? )(Inc\b\.?|LLC|Ltd\b\.?|Limited|Corporation|S\.A\.)(?! [A-Z])")


def with_text(document, id_, text):
    """A copy in which one paragraph of the body has another text."""
    paragraph = document[id_]
    content = list(paragraph.container.content)
    elements = [{"textRun": {"content": f"{text}\n"}}]
    content[paragraph.position] = {"paragraph": {**paragraph.raw, "elements": elements}}
    return _with_content(document, content)


def inserted(document, passages, chance):
    """A copy with each passage before some paragraph, and the ids that each one has there."""
    paragraphs = [p for p in _body(document) if p.bullet is None]
    spots = sorted(chance.choices(paragraphs, k=len(passages)), key=lambda paragraph: paragraph.id)
    old, content, places, done, shift = spots[0].container.content, [], {}, 0, 0
    for spot, (kind, text) in zip(spots, passages.items(), strict=True):
        raw = prose_json(*text.split("\n"), "")
        count = len(read_document(raw).paragraphs)
        content += [*old[done : spot.position], *raw["body"]["content"]]
        places[kind] = range(spot.id + shift, spot.id + shift + count)
        done, shift = spot.position, shift + count
    return _with_content(document, [*content, *old[done:]]), places


def _with_content(document, content):
    lists = document.tabs[0].raw.get("lists", {})
    return read_document({"documentId": "planted", "body": {"content": content}, "lists": lists})


def _body(document):
    return [p for p in document.paragraphs if p.text.strip() and not p.container.path]


def _matches(document, pattern):
    return [(p.id, match) for p in _body(document) for match in pattern.finditer(p.text)]


def _swap(id_, match, new, group=0):
    """The paragraph's id, its new text, and the part of that to show."""
    start, end = match.span(group)
    text = match.string[:start] + str(new) + match.string[end:]
    return id_, text, text[max(start - 80, 0) : end + 60]


def words_and_figures(document, chance):
    for id_, match in _matches(document, IN_WORDS):
        yield _swap(id_, match, int(match[1]) + chance.randint(1, 30), 1)


def reference(document, chance):
    """A reference that names no other text is sent past the last clause."""
    typed = [(p.id, match) for p in _body(document) if (match := LABEL.match(p.text))]
    numbers = {int(match[1]) for _, match in typed} | set(document.item_numbers.values())
    for id_, match in _matches(document, CITED) if typed else ():
        is_own = int(match[1]) in numbers and not OF_ANOTHER.match(match.string, match.end())
        if is_own and id_ > typed[0][0]:
            yield _swap(id_, match, max(numbers) + chance.randint(1, 9), 1)


def cited_title(document, chance):
    for id_, match in _matches(document, re.compile(r"Section (\d+) \([A-Z]")):
        yield _swap(id_, match, int(match[1]) - 1 or 2, 1)


def numbering(document, chance):
    for paragraph in _body(document):
        if (match := NUMBERED.match(paragraph.text)) and (old := match[match.lastindex]) != "1":
            step = chance.choice([-1, 1, 2])
            new = int(old) + step if old.isdecimal() else chr(ord(old) + step)
            yield _swap(paragraph.id, match, new, match.lastindex)


def impossible_date(document, chance):
    for id_, match in _matches(document, DATE):
        is_catalan = re.search("gener|març|maig|juliol", match[0])
        language = "en" if match[0][0].isalpha() else "ca" if is_catalan else "es"
        yield _swap(id_, match, chance.choice(NO_SUCH_DAY[language]))


def unclosed(document, chance):
    for id_, match in _matches(document, CLOSED):
        yield _swap(id_, match, "", match.lastindex)


def unused_term(document, chance):
    for id_, match in _matches(document, DEFINED):
        yield _swap(id_, match, f"{chance.choice(['Relevant', 'Agreed', 'Core'])} {match[1]}", 1)


def defined_twice(document, chance):
    last = _body(document)[-1]
    for id_, match in _matches(document, DEFINED):
        if id_ != last.id:
            text = f"“{match[1]}” means whatever the parties may agree in writing."
            yield last.id, text, f"{text} / {match[0]}"


def term_variant(document, chance):
    for term in sorted({match[1] for _, match in _matches(document, DEFINED) if " " in match[1]}):
        words = term.split()
        others = [" ".join(VARIANTS.get(w, w) if w == old else w for w in words) for old in words]
        variants = [other for other in others if other != term]
        uses = _matches(document, re.compile(rf"(?<=[a-z] ){term}(?= [a-z])"))
        for id_, match in uses[:3] if variants else ():
            yield _swap(id_, match, chance.choice(variants))


def legal_form(document, chance):
    uses = _matches(document, COMPANY)
    counts = Counter(match[0] for _, match in uses)
    for id_, match in uses:
        if counts[match[0]] > 1:
            yield _swap(id_, match, "Ltd" if match[2] == "LLC" else "LLC", 2)


CHANGES = {
    "words against figures": ("words-and-figures", words_and_figures),
    "missing clause": ("reference", reference),
    "another's title": ("cited-title", cited_title),
    "numbering": ("numbering", numbering),
    "impossible date": ("date", impossible_date),
    "unclosed mark": ("brackets", unclosed),
    "unused term": ("unused-term", unused_term),
    "term defined twice": ("term-defined-twice", defined_twice),
    "term in a variant": ("term-variant", term_variant),
    "legal form": ("party-name", legal_form),
}


def _values(chance, language, faulty):
    """Figures that agree. With ``faulty``, each name that ends in ``_`` is a slip."""

    def slip(value, least=3, most=12):
        step = max(round(value * chance.randint(least, most) / 100), 2)
        return value + faulty * chance.choice([-1, 1]) * step

    def day(date):
        month = PASSAGES["months"][language][date.month - 1]
        return f"{date.day} {month} {'de ' * (language != 'en')}{date.year}"

    a, b, c = (chance.randint(12, 900) * 100 for _ in range(3))
    rate, share, growth = chance.choice([10, 21]), chance.randint(2, 30), chance.randint(8, 60)
    units, price, count = chance.randint(3, 90), chance.randint(11, 95), chance.randint(3, 5)
    first, second = chance.choice([20, 25, 30]), chance.choice([30, 40, 45])
    present, against, years = chance.randint(9, 25), chance.randint(2, 4), chance.randint(2, 4)
    start = datetime.date(chance.randint(2020, 2030), chance.randint(1, 12), chance.randint(2, 28))
    end = start.replace(year=start.year + years, day=start.day - 1)
    dni, account = chance.randint(10**7, 10**8 - 9), chance.randint(10**19, 10**20 - 9)
    iban = f"ES{98 - int(f'{account}142800') % 97:02}{account + faulty}"
    tax = a * rate // 100
    figures = {
        "a": a, "b": b, "c": c, "a_": slip(a), "ab": a + b, "bc": b + c, "ac_": slip(a + c),
        "abc_": slip(a + b + c), "rate": rate, "tax": tax, "tax_": slip(tax), "gross": a + tax,
        "gross_": slip(a + tax, 1, 5), "share": share, "part_": slip(a * share // 100),
        "grown": a * (100 + growth) // 100, "growth_": slip(growth, 20, 40), "units": units,
        "price": price, "cost_": slip(units * price), "first": first, "second": second,
        "third_": 100 - first - second + faulty * chance.choice([-10, 5, 10]), "present": present,
        "against": against, "favour_": present - against + faulty * chance.randint(1, 3),
    }  # fmt: skip
    numbers, mark = PASSAGES["numbers"][language], "," if language == "en" else "."
    names = ["Anna Roig", "Luis Gil", "Tom Hale", "Eva Mir", "Pau Sala"][:count]
    return {name: f"{value:,}".replace(",", mark) for name, value in figures.items()} | {
        "word": numbers[count],
        "count_": numbers[count + faulty * chance.choice([-1, 1])],
        "digit_": count + faulty,
        "names": f"{', '.join(names[:-1])} {PASSAGES['and'][language]} {names[-1]}",
        "bullets": "\n".join(f"- {name}" for name in names),
        "start": day(start),
        "years": numbers[years],
        "end_": day(end.replace(year=end.year + faulty * chance.choice([-1, 1]))),
        "later_": day(start + datetime.timedelta(chance.randint(20, 300) * (1 - 2 * faulty))),
        "nif_": f"{dni + faulty}{'TRWAGMYFPDXBNJZSQVHLCKE'[dni % 23]}",
        "iban_": " ".join(re.findall(".{4}", iban)),
    }


def _writer(wordings):
    def write(chance, language, half, faulty):
        return chance.choice(wordings[language][half::2]).format(
            **_values(chance, language, faulty)
        )

    return write


INSERTIONS = {kind: (entry["rule"], _writer(entry)) for kind, entry in PASSAGES["kinds"].items()}
