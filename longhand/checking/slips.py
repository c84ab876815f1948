"""Slips of the hand that any step can suffer, whatever its formula."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

import numpy as np

from longhand.core.expressions import Expression, Function, called
from longhand.core.functions import absolute, cell
from longhand.core.quantities import Mistake, Quantity
from longhand.data.typed import Reading

_MOST_ROWS_TRIED = 60

TOO_FEW_DIGITS = "too_few_digits"
ROUNDED_TOO_EARLY = "rounded_too_early"
TRANSPOSED = "digits_transposed"
CUT_OFF = "digits_cut_off"
ADVICE = {
    TOO_FEW_DIGITS: "So few digits leave only zeros. Give at least two significant figures.",
    TRANSPOSED: "Two neighbouring digits have changed places. Copy it again.",
    CUT_OFF: "The last digit was cut off instead of rounded. Look at the digit after it.",
}


@lru_cache(maxsize=512)
def slips_of(quantity: Quantity, is_negative: bool, is_asked: bool) -> list[Mistake]:
    """The sign and the decimal point. For a step that was not shown, only the likelier slips are tried."""
    return [] if quantity.shape == "other" or quantity.within.whole else [*_slips(quantity, is_negative, is_asked)]


def _slips(quantity: Quantity, is_negative: bool, is_asked: bool) -> Iterator[Mistake]:
    if is_asked or is_negative:
        wrong = absolute(quantity) if quantity.shape == "column" else -quantity
        yield Mistake("sign_lost", wrong, "The size is right and the sign is not. Follow each minus through.")
    for power in (1, -1, 2, -2, 3, -3) if is_asked else (1, -1):
        advice = "The digits are right, and the decimal point is in the wrong place."
        yield Mistake("decimal_point", quantity * Fraction(10) ** power, advice)
    for place in range(4) if quantity.scalar and not is_asked else ():
        swapped = Function("transposed", "", _transposed, settings=(place,), in_doubles=_transposed)
        yield Mistake(TRANSPOSED, swapped(quantity), ADVICE[TRANSPOSED])


def _transposed(values: np.ndarray, place: int) -> np.ndarray:
    """With the significant digit at `place` and the next changed over."""
    size = np.abs(values) * (1 + 1e-12)
    unit = 10.0 ** (np.floor(np.log10(size)) - place - 1)
    first, second = np.divmod(np.floor(size / unit) % 100, 10)
    return np.asarray(values + np.sign(values) * 9 * unit * (second - first))


@lru_cache(maxsize=64)
def skipped_rows(quantity: Quantity, formula: Expression | None, rows: tuple[int, ...]) -> list[Mistake]:
    """`rows` numbers the rows of the column that `formula` totals, if it is a total."""
    if formula is None or not called(formula, "total") or len(rows) > _MOST_ROWS_TRIED:
        return []
    advice = "That is the total without row {}. Add the column again, ticking off each row."
    return [
        Mistake("row_skipped", quantity - cell(formula.operands[0], position), advice.format(number))
        for position, number in enumerate(rows)
    ]


def untransposed(reading: Reading) -> Iterator[Reading]:
    """What the figure would be with each pair of neighbouring digits changed back."""
    if reading.decimals is None:
        return
    unit = Fraction(10) ** -reading.decimals
    digits = str(abs(reading.value / unit)).zfill(reading.decimals + 1 if reading.value < 1 else 1)
    for place in range(len(digits) - 1):
        swapped = digits[:place] + digits[place + 1] + digits[place] + digits[place + 2 :]
        if swapped != digits:
            yield reading._replace(value=int(swapped) * unit * (1 if reading.value > 0 else -1))


def rounded_up(reading: Reading) -> Reading:
    """What the figure would be if its last digit had been cut off."""
    return reading._replace(
        value=reading.value + Fraction(10) ** -(reading.decimals or 0) * (1 if reading.value > 0 else -1)
    )
