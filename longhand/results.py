"""Steps as a user of the library meets them, and their values as plain Python."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from longhand.core.columns import Column
from longhand.core.digits import as_ratio
from longhand.core.entries import WorkingTable
from longhand.core.functions import keyable
from longhand.core.matrices import Matrix
from longhand.core.numbers import Approximate, Undefined, as_float
from longhand.core.working import Step
from longhand.documents.blocks import Block, Document
from longhand.documents.equations import equation, is_worth_printing
from longhand.documents.printable import Printable
from longhand.documents.report import Layout
from longhand.documents.sentences import Sentences
from longhand.documents.tables import working_table
from longhand.documents.writers.linear import calculator, linear, plain

_LONGEST_EXACT_BITS = 20_000


def as_doubles(value: Any) -> Any:
    """The nearest doubles, in lists for a column or a matrix, with None for what is undefined or too large."""
    if isinstance(value, Fraction):
        if value.denominator == 1 and abs(value.numerator) < 2**53:
            return value.numerator
        double = as_float(value)
        return double if math.isfinite(double) else None
    if isinstance(value, Column):
        cells = value.floats()
        return cells if math.isfinite(sum(cells)) else [cell if math.isfinite(cell) else None for cell in cells]
    if isinstance(value, Matrix | tuple | list):
        return [as_doubles(item) for item in (value.rows if isinstance(value, Matrix) else value)]
    return value if isinstance(value, str) else None


class WorkedStep(Printable):
    """One step of a solution. `value` is exact: a Fraction, a column or a matrix of them, a word, or None."""

    def __init__(self, step: Step, sentences: Sentences, rows: Sequence[int]) -> None:
        self._step, self._sentences, self._rows = step, sentences, rows
        self.key = step.key
        self.value: Any = None if isinstance(step.value, Undefined) else step.value

    @property
    def name(self) -> str:
        return plain(self._sentences.label(self._step.quantity))

    @property
    def purpose(self) -> str:
        return plain(self._sentences.purpose(self._step.quantity))

    @property
    def symbol(self) -> str:
        return linear(self._sentences.typesetter.symbol(self._step.quantity))

    @property
    def formula(self) -> str | None:
        formula = self._step.formula
        printed = formula is not None and (is_worth_printing(formula) or keyable(formula))
        return linear(self._sentences.typesetter.formula(formula)) if formula is not None and printed else None

    @property
    def substituted(self) -> str | None:
        """The printed line in calculator ASCII, where there is one."""
        formula = self._step.formula
        if formula is None or not isinstance(self.value, Fraction) or not keyable(formula):
            return None
        return calculator(
            self._sentences.typesetter.substituted(formula, self._sentences.lines.lines[self.key].operands)
        )

    @property
    def shown(self) -> str | None:
        """The printed result of a step that is one number."""
        return self._sentences.lines.lines[self.key].shown if isinstance(self.value, Fraction) else None

    @property
    def exact(self) -> str | None:
        """The value as a fraction, unless it is approximate."""
        value = self.value
        if not isinstance(value, Fraction) or isinstance(value, Approximate):
            return None
        return as_ratio(value) if value.denominator.bit_length() < _LONGEST_EXACT_BITS else None

    def to_dict(self) -> dict[str, Any]:
        substituted = self.substituted
        return {
            "key": self.key,
            "name": self.name or None,
            "symbol": self.symbol,
            "formula": self.formula,
            "substituted": substituted,
            "shown": None if substituted is None else self.shown,
            "exact": self.exact,
            "purpose": self.purpose or None,
        }

    def blocks(self, layout: Layout) -> list[Block]:
        blocks: list[Block] = [equation(self._step, self._sentences, layout.depth)]
        if isinstance(self.value, Column):
            rows = self._rows if len(self._rows) == len(self.value) else range(1, len(self.value) + 1)
            blocks.append(
                working_table(WorkingTable([self._step.quantity], {}, rows), self._sentences, layout.all_rows)
            )
        return blocks

    def laid_out(self, layout: Layout) -> Document:
        return layout.document("", self.blocks(layout))

    def __float__(self) -> float:
        return float(self.value)

    def __repr__(self) -> str:
        return f"<Step {self.key}: {self.shown or self.value}>"
