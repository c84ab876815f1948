"""The values of a derived variable, such as log(Area) or I(x^2), for the data's rows or for a new case."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Context
from fractions import Fraction

from longhand.core import limits
from longhand.core.columns import Column
from longhand.core.errors import InputError, listed, quoted
from longhand.core.numbers import apply_transcendental, square_root
from longhand.data.grammar import (
    Call,
    Chain,
    Name,
    Negative,
    Node,
    Number,
    names_in,
    number_text,
    require_small_power,
    unbracketed,
    written,
)

_LARGEST_EXPONENT = 2 * limits.EXPONENT
_LARGEST = 10**_LARGEST_EXPONENT
_LARGEST_LOG = 231
_LONGEST_EXACT_BITS = 4000
_TOO_LARGE = f"the result is beyond the limit of 1e{_LARGEST_EXPONENT}"
_TOO_SMALL = f"the result is below the limit of 1e-{_LARGEST_EXPONENT}"
_CHANGE_UNITS = "Use other units, or a lower power."
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def plain_number(number: Fraction) -> str:
    """A value as R labels it, to at most 15 digits."""
    return number_text(Context(prec=15).divide(number.numerator, number.denominator))


class Calculator:
    """Works row by row over `columns`. `rows` are the user's row numbers, or None for one new case."""

    def __init__(self, columns: Mapping[str, Column], rows: Sequence[int] | None) -> None:
        self.columns = columns
        self.rows = rows
        self.field = "predict" if rows is None else "model"
        self.size = 1 if rows is None else len(rows)
        self.means: dict[Node, Fraction] = {}
        self.sds: dict[Node, Fraction] = {}

    def for_new_case(self, values: Mapping[str, Fraction]) -> "Calculator":
        """A new case is centred and scaled by the data's means and SDs, not by its own."""
        calculator = Calculator({name: Column.of([value]) for name, value in values.items()}, None)
        calculator.means, calculator.sds = self.means, self.sds
        return calculator

    def values(self, node: Node) -> Column:
        if isinstance(node, Name):
            return self.columns[node.text]
        if isinstance(node, Number):
            return self._repeated(Fraction(node.value))
        if isinstance(node, Negative):
            return -self.values(node.inside)
        if isinstance(node, Call):
            return self.bounded(self._function(node), node)
        result = self.values(node.first)
        for sign, operand in node.rest:
            other = self.values(operand)
            if sign == "/":
                self._refuse(node, other, lambda cell: cell == 0, "it divides by zero")
            combined = self._power(node, result, other) if sign == "^" else _ARITHMETIC[sign](result, other)
            result = self.bounded(combined, node)
        return result

    def bounded(self, column: Column, node: Node) -> Column:
        """Refuse a column too large or too small to square in doubles, and stop its digits from multiplying."""
        size, ceiling = max(map(abs, column.numerators), default=0), _LARGEST * column.denominator
        if size > ceiling:
            self._refuse(node, column, lambda cell: abs(cell) > ceiling, _TOO_LARGE, _CHANGE_UNITS)
        if 0 < size * _LARGEST < column.denominator:
            self._refuse(node, column, bool, _TOO_SMALL, _CHANGE_UNITS)
        if column.denominator.bit_length() > _LONGEST_EXACT_BITS:
            return Column(column.numerators, column.denominator, approximate=True)
        return column

    def _repeated(self, number: Fraction) -> Column:
        one = Column.of([number])
        return Column(one.numerators * self.size, one.denominator, one.approximate)

    def _function(self, node: Call) -> Column:
        inside = self.values(node.inside)
        if node.function in ("log", "log10", "log2"):
            advice = f"If zeros belong in the data, a common remedy is {node.name}(x + 1)."
            zeros_only = self.rows is not None and min(inside.numerators, default=0) == 0
            reason = "only a number above zero has a logarithm"
            self._refuse(node, inside, lambda cell: cell <= 0, reason, advice if zeros_only else "")
            logs = inside.transcendental("log10" if node.function == "log10" else "ln")
            return logs / apply_transcendental("ln", Fraction(2)) if node.function == "log2" else logs
        if node.function == "sqrt":
            self._refuse(node, inside, lambda cell: cell < 0, "a negative number has no square root")
            return inside.square_root()
        if node.function == "exp":
            return self._exponential(node, inside)
        if node.function == "mean":
            return self._repeated(self._mean(node.inside, inside))
        if node.function == "scale":
            deviations = inside - self._mean(node.inside, inside)
            return deviations / self._sd(node, deviations)
        return inside

    def _mean(self, node: Node, column: Column) -> Fraction:
        if node not in self.means:
            self.means[node] = column.total() / len(column)
        return self.means[node]

    def _sd(self, node: Call, deviations: Column) -> Fraction:
        if node not in self.sds:
            if not any(deviations.numerators):
                raise InputError(
                    f"{quoted(written(node))} cannot be worked out: {quoted(written(node.inside))} is the same "
                    "in every row, so its standard deviation is zero. Take it out of the model.",
                    "model",
                )
            self.sds[node] = square_root(deviations.dot(deviations) / (len(deviations) - 1))
        return self.sds[node]

    def _exponential(self, node: Node, logs: Column) -> Column:
        ceiling = _LARGEST_LOG * logs.denominator
        self._refuse(node, logs, lambda cell: cell > ceiling, _TOO_LARGE, _CHANGE_UNITS)
        largest = logs.largest()
        if largest < -_LARGEST_LOG:
            self._refuse(node, logs, bool, _TOO_SMALL, _CHANGE_UNITS)
        if largest >= -1:
            return logs.transcendental("exp")
        # A column holds a fixed number of decimals, which tiny values would spend on zeros.
        return (logs - largest).transcendental("exp") * apply_transcendental("exp", largest)

    def _power(self, node: Chain, base: Column, exponents: Column) -> Column:
        zero_rows = [row for row, cell in enumerate(base.numerators) if cell == 0]
        self._refuse_rows(node, (row for row in zero_rows if exponents.numerators[row] < 0), "it divides by zero")
        exponent = None if names_in(unbracketed(node.rest[0][1])) else exponents[0]
        if exponent is not None:
            require_small_power(int(exponent), self.field)
            if exponent.denominator == 1:
                return base**exponent
        self._refuse(node, base, lambda cell: cell < 0, "a negative number can be raised only to a fixed whole power")
        if exponent is not None and exponent.denominator == 2:
            return base.square_root() ** exponent.numerator
        # x^k is exp(k ln x), except where x is zero.
        positive = Column([cell or base.denominator for cell in base.numerators], base.denominator)
        powers = self._exponential(node, positive.transcendental("ln") * exponents)
        kept = [int(cell != 0 or k == 0) for cell, k in zip(base.numerators, exponents.numerators, strict=True)]
        return powers * Column(kept)

    def _refuse(self, node: Node, column: Column, is_bad: Callable[[int], bool], reason: str, advice: str = "") -> None:
        self._refuse_rows(node, (row for row, cell in enumerate(column.numerators) if is_bad(cell)), reason, advice)

    def _refuse_rows(self, node: Node, bad_rows: Iterable[int], reason: str, advice: str = "") -> None:
        positions = list(bad_rows)
        if not positions:
            return
        first, others = positions[0], len(positions) - 1
        names = [name for name in names_in(node) if name in self.columns][:4]
        cells = listed(f"{quoted(name)} is {plain_number(self.columns[name][first])}" for name in names)
        where = f", where {cells}" if cells else ""
        if self.rows is None:
            place, advice = "for the prediction", "Predict from another value."
        else:
            place, advice = f"in row {self.rows[first]}", advice or "Correct the data, or change the model."
        more = f" The same goes for {others:,} more {'row' if others == 1 else 'rows'}." if others else ""
        raise InputError(f"{quoted(written(node))} has no value {place}{where}: {reason}.{more} {advice}", self.field)
