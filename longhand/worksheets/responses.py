"""Reads the class's answers, and matches each row to a student."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from longhand.core import limits
from longhand.core.errors import InputError, listed, nearest, quoted
from longhand.data.reading import ReadOptions, read_table
from longhand.data.reading.names import folded, name_key
from longhand.worksheets.forms import answer_columns, is_about_the_form
from longhand.worksheets.headings import Headings, Place
from longhand.worksheets.roster import EVERYONE, ID_HEADINGS, Student, tidied, with_files
from longhand.worksheets.stored import StoredPack

_MOST_SUGGESTIONS = 20


class Notice(NamedTuple):
    kind: str
    """blank, unreadable, duplicate, unknown, absent or column."""
    student: str
    message: str


class Response(NamedTuple):
    student: Student
    position: int
    """Of the sheet that they had, in the pack."""
    cells: dict[Place, str]
    """One for each column of answers, blank or not."""


class _Column(NamedTuple):
    name: str
    cells: Sequence[str]
    place: Place | None


def read_responses(
    source: object, pack: StoredPack, headings: Headings, reading: ReadOptions
) -> tuple[list[Response], list[Notice]]:
    """In the roster's order."""
    try:
        table = read_table(source, (), reading, keep_misfits=True)
    except InputError as error:
        raise InputError(f"In the answers: {error}", "answers") from None
    limits.require_within(len(table.rows), 5 * limits.STUDENTS, "rows of answers", "Mark a group at a time.", "answers")
    register = _Register(pack.students)
    found = [_Column(name, cells, headings.place_of(name)) for name, cells in answer_columns(table, pack)]
    naming = _naming_columns(found, register)
    columns, notices = _columns_to_mark(found, naming, headings)

    rows: dict[str, list[tuple[int, int, dict[Place, str]]]] = defaultdict(list)
    misfits = set(table.misfits)
    notices += [Notice("column", "", note) for note in table.notes]
    for index, number in enumerate(table.rows):
        cells = {place: column[index].strip() for place, column in columns.items()}
        names = [name for column in naming if (name := tidied(column.cells[index])[:200])]
        # An id that is not recognised is never overruled by a name, which two students may share.
        position = register.find(names[0]) if names else None
        if number in misfits:
            whose = f" ({quoted(names[0])})" if names else ""
            fault = "its cells do not match the columns. Look for a stray comma"
            notices.append(Notice("unreadable", "".join(names[:1]), f"Row {number}{whose} was not marked: {fault}."))
        elif position is not None:
            rows[register.id_of(position, names[0])].append((number, position, cells))
        elif names or any(cells.values()):
            meant = register.nearest(names[0]) if names and len(notices) < _MOST_SUGGESTIONS else None
            fault = f"{quoted(names[0])} matches no one student in the pack" if names else "it names no student"
            advice = f" Did you mean {quoted(meant)}?" if meant else ""
            notices.append(Notice("unknown", "".join(names[:1]), f"Row {number} was not marked: {fault}.{advice}"))

    students = {each.id: each for each in (with_files((id, "") for id in rows) if register.is_open else pack.students)}
    responses = []
    for id, student in students.items():
        if id not in rows:
            notices.append(Notice("absent", id, f"{quoted(id)} has no row to mark."))
            continue
        attempts = [row for row in rows[id] if any(row[2].values())] or rows[id]
        number, position, cells = attempts[0 if pack.policy.duplicates == "first" else -1]
        if len(rows[id]) > 1:
            numbers = listed(str(row[0]) for row in rows[id][:10])
            notices.append(Notice("duplicate", id, f"{quoted(id)} is in rows {numbers}. Row {number} was marked."))
        responses.append(Response(student, position, cells))
    return responses, notices


class _Register:
    def __init__(self, students: Sequence[Student]) -> None:
        self.students = students
        self.is_open = list(students) == [EVERYONE]
        """The whole class had one sheet, so any name will do."""
        self.exactly = {student.id: position for position, student in enumerate(students)}
        self.first_spellings: dict[str, str] = {}
        self.loosely: list[dict[str, set[int]]] = [defaultdict(set), defaultdict(set)]
        for position, student in enumerate(students):
            self.loosely[0][folded(student.id)].add(position)
            for spelling in (student.id, student.name, student.file):
                self.loosely[1][_loose(spelling)].add(position)

    def find(self, name: str) -> int | None:
        if self.is_open or name in self.exactly:
            return self.exactly.get(name, 0)
        for spelling in (name, name.partition("@")[0]):
            if found := self.loosely[0].get(folded(spelling)) or self.loosely[1].get(_loose(spelling) or " "):
                return next(iter(found)) if len(found) == 1 else None
        return None

    def id_of(self, position: int, name: str) -> str:
        return self.first_spellings.setdefault(folded(name), name) if self.is_open else self.students[position].id

    def nearest(self, name: str) -> str | None:
        # Among ids that are numbers, a near miss is just as likely to be someone else.
        return None if re.search(r"\d", name) else nearest(name, self.exactly)


def _loose(name: str) -> str:
    """A spreadsheet turns 007 into 7, a student types 7 for s007, and "Lee, Ann" is Ann Lee."""
    number = re.fullmatch(r"[sS]?0*(\d+)(\.0)?", name)
    return number[1] if number else " ".join(sorted(map(folded, name.replace(",", " ").split())))


def _naming_columns(columns: Sequence[_Column], register: _Register) -> list[_Column]:
    """The column that names the students, and then any that can stand in where it is blank."""

    def rank(column: _Column) -> tuple[bool, int, int]:
        heading, cells = name_key(column.name), list(map(tidied, column.cells))
        known = [cell for cell in cells if cell and register.find(cell) is not None]
        # Some forms number their own rows under the heading ID, and those are not s001, s002, ...
        if "student" not in heading:
            known = [cell for cell in known if not cell.isdecimal() or not register.students[0].id.startswith("s0")]
        order = ("name", "fullname", *ID_HEADINGS[::-1]) if register.is_open else ID_HEADINGS[::-1]
        usual = order.index(heading) + 1 if heading in order else 0
        if register.is_open:
            is_counter = heading == "id" and all(len(cell) < 4 and cell.isdecimal() for cell in cells)
            usual = 0 if is_counter else usual or int(bool(re.search("name|student|mail", heading)))
            return heading == "student", bool(known) * usual, 0
        return heading == "student" and bool(known), len(known), usual

    ranked = [(rank(column), column) for column in columns if column.place is None]
    found = [column for each, column in sorted(ranked, key=lambda pair: pair[0], reverse=True) if any(each[:2])]
    found = found or [column for _, column in ranked if name_key(column.name) in ID_HEADINGS]
    if not found:
        raise InputError("No column of the answers holds the students' ids. Head that column “student”.", "answers")
    return [found[0], *(column for column in found[1:] if re.search("(?i)name|student|mail", column.name))]


def _columns_to_mark(
    found: Sequence[_Column], naming: Sequence[_Column], headings: Headings
) -> tuple[dict[Place, Sequence[str]], list[Notice]]:
    columns: dict[Place, Sequence[str]] = {}
    notices = []
    # A column headed by its exact key comes before another that might mean the same.
    for column in sorted(found, key=lambda column: column.name not in headings.keys):
        name, cells, place = column
        if place is not None and place not in columns:
            columns[place] = cells
        elif place is not None:
            notices.append(Notice("column", "", f"The column {quoted(name)} repeats {place.key}, and was not used."))
        elif column not in naming and any(cells) and not is_about_the_form(name):
            meant = nearest(name, headings.keys)
            advice = f" Did you mean {quoted(meant)}?" if meant else ""
            notices.append(Notice("column", "", f"The column {quoted(name)} is no figure that is known.{advice}"))
    lacking = [name for name, place in headings.keys.items() if place not in columns]
    if len(lacking) == len(headings.keys):
        raise InputError(f"The answers have no column for any question. Head them {', '.join(lacking)}.", "answers")
    if lacking:
        notices.append(Notice("column", "", f"There is no column for {listed(lacking)}, so everyone scores 0 there."))
    return columns, notices
