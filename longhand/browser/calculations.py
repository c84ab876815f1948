"""The calculations that the page offers, in the order of its list."""

from longhand.browser.offers import Calculation
from longhand.browser.regression import REGRESSION
from longhand.browser.relatives import RELATIVES
from longhand.core.errors import unknown

CALCULATIONS = REGRESSION, *RELATIVES


def calculation_called(name: str) -> Calculation:
    for calculation in CALCULATIONS:
        if calculation.name == name:
            return calculation
    raise unknown("calculation", name, [each.name for each in CALCULATIONS], "calculation")
