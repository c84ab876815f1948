"""What a student looks up in a table: critical values and p values, as functions for formulas."""

from fractions import Fraction

from longhand.core.expressions import Function
from longhand.core.numbers import square_root
from longhand.recipes.distributions import INFINITE_DF, f_quantile, f_tail

_ONE = Fraction(1)


def _t_two_tails(t: Fraction, df: Fraction = INFINITE_DF) -> Fraction:
    return f_tail(t**2, _ONE, df)


def _t_above(t: Fraction, df: Fraction) -> Fraction:
    half = _t_two_tails(t, df) / 2
    return half if t > 0 else 1 - half


def _t_with_above(area: Fraction, df: Fraction = INFINITE_DF) -> Fraction:
    if 2 * area == 1:
        return Fraction(0)
    size = square_root(f_quantile(2 * min(area, 1 - area), _ONE, df))
    return size if 2 * area < 1 else -size


critical_f = Function("critical_f", "F(#1; #2, #3)", f_quantile, "number")
"""(the area above, the top df, the bottom df)"""
critical_t = Function("critical_t", "t(#1; #2)", _t_with_above, "number")
"""(the area above, df). For two tails the area is α / 2."""
critical_z = Function("critical_z", "z(#1)", _t_with_above, "number")
critical_chi_square = Function(
    "critical_chi_square", "χ²(#1; #2)", lambda area, df: df * f_quantile(area, df, INFINITE_DF), "number"
)

area_above_f = Function("area_above_f", "P(F(#2, #3) > #1)", f_tail, "number")
area_beyond_t = Function("area_beyond_t", "P(|t(#2)| > |#1|)", _t_two_tails, "number")
area_above_t = Function("area_above_t", "P(t(#2) > #1)", _t_above, "number")
area_below_t = Function("area_below_t", "P(t(#2) < #1)", lambda t, df: _t_above(-t, df), "number")
area_beyond_z = Function("area_beyond_z", "P(|z| > |#1|)", _t_two_tails, "number")
area_above_chi_square = Function(
    "area_above_chi_square", "P(χ²(#2) > #1)", lambda value, df: f_tail(value / df, df, INFINITE_DF), "number"
)

PRINTED_TABLES = {"critical_f": 2, "critical_t": 1, "critical_z": None, "critical_chi_square": None}
"""The look-ups that books print, each with the position of the df whose rows a table skips."""
