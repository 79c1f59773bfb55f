"""The five languages: how to recognise and parse each."""

import ast
import keyword
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib import import_module

from tree_sitter import Language, Node, Parser

_FILENAME = "<code in a document>"
_ASTRAL = re.compile("[\ud800-\udfff\U00010000-\U0010ffff]")
_CURLY = re.compile("[“”‘’«»–—]")
_CALL_OR_ASSIGNMENT = re.compile(r"\w\(|[\w\]] [-+*/]?= \S|;[ \t]*$", re.MULTILINE)

# Python warns of oddities in what it parses, and they are not ours to print.
warnings.filterwarnings("ignore", module=_FILENAME)


@dataclass(frozen=True)
class CodeGrammar:
    name: str
    loader: str
    """The module and function that give tree-sitter's language."""
    signs: str
    """A pattern for what is typical of the language."""
    reserved: str
    """Words that cannot be names, which tree-sitter lets pass where no keyword would fit."""


_RESERVED = (
    "break case catch class const continue default do else enum false for if new return switch "
    "this throw true try void while "
)
_TYPES = "char double float goto int long private protected public short static volatile "
_SCRIPT_RESERVED = _RESERVED + (
    "debugger delete export extends finally function import in instanceof null super "
    "typeof var with"
)
_SCRIPT_SIGNS = (
    r"\bfunction\b[ *\w]*\( | \b(const|let|var)[ ](\w+[ ]*[=:;]|[{\[]) | => | [=!]== | \bconsole\."
    r"| ^export[ ] | [ ]from[ ]['\"] | \bconstructor\("
)
PYTHON = CodeGrammar(
    "Python",
    "tree_sitter_python.language",
    r"^[ \t]*(def|async[ ]def)[ ]\w+\( | ^[ \t]*(class|if|elif|else|for|while|with|try)\b.*:[ ]*$"
    r"| ^from[ ][\w.]+[ ]import[ ] | ^import[ ][\w.]+([ ]as[ ]\w+)?$"
    r"| \bself\. | \b(None|True|False)\b",
    " ".join(keyword.kwlist),
)
JAVASCRIPT = CodeGrammar(
    "JavaScript", "tree_sitter_javascript.language", _SCRIPT_SIGNS, _SCRIPT_RESERVED
)
TYPESCRIPT = CodeGrammar(
    "TypeScript",
    "tree_sitter_typescript.language_typescript",
    _SCRIPT_SIGNS + r"| :[ ]?(string|number|boolean|void|any|unknown)\b | ^(interface|type)[ ]\w+",
    _SCRIPT_RESERVED,
)
JAVA = CodeGrammar(
    "Java",
    "tree_sitter_java.language",
    r"\b(public|private|protected)[ ](?!\w+[ ]*[:(=]) | \bSystem\. | \b(String|boolean|final)[ \[]"
    r"| ^(import|package)[ ][\w.*]+; | @Override | \bthrows[ ] | \b(int|void|double|long)[ ]\w",
    _RESERVED + _TYPES + "abstract assert boolean byte extends final finally implements import "
    "instanceof interface native null package super synchronized throws transient",
)
CPP = CodeGrammar(
    "C++",
    "tree_sitter_cpp.language",
    r"^\#(include|define|pragma) | \bstd:: | \b(public|private|protected): | \btemplate[ ]?< | ^};"
    r"| \w->\w | \b(bool|auto|struct|namespace)[ ] | \b(int|void|double|long)[ *&]+\w",
    _RESERVED + _TYPES + "and auto bool delete explicit extern friend inline namespace not nullptr "
    "operator or register signed sizeof struct template typedef typename union unsigned "
    "using virtual",
)
GRAMMARS = (PYTHON, JAVASCRIPT, TYPESCRIPT, JAVA, CPP)


class Syntax:
    """Some code as one grammar reads it. Offsets count code points."""

    def __init__(self, source: str, grammar: CodeGrammar) -> None:
        self.source, self.grammar = source, grammar

    @cached_property
    def root(self) -> Node:
        # With each character one UTF-16 unit, an offset is half of tree-sitter's byte offset.
        units = _ASTRAL.sub("ª", self.source).encode("utf-16-le")
        return Parser(_language(self.grammar)).parse(units, encoding="utf16le").root_node

    @cached_property
    def parses(self) -> bool:
        if (self.grammar is PYTHON and not _is_python(self.source)) or self.root.has_error:
            return False
        # Some grammars take any character beyond ASCII for a letter, curly quotes too.
        holders = (self.node_at(*quote.span()) for quote in _CURLY.finditer(self.source))
        return not any(node and node.type.endswith("identifier") for node in holders)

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
    return any(Syntax(source, grammar).parses for grammar in _rivals(before))


@lru_cache(maxsize=8)
def _rivals(syntax: Syntax) -> list[CodeGrammar]:
    """The other languages that read the code, and of which it is as typical."""
    scores = _scores(syntax.source)
    others = (
        g for g in GRAMMARS if g is not syntax.grammar and scores[g] >= scores[syntax.grammar]
    )
    return [grammar for grammar in others if Syntax(syntax.source, grammar).parses]


@lru_cache(maxsize=8)
def _scores(source: str) -> dict[CodeGrammar, int]:
    flags = re.VERBOSE | re.MULTILINE
    return {grammar: len(re.findall(grammar.signs, source, flags)) for grammar in GRAMMARS}


@cache
def _language(grammar: CodeGrammar) -> Language:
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
