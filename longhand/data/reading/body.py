"""Gathering the wanted columns from the rows under a header."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from operator import itemgetter

from longhand.core import progress
from longhand.core.errors import InputError, quoted
from longhand.data.reading.cells import is_number
from longhand.data.reading.grid import EDGE, Grid, Request, Row, require_size
from longhand.data.reading.header import Header, is_decoration, reach, rows_of_units
from longhand.data.reading.names import numbered
from longhand.data.reading.options import SPACES

# Few enough lists at a time that the garbage collector seldom wakes.
_BATCH = 256
_PROGRESS_ROWS = 50_000


def gather(
    rows: Iterator[Row], header: Header, request: Request, separator: str | None = None, quoted_start: bool = False
) -> Grid:
    """`rows` are those under the header. `separator` is None for a sheet, whose cells come stripped."""

    def tidy(row: Row) -> Row:
        return row if separator is None else [cell.strip() for cell in row]

    width = len(header.cells or "..")
    opening: list[Row] = []
    head: list[Row] = []
    for row in rows:
        opening.append(row)
        if not is_decoration(row, width):
            head.append(tidy(row))
            if len(head) == EDGE:
                break
    units = rows_of_units(head, request.every_column) if header.cells else 0
    names = _names(header, head[units:], separator != "," or quoted_start)
    advice = "" if header.cells else "The first row was read as data; if it holds the names, give --header."
    grid = Grid(names, {position: [] for position in request.positions(names, advice)}, (), separator=separator)
    grid.lines_above = header.start
    if units:
        grid.notes.append(f"The row under the names, {quoted(shown(head[0]))}, describes the columns and is not data.")
        passed = list(map(tidy, opening)).index(head[units - 1]) + 1
        grid.lines_above += passed
        del opening[:passed], head[:units]
    tail = _fill(grid, chain(opening, rows), _label_position(head))
    grid.head, grid.tail = head, list(map(tidy, tail))
    return grid


def shown(row: Row) -> str:
    return ", ".join(filter(None, row[:20]))


def _names(header: Header, head: list[Row], may_have_row_names: bool) -> list[str]:
    cells = header.cells or []
    if header.cells is None:
        cells = [""] * max(map(len, head[: max(1, len(head) // 2)]), default=0)
    elif may_have_row_names and _has_row_names(head, len(cells)):
        cells = ["", *cells]
    require_size(columns=len(cells))
    return [" ".join(cell.split()) or numbered(position) for position, cell in enumerate(cells)]


def _has_row_names(head: list[Row], headings: int) -> bool:
    """R writes no heading over its row names. A stray separator lengthens rows too, so look closely."""
    firsts = [row[0] for row in head]
    if len(set(firsts)) < len(firsts) or any(len(row) == headings > 1 for row in head):
        return False
    longer = sum(reach(row) == headings + 1 for row in head)
    return 2 * longer > len(head) and all(first.isdecimal() or not is_number(first) for first in firsts)


def _label_position(head: list[Row]) -> int:
    return min((next(position for position, cell in enumerate(row) if cell) for row in head), default=0)


def _fill(grid: Grid, rows: Iterator[Row], label_position: int) -> deque[Row]:
    """Fill the grid's columns, and return the last rows whole."""
    width, count = len(grid.names), 0
    label_position = min(label_position, width - 1)
    columns = {label_position: [], **grid.columns}
    tail: deque[Row] = deque(maxlen=EDGE)
    while batch := list(islice(rows, _BATCH)):
        if set(map(len, batch)) != {width} or not _start_plainly(batch, label_position):
            batch = _fitted(batch, grid, count)
        for position, cells in columns.items():
            picked = map(itemgetter(position), batch)
            cells.extend(picked if grid.separator is None else map(str.strip, picked))
        count += len(batch)
        if count % _PROGRESS_ROWS < len(batch):
            progress.report(f"Reading: {count:,} rows")
        tail.extend(batch[-EDGE:])
        require_size(count, len(grid.columns))
    grid.rows, grid.first_cells = range(1, count + 1), columns[label_position]
    return tail


def _start_plainly(batch: list[Row], position: int) -> bool:
    """A quick proof that no row is decoration: an empty cell, a space and "#" all sort before "$"."""
    firsts = list(map(itemgetter(position), batch))
    joined = "".join(firsts)
    return min(firsts) >= "$" and not any(mark in joined for mark in ("```", "--", "==", "\u00a0"))


def _fitted(batch: list[Row], grid: Grid, count: int) -> list[Row]:
    width = len(grid.names)
    kept: list[Row] = []
    for row in batch:
        if is_decoration(row, width):
            grid.skipped.append(count + len(kept))
            continue
        # Between spaces, nothing shows which of a short row's cells is the empty one.
        if "".join(row[width:]).strip() or (len(row) < width and grid.separator == SPACES):
            grid.misfits[count + len(kept) + 1] = reach(row)
        if len(row) < width:
            require_size(len(kept) + count, width)
            row = row + [""] * (width - len(row))
        kept.append(row)
    return kept


def require_rows_fit(grid: Grid) -> None:
    for row, cells in grid.misfits.items():
        advice = "Put quotation marks round any value that holds the separator, or name another with --separator."
        if grid.separator == SPACES:
            advice = "Write NA for a missing value, and put quotation marks round any value that holds a space."
        elif grid.separator == ",":
            advice = "Put quotation marks round any value that holds a comma, or save the file with semicolons or tabs."
        width = len(grid.names)
        raise InputError(
            f"The table has {width} column{'s' * (width != 1)}, but {grid.place(row)} has {cells} "
            f"cell{'s' * (cells != 1)}. {advice}",
            "data",
        )
