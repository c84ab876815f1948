"""The honest ways to carry numbers through a calculation.

A replay works a formula for every habit at once. Each value is an array with a row for each habit, and one column
for a number or one for each row of the data.
"""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple, get_args

import numpy as np

Kind = Literal["data", "total", "column", "mean", "coefficient", "aside", "number", "inner"]
"""What a step is, as far as rounding goes.

"data" is a column such as XY, made straight from the data. An "aside", such as the variance on the way to a standard
deviation, is a step that many students never write down. "inner" is a square or a root within a line.
"""
KINDS: tuple[Kind, ...] = get_args(Kind)

_RESULTS: tuple[Kind, ...] = "mean", "coefficient", "number"
SCOPES: dict[str, tuple[Kind, ...]] = {
    "every step": ("data", "total", "column", "aside", *_RESULTS),
    "within lines too": ("column", "aside", "inner", *_RESULTS),
    "after the totals": ("column", "aside", *_RESULTS),
    "from the totals": ("total", "column", "aside", *_RESULTS),
    "main steps after the totals": ("column", *_RESULTS),
    "main steps from the totals": ("total", "column", *_RESULTS),
    "but not columns": ("aside", *_RESULTS),
    "main steps but not columns": _RESULTS,
    "means": ("mean",),
    "coefficients": ("coefficient",),
    "coefficients and totals": ("total", "coefficient"),
    "coefficients, last": ("coefficient",),
    "as written down": ("column", "aside", *_RESULTS),
}
_TEXTBOOK = "every step", "after the totals", "main steps after the totals", "means"
_FROM_TRUE_VALUES = ("coefficients, last", "as written down")
"""Here the calculator kept every digit, and a later step copied the rounded figure from the page."""
_DECIMALS, _SIGNIFICANT = (2, 3, 4, 1, 5, 6, 0), (3, 4, 5, 2, 6)
_MIXTURES, _CORNERS = 8, 16
_MOST_CELLS = 100_000
_TIE = 1 + 1e-12  # a half that binary stored a shade low


class Habit(NamedTuple):
    digits: int | None = None
    significant: bool = False
    scope: str = ""
    hidden: int = 0
    """Which of the student's own figures were carried with digits that they did not show: a bit for each, in turn."""
    corner: int | None = None
    """Takes each of the student's figures at the top or the bottom of what rounds to it, in a pattern of its own."""

    def in_words(self) -> str:
        return f"{self.digits} {'significant figure' if self.significant else 'decimal'}{'s' * (self.digits != 1)}"


ALL_HIDDEN = _MIXTURES - 1
"""Also the place of the habit that rounds nothing and hides every digit. The one that hides none is first."""


class Habits:
    def __init__(self, habits: Sequence[Habit]) -> None:
        self.each = habits
        self.rounds = np.array([habit.digits is not None for habit in habits])
        self.digits = np.array([habit.digits or 0 for habit in habits])
        self.significant = np.array([habit.significant for habit in habits])
        on_totals = np.array(["total" in SCOPES.get(habit.scope, ()) for habit in habits])
        self.common = ~self.rounds | np.where(self.significant, (self.digits > 3) & ~on_totals, self.digits > 1)
        """What any student might do, with nothing to show that this one did."""
        self.textbook = np.array([habit.scope in _TEXTBOOK for habit in habits]) & (
            self.digits - 2 * self.significant > 0
        )
        self.hidden = np.array([habit.hidden for habit in habits])
        self.plain = np.array([habit.corner is None for habit in habits])
        self._scale = 10.0 ** (self.digits - self.significant)[:, None]
        self._by_magnitude = -np.log(10) * self.significant[:, None]
        self._from_true = np.array([habit.scope in _FROM_TRUE_VALUES for habit in habits])[:, None]
        self._touched = {kind for habit in habits for kind in SCOPES.get(habit.scope, ())}
        self.touching = {
            kind: np.array([kind in SCOPES.get(habit.scope, ()) for habit in habits])[:, None] for kind in KINDS
        }

    @cache  # noqa: B019 (the few sets of habits are all kept)
    def shifts(self, turn: int) -> np.ndarray:
        """+1 or −1 in the corners, for the student's figure at `turn`. Any two figures meet in all four ways."""
        mask = turn % (_CORNERS - 1) + 1
        return np.array(
            [[0 if each.corner is None else (-1) ** (each.corner & mask).bit_count()] for each in self.each]
        )

    def carried(self, raw: np.ndarray, kind: Kind, true: np.ndarray | None) -> np.ndarray:
        """What each habit takes on to later steps. `true` is None once a mistake has made it irrelevant."""
        if kind not in self._touched:
            return raw
        source = raw if true is None else np.where(self._from_true, true, raw)
        magnitude = np.floor(np.log10(np.abs(source) * _TIE + 1e-300))
        scale = self._scale * np.exp(magnitude * self._by_magnitude)
        return np.where(self.touching[kind], _half_away(source, scale), raw)

    def digits_shown(self, decimals: int, significant: int) -> np.ndarray:
        """How many digits a figure shows, counted the way each habit counts them."""
        return np.where(self.significant, significant, decimals)


UNROUNDED = Habits([Habit()])


def _half_away(values: np.ndarray, scale: np.ndarray | float) -> np.ndarray:
    return np.asarray(np.copysign(np.floor(np.abs(values) * _TIE * scale + 0.5) / scale, values))


def to_decimals(values: np.ndarray, decimals: int) -> np.ndarray:
    return _half_away(values, 10.0**decimals)


def habits_for(rows: int) -> Habits:
    """Nobody rounds their way down a long table by hand, so large data get only the habits of a spreadsheet."""
    return _habits(rows * len(_habits(False).each) > _MOST_CELLS)


@cache
def _habits(long_table: bool) -> Habits:
    unrounded = [Habit(hidden=bits) for bits in range(_MIXTURES)]
    precisions = [(digits, False) for digits in _DECIMALS] + [(digits, True) for digits in _SIGNIFICANT]
    rounding = [
        Habit(digits, significant, scope, 0 if "number" in SCOPES[scope] else ALL_HIDDEN)
        for digits, significant in (precisions[:3] if long_table else precisions)
        for scope in (("but not columns", "coefficients, last") if long_table else SCOPES)
        # Nobody takes a total to two figures, or every step to a whole number.
        if not (significant and digits == 2 and "total" in SCOPES[scope]) and (digits or "number" not in SCOPES[scope])
    ]
    return Habits([*unrounded, *rounding, *(Habit(corner=corner) for corner in range(4 if long_table else _CORNERS))])
