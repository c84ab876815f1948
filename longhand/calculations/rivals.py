"""Other ways that a student may have set up the same regression."""

from collections.abc import Callable

from longhand.core.problem import Problem, Rival
from longhand.data.design import Design


def rivals_of(design: Design, problem_for: Callable[[Design], Problem]) -> list[Rival]:
    return []
