"""Splitting lines whose columns are set apart by spaces."""

import re
from collections.abc import Callable
from itertools import pairwise

from longhand.data.reading.cells import is_number
from longhand.data.reading.grid import Row

Splitter = Callable[[str], Row]


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"').replace('\\"', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def at_spaces(line: str) -> Row:
    if '"' not in line and line.isascii():
        return line.split()
    return list(map(_unquoted, re.findall(r'"(?:\\"|[^"]|"")*+"(?!\S)|[^ \t\n]+', line)))


def at_gaps(line: str) -> Row:
    """For names and labels that hold single spaces."""
    return [_unquoted(cell) for part in line.replace("\t", "  ").split("  ") if (cell := part.strip())]


def by_position(lines: list[str], names: Row | None, otherwise: Splitter) -> Splitter | None:
    """Cut where every line has a space, which finds empty cells too. None if the lines are not aligned.

    The first line shows `names`, unless that is None.
    """
    lines = [line.expandtabs().rstrip() for line in lines]
    inked = bytearray(max(map(len, lines)))
    for line in lines:
        for word in re.finditer(r"\S+", line):
            inked[word.start() : word.end()] = b"x" * len(word[0])
    starts: list[int] = []
    end = 0
    for block in re.finditer(b"x+", inked):
        above = lines[0][block.start() : block.end()].strip()
        below = [cell for line in lines[1:] if (cell := line[block.start() : block.end()].strip())]
        continues = block.start() == end + 1 and not (above and below) and not any(map(is_number, below))
        if not starts or not continues:
            starts.append(block.start() - 1 if starts else 0)
        end = block.end()
    spans = list(pairwise([*starts, None]))

    def split(line: str) -> Row:
        line = line.expandtabs()
        if line.startswith("#") or any(line[start : start + 1].strip() for start in starts[1:]):
            return otherwise(line)
        return [_unquoted(line[start:stop].strip()) for start, stop in spans]

    first = split(lines[0])
    fits = len(first) >= len(otherwise(lines[0])) if names is None else first in (names, ["", *names])
    words = (cell.split() for line in lines[1:] for cell in split(line))
    joins_numbers = any(len(parts) > 1 and all(map(is_number, parts)) for parts in words)
    return split if fits and len(starts) > 1 and not joins_numbers else None
