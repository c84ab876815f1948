"""A solution's tables as pandas DataFrames."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

import pandas as pd

from longhand.core.entries import Cell, Listing, Text, WorkingTable
from longhand.core.quantities import Quantity
from longhand.documents.sentences import Sentences
from longhand.documents.writers.linear import linear, plain
from longhand.results import as_doubles


def frame_of(table: WorkingTable | Listing, sentences: Sentences) -> pd.DataFrame:
    working = sentences.working

    def heading(cell: Cell) -> str:
        return linear(sentences.typesetter.symbol(cell)) if isinstance(cell, Quantity) else str(value(cell) or "")

    def value(cell: Cell) -> Any:
        if isinstance(cell, Quantity):
            return as_doubles(working.value(cell)) if working.reaches(cell) else None
        if isinstance(cell, Text):
            return plain(sentences.inline(cell))
        return as_doubles(Fraction(cell)) if isinstance(cell, Fraction | Decimal) else cell

    if isinstance(table, WorkingTable):
        words = {name: [levels[code] for code in codes] for name, levels, codes in table.labels}
        numbers = {heading(column): value(column) for column in table.columns}
        return pd.DataFrame(words | numbers, index=pd.Index(list(table.rows), name="Row"))
    rows = [[value(cell) for cell in row] for row in [*table.rows, *filter(None, [table.totals])]]
    header = [heading(cell) for cell in table.header]
    return pd.DataFrame(rows, columns=header).set_index(header[0])
