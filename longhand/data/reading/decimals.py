"""Whole columns of plainly written decimals, turned into integers without looking at each cell in Python."""

import re
from decimal import Decimal
from itertools import repeat

from longhand.core import limits
from longhand.core.columns import Column
from longhand.data.reading.numerals import COMMA, POINT

_EXACT_IN_A_DOUBLE = 2**50


def plain_column(cells: list[str], text: str) -> tuple[Column, str] | None:
    """The numbers and their decimal mark ("" if none), or None unless the cells are all plain and within the limits.

    `text` is the cells, one to a line.
    """
    others = text.encode(errors="replace").translate(None, b"0123456789+-\n")
    marks = others.translate(None, b"eE")
    mark = marks[:1].decode("latin-1")
    if mark not in ("", POINT, COMMA) or marks.strip(marks[:1]) or text.count("\n") != len(cells) - 1:
        return None
    if max(map(len, cells)) > limits.DIGITS or (mark == COMMA and re.search(r",(?!\d)", text)):
        return None
    if mark == COMMA:
        cells = text.replace(COMMA, POINT).split("\n")
    try:
        if len(others) > len(marks):
            cells = [_without_exponent(cell) if "e" in cell or "E" in cell else cell for cell in cells]
        return scaled(cells), mark
    except (ArithmeticError, ValueError):
        return None


def _without_exponent(cell: str) -> str:
    number = Decimal(cell)
    if not -limits.EXPONENT <= number.adjusted() < limits.EXPONENT:
        raise ValueError
    return f"{number:f}"


def scaled(decimals: list[str]) -> Column:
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
    if not places:
        return Column(list(map(int, map(Decimal, decimals))))
    parts = map(str.partition, decimals, repeat(POINT))
    zeros = "0" * places
    return Column([int(whole + (fraction + zeros)[:places]) for whole, _, fraction in parts], scale)
