"""Sets a worked sheet's values beside the independent solver's."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from longhand.core.columns import Column
from longhand.core.numbers import as_float
from longhand.core.problem import Problem
from longhand.core.sheet import Sheet

if TYPE_CHECKING:
    from longhand.solver.agreement import Comparison


def compared(problem: Problem, sheet: Sheet) -> "dict[str, Comparison]":
    solver = problem.solver() if problem.solver else None
    if solver is None:
        return {}
    from longhand.solver.agreement import compare

    rows = enumerate(sheet.coefficients)
    keys = {f"{name}.{place}": quantity.key for place, row in rows for name, quantity in row.by_column.items()}

    def by_hand(key: str) -> Any:
        step = sheet.steps.get(keys.get(key, key))
        value = step.value if step else None
        if isinstance(value, Column):
            return value.floats()
        if isinstance(value, tuple):
            return [as_float(item) for item in value]
        return as_float(value) if isinstance(value, Fraction) else None

    return {keys.get(key, key): comparison for key, comparison in compare(solver, by_hand).items()}
