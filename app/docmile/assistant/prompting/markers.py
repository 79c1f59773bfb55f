"""The marks that give a prompt its structure, and an escape that keeps text from forging them."""

import re

SELECTED, END_SELECTED = "⟦SELECCIONAT⟧", "⟦/SELECCIONAT⟧"
GAP = "⟦…⟧"
NEED_CONTEXT = "⟦NEED_CONTEXT⟧"
_STANDING = re.compile(r"⟦/?(?:suggested|suggested deletion|struck)⟧")

_CODES = "|".join(str(ord(character)) for character in "⟦⟧{§&\n\v\f\r\x85\u2028\u2029")
_FORGERY = re.compile(
    rf"[⟦⟧\n\v\f\r\x85\u2028\u2029]|\{{(?=\{{\s*\d)|§(?<=\[§)|&(?=#(?:{_CODES});)"
)
_ESCAPED = re.compile(rf"&#({_CODES});")
_MARKER = re.compile(r"⟦[^⟦⟧]{0,40}⟧|[⟦⟧]|\{\{\s*\d+\s*\}\}|\[\[§\s*\d*(?:\]\])?")


def escape(text: str) -> str:
    """Text on one line, with whatever could pass for a marker as a character reference."""
    return _FORGERY.sub(lambda found: f"&#{ord(found[0])};", text)


def escape_lines(text: str) -> str:
    return "\n".join(map(escape, text.split("\n")))


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1])), text)


def unmarked(quotation: str) -> str:
    """A model's quotation of the document, as the document has it."""
    bare = quotation.replace(SELECTED, "").replace(END_SELECTED, "").replace(GAP, "")
    return unescape(without_standing(bare))


def without_standing(text: str) -> str:
    """Without the marks around suggested and struck text, which a model may copy with it."""
    return _STANDING.sub("", text)


def markers_in(text: str) -> list[str]:
    return _MARKER.findall(text)


def block(name: str, body: str) -> str:
    """A named part of a prompt. The body must be escaped already; an empty one gives nothing."""
    return f"⟦{name}⟧\n{body}\n⟦/{name}⟧\n\n" if body else ""
