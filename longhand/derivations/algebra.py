"""The recipes' own formulas, worked on SymPy symbols in place of numbers.

A symbol is named by its quantity's key. A column's symbol stands for its value in any one row, so whatever is shown
here holds for any number of rows.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any

import sympy

from longhand.core.expressions import Arithmetic, Expression, Function
from longhand.core.quantities import Book, Quantity
from longhand.core.working import Working

Symbolic = Any
"""A SymPy expression. SymPy has no type annotations."""


def symbol_of(quantity: Quantity) -> Symbolic:
    never_negative = quantity.within.lowest is not None and quantity.within.lowest >= 0
    return sympy.Symbol(quantity.key, positive=True) if never_negative else sympy.Symbol(quantity.key, real=True)


class Total(sympy.Function):  # type: ignore[misc]
    """Σ: its argument added up over the rows."""

    def _eval_derivative(self, variable: Symbolic) -> Symbolic:
        return Total(self.args[0].diff(variable))


class Algebra(Arithmetic):
    """Writes a book's quantities in terms of `known` ones, by key. Columns and their totals otherwise stay symbols."""

    def __init__(self, book: Book, known: Mapping[str, Symbolic] = {}) -> None:
        self.book, self.known = book, dict(known)
        self.columns = [each for each in book.values() if each.shape == "column" and not each.routes]
        self._working = Working(book, dict.fromkeys([*known, *(key for key in book if not book[key].routes)]))
        self._rows = [symbol_of(column) for column in self.columns]
        self._totals = {sympy.Integer(1): book["n"]}
        for each in book.values():
            if each.key.startswith("sum_"):
                self._totals[self.worked(each.routes["usual"].operands[0])] = each

    def value(self, quantity: Quantity) -> Symbolic:
        quantity = self.book.get(quantity.key, quantity)
        if quantity.key not in self.known:
            if not quantity.routes or any(quantity is total for total in self._totals.values()):
                return symbol_of(quantity)
            if not self._working.reaches(quantity):
                raise LookupError(f"No route leads to {quantity.key}.")
            self.known[quantity.key] = self.worked(self._working.formulas[quantity.key])
        return self.known[quantity.key]

    def worked(self, formula: Expression) -> Symbolic:
        result = formula.evaluate(self.value, self)
        return result if formula.shape != "number" else sympy.factor(result)

    def constant(self, value: Fraction) -> Symbolic:
        return sympy.Rational(value)

    def call(self, function: Function, arguments: list[Symbolic]) -> Symbolic:
        """A function with no algebra of its own, such as a table look-up, is equal only on equal arguments."""
        rules: dict[str, Callable[..., Symbolic]] = {
            "total": self.total,
            "count": lambda _: self.total(sympy.Integer(1)),
            "sqrt": lambda square: sympy.sqrt(sympy.factor(square)),
            "abs": sympy.Abs,
            "signed_like": lambda size, model: size * sympy.sign(model),
        }
        return rules.get(function.name, sympy.Function(function.name))(*arguments)

    def total(self, row: Symbolic) -> Symbolic:
        """Multiply out, and add up each term by itself: Σ(a + bX) is N·a + b·ΣX."""
        terms = sympy.Poly(row, *self._rows).terms()
        products = [(sympy.Mul(*map(sympy.Pow, self._rows, powers)), factor) for powers, factor in terms]
        return sympy.Add(*(factor * self.value(self._totals[product]) for product, factor in products))

    def multiplied_out(self, expression: Symbolic) -> Symbolic:
        return expression.replace(Total, self.total)

    def resolved(self, expression: Symbolic) -> Symbolic:
        """`expression` with each quantity's symbol replaced by what it is in terms of the known ones."""
        named = {each: self.value(self.book[each.name]) for each in expression.free_symbols}
        return self.multiplied_out(expression.xreplace(named))


def any_data(book: Book, sign: int = 1) -> Algebra:
    """The book's quantities for any data with a unique, imperfect fit. `sign` is that of the first sum of products.

    Each column is its mean plus a mixture of uncorrelated parts: one that is its own, and those of the columns
    before it. All data can be written so, and it lets SymPy see that each sum of squares is positive.
    """
    plain = Algebra(book)
    rows = sorted(map(symbol_of, plain.columns), key=str)
    n = len(rows) + sympy.Symbol("spare_rows", positive=True)
    means = {row: sympy.Symbol(f"centre_{row}", real=True) for row in rows}

    def weight(row: Symbolic, part: Symbolic) -> Symbolic:
        if rows.index(part) > rows.index(row):
            return 0
        if (row, part) == (rows[-1], rows[0]):
            return sign * sympy.Symbol("link", positive=True)
        return sympy.Symbol(f"{part}_in_{row}", **{"positive" if row == part else "real": True})

    totals = {row: n * means[row] for row in rows}
    for first, second in combinations_with_replacement(rows, 2):
        shared = sum(weight(first, part) * weight(second, part) for part in rows)
        totals[first * second] = n * means[first] * means[second] + shared
    known = {plain.total(product).name: value for product, value in totals.items()}
    return Algebra(book, {"n": n, "k": sympy.Integer(len(rows) - 1), **known})


def rearranged(subjects: Mapping[Quantity, Quantity], route: str) -> dict[Symbolic, Symbolic]:
    """Each key's formula, solved for the quantity that goes with it."""
    return {
        symbol_of(subject): sympy.solve(symbol_of(own) - own.routes[route].evaluate(symbol_of), symbol_of(subject))[0]
        for own, subject in subjects.items()
    }


def are_equal(first: Symbolic, second: Symbolic) -> bool:
    difference = first - second
    return bool(difference == 0 or sympy.cancel(difference) == 0)
