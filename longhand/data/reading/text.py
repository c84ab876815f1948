"""Text files: which separator they use, and their rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from longhand.core import limits
from longhand.core.errors import InputError, quoted
from longhand.data.reading import aligned
from longhand.data.reading.body import gather
from longhand.data.reading.cells import is_number, is_word
from longhand.data.reading.grid import EDGE, Grid, Request, Row, require_size
from longhand.data.reading.header import SAMPLE, Header, find_header, is_decoration
from longhand.data.reading.numerals import COMMA
from longhand.data.reading.options import ONE_COLUMN, SPACES

_SEPARATORS = "\t;|,"
_SAMPLE_CHARACTERS = 100_000
_LONGEST_LINE = 1_000_000
_MOST_LINES_ABOVE = 5000


@dataclass(slots=True)
class _Layout:
    separator: str
    split: aligned.Splitter | None
    """None where the csv module does the splitting."""
    rows: list[Row]
    header: Header

    def table(self) -> list[Row]:
        return [row for row in self.rows[self.header.index :] if not is_decoration(row, 2)][:EDGE]


def read_text(content: bytes, request: Request) -> Grid:
    content = _as_utf8(content)
    require_size(rows=content.count(b"\n") - _MOST_LINES_ABOVE)
    separator = request.options.separator_character()
    if declared := re.match(rb'(?i)"?sep=([\t -~])"?[,;\t]*(?=\n)', content):
        separator = declared[1].decode() if separator is None else separator
        content = content[declared.end() :]
    lines = _first_lines(content)
    layout = _choose(lines, separator, request)
    start = layout.header.start
    quoted_start = start < len(lines) and lines[start].startswith('"')
    rows = map(layout.split, _lines(content)) if layout.split else _records(content, layout.separator)
    try:
        return gather(islice(rows, start, None), layout.header, request, layout.separator, quoted_start)
    except csv.Error:
        raise _unclosed_quote(content, layout.separator) or InputError("The file is not a table.", "data") from None


def _as_utf8(content: bytes) -> bytes:
    """As UTF-8, with one kind of line end, and without the padding and colour codes that exports leave."""
    try:
        content.isascii() or content.decode()
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        encodings = ["utf_16", "utf_32", "cp1252", "latin_1"]
        match = from_bytes(content, cp_isolation=encodings, threshold=10, preemptive_behaviour=False).best()
        content = str(match).encode() if match else b"\1"
    if b"\r" in content:
        content = content.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\x1b" in content:
        content = re.sub(rb"\x1b\[[0-9;]*m", b"", content)
    content = content.removeprefix(b"\xef\xbb\xbf").replace(b"\0", b"").rstrip(b"\x1a\n")
    opening = content[:2000]
    if 50 * (len(opening) - len(opening.translate(None, bytes([*range(9), *range(14, 28)])))) > len(opening):
        raise InputError("The file is not text, a workbook, or an SPSS or Stata file. Save it as CSV.", "data")
    return content + b"\n"


def _lines(content: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", errors="replace", newline="\n")


def _first_lines(content: bytes) -> list[str]:
    lines: list[str] = []
    count = size = 0
    stream = _lines(content)
    while len(lines) < _MOST_LINES_ABOVE and (line := stream.readline(_LONGEST_LINE + 1)):
        limits.require_within(len(line), _LONGEST_LINE, "characters in one line", "Give each row a line.", "data")
        lines.append(line)
        size += len(line)
        count += line[0] not in "#\n"
        if count >= SAMPLE or (size > _SAMPLE_CHARACTERS and count >= 4) or size > 4 * _LONGEST_LINE:
            break
    return lines


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> "csv._reader":  # type: ignore[name-defined]
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _records(content: bytes, separator: str) -> Iterator[Row]:
    if b'"' not in content:
        yield from _reader(_lines(content), separator)
        return
    count, row = 0, [""]
    reader = _reader(_lines(content), separator)
    for count, row in enumerate(reader, 1):  # noqa: B007
        yield row
    # A cell may span lines, but a stray quotation mark must not swallow rows.
    spans_lines = reader.line_num > count or "\n" in "".join(row)
    if spans_lines and (error := _unclosed_quote(content, separator)):
        raise error


def _unclosed_quote(content: bytes, separator: str) -> InputError | None:
    reader, line = _reader(_lines(content), separator, strict=True), 1
    try:
        for _ in reader:
            line = reader.line_num + 1
    except csv.Error:
        text = next(islice(_lines(content), line - 1, None), "").strip()
        if '"' not in text:
            return InputError(
                f"Line {line} has a cell past the limit of {csv.field_size_limit():,} characters.", "data"
            )
        return InputError(f"Line {line}, {quoted(text)}, has a quotation mark without its pair. Remove it.", "data")
    return None


def _whole_line(line: str) -> Row:
    cells = aligned.at_spaces(line) if line.startswith('"') else []
    return cells if len(cells) == 1 else [line.strip()]


def _layout(lines: list[str], separator: str, split: aligned.Splitter | None, request: Request) -> _Layout | None:
    rows: list[Row] = []
    try:
        for row in map(split, lines) if split else _reader(lines, separator):
            if separator != SPACES:
                require_size(columns=len(row))
            rows.append(list(map(str.strip, row[: limits.COLUMNS + 1])))
    except csv.Error:
        rows = rows or [[lines[0][:100]]]
    header = find_header(rows, request)
    return _Layout(separator, split, rows, header) if header else None


def _choose(lines: list[str], separator: str | None, request: Request) -> _Layout:
    text = "".join(lines)
    separators = [separator] if separator is not None else [s for s in _SEPARATORS + SPACES if s in text] + [ONE_COLUMN]
    splitters: dict[str, list[aligned.Splitter | None]] = {
        SPACES: [aligned.at_spaces, aligned.at_gaps] if "  " in text else [aligned.at_spaces],
        ONE_COLUMN: [_whole_line],
    }
    if separator is None and "\t" in text and SPACES not in separators:
        separators.insert(-1, SPACES)
    ranked: list[tuple[tuple[int, float, bool], _Layout]] = []
    for candidate in separators:
        for split in splitters.get(candidate, [None]):
            if layout := _layout(lines, candidate, split, request):
                rank = _rank(layout, request)
                ranked.append((rank, layout))
                if layout.header.cells and len(request.wanted) > 1 and rank[:2] == (len(request.wanted), 1):
                    return _with_positions(layout, lines)
    if not ranked:
        raise InputError("The file is empty: it has no rows of data.", "data")
    best = max(ranked, key=lambda entry: entry[0])[1]
    if separator is None and best.separator == COMMA and _could_be_decimals(best):
        return _settle_commas(best, ranked[-1][1], request)
    return _with_positions(best, lines)


def _rank(layout: _Layout, request: Request) -> tuple[int, float, bool]:
    """The names shown; then the share of rows that have the usual width; then whether all cells are numbers."""
    header, table = layout.header, layout.table()
    if layout.separator == ONE_COLUMN:
        return header.matched, 0.5, False
    content = [row for row in layout.rows[: header.index + EDGE] if not is_decoration(row, 2)] or [[""]]
    width, count = Counter(map(len, content[::-1])).most_common(1)[0]
    if header.cells and len(header.cells) > 1:
        width = len(header.cells)
        count = sum(len(row) == width or (layout.separator != SPACES and 1 < len(row) < width) for row in table)
        count = max(count, sum(len(row) == width + 1 for row in table))
        share = (count - 0.1 * sum(len(row) < width for row in table)) / max(len(table), 1)
        share = max(share - 0.01 * min(len(content) - len(table), 5), 0.51 if header.matched else 0)
    else:
        share = count / len(content)
    numeric = header.cells is None and not any(is_word(cell) for row in table for cell in row)
    if width == 1 or (header.cells and len(header.cells) == 1 and not header.cells[0].startswith('"')):
        share = 0.5 * (layout.separator == SPACES and width == 2 and all(row[0].isdecimal() for row in table[1:])) * 1.1
    elif not (header.matched or numeric) and _is_prose(layout, table):
        share = 0
    return header.matched, share, numeric


def _is_prose(layout: _Layout, table: list[Row]) -> bool:
    """A list of people has spaces, and may have commas, but it is one column."""
    has_numbers = any(is_number(cell) for row in table for cell in row)
    if layout.split is aligned.at_spaces:
        return not has_numbers or (layout.header.cells is None and len({row[0] for row in table}) == 1)
    above = layout.rows[layout.header.index - 1] if layout.header.index else []
    return layout.separator == COMMA and not has_numbers and len(above) == 1 and layout.header.cells is None


def _could_be_decimals(layout: _Layout) -> bool:
    table = layout.table()
    return layout.header.cells is None and all(len(row) <= 2 and is_number(",".join(row)) for row in table)


def _settle_commas(two_columns: _Layout, one_column: _Layout, request: Request) -> _Layout:
    if one_column.header.cells and not two_columns.header.matched:
        return one_column
    if two_columns.header.matched > one_column.header.matched:
        return two_columns
    if request.options.decimal_mark() == COMMA:
        return one_column
    if request.every_column or request.options.decimal or not one_column.header.matched:
        return two_columns
    example = ",".join(max(two_columns.table(), key=len))
    raise InputError(
        f"The line {quoted(example)} could be one number or two. Give --decimal comma if it is one, "
        "or --separator comma if it is two.",
        "data",
    )


def _with_positions(layout: _Layout, lines: list[str]) -> _Layout:
    """Where splitting at spaces gives rows of unlike lengths, go by where the cells stand."""
    if layout.separator != SPACES or not layout.split:
        return layout
    header = layout.header
    pairs = [pair for pair in zip(lines, layout.rows, strict=True)][header.index :]
    pairs = [(line, row) for line, row in pairs if not is_decoration(row, 2)]
    if len({len(row) for _, row in pairs[header.cells is not None :]} | {len(header.cells or pairs[0][1])}) == 1:
        return layout
    while len(pairs) > 2 and not any(map(is_number, pairs[-1][1])):
        pairs.pop()
    if pairs and (split := aligned.by_position([line for line, _ in pairs], header.cells, layout.split)):
        layout.split = split
        header.cells = header.cells and split(pairs[0][0])
    return layout
