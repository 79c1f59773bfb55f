"""The five languages: how to recognise and parse each."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib import import_module

from tree_sitter import Language, Node, Parser

_FILENAME = "<code in a document>"
_ASTRAL = re.compile("[\ud800-\udfff\U00010000-\U0010ffff]")
_CALL_OR_ASSIGNMENT = re.compile(r"\w\(|[\w\]] [-+*/]?= \S|;[ \t]*$", re.MULTILINE)

# Python warns of oddities in what it parses, and they are not ours to print.
warnings.filterwarnings("ignore", module=_FILENAME)


@dataclass(frozen=True)
class Grammar:
    name: str
    loader: str
    """The module and function that give tree-sitter's language."""
    signs: str
    """A pattern for what is typical of the language."""


_SCRIPT_SIGNS = (
    r"\bfunction\b[ *\w]*\( | \b(const|let|var)[ ](\w+[ ]*[=:;]|[{\[]) | => | [=!]== | \bconsole\."
    r"| ^export[ ] | [ ]from[ ]['\"] | \bconstructor\("
)
PYTHON = Grammar(
    "Python",
    "tree_sitter_python.language",
    r"^[ \t]*(def|async[ ]def)[ ]\w+\( | ^[ \t]*(class|if|elif|else|for|while|with|try)\b.*:[ ]*$"
    r"| ^from[ ][\w.]+[ ]import[ ] | ^import[ ][\w.]+([ ]as[ ]\w+)?$ | \bself\. | \b(None|True|False)\b",
)
JAVASCRIPT = Grammar("JavaScript", "tree_sitter_javascript.language", _SCRIPT_SIGNS)
TYPESCRIPT = Grammar(
    "TypeScript",
    "tree_sitter_typescript.language_typescript",
    _SCRIPT_SIGNS + r"| :[ ]?(string|number|boolean|void|any|unknown)\b | ^(interface|type)[ ]\w+",
)
JAVA = Grammar(
    "Java",
    "tree_sitter_java.language",
    r"\b(public|private|protected)[ ](?!\w+[ ]*[:(=]) | \bSystem\. | \b(String|boolean|final)[ \[]"
    r"| ^(import|package)[ ][\w.*]+; | @Override | \bthrows[ ] | \b(int|void|double|long)[ ]\w",
)
CPP = Grammar(
    "C++",
    "tree_sitter_cpp.language",
    r"^\#(include|define|pragma) | \bstd:: | \b(public|private|protected): | \btemplate[ ]?< | ^};"
    r"| \w->\w | \b(bool|auto|struct|namespace)[ ] | \b(int|void|double|long)[ *&]+\w",
)
GRAMMARS = (PYTHON, JAVASCRIPT, TYPESCRIPT, JAVA, CPP)


class Syntax:
    """Some code as one grammar reads it. Offsets count code points."""

    def __init__(self, source: str, grammar: Grammar) -> None:
        self.source, self.grammar = source, grammar
        # With each character one UTF-16 unit, an offset is half of tree-sitter's byte offset.
        units = _ASTRAL.sub("ª", source).encode("utf-16-le")
        self.root = Parser(_language(grammar)).parse(units, encoding="utf16le").root_node

    @cached_property
    def parses(self) -> bool:
        return not self.root.has_error and (self.grammar is not PYTHON or _is_python(self.source))

    def text(self, node: Node | None) -> str:
        return self.source[slice(*extent(node))] if node else ""

    def node_at(self, start: int, end: int) -> Node | None:
        """The smallest named node that holds those offsets."""
        return self.root.named_descendant_for_byte_range(2 * start, 2 * end)

    def nodes(self) -> Iterator[Node]:
        """Every named node, in the order of the text."""
        pending = [self.root]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.named_children)


def extent(node: Node) -> tuple[int, int]:
    return node.start_byte // 2, node.end_byte // 2


def ancestors(node: Node) -> Iterator[Node]:
    parent = node.parent
    while parent is not None:
        yield parent
        parent = parent.parent


@lru_cache(maxsize=8)
def detect(source: str) -> Syntax:
    """The likeliest reading: the most typical language that parses, or else the most typical."""
    scores = _scores(source)
    ranked = sorted(GRAMMARS, key=lambda grammar: -scores[grammar])
    plausible = [grammar for grammar in ranked if 2 * scores[grammar] >= scores[ranked[0]]]
    readings = (Syntax(source, grammar) for grammar in plausible)
    return next((syntax for syntax in readings if syntax.parses), None) or Syntax(source, ranked[0])


def is_program(syntax: Syntax) -> bool:
    """Whether it parses other than by luck, as a file name or ``ls -la`` does."""
    typical = _CALL_OR_ASSIGNMENT.search(syntax.source) or any(_scores(syntax.source).values())
    return bool(typical) and syntax.parses


def still_parses(before: Syntax, source: str) -> bool:
    """A short snippet can be in several languages, and may go on in any that it could have been."""
    if Syntax(source, before.grammar).parses:
        return True
    scores = _scores(before.source)
    others = (
        g for g in GRAMMARS if g is not before.grammar and scores[g] >= scores[before.grammar]
    )
    return any(Syntax(source, g).parses and Syntax(before.source, g).parses for g in others)


@lru_cache(maxsize=8)
def _scores(source: str) -> dict[Grammar, int]:
    flags = re.VERBOSE | re.MULTILINE
    return {grammar: len(re.findall(grammar.signs, source, flags)) for grammar in GRAMMARS}


@cache
def _language(grammar: Grammar) -> Language:
    module, _, function = grammar.loader.rpartition(".")
    return Language(getattr(import_module(module), function)())


def _is_python(source: str) -> bool:
    """Python's own verdict, since tree-sitter overlooks a missing indent."""
    # A method quoted without its class is indented throughout.
    indented = source.lstrip("\n").startswith((" ", "\t"))
    try:
        ast.parse(f"if True:\n{source}" if indented else source, _FILENAME)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
