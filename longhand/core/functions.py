"""The functions that formulas may use."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from longhand.core.columns import Column
from longhand.core.expressions import Call, Expression, Function
from longhand.core.numbers import apply_transcendental, square_root


def _transcendental(name: str) -> Callable[[Any], Any]:
    return lambda value: value.transcendental(name) if isinstance(value, Column) else apply_transcendental(name, value)


sqrt = Function("sqrt", "", lambda value: value.square_root() if isinstance(value, Column) else square_root(value))
ln = Function("ln", "ln(#1)", _transcendental("ln"))
log10 = Function("log10", "log_10(#1)", _transcendental("log10"))
exp = Function("exp", "exp(#1)", _transcendental("exp"))
absolute = Function("abs", "", abs)
CALCULATOR_KEYS = frozenset({"sqrt", "ln", "log10", "exp", "abs"})

total = Function("total", "", Column.total, "number")
count = Function("count", "", lambda column: Fraction(len(column)), "number")
in_order = Function("in_order", "", Column.sorted, "column")
in_every_row = Function("in_every_row", "", lambda value, column: column * 0 + value)
gathered = Function("gathered", "", lambda *values: values, "other")
"""Several results under one key, such as the beta weights."""
signed_like = Function("signed_like", "sign(#2)·#1", lambda size, model: -size if model < 0 else size, "number")

exceeds = Function("exceeds", "", lambda size, threshold: "reject" if size > threshold else "retain", "other")
"""A test's decision: reject when the first argument is the greater."""


def cell(column: Expression, position: int) -> Call:
    return Function("cell", "", Column.__getitem__, "number", (position,))(column)


def keyable(formula: Expression) -> bool:
    """Whether a pocket calculator can work `formula` once the numbers are put in."""
    calls = (part.function.name for part in formula.walk() if isinstance(part, Call))
    return formula.scalar and all(name in CALCULATOR_KEYS for name in calls)
