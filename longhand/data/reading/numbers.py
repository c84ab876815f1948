"""A column of cells as exact numbers."""

import math
import re
from fractions import Fraction
from itertools import filterfalse

from longhand.core import limits
from longhand.core.columns import Column
from longhand.core.errors import InputError, quoted
from longhand.data.reading.cells import NO_NUMBER, Amount, Stored, amount
from longhand.data.reading.grid import Grid
from longhand.data.reading.marks import OTHER, WORDS, mark_shown, reads_two_ways, settle
from longhand.data.reading.numerals import COMMA, POINT, reading

_EXACT_IN_A_DOUBLE = 2**50
_LONGEST_DENOMINATOR_DIGITS = 500
_TRUTH = {"true": "1", "false": "0"}


def plain_numbers(grid: Grid, position: int, cells: list[str], chosen: str | None) -> Column | None:
    """The quick way, for a column of nothing but digits, signs and one kind of decimal mark."""
    text = "\n".join(cells)
    marks = text.encode(errors="replace").translate(None, b"0123456789+-\n")
    mark = COMMA if marks.startswith(b",") else POINT
    if marks.strip(mark.encode()) or text.count("\n") != len(cells) - 1 or max(map(len, cells)) > limits.DIGITS:
        return None
    if mark == COMMA and (",\n" in text or text.endswith(",")):
        return None
    try:
        column = _scaled(cells if mark == POINT else text.replace(COMMA, POINT).split("\n"))
    except ValueError:
        return None
    if marks and all(reads_two_ways(cell) for cell in cells if mark in cell):
        example = next(cell for cell in cells if mark in cell)
        if settle(grid, position, example, chosen) != mark:
            return _scaled(text.replace(mark, "").split("\n"))
    elif marks and chosen == OTHER[mark] and any(map(reads_two_ways, cells)):
        return None
    return column


def _scaled(decimals: list[str]) -> Column:
    """Plain decimals as integers over a power of ten. Raises ValueError if one is malformed."""
    text = "\n".join(decimals)
    if POINT not in text:
        return Column(list(map(int, decimals)))
    places = start = 0
    while longer := re.compile(rf"\.\d{{{places},}}[1-9]").search(text, start):
        places, start = len(longer[0]) - 1, longer.end()
    scale = 10**places
    values = list(map(float, decimals))
    if places < 16 and max(max(values), -min(values)) * scale < _EXACT_IN_A_DOUBLE:
        # Two roundings leave each product within a quarter of the integer that it stands for.
        return Column(list(map(float.__round__, map(float(scale).__mul__, values))), scale)
    parts = (decimal.partition(POINT) for decimal in decimals)
    return Column([int(whole + fraction[:places].ljust(places, "0") or "0") for whole, _, fraction in parts], scale)


def written_numbers(grid: Grid, position: int, cells: list[str], chosen: str | None, unit: str = "") -> Column:
    """The careful way: rewrite each unusual cell as a plain decimal, or refuse it."""
    distinct = dict.fromkeys(cells)
    if all(cell.lower() in _TRUTH for cell in distinct if cell != "0"):
        return _scaled([_TRUTH.get(cell.lower(), cell) for cell in cells])
    is_plain = re.compile(r"-?[0-9]{1,20}(?:\.(?:[0-9]{1,2}|[0-9]{4,20}))?").fullmatch
    amounts = {cell: _amount(grid, position, cell, unit) for cell in filterfalse(is_plain, distinct)}
    shown = {mark_shown(parts.numeral): cell for cell, parts in amounts.items() if not isinstance(cell, Stored)}
    if typed := next((c for c in distinct if POINT in c and c not in amounts and not isinstance(c, Stored)), None):
        shown[POINT] = typed
    shown.pop(None, None)
    doubtful = next((cell for cell, parts in amounts.items() if reads_two_ways(parts.numeral)), None)
    mark = _column_mark(grid, position, doubtful, shown, chosen) if doubtful else POINT
    rewritten = {}
    for cell, (numeral, _) in amounts.items():
        if isinstance(cell, Stored) and "/" in cell:
            continue
        try:
            number = reading(numeral, POINT if isinstance(cell, Stored) else mark_shown(numeral) or mark)
        except InputError as error:
            raise grid.fault(position, cell, str(error)) from None
        if number is None:
            raise not_a_number(grid, position, cell)
        rewritten[cell] = f"{number:f}"
    if len(shown) > 1:
        grid.notes.append(f"{grid.names[position]} has both decimal points and decimal commas; both were read as such.")
    _check_signs(grid, position, amounts)
    decimals = list(map(rewritten.get, cells, cells))
    return _scaled(decimals) if len(rewritten) == len(amounts) else _fractions(grid, position, decimals)


def _amount(grid: Grid, position: int, cell: str, unit: str) -> Amount:
    if isinstance(cell, Stored):
        return Amount(cell, "")
    if parts := amount(cell.removesuffix(unit)):
        return parts
    raise not_a_number(grid, position, cell)


def not_a_number(grid: Grid, position: int, cell: str, otherwise: str = "") -> InputError:
    return grid.fault(
        position, cell, f"{quoted(cell)} is not a number. Correct it, or leave it empty if it is missing.{otherwise}"
    )


def _column_mark(grid: Grid, position: int, doubtful: str, shown: dict[str | None, str], chosen: str | None) -> str:
    marks = {mark for mark in (*shown, chosen) if mark}
    if len(marks) < 2:
        return marks.pop() if marks else settle(grid, position, doubtful, None)
    stray = OTHER[chosen or POINT]
    against = f"--decimal {WORDS[chosen]} was given" if chosen else f"{quoted(shown[POINT])} has a decimal point"
    raise grid.fault(
        position,
        shown[stray],
        f"{quoted(shown[stray])} has a decimal {WORDS[stray]} but {against}, so {quoted(doubtful)} can be read "
        "two ways. Use one decimal mark throughout.",
    )


def _check_signs(grid: Grid, position: int, amounts: dict[str, Amount]) -> None:
    examples = {parts.sign: cell for cell, parts in amounts.items() if parts.sign}
    if len(examples) > 1:
        first, second, *_ = examples.values()
        raise grid.fault(position, second, f"{quoted(second)} is not in the units of {quoted(first)}. Use one unit.")
    if "%" in examples:
        for cell in dict.fromkeys(grid.columns[position]):
            if "%" not in cell and cell not in NO_NUMBER and re.fullmatch(r"-?(0?[.,]\d*[1-9]\d*|1)", cell):
                problem = f"{quoted(cell)} could be a proportion, among percentages such as {quoted(examples['%'])}."
                raise grid.fault(position, cell, f"{problem} Write them all in one way.")
        grid.notes.append(
            f"{grid.names[position]} is in percentage points: {quoted(examples['%'])} is not divided by 100."
        )
    if negative := [cell for cell in amounts if cell[0] == "(" or cell[-1] == "-"]:
        grid.notes.append(f"In {grid.names[position]}, figures such as {quoted(negative[0])} are negative.")


def _fractions(grid: Grid, position: int, decimals: list[str]) -> Column:
    numbers = list(map(Fraction, decimals))
    common, longest = 1, 10**_LONGEST_DENOMINATOR_DIGITS
    for denominator in {number.denominator for number in numbers}:
        common = math.lcm(common, denominator)
        if common > longest:
            raise InputError(
                f"The fractions in {quoted(grid.names[position])} have a common denominator past the limit of "
                f"{_LONGEST_DENOMINATOR_DIGITS} digits. Give them as decimals.",
                "data",
            )
    return Column.of(numbers)
