"""Judges a student's figures one at a time, each in the light of those before it."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice

import numpy as np

from longhand.checking import slips
from longhand.checking.attempts import Figure
from longhand.checking.diagnosing import Diagnosis, too_likely
from longhand.checking.findings import Cause, Finding, Match, Own
from longhand.checking.replay import Node, Plan, Replay
from longhand.core.problem import Problem
from longhand.core.quantities import Mistake

_WIDEST_HIDDEN_DIGITS = 0.02


class Judge:
    def __init__(self, replay: Replay, problem: Problem, figures: Sequence[Figure]) -> None:
        self.replay, self.problem, self.figures = replay, problem, figures
        self.known: dict[str, Node] = {}
        """The student's figures so far, and the steps that they did not show but are found to have got wrong."""
        self.findings: dict[Figure, Finding] = {}

    def judge_all(self) -> list[Finding]:
        working = self.replay.working
        right = {figure for figure in self.figures if figure.is_true_of(working.value(figure.quantity))}
        # A right figure can feed any other, for the student may have worked in another order.
        for figure in self.figures if len(right) < len(self.figures) else ():
            if figure in right and figure.quantity.scalar:
                self._remember(Finding(figure, "correct"), Plan({}))
        for figure in self.figures:
            before = Plan({key: node for key, node in self.known.items() if key != figure.quantity.key})
            finding = Finding(figure, "correct") if figure in right else self._explained(figure, before)
            self.findings[figure] = finding
            if len(right) < len(self.figures):
                self._remember(finding, before)
        return list(self.findings.values())

    def _remember(self, finding: Finding, before: Plan) -> None:
        figure = finding.figure
        if finding.match is not None:
            self.known |= {node.quantity.key: node for node in finding.match.node.walk() if node.mistake is not None}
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
        shown = {other.quantity.key for other in self.figures if other is not figure}
        diagnosis = Diagnosis(replay, self.problem, figure, shown)
        if other_book := diagnosis.by_convention(clean):
            return other_book

        by_rounding = self._match(figure, replay.honest(quantity, clean))
        is_sound = self._is_sound(figure, by_rounding)
        if by_rounding and is_sound:
            return Finding(figure, "rounding", by_rounding)
        if len(clean.known) < len(own.known):
            carried = self._match(figure, (way for way in replay.honest(quantity, own) if way[1].tainted))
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
        unsteady: Match | None = None
        results = []
        for plan, node in ways:
            raw = node.raw()
            usable = self._usable(node)
            found = figure.matches(raw) & usable
            if not (found & steady).any():
                found = found | figure.matches(node.carried(raw)) & usable
            if (found & steady).any():
                return Match(plan, node, found & steady)
            if node.tainted and self._is_between(figure, raw):
                return Match(plan, node, ~habits.rounds)
            if found.any() and not (is_decision or figure.bound):
                unsteady = unsteady or Match(plan, node, found)
            if unsteady is None or len(results) < 20:
                results.append(raw)
        return unsteady if unsteady and not too_likely(figure, results, 0.02) else None

    def _usable(self, node: Node) -> np.ndarray:
        """A habit that rounds a step to the very 0 that the student was told is no answer explains nothing."""
        usable = self.replay.habits.plain
        zeros = {each.figure.quantity.key for each in self.findings.values() if each.is_trivial}
        for step in node.walk()[:-1] if zeros else ():
            if step.quantity.key in zeros and not isinstance(step, Own):
                usable = usable & step.carried().any(axis=1)
        return usable

    def _is_between(self, figure: Figure, raw: np.ndarray) -> bool:
        """Whether digits hidden behind an unexplained figure could give it."""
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


def orders(replay: Replay, as_typed: Sequence[Figure], printed: Sequence[str]) -> Iterator[list[Figure]]:
    """The orders in which a student may have worked: the solution's, their own, and that of each other method."""
    working = replay.working
    places: dict[str, float] = {key: place for place, key in enumerate(printed)}

    def place_of(key: str) -> float:
        if key not in places:
            sources = working.formulas[key].inputs if key in working.formulas else ()
            places[key] = max((place_of(source.key) for source in sources), default=0) + 0.01
        return places[key]

    usual = sorted(as_typed, key=lambda figure: place_of(figure.quantity.key))
    yield usual
    yield list(as_typed)
    for name in dict.fromkeys(name for figure in usual for name in list(figure.quantity.routes)[1:]):
        found: dict[str, Node] = {}
        for figure in usual:
            replay.derive(figure.quantity, Plan({}, (name,)), found)
        turns = {key: turn for turn, key in enumerate(found)}
        yield sorted(usual, key=lambda figure: turns.get(figure.quantity.key, 0))


def judge(replay: Replay, problem: Problem, figures: Sequence[Figure], printed: Sequence[str]) -> list[Finding]:
    """The findings, in whichever order of working blames the student least."""
    best: list[Finding] = []
    tried = set()
    for order in orders(replay, figures, printed):
        doubtful = {each.figure for each in best if each.verdict != "correct"}
        if best and tuple(figure for figure in order if figure in doubtful) in tried:
            continue
        findings = Judge(replay, problem, order).judge_all()
        tried.add(tuple(each.figure for each in findings if each.verdict != "correct"))
        best = min(best or findings, findings, key=blame)
        if blame(best) <= (1, 0) or len(tried) > 3:
            break
    return best


def blame(findings: Sequence[Finding]) -> tuple[int, int]:
    return sum(each.is_error for each in findings), sum(each.verdict == "wrong" for each in findings)
