"""Judges a student's figures one at a time, each in the light of those before it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice

import numpy as np

from longhand.checking import slips
from longhand.checking.attempts import Figure
from longhand.checking.diagnosing import Diagnosis, too_likely
from longhand.checking.findings import Cause, Finding, Match, Own
from longhand.checking.replay import Node, Plan, Replay
from longhand.core.expressions import called
from longhand.core.problem import Problem
from longhand.core.quantities import Mistake
from longhand.recipes.lookups import PRINTED_TABLES

_WIDEST_HIDDEN_DIGITS = 0.02
_FURTHEST_DRIFT, _FURTHEST_ROUTE = 3, 10
_MOST_WAYS, _ENOUGH_TO_GAUGE = 400, 12


class Judge:
    def __init__(self, replay: Replay, problem: Problem, figures: Sequence[Figure]) -> None:
        self.replay, self.problem, self.figures = replay, problem, figures
        self.known: dict[str, Node] = {}
        """The student's figures so far, and the steps that they did not show but are found to have got wrong."""
        self.mistaken: dict[str, Node] = {}
        """Every step found to have been done wrongly, shown or not."""
        self.unexplained = 0
        self.trivial: set[str] = set()
        self.findings: dict[Figure, Finding] = {}

    def judge_all(self) -> list[Finding]:
        right = {figure for figure in self.figures if figure.is_true_of(self.replay.true(figure.quantity))}
        # A right figure can feed any other, for the student may have worked in another order.
        for figure in self.figures if len(right) < len(self.figures) else ():
            if figure in right and figure.quantity.scalar:
                self._remember(Finding(figure, "correct"), Plan({}))
        for figure in self.figures:
            before = Plan({key: node for key, node in self.known.items() if key != figure.quantity.key})
            finding = Finding(figure, "correct") if figure in right else self._explained(figure, before)
            self.findings[figure] = finding
            self.unexplained += finding.verdict == "wrong"
            if len(right) < len(self.figures):
                self._remember(finding, before)
        return list(self.findings.values())

    def _remember(self, finding: Finding, before: Plan) -> None:
        figure = finding.figure
        if finding.is_trivial:
            self.trivial.add(figure.quantity.key)
        if finding.match is not None:
            made = {node.quantity.key: node for node in finding.match.node.walk() if node.mistake is not None}
            self.known |= {key: node for key, node in made.items() if not isinstance(self.known.get(key), Own)}
            self.mistaken |= made
        if figure.positions and not figure.bound:
            key = figure.quantity.key
            cells = [each for other, each in self.findings.items() if other.quantity.key == key and other is not figure]
            turn = self.figures.index(figure)
            self.known[key] = Own(
                self.replay, [*cells, finding] if figure.quantity.shape == "column" else [finding], before, turn
            )

    def _explained(self, figure: Figure, own: Plan) -> Finding:
        quantity, replay = figure.quantity, self.replay
        true = replay.true(quantity)
        if not figure.positions:
            return Finding(figure, "wrong")
        if figure.is_zero and figure.matches(true)[0]:
            return self._slip(figure, slips.TOO_FEW_DIGITS)
        clean = Plan({key: node for key, node in own.known.items() if not node.tainted})
        diagnosis = Diagnosis(replay, self.problem, figure, self.figures, self.unexplained)
        if other_book := diagnosis.by_convention(clean):
            return other_book

        carried = None
        if len(clean.known) < len(own.known):
            carried = self._match(figure, (way for way in replay.honest(quantity, own) if way[1].tainted))
        # Behind an error lie many routes. If the figure does not follow from it, few of them are worth trying.
        changes = {"changes": 0 if carried else 1} if len(clean.known) < len(own.known) else {}
        by_rounding = self._match(figure, replay.honest(quantity, clean, **changes))
        if not (by_rounding or carried):
            if plainly := diagnosis.by_own_mistake(own):
                return plainly
            by_rounding = None if self.unexplained else self._from_the_start(figure, Plan({}), clean)
        # Some rough habit can reach almost any round number, such as the pooled df given for Welch's.
        is_small_and_whole = quantity.scalar and figure.significant < 3 and not np.any(figure.decimals)
        is_rough = by_rounding is not None and not (by_rounding.habits & ~replay.habits.rough).any()
        if (
            by_rounding
            and not carried
            and (is_small_and_whole or is_rough)
            and (exactly := diagnosis.by_own_mistake(own))
        ):
            return exactly
        if by_rounding and self._is_sound(figure, by_rounding):
            return Finding(figure, "rounding", by_rounding)
        if not (by_rounding or carried) and (other_book := diagnosis.by_convention_and_rounding(clean)):
            return other_book
        adopted = {key: node for key, node in self.mistaken.items() if key != quantity.key}
        if adopted and not (by_rounding or carried or self.unexplained):
            carried = self._from_the_start(figure, Plan(adopted), own)
        if carried and any(isinstance(n, Own) and n.findings[-1].is_trivial for n in carried.node.walk()):
            return Finding(figure, "wrong", from_trivial=True)
        if carried:
            return Finding(figure, "follows", carried)
        if by_rounding and (quantity.shape != "other" or any(isinstance(n, Own) for n in by_rounding.node.walk())):
            cause = Cause(Mistake(slips.ROUNDED_TOO_EARLY, quantity, ""), quantity)
            return Finding(figure, "mistake", by_rounding, [cause])
        if quantity.shape == "column" and (by_cell := self._cell_by_cell(figure, own)).verdict != "wrong":
            return by_cell
        named = diagnosis.by_mistake(own)
        return named or (by_cell if quantity.shape == "column" else Finding(figure, "wrong"))

    def _from_the_start(self, figure: Figure, start: Plan, own: Plan) -> Match | None:
        """A student may carry more digits than they show, so replay from the data, and through all that they show."""
        replay, quantity = self.replay, figure.quantity
        formulas = replay.working.formulas
        start = start.also(*(node for key, node in own.known.items() if called(formulas.get(key), *PRINTED_TABLES)))
        usual = replay.derive(quantity, start)
        if usual is None or not any(isinstance(own.known.get(step.quantity.key), Own) for step in usual.walk()):
            return None
        results = usual.raw()
        drift = np.nan_to_num(np.abs(results - results[0]))
        reach = _FURTHEST_DRIFT * (drift[self._plausible] if len(drift) > 1 else drift).max(axis=0) + 2 * figure.half
        if np.any(np.abs(figure.value - results[0]) > reach):
            return None
        agreeing: dict[Node, np.ndarray] = {}

        def agrees(node: Node) -> np.ndarray:
            if node not in agreeing:
                theirs = own.known.get(node.quantity.key)
                habits = replay.habits.plain & self._plausible
                if isinstance(theirs, Own) and theirs is not node and node.quantity.key != quantity.key:
                    habits = habits & theirs.findings[-1].figure.matches(node.carried())
                for source in node.sources.values() if habits.any() else ():
                    habits = habits & agrees(source)
                agreeing[node] = habits
            return agreeing[node]

        for plan, node in replay.honest(quantity, start):
            if (possible := agrees(node)).any():
                raw = node.raw()
                if (found := possible & (figure.matches(raw) | figure.matches(node.carried(raw)))).any():
                    return Match(plan, node, found)
        return None

    def _slip(self, figure: Figure, name: str) -> Finding:
        return Finding(
            figure, "mistake", None, [Cause(Mistake(name, figure.quantity, slips.ADVICE[name]), figure.quantity)]
        )

    def _match(self, figure: Figure, ways: Iterable[tuple[Plan, Node]]) -> Match | None:
        """The first way that gives the figure.

        A steady worker shows no more digits than they carry. A figure with more must be past matching by chance.
        """
        habits = self.replay.habits
        is_decision = figure.quantity.shape == "other"
        steady = ~habits.rounds | (
            habits.digits >= np.where(habits.significant, figure.most_significant, figure.decimals)
        )
        steady = ~habits.rounds if is_decision or figure.bound else steady
        if len(self.figures) == 1 and figure.significant > 2:  # nothing else shows that they work so roughly
            steady = steady & ~habits.rough
        unsteady: Match | None = None
        results: list[np.ndarray] = []
        for turn, (plan, node) in enumerate(islice(ways, _MOST_WAYS >> 2 * min(self.unexplained, 2))):
            if turn == _ENOUGH_TO_GAUGE and not node.tainted and self._is_out_of_reach(figure, results, steady):
                break
            raw = node.raw()
            usable = self._usable(node)
            found = figure.matches(raw) & usable
            if not (found & steady).any():
                found = found | figure.matches(node.carried(raw)) & usable
            if (found & steady).any():
                return Match(plan, node, found & steady)
            if self._is_between(figure, raw) and any(_has_drifted(step) for step in node.walk()):
                return Match(plan, node, ~habits.rounds)
            if (found & self._plausible).any() and not (is_decision or figure.bound):
                unsteady = unsteady or Match(plan, node, found & self._plausible)
            if unsteady is None or len(results) < 20:
                results.append(raw)
        return unsteady if unsteady and not too_likely(figure, results, 0.02) else None

    def _is_out_of_reach(self, figure: Figure, results: Sequence[np.ndarray], steady: np.ndarray) -> bool:
        """Right routes differ only in their rounding, so a few of them show how far any could stray."""
        true = self.replay.true(figure.quantity)[0]
        habits = steady | self._plausible
        drift = max(np.nan_to_num(np.abs((each[habits] if len(each) > 1 else each) - true)).max() for each in results)
        return (
            bool(np.any(np.abs(figure.value - true) > _FURTHEST_ROUTE * drift + 2 * figure.half)) and not figure.bound
        )

    @cached_property
    def _plausible(self) -> np.ndarray:
        """The habits that keep as many digits as the student's shorter figures show."""
        habits = self.replay.habits
        shown = [each for each in self.figures if each.quantity.shape == "number" and not each.quantity.within.whole]
        if len(shown) < 2:
            return habits.plain
        decimals, significant = (
            sorted(getattr(each, name) for each in shown) for name in ("decimals", "most_significant")
        )
        lower = (len(shown) - 1) // 3
        return np.asarray(
            ~habits.rounds | (habits.digits >= np.where(habits.significant, significant[lower], decimals[lower]))
        )

    def _usable(self, node: Node) -> np.ndarray:
        """A habit that rounds a step to the very 0 that the student was told is no answer explains nothing."""
        usable = self.replay.habits.plain
        for step in node.walk()[:-1] if self.trivial else ():
            if step.quantity.key in self.trivial and not isinstance(step, Own):
                usable = usable & step.carried().any(axis=1)
        return np.asarray(usable)

    def _is_between(self, figure: Figure, raw: np.ndarray) -> bool:
        """Whether digits hidden behind the student's own figures could give it."""
        if len(raw) == 1 or figure.bound:
            return False
        ends = raw[~self.replay.habits.plain]
        low, high = ends.min(axis=0), ends.max(axis=0)
        narrow = high - low <= np.maximum(_WIDEST_HIDDEN_DIGITS * np.abs(figure.value), 4 * figure.half)
        inside = (low - figure.half <= figure.value) & (figure.value <= high + figure.half) & (low < high)
        return bool(((inside & narrow) | figure.blank).all())

    def _is_sound(self, figure: Figure, match: Match | None) -> bool:
        """Rounding is no excuse for the wrong sign, an impossible value or the wrong decision."""
        quantity = figure.quantity
        if quantity.shape == "other" or figure.is_zero or match is None:
            return False
        if quantity.shape == "column" or figure.bound:
            return quantity.shape == "column"
        true = self.replay.true(quantity)[0, 0] * (-1 if match.node.departs and self._flips(match) else 1)
        return (
            quantity.within.holds(Fraction(figure.value[0])) and not figure.value[0] * true < 0 and not np.isnan(true)
        )

    def _flips(self, match: Match) -> bool:
        """Whether another book's convention, which the student follows, has the opposite sign here."""
        return bool(match.node.raw()[0, 0] * self.replay.true(match.node.quantity)[0, 0] < 0)

    def _cell_by_cell(self, figure: Figure, own: Plan) -> Finding:
        """Each cell may have been rounded in its own way."""
        quantity, habits = figure.quantity, self.replay.habits
        steady = habits.plain & (~habits.rounds | (habits.digits >= np.where(habits.significant, 3, figure.decimals)))
        fine, tainted = figure.cells_match(self.replay.true(quantity))[0], False
        for _, node in islice(self.replay.routes(quantity, own), 4):
            raw = node.raw()
            explained = figure.cells_match(raw[steady] if len(raw) > 1 else raw).any(axis=0)
            tainted |= node.tainted and bool((explained & ~fine).any())
            fine = fine | explained
        bad = [position for position in figure.positions if not fine[position]]
        return Finding(figure, "wrong" if bad else "follows" if tainted else "rounding", bad_cells=bad)


def _has_drifted(step: Node) -> bool:
    return isinstance(step, Own) and step.findings[-1].verdict != "correct"
