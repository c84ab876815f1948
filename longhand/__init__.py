"""Statistics worked out by hand: exact, step by step, and checked.

>>> import longhand
>>> solution = longhand.regress(x=[1, 2, 3, 4, 5], y=[2, 4, 5, 4, 5])
>>> solution["slope"].value
Fraction(3, 5)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from longhand.calculations.anova import anova
    from longhand.calculations.correlate import correlate
    from longhand.calculations.derive import derive
    from longhand.calculations.describe import describe
    from longhand.calculations.regress import regress
    from longhand.calculations.ttest import ttest
    from longhand.core.errors import InputError
    from longhand.solution import Solution
    from longhand.worksheets import mark, worksheet

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "Solution",
    "anova",
    "correlate",
    "derive",
    "describe",
    "mark",
    "regress",
    "ttest",
    "worksheet",
]
_HOMES = {"InputError": "core.errors", "Solution": "solution", "worksheet": "worksheets", "mark": "worksheets"}


def __getattr__(name: str) -> object:
    """Each name is imported when first used, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'longhand' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"longhand.{_HOMES.get(name, f'calculations.{name}')}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
