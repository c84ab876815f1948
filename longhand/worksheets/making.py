"""longhand.worksheet: a pack of sheets, keys and answers for a whole class."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from longhand.core import limits
from longhand.core.digits import CALCULATOR_DIGITS, full_places, to_digits
from longhand.core.errors import InputError, quoted, unknown
from longhand.documents.blocks import Document, NewPage
from longhand.documents.writers import FORMATS
from longhand.worksheets import folders, papers, stored
from longhand.worksheets.folders import Files, Write, files_of
from longhand.worksheets.papers import SetProblem
from longhand.worksheets.roster import EVERYONE, Student, class_of
from longhand.worksheets.setting import Setter
from longhand.worksheets.spec import Spec, is_spec, read_spec, spec_for_data
from longhand.worksheets.spreadsheets import Cell, as_csv
from longhand.worksheets.tasks import rows_of
from longhand.worksheets.workers import Progress, each_done

QUIZZES = ("moodle", "canvas")
_SHEETS_IN_ONE_PDF = 100
_MOST_CELLS = 5_000_000


@dataclass(slots=True)
class Pack:
    """A finished pack. One made with no `output` is in memory, and `files` holds it all by relative name."""

    title: str
    seed: str
    students: list[str]
    questions: list[str]
    """The columns of answers.csv, after the first."""
    marks: Decimal
    varies: bool
    notes: list[str]
    folder: Path | None
    files: Files = field(repr=False)

    def to_zip(self) -> bytes:
        return folders.zipped(folders.in_memory(self.files, self.folder))

    def save(self, output: str | os.PathLike[str], overwrite: bool = False) -> None:
        files, folder = folders.in_memory(self.files, self.folder), folders.folder_named(output)
        earlier = _earlier_pack(folder, overwrite)
        with folders.writing(folder, earlier.files if earlier else ()) as write:
            write(files)


def worksheet(
    data: object = None,
    model: str | Sequence[str] | None = None,
    *,
    output: str | os.PathLike[str] | None = None,
    students: object = None,
    seed: int | str | None = None,
    format: str = "markdown",
    merged: bool = False,
    quiz: str | Iterable[str] = (),
    overwrite: bool = False,
    progress: Progress | None = None,
    processes: int | None = None,
    **settings: Any,
) -> Pack:
    """Make sheets, keys and a table of answers.

    Pass `data` and a `model` (or a list of columns), or else a spec: a .toml file, an Upload of one, or a mapping.
    `students` is a count, a roster or a list of ids; without it there is one sheet. `settings` are those of a spec,
    such as level="steps", tidy=True, ask="slope intercept" or calculation="anova". With no `output` folder, nothing
    is written and the result holds the files. `progress(done, total)` is called after each student.
    """
    if format not in FORMATS:
        raise unknown("format for a worksheet", format, FORMATS, "format")
    quizzes = list(dict.fromkeys(quiz.replace(",", " ").split() if isinstance(quiz, str) else quiz))
    for name in quizzes:
        if name not in QUIZZES:
            raise unknown("kind of quiz", name, QUIZZES, "quiz")
    folder = None if output is None else folders.folder_named(output)
    earlier = _earlier_pack(folder, overwrite) if folder else None
    from_spec = is_spec(data) and not (model and isinstance(data, Mapping))  # a column may be called "problem"
    if from_spec and model:
        raise InputError("A spec holds its own models. Leave the model out.", "model")
    spec = read_spec(data, settings) if from_spec else spec_for_data(data, model, settings)
    roster = [EVERYONE] if students is None else class_of(students)
    if seed is None:
        seed = earlier.seed if earlier else os.urandom(10).hex()
    maker = _Maker(
        spec, str(seed), students is not None, format, merged or (format == "pdf" and len(roster) > 1), quizzes
    )
    cells = sum(
        each.drawer.population.size * len(each.drawer.population.names) for each in maker.setters if each.drawer
    )
    limits.require_within(
        cells * len(roster), _MOST_CELLS, "data values in one pack", "Give each fewer rows with n.", "n"
    )

    files: Files = {}
    with folders.writing(folder, earlier.files if earlier else ()) if folder else nullcontext(files.update) as write:
        made = maker.write_pack(roster, write, processes, progress)
    notes = [*maker.notes_on(made), *(_changes(earlier, made) if earlier else ())]
    tasks = [setter.task for setter in maker.setters]
    columns = [task.column(question.key) for task in tasks for question in task.questions]
    marks, varies = sum((task.marks for task in tasks), Decimal(0)), any(each.drawer for each in maker.setters)
    return Pack(maker.title, maker.seed, [each.id for each in roster], columns, marks, varies, notes, folder, files)


def _earlier_pack(folder: Path, overwrite: bool) -> stored.StoredPack | None:
    if folders.is_free(folder):
        return None
    if not os.path.isfile(folder / stored.PLACE):  # noqa: PTH113
        raise InputError(
            f"{quoted(folder, 200)} already exists and is not a pack, so it is left alone. Name a new folder.", "output"
        )
    if not overwrite:
        raise InputError(
            f"There is already a pack in {quoted(folder, 200)}. Name a new folder, or add --overwrite.", "output"
        )
    return stored.open_pack(folder)


def _changes(earlier: stored.StoredPack, pack: stored.StoredPack) -> list[str]:
    """Sheets may have been handed out already, and marking will use the new ones."""
    now = {student.id: records for student, records in zip(pack.students, pack.records, strict=True)}
    before = {student.id: records for student, records in zip(earlier.students, earlier.records, strict=True)}
    gone, changed = before.keys() - now.keys(), [id for id in before if now.get(id, before[id]) != before[id]]
    notes = [f"Students who were in the pack and no longer are: {len(gone)}."] * bool(gone)
    if changed:
        notes.append(f"Sheets whose data have changed: {len(changed)}. Hand them out again: marking uses the new data.")
    return notes


class _Made(NamedTuple):
    files: Files
    records: list[stored.Record]
    answers: list[Cell]
    sheet: Document | None
    quizzes: dict[str, Any]


class _Maker:
    def __init__(self, spec: Spec, seed: str, for_a_class: bool, format: str, merged: bool, quizzes: list[str]) -> None:
        self.spec, self.seed, self.format, self.merged, self.quizzes = spec, seed, format, merged, quizzes
        several = len(spec.problems) > 1
        self.setters = [
            Setter(problem, f"q{number}" * several, for_a_class) for number, problem in enumerate(spec.problems, 1)
        ]
        self.title = spec.title or ("" if several else spec.problems[0].title) or "Worksheet"

    def __call__(self, student: Student) -> _Made:
        spec, files, problems = self.spec, Files(), []
        for position, setter in enumerate(self.setters):
            exercise = setter.exercise(self.seed, student.id, position)
            name = ".".join(filter(None, [student.file, setter.task.label, "csv"]))
            data, given = exercise.variant
            rows = [[*data], *rows_of(data)] if data else _given_rows(given)
            files[f"students/{name}"] = as_csv(rows, spec.decimal_comma)
            problems.append(SetProblem.of(setter, exercise, name))
        sheet = papers.sheet(spec, self.title, student, problems)
        files |= files_of(sheet, self.format, "students/", student.file)
        key = papers.key(spec, self.title, student, problems, figures=self.format != "text")
        files |= files_of(key, self.format, "instructor/", student.file)
        answers = [_in_full(part.step.value) for problem in problems for part in problem.parts]
        records = [stored.record_of(problem.exercise.variant) for problem in problems]
        quizzes = {name: _quiz(name).entry(spec, self.title, student, problems) for name in self.quizzes}
        return _Made(files, records, answers, sheet if self.merged else None, quizzes)

    def write_pack(
        self, roster: list[Student], write: Write, processes: int | None, progress: Progress | None
    ) -> stored.StoredPack:
        spec, names = self.spec, [stored.PLACE]

        def keep(files: Files) -> None:
            names.extend(files)
            write(files)

        tasks = [setter.task for setter in self.setters]
        header: list[Cell] = ["student", *(task.column(question.key) for task in tasks for question in task.questions)]
        answers, records, sheets = [header], [], list[Document]()
        entries: dict[str, list[Any]] = {name: [] for name in self.quizzes}
        for place, made in enumerate(each_done(self, roster, processes, progress), 1):
            keep(made.files)
            answers.append([roster[place - 1].id, *made.answers])
            records.append(made.records)
            for name, entry in made.quizzes.items():
                entries[name].append(entry)
            sheets += filter(None, [made.sheet])
            if sheets and (len(sheets) == _SHEETS_IN_ONE_PDF or place == len(roster)):
                ending = f"-{place - len(sheets) + 1}-to-{place}" * (len(roster) > _SHEETS_IN_ONE_PDF)
                keep(files_of(_merged(sheets), "pdf", "instructor/", f"all-sheets{ending}"))
                sheets = []
        for name in self.quizzes:
            keep(_quiz(name).files(self.title, entries[name]))
        blank: list[list[Cell]] = [[each.id, *[None] * len(header[1:])] for each in roster if each != EVERYONE]
        keep({"instructor/answers.csv": as_csv(answers, spec.decimal_comma)})
        keep({"instructor/blank-answers.csv": as_csv([header, *blank], spec.decimal_comma)})
        look = self.format, spec.paper, spec.decimal_comma
        pack = stored.StoredPack(self.title, self.seed, *look, spec.policy, tasks, roster, records, names)
        write({stored.PLACE: pack.to_json()})
        return pack

    def notes_on(self, pack: stored.StoredPack) -> list[str]:
        notes = [note for setter in self.setters for note in setter.notes]
        repeats = len(pack.records) - len(set(map(repr, pack.records)))
        if repeats and any(setter.drawer and setter.spec.vary for setter in self.setters):
            notes.append(f"Students with the same data as another: {repeats}. Wider ranges give more variety.")
        return notes


def _quiz(name: str) -> Any:
    from importlib import import_module

    return import_module(f"longhand.worksheets.{name}")


def _given_rows(given: dict[str, str]) -> list[Sequence[Cell]]:
    def cell(text: str) -> Cell:
        return Decimal(text) if text.removeprefix("-").replace(".", "", 1).isdecimal() else text

    return [["figure", "value"], *([name, cell(text)] for name, text in given.items())]


def _in_full(value: Fraction | str) -> Cell:
    if isinstance(value, str):
        return value
    figure = to_digits(value, CALCULATOR_DIGITS)
    return figure if full_places(figure) else figure.quantize(1) if figure.adjusted() < 20 else figure


def _merged(sheets: Sequence[Document]) -> Document:
    first, *rest = sheets
    blocks = [*first.blocks, *(block for sheet in rest for block in (NewPage(sheet.title), *sheet.blocks))]
    return Document(first.title, blocks, first.decimal_comma, first.paper)
