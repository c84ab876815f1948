"""What the checker finds about one figure, and that figure as a starting point for later steps."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from longhand.checking.attempts import Figure
from longhand.checking.replay import Node, Plan, Replay
from longhand.core.quantities import Mistake, Quantity

Verdict = Literal["correct", "rounding", "follows", "mistake", "wrong"]
VERDICTS: tuple[Verdict, ...] = "correct", "rounding", "follows", "mistake", "wrong"


@dataclass
class Match:
    """A way that gives the student's figure, under the `habits` marked."""

    plan: Plan
    node: Node
    habits: np.ndarray
    is_likely: bool = True
    """False for a far-fetched way, which a plain mistake should be preferred to."""


@dataclass
class Cause:
    """A named mistake, and the step at which it was made."""

    mistake: Mistake
    at: Quantity


@dataclass
class Finding:
    figure: Figure
    verdict: Verdict
    match: Match | None = None
    causes: list[Cause] = field(default_factory=list)
    bad_cells: list[int] = field(default_factory=list)
    from_trivial: bool = False

    @property
    def is_error(self) -> bool:
        return self.verdict in ("mistake", "wrong")

    @property
    def is_own_mistake(self) -> bool:
        """A named mistake was made in this very step."""
        return any(cause.at.key == self.figure.quantity.key for cause in self.causes)

    @property
    def is_trivial(self) -> bool:
        """A wrong 0 or 1 leaves later steps nothing to do, so it earns nothing there."""
        figure = self.figure
        if figure.is_zero:  # 0.000 from someone who carries three decimals is an honest result
            return self.is_error and (self.verdict == "wrong" or figure.decimals < 1)
        quantity = figure.quantity
        return self.verdict == "wrong" and quantity.scalar and not quantity.within.whole and abs(figure.value[0]) == 1


class Own(Node):
    """The student's own figure for a quantity. A habit carries it as shown, or with the digits behind it."""

    def __init__(self, replay: Replay, findings: list[Finding], before: Plan, turn: int) -> None:
        super().__init__(replay, findings[0].figure.quantity)
        self.findings, self.before, self.turn = findings, before, turn
        self.tainted = any(finding.verdict in ("follows", "mistake", "wrong") for finding in findings)
        self.departs = self.tainted or any(each.causes or (each.match and each.match.node.departs) for each in findings)

    def carried(self, raw: np.ndarray | None = None) -> np.ndarray:
        if self._carried is None:
            habits = self.replay.habits
            hidden = (habits.hidden >> (self.turn % 3) & 1).astype(bool)[:, None]
            usual = self.replay.derive(self.quantity, self.before)
            value = self.replay.true(self.quantity) if usual is None else usual.carried()
            for finding in self.findings:
                figure = finding.figure
                behind = value if finding.match is None else finding.match.node.carried()
                if finding.verdict == "correct" and not finding.causes:
                    behind = np.where(figure.cells_match(behind), behind, self.replay.true(self.quantity))
                is_exact = np.abs(figure.value - self.replay.true(self.quantity)[0]) <= 1e-6 * figure.half
                doubt = 0 if self.quantity.within.whole else np.where(is_exact, 0, figure.half)
                shown = figure.value + habits.shifts(self.turn) * doubt
                own = np.where(hidden & figure.cells_match(behind), behind, shown)
                value = np.where(figure.blank, value, own)
            self._carried = value
        return self._carried
