"""How many decimals a student must carry for the answers to come out as asked."""

from fractions import Fraction

from longhand.core import limits
from longhand.solution import Solution
from longhand.worksheets.screening import Asked

_FEWEST = 2
_PLACES_OF_A_PROBABILITY = 4


def decimals_to_carry(solution: Solution, asked: Asked, start: int = _FEWEST) -> int | None:
    """The fewest from `start` up that are enough, and still are with one more. None if no number is."""
    enough = 0
    for decimals in range(start, limits.DECIMALS + 1):
        enough = enough + 1 if is_enough(solution, asked, decimals) else 0
        if enough == 2:
            return decimals - 1
    return None


def is_enough(solution: Solution, asked: Asked, decimals: int) -> bool:
    """Whether rounding every step leaves each answer within half a unit of its last digit."""
    exact, carried = solution.exact.working, solution.problem.working(decimals)
    for question, quantity in asked:
        right = exact.value(quantity)
        if not carried.reaches(quantity):
            carried = solution.problem.worked(decimals).working  # the recipe itself declares this quantity
        found = carried.value(quantity) if carried.reaches(quantity) else None
        if not isinstance(right, Fraction) or not isinstance(found, Fraction):
            if found != right:
                return False
            continue
        places = question.places(right)
        if quantity.is_probability and question.decimals is None:
            places = min(places, _PLACES_OF_A_PROBABILITY)
        if abs(float(found - right)) > 0.5 * 10.0**-places:
            return False
    return True
