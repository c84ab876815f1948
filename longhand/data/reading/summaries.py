"""Rows that sum up or annotate the data, and must not be taken for more of it."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import compress

from longhand.core.errors import quoted
from longhand.data.reading.body import shown
from longhand.data.reading.cells import NO_NUMBER, is_number, is_word, mostly_numbers, values_of
from longhand.data.reading.grid import Grid, Row
from longhand.data.reading.header import column_below, filled

Statistic = Callable[[list[float]], float]


def _mean(values: list[float]) -> float:
    return math.fsum(values) / len(values)


def _variance(values: list[float]) -> float:
    mean = _mean(values)
    return math.fsum((value - mean) ** 2 for value in values) / max(len(values) - 1, 1)


def _median(values: list[float]) -> float:
    return _mean(sorted(values)[(len(values) - 1) // 2 : len(values) // 2 + 1])


_TOTAL = r"(?:grand |sub-? ?|column |overall )?totals?|totale|totaal|totaux|gesamt|insgesamt|итого|合计|合計|总计"
_SUM = r"sums?|summe|somme|suma|soma|[σ∑]"
_MEAN = r"(?:grand |overall |class )?means?|mittelwert|x̄"
_STATISTICS: dict[str, Statistic] = {
    f"{_TOTAL}|{_SUM}|all|overall": math.fsum,
    rf"{_MEAN}|(?:class )?averages?|avg|m|moyenne|m[eé]dia|promedio|durchschnitt|gemiddelde|平均|all|overall": _mean,
    r"sd|s\.d|s|std|st(?:d|andard)?\.? ?dev(?:iation)?": lambda values: math.sqrt(_variance(values)),
    r"var|variance": _variance,
    r"median": _median,
    r"min|minimum": min,
    r"max|maximum": max,
    r"n|count": len,
}
_NOTE = r"(?i)(?:sources?|notes?|quelle|fuente|fonte)\b ?[:.]|[*†©] ?\w|\(\d+ rows?\b"
_NEVER_BY_CHANCE = 6


def remove_summaries(grid: Grid, as_text: bool = False) -> None:
    """`as_text` is for tables in which "mean" may label a row like any other, such as a student's answers."""
    closing = _closing_rows(grid, as_text)
    for index, row in closing.items():
        grid.notes.append(f"Row {grid.rows[index]}, {quoted(shown(row))}, closes the table and is not data.")
    if closing:
        grid.remove(closing)
    if subtotals := _subtotals(grid):
        rows = ", ".join(str(grid.rows[index]) for index in subtotals[:10]) + ", …" * (len(subtotals) > 10)
        grid.notes.append(f"Totals of other rows are not data: row{'s' * (len(subtotals) > 1)} {rows}.")
        grid.remove(subtotals)


def _statistics_named(label: str) -> list[Statistic]:
    text = label.casefold().strip("*_ ")
    return [
        statistic
        for words, statistic in _STATISTICS.items()
        if re.match(rf"(?:{words})(?![^\W_])", text) or (statistic is math.fsum and text.endswith(" total"))
    ] or [math.fsum] * (text[:1] in ("σ", "∑"))


def _says_so(label: str, as_text: bool) -> bool:
    """Whether the label could hardly be anything but a summary's."""
    words = rf"{_TOTAL}|(?:class )?average" if as_text else rf"{_TOTAL}|{_SUM}|{_MEAN}|avg|averages"
    return bool(re.fullmatch(rf"(?:{words})(?: ?[.:=(].*| \d.*)?|[σ∑]\w{{0,2}} ?=.*", label.casefold().strip("*_ ")))


def _closing_rows(grid: Grid, as_text: bool) -> dict[int, Row]:
    """Walk up from the end past every row that might close the table; the highest one that surely does starts them."""
    offset = len(grid.rows) - len(grid.tail)
    found: dict[int, Row] = {}
    doubtful: dict[int, Row] = {}
    for index, row in reversed(list(enumerate(grid.tail, offset))):
        if index == 0:
            break
        labels = [(position, cell) for position, cell in enumerate(row) if is_word(cell)]
        if _is_note(grid, row, labels, as_text):
            found[index] = row
        elif labels and all(_statistics_named(cell[:100]) for _, cell in labels):
            doubtful[index] = row
        elif not labels and not doubtful and grid.lines_above is not None and _is_bare_summary(grid, index, row):
            found[index] = row
            break
        elif filled(row) > 1 or not labels:
            break
    start = min(doubtful, default=0)
    sure = False
    for index, row in sorted(doubtful.items()):
        sure = sure or _is_summary(grid, row, index, start, as_text, len(doubtful) > 1)
        if sure:
            found[index] = row
        else:
            start = index + 1
    return dict(sorted(found.items()))


def _is_note(grid: Grid, row: Row, labels: list[tuple[int, str]], as_text: bool) -> bool:
    if not labels or row[0] != labels[0][1]:
        return False
    text = " ".join(row).strip()
    if re.match(_NOTE, text):
        return not any(re.match(_NOTE, cell) for cell in grid.first_cells[:1])
    is_sentence = len(text.split()) > 2 and (filled(row) == 1 or len(labels) > len(grid.names))
    return not as_text and is_sentence and len(grid.names) > 1 and mostly_numbers(column_below(grid.head, 0))


def _is_summary(grid: Grid, row: Row, index: int, start: int, as_text: bool, in_company: bool) -> bool:
    position, label = next((position, cell) for position, cell in enumerate(row) if is_word(cell))
    others = grid.columns.get(position, [])[:start] or column_below(grid.head[:start], position)
    if position == 0:
        others = grid.first_cells[:start]
    is_a_group = label in others
    if mostly_numbers(others[: len(grid.head)]) and len(label) > 1 and not (as_text and position):
        return position == 0 or _says_so(label, as_text) or label.casefold() == "average"
    if _says_so(label, as_text) and not is_a_group:
        return True
    if label.casefold() == "average" and len(set(others)) == len(others) > 5 and not is_a_group:
        return True
    # Max may have the top mark, and M or Average a middling one, so arithmetic alone does not always tell.
    statistics = _statistics_named(label[:100])
    if is_a_group or len(label) == 1:
        statistics = [
            statistic for statistic in statistics if statistic is math.fsum or (in_company and not is_a_group)
        ]
    elif not in_company:
        statistics = [statistic for statistic in statistics if statistic not in (min, max)]
    return any(_agreeing(grid, index, range(start), statistic) for statistic in statistics)


def _is_bare_summary(grid: Grid, index: int, row: Row) -> bool:
    """A last row with no label, whose numbers are the totals or the means of those above."""
    if index < 3:
        return False
    set_apart = index in grid.skipped[-1000:] or (not grid.first_cells[index] and all(grid.first_cells[:index]))
    if set_apart and _agreeing(grid, index, range(index), _mean) > 1:
        return True
    agreeing = _agreeing(grid, index, range(index), math.fsum)
    if agreeing and (set_apart or (index >= _NEVER_BY_CHANCE and agreeing > 1)):
        return True
    if agreeing and index >= 2 * _NEVER_BY_CHANCE and not any(value == "0" for value in grid.first_cells[:index]):
        return True
    if agreeing > 1:
        grid.notes.append(
            f"Row {grid.rows[index]}, {quoted(shown(row))}, equals the total of the rows above. It was kept as data; "
            "if it is a total, delete it or label it Total."
        )
    return False


def _subtotals(grid: Grid) -> list[int]:
    """Rows labelled as totals among the data, each the sum of the block above it, or of all the rows below."""
    if "total" not in "\n".join(grid.first_cells).lower():
        return []
    labels = {cell for cell in set(grid.first_cells) if re.search(r"(?i)\b(sub)?totals?\b", cell)}
    indices = list(compress(range(len(grid.rows)), map(labels.__contains__, grid.first_cells)))
    if indices == [0]:
        return indices if _agreeing(grid, 0, range(1, len(grid.rows)), math.fsum) else []
    blocks = [range(previous + 1, index) for previous, index in zip([-1, *indices], indices, strict=False)]
    return indices if all(_agreeing(grid, block.stop, block, math.fsum) for block in blocks) else []


def _agreeing(grid: Grid, index: int, above: range, statistic: Statistic) -> int:
    """In how many columns the row holds that statistic of the rows above, as rounded. 0 if any column differs."""
    count = 0
    for cells in grid.columns.values():
        stated = values_of(cells[index])
        if not stated:
            continue
        if statistic is math.fsum and _plainly_too_small(stated[-1].__float__(), cells, above):
            return 0
        values = _floats(cells[above.start : above.stop])
        if len(values) < 2:
            return 0
        actual = statistic(values)
        if not any(abs(float(value) - actual) <= _slack(value.as_tuple().exponent, actual) for value in stated):
            return 0
        count += len(set(values)) > 1 and sum(map(bool, values)) > 1
    return count


def _slack(exponent: int | str, actual: float) -> float:
    return float(0.5001 * 10.0 ** min(int(exponent), 0) + 1e-9 * abs(actual))


def _plainly_too_small(stated: float, cells: list[str], above: range) -> bool:
    """Spares a long file from being added up just to learn that its last row is an ordinary one."""
    if len(above) < 1000:
        return False
    return abs(stated) <= 3 * max(map(abs, _floats(cells[above.start : above.stop : len(above) // 100])), default=0)


def _floats(cells: Sequence[str]) -> list[float]:
    try:
        values = list(map(float, cells))
        if abs(sum(map(abs, values))) < 1e100:
            return values
    except ValueError:
        pass
    readings = (values_of(cell) for cell in cells if cell not in NO_NUMBER and is_number(cell))
    return [float(values[-1]) for values in readings if values]
