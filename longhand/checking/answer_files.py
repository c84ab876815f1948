"""Reads a student's figures from a file: name=value lines, a two-column list, or a working table."""

import os
from typing import TYPE_CHECKING

from longhand.core.errors import InputError, quoted
from longhand.core.expressions import called
from longhand.data.reading import ReadOptions, Table, read_as_text, read_table
from longhand.data.typed import Items, Typed, as_typed, parse_pairs

if TYPE_CHECKING:
    from longhand.solution import Solution

_NOT_ANSWERS = ("", "row", "no", "#", "i", "id", "case", "student", "name")
_FOOT = ("total", "totals", "sum", "σ")


def read_answers(path: str | os.PathLike[str], solution: "Solution") -> list[tuple[str, Typed]]:
    try:
        text = read_as_text(path)
        if text is not None and ("=" in text or "≈" in text):
            lines = [line.strip().strip('"') for line in text.splitlines()]
            return parse_pairs([line for line in lines if set(line) & set("=≈<>") and line[0] != "#"], "check")
        return _from_table(read_table(path, (), ReadOptions(header=False), keep_totals=True), solution)
    except InputError as error:
        raise InputError(f"In {quoted(os.fspath(path), 200)}: {error}", "check") from None


def _from_table(table: Table, solution: "Solution") -> list[tuple[str, Typed]]:
    columns = [table.texts(name) for name in table.names]
    rows = list(zip(*columns, strict=True))

    def is_known(name: str) -> bool:
        try:
            return bool(name) and name.casefold() not in _NOT_ANSWERS and bool(next(solution.meanings(name)))
        except InputError:
            return False

    down = sum(map(is_known, columns[0]))
    start = max(range(min(len(rows), 20)), key=lambda place: sum(map(is_known, rows[place])))
    if len(columns) > 1 and down >= sum(map(is_known, rows[start])):
        first = next((place for place, name in enumerate(columns[0]) if is_known(name)), 0)
        return [(name, _cells(name, [cell for cell in cells if cell] or [""])) for name, *cells in rows[first:] if name]
    pairs: list[tuple[str, Typed]] = []
    body = [row for row in rows[start + 1 :] if row[0].casefold().rstrip(":") not in _FOOT]
    feet = [row for row in rows[start + 1 :] if row not in body]
    for place, name in enumerate(rows[start]):
        if name.casefold() in _NOT_ANSWERS:
            continue
        cells = [row[place] for row in body]
        while len(cells) > 1 and not cells[-1]:
            cells.pop()
        key = next((key[:-5] for key, spelt in solution.problem.names.items() if spelt == name), name)
        pairs.append((key, _cells(key, cells or [""])))
        if feet and place and (total := _total_of(key, solution)):
            pairs.append((total, as_typed(feet[0][place], total, "check")))
    return pairs


def _cells(name: str, cells: list[str]) -> Typed:
    typed = [as_typed(cell, name, "check") for cell in cells]
    return typed[0] if len(typed) == 1 else Items(typed, f"[{', '.join(cells)}]")


def _total_of(name: str, solution: "Solution") -> str | None:
    column = next(solution.meanings(name, "check"))
    totals = (
        key
        for key, quantity in solution.names.book.items()
        for route in quantity.routes.values()
        if called(route, "total") and getattr(route.operands[0], "key", None) == column.key
    )
    return next(totals, None)
