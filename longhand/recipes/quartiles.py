"""The five-number summary of a column. Quartiles are interpolated as R and spreadsheets do it."""

from fractions import Fraction

from longhand.core.expressions import Expression
from longhand.core.functions import cell, in_order
from longhand.core.quantities import Quantity
from longhand.core.sheet import Sheet

_FIVE = (
    ("minimum", "min", "Smallest {noun}", "With the {noun}s in order, the first."),
    ("lower_quartile", "Q_1", "Lower quartile", "A quarter of the way along them."),
    ("median", "median", "Median {noun}", "Half way along them."),
    ("upper_quartile", "Q_3", "Upper quartile", "Three quarters of the way along them."),
    ("maximum", "max", "Largest {noun}", "The last of them."),
)


def five_number_summary(sheet: Sheet, column: Quantity, noun: str) -> list[Quantity]:
    ordered = Quantity(f"{column.key}_in_order", formula=in_order(column))
    last = len(sheet.value(column)) - 1

    def ranked(position: int) -> Quantity:
        return Quantity(
            f"{column.key}_ranked[{position + 1}]",
            column.symbol,
            formula=cell(ordered, position),
            index=f"({position + 1})",
            stem=column.stem,
        )

    def part_way(share: Fraction) -> Expression:
        below, beyond = divmod(last * share, 1)
        return ranked(below) + beyond * (ranked(below + 1) - ranked(below)) if beyond else ranked(below)

    five = [
        Quantity(f"{noun}_{key}", symbol, name, part_way(Fraction(quarters, 4)), purpose, words={"noun": noun})
        for quarters, (key, symbol, name, purpose) in enumerate(_FIVE)
    ]
    sheet.work(*five)
    return five
