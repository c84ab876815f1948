"""Works the recipes' own formulas on arrays of doubles, for many rounding habits at once."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from longhand.checking.habits import Habits
from longhand.core.columns import Column
from longhand.core.expressions import EXACT, Arithmetic, Call, Expression, Function, LookUp
from longhand.core.numbers import as_float
from longhand.core.working import Working
from longhand.recipes.lookups import AREAS, QUANTILES
from longhand.solver import tails

_ON_ARRAYS: dict[str, Callable[..., Any]] = {
    "sqrt": np.sqrt,
    "ln": np.log,
    "log10": np.log10,
    "exp": np.exp,
    "abs": np.abs,
    "total": lambda column: column.sum(axis=1, keepdims=True),
    "dot": lambda one, other: (one * other).sum(axis=1, keepdims=True),
    "count": lambda column: np.array([[float(column.shape[1])]]),
    "cell": lambda column, position: column[:, position : position + 1],
    "in_order": lambda column: np.sort(column, axis=1),
    "in_every_row": lambda value, column: value + 0 * column,
    "signed_like": np.copysign,
    "exceeds": lambda size, threshold: np.where(np.isnan(size - threshold), np.nan, size > threshold),
}


def as_array(value: object) -> np.ndarray:
    """A decision is 1 for reject and 0 for retain. What has no value is NaN."""
    if isinstance(value, Column):
        return np.array([value.floats()])
    if isinstance(value, str):
        return np.array([[float(value == "reject")]])
    return np.array([[as_float(value) if isinstance(value, Fraction) else math.nan]])


class OnArrays(Arithmetic):
    """Some habits round the squares and roots within a line."""

    def __init__(self, habits: Habits) -> None:
        self.habits = habits

    def power(self, base: Any, exponent: int) -> Any:
        return self.habits.carried(base**exponent, "inner", None)

    def constant(self, value: Fraction) -> Any:
        return as_array(value)

    def call(self, function: Function, arguments: list[Any]) -> Any:
        if function.name == "sqrt":
            return self.habits.carried(np.sqrt(arguments[0]), "inner", None)
        if on_arrays := _ON_ARRAYS.get(function.name, function.in_doubles):
            return on_arrays(*arguments, *function.settings)
        rows = list(map(tuple, np.hstack(np.broadcast_arrays(*arguments)).tolist()))
        results = {row: _one_look_up(function, row) for row in set(rows)}
        return np.array([results[row] for row in rows])[:, None]


def _one_look_up(function: Function, arguments: tuple[float, ...]) -> float:
    try:
        if function in AREAS:
            return float(function.exact(*arguments, tail=_quick_tail))
        if function in QUANTILES:
            return float(function.exact(*arguments, quantile=_quick_quantile))
        return float(
            as_array(function.exact(*(Fraction(f"{each:.15g}") for each in arguments), *function.settings))[0, 0]
        )
    except (ArithmeticError, ValueError):
        return math.nan


def _quick_tail(f: float, df1: float, df2: float) -> float:
    return tails.f_tail(float(f), float(df1), min(float(df2), tails.INFINITE_DF))


def _quick_quantile(area: float, df1: float, df2: float) -> Fraction:
    return Fraction(tails.f_critical(float(area), float(df1), min(float(df2), tails.INFINITE_DF)))


class _Settled(Expression):
    def __init__(self, array: np.ndarray) -> None:
        self.array = array

    def evaluate(self, look_up: LookUp, arithmetic: Arithmetic = EXACT) -> Any:
        return self.array


def replayable(formula: Expression, working: Working) -> Expression:
    """`formula` with its true value in place of each part that is not replayed, such as an entry of an inverse."""
    if (
        isinstance(formula, Call)
        and not _ON_ARRAYS.get(formula.function.name, formula.function.in_doubles)
        and not (formula.scalar and formula.operands)
    ):
        try:
            return _Settled(as_array(formula.evaluate(working.value)))
        except (ArithmeticError, LookupError, AttributeError, TypeError):  # it, or one of its inputs, has no value
            return _Settled(as_array(None))
    parts = [replayable(part, working) for part in formula.operands]
    return (
        formula if all(new is old for new, old in zip(parts, formula.operands, strict=True)) else formula.rebuilt(parts)
    )
