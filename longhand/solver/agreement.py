"""Compares the longhand results with the solver's.

Doubles are the weaker side. Where the two differ, the solver is run again on data shaken in their last bits: how far
its answer then moves is how far it can be trusted, whatever the problem's conditioning.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

_ALWAYS_CLOSE = 1e-10
_SHAKE = 1e-15
_MOST_SHAKES = 40  # rounding noise comes in steps, and may need many shakes to move
_MARGIN = 100
_UNDERFLOW = 1e-290
_MOST_DIGITS = 15


class Comparison(NamedTuple):
    solver: Any
    agrees: bool
    digits: int | None
    """The significant digits that agree; None where doubles cannot tell the value from zero or from its noise."""


def compare(solve: partial[dict[str, Any]], by_hand: Callable[[str], Any]) -> dict[str, Comparison]:
    """`by_hand` gives a key's longhand value as a float or floats, or None. A list is compared as a whole."""
    comparisons = {}
    shaken: list[dict[str, Any]] = []
    with np.errstate(all="ignore"):
        for key, solved in solve().items():
            ours = by_hand(key)
            if ours is None:
                continue
            if (
                type(ours) is float
                and (miss := abs(ours - (solved := float(solved)))) < _ALWAYS_CLOSE * abs(solved) < 1e290
            ):
                comparisons[key] = Comparison(solved, True, _digits(miss, abs(solved)))
                continue
            if isinstance(ours, list) and math.isnan(sum(ours)):  # only the rows that have a value
                ours = np.where(np.isnan(ours), solved, ours)
            gap, size = _largest(np.subtract(ours, solved)), _largest(solved)
            agrees, resolved = gap <= _ALWAYS_CLOSE * size + _UNDERFLOW and size < math.inf, True
            allowed = 0.0
            for turn in range(0 if agrees else _MOST_SHAKES):
                if turn == len(shaken):
                    shaken.append(_shaken(solve, turn + 1))
                allowed = _largest([allowed, _MARGIN * _largest(np.subtract(shaken[turn][key], solved))])
                resolved = allowed <= size < math.inf
                if agrees := not resolved or gap <= allowed:
                    break
            comparisons[key] = Comparison(solved, agrees, _digits(gap, size) if resolved else None)
    return comparisons


def _digits(gap: float, size: float) -> int:
    return _MOST_DIGITS if not gap else min(int(-math.log10(gap / size)), _MOST_DIGITS) if gap < size < math.inf else 0


def _largest(values: Any) -> float:
    return abs(float(values)) if isinstance(values, float | int) else float(np.max(np.abs(values), initial=0))


def _shaken(solve: partial[dict[str, Any]], turn: int) -> dict[str, Any]:
    def shake(data: np.ndarray, salt: int) -> np.ndarray:
        wobble = np.sin(np.arange(1, data.size + 1) ** 1.5 * (turn + salt / 7)).reshape(data.shape)
        return np.asarray(data * (1 + _SHAKE * wobble * (1 + turn // 10)))

    arrays = {
        name: data for name, data in solve.keywords.items() if isinstance(data, np.ndarray) and data.dtype == float
    }
    return solve(**{name: shake(data, salt) for salt, (name, data) in enumerate(arrays.items())})
