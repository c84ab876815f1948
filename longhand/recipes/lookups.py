"""What a student looks up in a table: critical values and p values, as functions for formulas."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from longhand.core.expressions import Function
from longhand.core.numbers import square_root
from longhand.recipes.distributions import INFINITE_DF, f_quantile, f_tail, f_tail_roughly

_ONE = Fraction(1)


# Each takes the F tail or quantile to use, so that the homework checker can try many values with a quicker one.
Tail = Callable[[Any, Any, Any], Any]


def _f_above(f: Fraction, df1: Fraction, df2: Fraction, tail: Tail = f_tail) -> Any:
    return tail(f, df1, df2)


def _t_two_tails(t: Fraction, df: Fraction = INFINITE_DF, tail: Tail = f_tail) -> Any:
    return tail(t**2, _ONE, df)


def _t_above(t: Fraction, df: Fraction, tail: Tail = f_tail) -> Any:
    half = _t_two_tails(t, df, tail) / 2
    return half if t > 0 else 1 - half


def _t_below(t: Fraction, df: Fraction, tail: Tail = f_tail) -> Any:
    return _t_above(-t, df, tail)


def _chi_square_above(value: Fraction, df: Fraction, tail: Tail = f_tail) -> Any:
    return tail(value / df, df, INFINITE_DF)


def _f_with_above(area: Fraction, df1: Fraction, df2: Fraction, quantile: Tail = f_quantile) -> Any:
    return quantile(area, df1, df2)


def _t_with_above(area: Fraction, df: Fraction = INFINITE_DF, quantile: Tail = f_quantile) -> Fraction:
    if 2 * area == 1:
        return Fraction(0)
    size = square_root(quantile(2 * min(area, 1 - area), _ONE, df))
    return size if 2 * area < 1 else -size


def _area(name: str, symbol: str, area: Callable[..., Any]) -> Function:
    def roughly(*arguments: float) -> float | None:
        try:
            return float(area(*arguments, tail=lambda f, df1, df2: f_tail_roughly(f, float(df1), float(df2))))
        except ArithmeticError:
            return None

    return Function(name, symbol, area, "number", roughly=roughly)


critical_f = Function("critical_f", "F(#1; #2, #3)", _f_with_above, "number")
"""(the area above, the top df, the bottom df)"""
critical_t = Function("critical_t", "t(#1; #2)", _t_with_above, "number")
"""(the area above, df). For two tails the area is α / 2."""
critical_z = Function("critical_z", "z(#1)", _t_with_above, "number")
critical_chi_square = Function(
    "critical_chi_square", "χ²(#1; #2)", lambda area, df: df * f_quantile(area, df, INFINITE_DF), "number"
)

area_above_f = _area("area_above_f", "P(F(#2, #3) > #1)", _f_above)
area_beyond_t = _area("area_beyond_t", "P(|t(#2)| > |#1|)", _t_two_tails)
area_above_t = _area("area_above_t", "P(t(#2) > #1)", _t_above)
area_below_t = _area("area_below_t", "P(t(#2) < #1)", _t_below)
area_beyond_z = _area("area_beyond_z", "P(|z| > |#1|)", _t_two_tails)
area_above_chi_square = _area("area_above_chi_square", "P(χ²(#2) > #1)", _chi_square_above)

QUANTILES = critical_f, critical_t, critical_z
AREAS = area_above_f, area_beyond_t, area_above_t, area_below_t, area_beyond_z, area_above_chi_square
PRINTED_TABLES: dict[str, tuple[int, ...]] = {
    "critical_f": (1, 2),
    "critical_t": (1,),
    "critical_z": (),
    "critical_chi_square": (),
}
"""The look-ups that books print, each with the positions of the df at which a table skips rows."""
