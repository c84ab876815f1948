"""How a calculation is offered on the page, and the fields and examples that several share."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from longhand.browser.fields import Field, Json, choice
from longhand.data.grammar import Name, written


class Summary(NamedTuple):
    """One way in which a problem may give summary figures in place of data."""

    name: str
    title: str
    figures: Mapping[str, str]
    """The key of each box, with its value in the example."""
    options: Sequence[Field] = ()
    hint: str = "Leave blank whatever is not given."
    lists: Mapping[str, str] = {}
    """The label of each box that takes a list."""
    fixed: Mapping[str, object] = {}
    """Keywords that always go with these figures."""
    example_choices: Mapping[str, str] = {}
    drawn_from: Mapping[str, str] = {}
    """Data whose kind these figures summarise, where the calculation's own will not do."""


class Calculation(NamedTuple):
    name: str
    title: str
    function: str
    """Its name in longhand."""
    fields: Sequence[Field]
    arguments: Callable[[Json], Json]
    """From the fields that are filled in to the function's keywords."""
    example: Mapping[str, str]
    """Columns, each written on one line."""
    summaries: Sequence[Summary]
    example_choices: Mapping[str, object] = {}
    drawn_from: Mapping[str, str] = {}
    """Fresh summary figures come from data drawn like these, or else like the example."""


def in_model(column: str) -> str:
    return written(Name(column))


HAND_METHODS = {
    "": "As the textbook does",
    "sums": "Sums and means",
    "totals": "Totals only",
    "deviations": "Deviations from the means",
    "correlation": "Through the correlation",
}
METHOD = choice("method", "Method", HAND_METHODS, more=True)
REFERENCE = Field("reference", "Reference category", example="group=control", more=True)
IQ = {
    "Performance": "85 84 87 69 81 71 76 77 76 90 74 74 65",
    "IQ": "109 106 125 84 89 109 121 102 111 106 107 97 133",
}
STUDY = {"Hours": "2 3 5 6 7 8 9 12", "Mark": "48 55 52 64 61 73 70 81"}
SUMS = {"n": "8", "sum_x": "52", "sum_y": "504", "sum_xy": "3524", "sum_x2": "412", "sum_y2": "32660"}
