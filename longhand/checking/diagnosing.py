"""Looks for the named mistake, or the other book's convention, that gives a figure."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from longhand.checking import slips
from longhand.checking.arrays import as_array
from longhand.checking.attempts import Figure
from longhand.checking.findings import Cause, Finding, Match, Own, Verdict
from longhand.checking.replay import Node, Plan, Replay
from longhand.core.columns import Column
from longhand.core.expressions import called
from longhand.core.problem import Problem
from longhand.core.quantities import Mistake

_FEWEST_DIGITS = 3
_MOST_ROUTES = 24
_MOST_CANDIDATES = 400
_MOST_CAUSES = 3
_MOST_CELLS = 100_000
Candidate = tuple[Plan, Node, Cause]


def too_likely(figure: Figure, results: Sequence[np.ndarray], limit: float) -> bool:
    """Whether a number picked at random, of this size and with these digits, would match one of `results` too often."""
    if len(figure.positions) != 1 or not results or figure.quantity.shape == "other" or figure.quantity.within.whole:
        return False
    position = figure.positions[0]
    value, unit = figure.value[position], 2 * figure.half[position]
    values = np.concatenate([result[:, position if result.shape[1] > 1 else 0] for result in results])
    near = values[np.abs(values - value) <= abs(value) / 2]
    return bool(len(set(np.round(near / unit).tolist())) - 1 > limit * abs(value) / unit) if value else True


def _declared(step: Node) -> Iterable[Mistake]:
    return (mistake for mistake in step.quantity.mistakes if not mistake.accepted)


def _conventions(step: Node) -> Iterable[Mistake]:
    return (mistake for mistake in step.quantity.mistakes if mistake.accepted)


def _distinct(causes: Iterable[Cause]) -> list[Cause]:
    by_name: dict[str, Cause] = {}
    for cause in causes:
        by_name.setdefault(cause.mistake.name, cause)
    return [*by_name.values()][:_MOST_CAUSES]


class Diagnosis:
    """`figures` are all of the student's. A mistake in another of them is that figure's to answer for."""

    def __init__(
        self, replay: Replay, problem: Problem, figure: Figure, figures: Sequence[Figure], unexplained: int
    ) -> None:
        self.replay, self.problem, self.figure, self.figures = replay, problem, figure, figures
        self.target = figure.quantity
        # Each figure that nothing explains makes a long search for the next less likely to pay.
        self.patience = _MOST_CANDIDATES >> 2 * unexplained
        self._found_ways: list[tuple[Plan, Node]] | None = None
        self._found_direct: list[Candidate] | None = None
        self._matched: dict[Node, np.ndarray | None] = {}
        self._results: dict[Node, np.ndarray] = {}
        habits = replay.habits
        self.unrounded = habits.plain & ~habits.rounds
        own_digits = habits.digits_shown(figure.decimals, figure.most_significant)
        self.as_shown = self.unrounded | (habits.plain & (habits.digits == own_digits))
        self.steady = self.unrounded | (habits.plain & (habits.digits >= own_digits))

    @cached_property
    def shown(self) -> set[str]:
        return {other.quantity.key for other in self.figures if other is not self.figure}

    @cached_property
    def later(self) -> list[Figure]:
        """The next few figures that are not right, and are long enough to be evidence."""
        after = self.figures[self.figures.index(self.figure) + 1 :]
        long = (each for each in after if each.significant >= _FEWEST_DIGITS and not each.bound)
        return [each for each in long if not each.is_true_of(self.replay.true(each.quantity))][:4]

    def by_convention(self, clean: Plan) -> Finding | None:
        """The true value as another book or program defines it."""
        way = self.replay.derive(self.target, clean)
        if way is not None and way.departs and (self.figure.matches(way.raw()) & self.unrounded).any():
            return Finding(self.figure, "correct", Match(clean, way, self.unrounded))  # one that is taken up already
        return self._under_a_convention(clean, "correct", self.unrounded) or self._by_rival(accepted=True)

    def by_convention_and_rounding(self, clean: Plan) -> Finding | None:
        return None if self.target.shape == "other" else self._under_a_convention(clean, "rounding", self.steady)

    def _under_a_convention(self, clean: Plan, verdict: Verdict, habits: np.ndarray) -> Finding | None:
        ways = list(self.replay.routes(self.target, clean, changes=0))
        for plan, node, cause in self._candidates(ways, _conventions, shown_too=True):
            if not cause.mistake.carries and cause.at.key != self.target.key:
                continue
            if not self.figure.is_zero and (found := self.figure.matches(self._result(node)) & habits).any():
                return Finding(self.figure, verdict, Match(plan, node, found), [cause])
        return None

    def by_own_mistake(self, own: Plan) -> Finding | None:
        """A mistake in this very step, with nothing rounded along the way to blur the match."""
        if self.figure.bound:
            return None
        direct = self._direct(own)
        if self.target.shape != "other" and self.figure.significant < _FEWEST_DIGITS:
            direct = [each for each in direct if self._is_exactly(each[1])]
        found = self._finding(direct, self.unrounded, 1)
        if found and self.target.shape != "other" and self.figure.significant >= _FEWEST_DIGITS:
            also = self._finding(self._earlier(own, _declared, 1), self.unrounded, 0.1)
            found.causes = _distinct([*found.causes, *(also.causes if also else ())])
        return found

    def by_plain_mistake(self, own: Plan, clean: Plan) -> Finding | None:
        """A mistake on the usual route, with nothing rounded along the way."""
        if (found := self.by_own_mistake(own)) or self.figure.bound or self.target.shape == "other":
            return found
        usual = self._earlier(own, _declared, 1)
        if len(clean.known) < len(own.known):  # two figures that are swapped each use the other's true value
            ways = self.replay.routes(self.target, clean, changes=0)
            usual += self._candidates(
                ways, lambda step: _declared(step) if step.quantity.key == self.target.key else ()
            )
        if self.figure.significant < _FEWEST_DIGITS:
            usual = [each for each in usual if each[2].at.key in each[1].sources and self._is_exactly(each[1])]
        return self._finding(usual, self.unrounded, 0.1)

    def by_mistake(self, own: Plan) -> Finding | None:
        """The step's own mistakes come first, and then mistakes in the steps that were not shown."""
        if (found := self.by_own_mistake(own) or self._by_rival(False)) or self.figure.bound:
            return found
        if self.target.shape == "other":
            return None
        direct, ways = self._direct(own), self._ways(own)
        if self.figure.significant < _FEWEST_DIGITS:
            if not self.later:
                return None
            suspects = (each for each in (*direct, *self._earlier(own, _declared, 4)) if self._is_borne_out(each))
            return self._finding([*suspects], self.as_shown, 1)
        if found := self._finding(direct, self.steady, 0.2):
            return found
        # A figure that stands alone has far more steps behind it to blame, and rounding multiplies the ways.
        chance, blurred = (0.3, 0.3) if self.shown else (0.05, 0.015)
        usual = self._earlier(own, _declared, 1)
        if found := self._finding(usual, self.unrounded, chance) or self._miscopied(ways):
            return found
        if self.patience < _MOST_CANDIDATES // 4:
            return self._finding(usual, self.as_shown, blurred)
        declared = self._earlier(own, _declared, _MOST_ROUTES)
        return (
            self._finding(declared, self.unrounded, chance)
            or self._finding(declared, self.as_shown, blurred)
            or self._finding([*direct, *declared], self.replay.habits.plain, blurred / 6)
            or self._finding(self._earlier(own, lambda step: self._slips(step, False), 4), self.as_shown, blurred / 2)
        )

    def _earlier(self, own: Plan, mistakes: Callable[[Node], Iterable[Mistake]], routes: int) -> list[Candidate]:
        ways = self._ways(own)[:routes]
        return [*self._candidates(ways, lambda step: () if step.quantity.key == self.target.key else mistakes(step))]

    def _ways(self, own: Plan) -> list[tuple[Plan, Node]]:
        if self._found_ways is None:
            is_small = len(self.problem.rows) * len(self.unrounded) < _MOST_CELLS
            routes = max(_MOST_ROUTES * self.patience // _MOST_CANDIDATES, 2) if is_small else 1
            self._found_ways = list(islice(self.replay.routes(self.target, own, changes=2), routes))
        return self._found_ways

    def _direct(self, own: Plan) -> list[Candidate]:
        def here(mistakes: Callable[[Node], Iterable[Mistake]], routes: int) -> Iterator[Candidate]:
            ways = self._ways(own)[:routes]
            return self._candidates(ways, lambda step: mistakes(step) if step.quantity.key == self.target.key else ())

        if self._found_direct is None:
            self._found_direct = [*here(_declared, _MOST_ROUTES), *here(lambda step: self._slips(step, True), 4)]
        return self._found_direct

    def _slips(self, step: Node, is_asked: bool) -> Iterator[Mistake]:
        if not step.quantity.name:
            return
        yield from slips.slips_of(step.quantity, bool((self.replay.true(step.quantity) < 0).any()), is_asked)
        if called(step.formula, "total"):
            size = max(source.carried().shape[1] for source in step.sources.values())
            numbers = self.problem.rows if size == len(self.problem.rows) else range(1, size + 1)
            yield from slips.skipped_rows(step.quantity, step.formula, tuple(numbers))

    def _candidates(
        self, ways: Iterable[tuple[Plan, Node]], mistakes: Callable[[Node], Iterable[Mistake]], shown_too: bool = False
    ) -> Iterator[Candidate]:
        """Each mistake at each step on each way: alone, and wherever else it could be made as well."""
        seen: set[Node] = set()
        made: dict[Node, list[Node]] = {}  # ways share most of their steps
        for turn, (plan, way) in enumerate(ways):
            by_name: dict[str, list[tuple[Node, Node]]] = {}
            for step in way.walk():
                is_open = step.formula is not None and step.mistake is None and not isinstance(step, Own)
                if is_open and (shown_too or step is way or step.quantity.key not in self.shown):
                    if step not in made:
                        made[step] = [
                            *filter(None, (self.replay.mistaken(step, each, plan) for each in mistakes(step)))
                        ]
                    for wrong in made[step]:
                        by_name.setdefault(wrong.mistake.name if wrong.mistake else "", []).append((step, wrong))
            for changes in by_name.values():
                together = [changes] if len(dict(changes)) == len(changes) > 1 else []
                for change in (*([one] for one in changes), *together):
                    node, wrong = self.replay.rebuilt(way, dict(change)), change[0][1]
                    if node not in seen and wrong.mistake:
                        seen.add(node)
                        cause = Cause(wrong.mistake, wrong.quantity)
                        yield plan, node, cause
                        yield from ((plan, read, cause) for read in (() if turn else self.replay.from_tables(node)))
            if len(seen) > self.patience:
                return

    def _finding(self, candidates: Sequence[Candidate], habits: np.ndarray, chance: float) -> Finding | None:
        """A match counts only if fewer than `chance` of arbitrary numbers would have matched too."""
        results = [self._result(node) for _, node, _ in candidates]
        matches = [
            (Match(plan, node, found), cause)
            for plan, node, cause in candidates
            if (found := self._matches(node)) is not None and (found := found & habits).any()
        ]
        if not matches or too_likely(self.figure, [r[habits] if len(r) > 1 else r for r in results], chance):
            return None
        return Finding(self.figure, "mistake", matches[0][0], _distinct(cause for _, cause in matches))

    def _matches(self, node: Node) -> np.ndarray | None:
        """The habits under which `node` gives the figure, or None if there are none."""
        if node not in self._matched:
            raw = self._result(node)
            found = self.figure.matches(raw)
            if self.figure.most_significant < self.figure.significant and len(self.figure.positions) == 1:
                found = found | self.figure.matches(node.carried(raw))  # its final zeros may be rounding
            self._matched[node] = found if found.any() else None
        return self._matched[node]

    def _is_borne_out(self, candidate: Candidate) -> bool:
        """Two digits could match by chance, unless the same mistake also gives a longer figure further on."""
        plan, node, _ = candidate
        made = [step for step in node.walk() if step.mistake is not None]
        if not (self.figure.matches(self._result(node)) & self.as_shown).any():
            return False
        habits = self.replay.habits
        for later in self.later:
            way = self.replay.derive(later.quantity, plan.also(*made, node))
            if way is not None and way.tainted:
                found = later.matches(way.raw()) & habits.plain
                # A figure that the two digits alone would give is no fresh evidence.
                merely_carried = node in way.walk() and (found & self.as_shown & habits.touching["number"][:, 0]).any()
                if (found & self.as_shown).any() and not merely_carried:
                    return True
        return False

    def _result(self, node: Node) -> np.ndarray:
        if node not in self._results:
            self._results[node] = node.raw()
        return self._results[node]

    def _is_exactly(self, node: Node) -> bool:
        """Two digits could match by chance, unless they are all that there is, as in 12 degrees of freedom."""
        misses = np.abs(self._result(node)[0] - self.figure.value)
        return (self.target.within.whole or not self.figure.is_zero) and bool(
            ((misses <= 1e-9 * np.abs(self.figure.value)) | self.figure.blank).all()
        )

    def _miscopied(self, ways: Sequence[tuple[Plan, Node]]) -> Finding | None:
        if len(self.figure.positions) != 1:
            return None
        position = self.figure.positions[0]
        reading = self.figure.readings[position]
        assert reading is not None
        trials = [(slips.TRANSPOSED, each) for each in slips.untransposed(reading)]
        for name, meant in (*trials, (slips.CUT_OFF, slips.rounded_up(reading))):
            figure = Figure(self.target, [meant if each else None for each in self.figure.readings])
            for _, node in ways[:4]:
                raw = self._result(node)
                found = figure.matches(raw) & (
                    self.as_shown if self.figure.significant > _FEWEST_DIGITS else self.unrounded
                )
                if name == slips.CUT_OFF:
                    found = found & self.unrounded & (np.abs(raw[:, position]) < abs(meant.value))
                if found.any():
                    cause = Cause(Mistake(name, self.target, slips.ADVICE[name]), self.target)
                    return Finding(self.figure, "mistake", None, [cause])
        return None

    def _by_rival(self, accepted: bool) -> Finding | None:
        for rival in self.problem.rivals:
            if rival.accepted == accepted and self.target.shape != "other":
                value = rival.sheet().value(self.target)
                fits = not isinstance(value, Column) or len(value) == len(self.figure.value)
                enough = accepted or self.figure.significant >= _FEWEST_DIGITS or self.target.within.whole
                if value is not None and fits and enough and self.figure.is_true_of(as_array(value)):
                    cause = Cause(Mistake(rival.name, self.target, rival.advice, accepted), self.target)
                    return Finding(self.figure, "correct" if accepted else "mistake", None, [cause])
        return None
