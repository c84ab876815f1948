"""An axis's ends, its ticks and their labels."""

import math
from typing import NamedTuple, TypeVar

from longhand.documents.charts import Axis, Italic
from longhand.documents.drawing import lettering
from longhand.documents.drawing.lettering import SIZE, SMALL
from longhand.documents.drawing.paths import Floats

Share = TypeVar("Share", float, Floats)

_MARGIN = 0.05
_MOST_DIGITS = 7
"""Ticks that would need more significant digits are counted from an origin, which the axis's name states."""
_RESOLUTION = 1e-15
"""A smaller spread than this, relative to the values, is rounding noise."""


class Scale(NamedTuple):
    start: float
    end: float
    ticks: list[float]
    labels: list[str]
    unit: str = ""
    """Follows the axis's name when the ticks are shifted, or count in a power of ten."""

    def share(self, value: Share) -> Share:
        """How far along the axis the value lies, from 0 to 1."""
        return (value - self.start) / (self.end - self.start)

    def widest(self) -> float:
        return max((lettering.width(label, SMALL) for label in self.labels), default=0)


def scale(axis: Axis, extent: tuple[float, float], length: float, across: bool, decimal_comma: bool) -> Scale:
    """The scale of an axis `length` points long. Labels that run `across` the page need room for their width."""
    if axis.categories:
        count = len(axis.categories)
        return Scale(-0.6, count - 0.4, list(range(count)), [lettering.tidy(name) for name in axis.categories])
    low, high = _ends(axis, *extent)
    # Data that run from one whole number to another, such as ratings, are probably all whole.
    whole = axis.whole or (extent[1] - extent[0] >= 2 and extent[0] % 1 == extent[1] % 1 == 0 and high - low >= 2)
    roomy = (high - low) / (length / (30 if across else 21))
    exponent = math.floor(math.log10(max(roomy, 1 if whole else 0)))
    steps = [(f, power) for power in range(exponent - 1, exponent + 3) for f in (1, 2, 5) if power >= 0 or not whole]

    def ticked(factor: int, power: int) -> Scale:
        step = factor * 10.0**power
        multiples = [k * factor for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
        return Scale(low, high, [m * 10.0**power for m in multiples], *_labels(multiples, power, decimal_comma))

    def crowded(ticks: Scale) -> bool:
        apart = length * (ticks.ticks[1] - ticks.ticks[0]) / (high - low)
        return ticks.widest() + 7 > apart if across else apart < 12

    # Start from a roomy step. Go coarser while labels collide, or finer while too few show the scale.
    choice = next(n for n, (factor, power) in enumerate(steps) if factor * 10.0**power >= 0.999 * roomy)
    fitting = ticked(*steps[choice])
    while len(fitting.ticks) > 2 and crowded(fitting) and len((coarser := ticked(*steps[choice + 1])).ticks) > 1:
        fitting, choice = coarser, choice + 1
    while len(fitting.ticks) < 3 and choice:
        finer = ticked(*steps[choice - 1])
        if len(fitting.ticks) == 2 and crowded(finer):
            break
        fitting, choice = finer, choice - 1
    return fitting._replace(start=high, end=low) if axis.reverse else fitting


def _ends(axis: Axis, low: float, high: float) -> tuple[float, float]:
    if low > high:
        low = high = 0.0
    low = low if axis.low is None else axis.low
    high = high if axis.high is None else axis.high
    margin = _MARGIN * (high - low)
    if high - low > _RESOLUTION * max(abs(low), abs(high), 1e-250):
        return low - margin * (axis.low is None), high + margin * (axis.high is None)
    margin = abs(low) / 8 if abs(low) > 1e-250 else 1.1
    return low - margin * (axis.low is None), max(low, high) + margin


def _labels(multiples: list[int], power: int, decimal_comma: bool) -> tuple[list[str], str]:
    """Labels for the ticks at `multiples` of 10^power. Whole numbers keep float noise out of them."""
    if not multiples:
        return [], ""
    notes = []
    if len(str(max(map(abs, multiples)))) > _MOST_DIGITS:
        block = 10 ** len(str(multiples[-1] - multiples[0]))
        origin = min(multiples, key=lambda m: (m % block != 0, abs(m)))
        origin = abs(origin) // block * block * (1 if origin > 0 else -1)
        multiples = [m - origin for m in multiples]
        notes.append(f"{'minus' if origin > 0 else 'plus'} {_origin(abs(origin), power, decimal_comma)}")
    leading = power + len(str(max(map(abs, multiples)))) - 1
    if leading > 6 or leading < -4:
        shift = leading // 3 * 3
        power -= shift
        notes.append(f"in units of {lettering.power_of_ten(shift)}")
    grouped = max(map(abs, multiples)) * 10.0**power >= 10_000
    return [_decimal(m, power, grouped, decimal_comma) for m in multiples], f" ({', '.join(notes)})" if notes else ""


def _origin(multiple: int, power: int, decimal_comma: bool) -> str:
    while multiple % 10 == 0:
        multiple, power = multiple // 10, power + 1
    leading = power + len(str(multiple)) - 1
    if -4 <= leading <= 6 or -4 <= power <= 3:
        return _decimal(multiple, power, True, decimal_comma)
    digits = "" if multiple == 1 else _decimal(multiple, power - leading, False, decimal_comma) + " × "
    return digits + lettering.power_of_ten(leading)


def _decimal(multiple: int, power: int, grouped: bool, decimal_comma: bool) -> str:
    whole, part = divmod(abs(multiple) * 10 ** max(power, 0), 10 ** max(-power, 0))
    digits = (f"{whole:,}" if grouped else str(whole)) + (f".{part:0{-power}}" if power < 0 else "")
    return lettering.signs("-" * (multiple < 0) + digits, decimal_comma)


def name_lines(axis: Axis, unit: str, room: float, decimal_comma: bool) -> list[str]:
    """The axis's name as lines of markup. The name may be cut short; the unit never is."""
    if isinstance(axis.label, Italic) or not isinstance(axis.label, str):
        label = (axis.label,) if isinstance(axis.label, str) else axis.label
        return [lettering.spell(label, room, SIZE, decimal_comma)[0] + unit]
    name = lettering.tidy(axis.label)
    lines = lettering.wrap(name + unit, room, SIZE)
    if unit and len(lines) > 1:
        lines = [*lettering.wrap(name, room, SIZE), unit.lstrip()]
    return [lettering.escape(line) for line in lines]
