"""What every kind of source is turned into: named columns of stripped text."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Literal, NamedTuple

from longhand.core import limits
from longhand.core.errors import InputError, quoted
from longhand.data.reading.names import position_of
from longhand.data.reading.options import ReadOptions

EDGE = 25
"""How many whole rows are kept from each end of the data."""

Row = list[str]


class Request(NamedTuple):
    wanted: Sequence[str]
    options: ReadOptions
    every_column: bool = False
    """For a table of text. The wanted names then only help to find the header."""
    equal_lengths: bool = True
    keep_totals: bool = False

    def positions(self, names: Sequence[str], advice: str = "") -> list[int]:
        if self.every_column:
            return list(range(len(names)))
        return list(dict.fromkeys(position_of(name, names, advice) for name in self.wanted))


class Coding(NamedTuple):
    """The groups that the source itself declares for a column."""

    labels: dict[str, str]
    """From a cell to its label."""
    order: Literal["label", "code", "declared"]
    """How the levels are sorted. "declared" is the order of `labels`."""


@dataclass(eq=False, repr=False)
class Grid:
    names: list[str]
    columns: dict[int, list[str]]
    """Only the columns that were asked for, by position."""
    rows: Sequence[int]
    source: str = ""
    notes: list[str] = field(default_factory=list)
    codings: dict[int, Coding] = field(default_factory=dict)
    separator: str | None = None
    head: list[Row] = field(default_factory=list)
    tail: list[Row] = field(default_factory=list)
    first_cells: list[str] = field(default_factory=list)
    """Where a row's label would be."""
    misfits: dict[int, int] = field(default_factory=dict)
    """From the number of a row that does not fit the columns to how many cells it has."""
    lines_above: int | None = None
    """None where the source has no lines."""
    skipped: list[int] = field(default_factory=list)
    """For each empty or comment line, how many rows come before it."""

    def place(self, row: int) -> str:
        if self.lines_above is None:
            return f"row {row}"
        line = self.lines_above + row + bisect_right(self.skipped, row - 1)
        return f"row {row} ({f'row {line} of the sheet' if self.separator is None else f'line {line} of the file'})"

    def fault(self, position: int, cell: str, problem: str) -> InputError:
        """An error that points at the first such cell of a column."""
        row = self.rows[self.columns[position].index(cell)]
        return InputError(f"In column {quoted(self.names[position])}, {self.place(row)}, {problem}", "data")

    def remove(self, indices: Collection[int]) -> None:
        keep = [True] * len(self.rows)
        for index in indices:
            keep[index] = False
            self.misfits.pop(self.rows[index], None)
        self.columns = {position: list(compress(cells, keep)) for position, cells in self.columns.items()}
        self.first_cells = list(compress(self.first_cells, keep))
        self.head = list(compress(self.head, keep))
        self.tail = list(compress(self.tail, keep[len(keep) - len(self.tail) :]))
        self.rows = list(compress(self.rows, keep))


def require_size(rows: int = 0, columns: int = 0) -> None:
    limits.require_within(rows, limits.ROWS, "rows", "Use a sample of them.", "data")
    limits.require_within(columns, limits.COLUMNS, "columns", "Save only those that you need.", "data")
    limits.require_within(rows * columns, limits.CELLS, "cells", "Use fewer rows or columns.", "data")
