"""Rows that sum up or annotate the data, and must not be taken for more of it."""

import re
from bisect import bisect
from itertools import compress, pairwise

from longhand.core.errors import quoted
from longhand.data.reading.arithmetic import Statistic, agreeing, deviation, mean, median, total, variance
from longhand.data.reading.body import shown
from longhand.data.reading.cells import is_number, is_word, mostly_numbers
from longhand.data.reading.grid import Grid, Row
from longhand.data.reading.header import column_below, filled

_TOTAL = r"(?:grand |sub-? ?|column |overall )?totals?|totale|totaal|totaux|gesamt|insgesamt|итого|合计|合計|总计"
_SUM = r"sums?|summe|somme|[σ∑]\w{0,2}"
_MEAN = r"(?:grand |overall |class )?means?|mittelwert|x̄|avg|averages"
_AVERAGE = r"(?:class )?average|moyenne|m[eé]dia|promedio|durchschnitt|gemiddelde|平均"
_DEVIATION = r"st(?:d|andard)?\.? ?dev(?:iation)?"
_OF_WHAT = "score|mark|value|result|amount|count|point|student|case|of .*"
_STATISTICS: dict[str, Statistic | None] = {
    f"{_TOTAL}|{_SUM}|suma|soma|all|overall|.* total": total,
    f"{_MEAN}|{_AVERAGE}|m|all|overall": mean,
    rf"{_DEVIATION}|sd|s\.d|s|std": deviation,
    "variance|var": variance,
    "median": median,
    "minimum|min": min,
    "maximum|max": max,
    "count|n|total|number": len,
    r"st(?:d|andard)\.? ?err(?:or)?|sem?|s\.e|range|mode|iqr|q[13]|quartile|skew(?:ness)?|kurtosis|cv|ss|sp|df"
    r"|r2?|r²|correl(?:ation)?|cov(?:ariance)?|slope|intercept": None,
}
_INNER = ("total", "sum", "mean", "average")
_NOTE = r"(?i)(?:sources?|notes?|quelle|fuente|fonte)\b ?[:.]|[*†©] ?\w|\(\d+ rows?\b"
_NEVER_BY_CHANCE = 6
"""Fewer rows than this may add up to the next by chance, as in a textbook's 1, 2, 3, 4, 10."""


def remove_summaries(grid: Grid, as_text: bool = False) -> None:
    """`as_text` is for tables in which "mean" may label a row like any other, such as a student's answers."""
    if repeats := _repeated_names(grid):
        grid.notes.append(f"Row {grid.rows[repeats[0]]} repeats the names of the columns; no such row is data.")
        grid.remove(repeats)
    if closing := _closing_rows(grid, as_text):
        for index in closing:
            grid.notes.append(f"{_described(grid, index)} closes the table and is not data.")
        grid.remove(closing)
    if inner := _inner_summaries(grid):
        rows = ", ".join(str(grid.rows[index]) for index in inner[:10]) + ", …" * (len(inner) > 10)
        grid.notes.append(f"Totals and means of other rows are not data: row{'s' * (len(inner) > 1)} {rows}.")
        grid.remove(inner)


def _repeated_names(grid: Grid) -> list[int]:
    """Files that were pasted together have their names more than once."""
    if grid.lines_above is None or grid.names[0] not in grid.first_cells:
        return []
    return [
        index
        for index, first in enumerate(grid.first_cells)
        if first == grid.names[0] and all(cells[index] == grid.names[place] for place, cells in grid.columns.items())
    ]


def _row(grid: Grid, index: int) -> Row:
    return grid.tail[index - len(grid.rows)]


def _described(grid: Grid, index: int) -> str:
    return f"Row {grid.rows[index]}, {quoted(shown(_row(grid, index)))},"


def _bare(label: str) -> str:
    return label[:100].casefold().strip("*_.:= ")


def _statistics_named(label: str) -> list[Statistic | None]:
    """Those with which the label starts. None stands for one that we do not work out."""
    text = _bare(label)
    return [statistic for words, statistic in _STATISTICS.items() if re.match(rf"(?:{words})(?![^\W_])", text)]


def _says_so(label: str, as_text: bool) -> bool:
    """Whether the label could hardly be anything but a summary's."""
    words = f"{_TOTAL}|(?:class )?average" if as_text else rf"{_TOTAL}|{_SUM}|{_MEAN}|{_DEVIATION}|median"
    return bool(re.fullmatch(rf"(?:{words})(?: ?[.:=(].*| \d.*| (?:{_OF_WHAT})s?)?", _bare(label)))


def _closing_rows(grid: Grid, as_text: bool) -> list[int]:
    """Walk up past every row that might close the table. The highest that surely does, and all below it, go."""
    count = len(grid.rows)
    has_numbers = any(is_number(cell) for row in grid.head[:3] for cell in row)
    notes: list[int] = []
    labelled: list[int] = []
    first = count
    for index in range(count - 1, max(count - len(grid.tail), 1) - 1, -1):
        row = _row(grid, index)
        labels = list(filter(is_word, row))
        if _is_note(grid, row, labels, as_text):
            notes.append(index)
        elif labels and (all(map(_statistics_named, labels)) or _says_so(labels[0], as_text)):
            labelled.insert(0, index)
        elif not labels and grid.lines_above is not None and (bare := _start_of_bare_summary(grid, index)):
            first = bare
            break
        elif as_text or not has_numbers or not labels or any(map(is_number, row)):
            break
    for index in labelled:
        if index > first or _is_summary(grid, index, as_text, in_company=len(labelled) > 1):
            first = min(first, index)
            break
    return sorted({*notes, *range(first, count)})


def _is_note(grid: Grid, row: Row, labels: list[str], as_text: bool) -> bool:
    if not labels or row[0] != labels[0]:
        return False
    text = " ".join(row).strip()
    if re.match(_NOTE, text):
        return not (re.match(_NOTE, grid.first_cells[0]) or any(map(is_number, row[1 : len(grid.names)][-1:])))
    is_sentence = len(text.split()) > 2 and (filled(row) == 1 or len(labels) > len(grid.names))
    return not as_text and is_sentence and len(grid.names) > 1 and mostly_numbers(column_below(grid.head, 0))


def _is_summary(grid: Grid, index: int, as_text: bool, in_company: bool) -> bool:
    row = _row(grid, index)
    position, label = next((position, cell) for position, cell in enumerate(row) if is_word(cell))
    others = (grid.columns.get(position) or (grid.first_cells if position == 0 else []))[:index]
    others = others or column_below([*grid.head[:index], *grid.tail[: index - len(grid.rows)]], position)
    is_a_group = label in others
    # Beside a word such as France, Total may be a name.
    if _says_so(label, as_text) and not is_a_group and all(map(_statistics_named, filter(is_word, row))):
        return True
    if not as_text and position == 0 and mostly_numbers(others[: len(grid.head)]):
        # Among numbers, such as those of the cases, any statistic's name is a label.
        return _bare(label) not in ("m", "r", "s") and any(re.fullmatch(words, _bare(label)) for words in _STATISTICS)
    if (
        re.fullmatch(_AVERAGE, _bare(label))
        and not is_a_group
        and (len(set(others)) == len(others) > 5 or not any(others))
    ):
        return True
    # Max may have the top mark, and M or Average a middling one, so arithmetic alone does not always tell.
    statistics = _statistics_named(label)
    if is_a_group or (len(label) == 1 and not in_company):
        statistics = [total] * (total in statistics)
    elif not in_company:
        statistics = [statistic for statistic in statistics if statistic not in (min, max)]
    return any(agreeing(grid.columns.values(), index, range(index), each) for each in statistics if each)


def _start_of_bare_summary(grid: Grid, index: int) -> int | None:
    """Where the closing rows start, if this row has no label but holds the totals or the means of those above."""
    if index < 3 or len(grid.rows) - index >= len(grid.tail):
        return None
    above = _row(grid, index - 1)
    if filled(above) == 1 and _says_so("".join(above), as_text=False):
        return index - 1
    if _is_bare_summary(grid, index):
        return index
    if not any(map(is_word, above)) and _is_bare_summary(grid, index - 1):
        follows = any(agreeing(grid.columns.values(), index, range(index - 1), each) for each in (total, mean))
        return index - 1 if follows else None
    return None


def _is_bare_summary(grid: Grid, index: int) -> bool:
    columns = list(grid.columns.values())
    set_apart = index in grid.skipped[-1000:] or (not grid.first_cells[index] and all(grid.first_cells[:index]))
    statistic = total if agreeing(columns, index, range(index), total) else mean if set_apart else None
    if index < 3 or not statistic:
        return False
    count = agreeing(columns, index, range(index), statistic)
    if count and len(grid.tail) == len(grid.rows):
        # A short table is all at hand, so its other columns can bear witness.
        whole = zip(*(row[:100] for row in grid.tail), strict=False)
        count = max(count, sum(agreeing([list(cells)], index, range(index), statistic) for cells in whole))
    if statistic is mean:
        return count > 1
    if set_apart or index * min(count, 2) >= 2 * _NEVER_BY_CHANCE:
        return True
    if count > 1 and index == len(grid.rows) - 1:
        grid.notes.append(
            f"{_described(grid, index)} equals the total of the rows above. It was kept as data; if it is a total, "
            "delete it or label it Total."
        )
    return False


def _inner_summaries(grid: Grid) -> list[int]:
    """Rows labelled as totals or means among the data, if all are those of the blocks above them, or all below."""
    text = "\n".join(grid.first_cells).lower()
    if not any(word in text for word in _INNER):
        return []
    labels = {cell for cell in set(grid.first_cells) if re.search(rf"(?i)\b(sub)?({'|'.join(_INNER)})s?\b", cell)}
    count = len(grid.rows)
    indices = list(compress(range(count), map(labels.__contains__, grid.first_cells)))
    blocks = [range(after + 1, before) for after, before in pairwise([-1, *indices, count]) if before > after + 1]
    if not blocks or len(indices) > len(_INNER) * len(blocks):
        return []
    starts = [block.start for block in blocks]
    for side in (-1, 0):
        places = ((index, bisect(starts, index) + side) for index in indices)
        if all(0 <= place < len(blocks) and _sums_up(grid, index, blocks[place]) for index, place in places):
            return indices
    return []


def _sums_up(grid: Grid, index: int, block: range) -> bool:
    label = grid.first_cells[index].lower()
    statistic = total if "total" in label or "sum" in label else mean
    # Average is also a rating, and whoever has it may well score the average.
    return agreeing(grid.columns.values(), index, block, statistic) > ("average" in label)
