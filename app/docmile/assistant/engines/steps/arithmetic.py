"""Exact arithmetic for a model, which is bad at it."""

import ast
import operator
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal, localcontext

_DIGITS = 40
_OPERATORS: dict[type[ast.AST], Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def calculate(expression: str) -> str:
    """The value of numbers joined by ``+ - * / **``, brackets and ``round(x, places)``.

    Raises ``ValueError`` for anything else. Halves round up, as they do in accounts.
    """
    source = expression.strip()
    try:
        with localcontext(prec=_DIGITS, Emax=100, Emin=-100):
            return f"{_value(ast.parse(source, mode='eval').body, source).normalize():f}"
    except (SyntaxError, ArithmeticError, RecursionError, MemoryError):
        raise ValueError(expression) from None


def _value(node: ast.expr, source: str) -> Decimal:
    match node:
        case ast.Constant(int() | float()):
            # From its text, since Python has already read 0.1 as a float.
            return Decimal(ast.get_source_segment(source, node) or "")
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(operand, source))
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(left, source), _value(right, source))
        case ast.Call(ast.Name("round"), [number, *places], []) if len(places) <= 1:
            unit = Decimal(1).scaleb(-_value(places[0], source) if places else 0)
            return _value(number, source).quantize(unit, ROUND_HALF_UP)
    raise ValueError(source)
