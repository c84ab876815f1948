"""Whether a row holds the totals, means or other statistics of other rows. Doubles are close enough to tell."""

import math
from collections.abc import Callable, Iterable, Sequence

from longhand.data.reading.cells import values_of

Statistic = Callable[[list[float]], float]

_LONG = 1000


def total(values: list[float]) -> float:
    return math.fsum(values)


def mean(values: list[float]) -> float:
    return total(values) / len(values)


def variance(values: list[float]) -> float:
    centre = mean(values)
    return total([(value - centre) ** 2 for value in values]) / (len(values) - 1)


def deviation(values: list[float]) -> float:
    return math.sqrt(variance(values))


def median(values: list[float]) -> float:
    return mean(sorted(values)[(len(values) - 1) // 2 : len(values) // 2 + 1])


def agreeing(columns: Iterable[list[str]], index: int, others: range, statistic: Statistic) -> int:
    """In how many columns that vary the row holds the statistic of the others, as rounded. 0 if any column differs."""
    count = 0
    for cells in columns:
        if not (stated := values_of(cells[index])):
            continue
        if statistic is total and len(others) > _LONG and _is_ordinary(float(stated[-1]), cells, others):
            return 0
        readings = _floats(cells[others.start : others.stop])
        if len(readings[0]) < 2:
            return 0
        for values in readings:
            actual = statistic(values)
            if any(abs(float(value) - actual) <= _slack(value.as_tuple().exponent, actual) for value in stated):
                count += len(set(values)) > 1 and sum(map(bool, values)) > 1
                break
        else:
            return 0
    return count


def _slack(exponent: int | str, actual: float) -> float:
    return float(0.5001 * 10.0 ** min(int(exponent), 0) + 1e-9 * abs(actual))


def _is_ordinary(stated: float, cells: list[str], others: range) -> bool:
    """Spares a long file from being added up just to learn that its last row is like the rest."""
    sample = _floats(cells[others.start : others.stop : len(others) // 100])[0]
    return abs(stated) <= 3 * max(map(abs, sample), default=0)


def _floats(cells: Sequence[str]) -> list[list[float]]:
    """The numbers among the cells, once for each decimal mark that they might have."""
    try:
        values = list(map(float, cells))
        if sum(map(abs, values)) < 1e100:
            return [values]
    except ValueError:
        pass
    readings = {cell: [float(value) for value in values_of(cell)] for cell in set(cells)}
    return [[readings[cell][end] for cell in cells if readings[cell]] for end in (0, -1)]
