"""What every writer needs to know of a table: which columns are numbers, how they align, and where to fold it."""

from collections.abc import Sequence

from longhand.documents.blocks import Inline, Table
from longhand.documents.maths import Number, Row, Sign

GAP_MARKS = ("⋮", "…")


def body(table: Table) -> list[list[Inline]]:
    """The rows and then the totals, all as long as the longest."""
    rows = [*table.rows, table.totals] if table.totals else table.rows
    count = max(len(table.header), *map(len, rows)) if rows else 0
    return [row if len(row) == count else [*row, *[[]] * (count - len(row))] for row in rows]


def layout(table: Table) -> tuple[list[bool], list[list[str]]]:
    """Whether each column is set to the right, and for each cell the unseen digits that put its point in line."""
    rows = body(table)
    if not rows:
        return [False] * len(table.header), []
    numeric, padding = [], []
    for column in zip(*rows, strict=True):
        places = [_places(cell) for cell in column]
        most = max(places)
        numeric.append(most >= 0 or any(map(_is_figure, column)) or not any(column))
        tail = "." + "0" * (most - 1) if most > 0 else ""
        padding.append([tail[count:] if count >= 0 else "" for count in places])
    return numeric, [list(row) for row in zip(*padding, strict=True)]


def _places(cell: Inline) -> int:
    """The characters from the decimal point on, or −1 for a cell that is not one plain number."""
    if len(cell) != 1 or type(number := cell[0]) is not Number or "e" in number.text:
        return -1
    point = number.text.find(".")
    return len(number.text) - point if point >= 0 else 0


def _is_figure(cell: Inline) -> bool:
    """Whether a cell holds a number and perhaps signs, as "< .001" does."""
    parts = cell[0].parts if len(cell) == 1 and type(cell[0]) is Row else cell
    return any(type(part) is Number for part in parts) and all(type(part) in (Number, Sign) for part in parts)


def folds(widths: Sequence[float], room: float) -> list[list[int]]:
    """The columns of each part of a table too wide for `room`. Every part repeats the first, which names the rows."""
    found, used = [[0]], widths[0]
    for at in range(1, len(widths)):
        if len(found[-1]) > 1 and used + widths[at] > room:
            found.append([0])
            used = widths[0]
        found[-1].append(at)
        used += widths[at]
    return found


def narrowed(widths: Sequence[float], least: Sequence[float], room: float) -> list[float]:
    """Column widths once words have wrapped, none below its `least`: enough to fit in `room` if that can be done."""
    spare = sum(widths) - sum(least)
    excess = sum(widths) - room
    if excess <= 0 or spare <= 0:
        return list(widths)
    share = min(excess / spare, 1)
    return [wide - share * (wide - narrow) for wide, narrow in zip(widths, least, strict=True)]
