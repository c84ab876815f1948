"""longhand.mark: marks a class's answers against the data stored in their pack."""

import json
import os
from contextlib import nullcontext
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from longhand.core.errors import InputError, quoted, unknown
from longhand.data.reading import ReadOptions, Upload
from longhand.documents.writers import FORMATS
from longhand.worksheets import folders, stored
from longhand.worksheets.folders import Files, files_of
from longhand.worksheets.headings import Headings
from longhand.worksheets.making import Pack
from longhand.worksheets.marks import Marks
from longhand.worksheets.parts import name_of, part_number
from longhand.worksheets.responses import Notice, Response, read_responses
from longhand.worksheets.scoring import MarkedStudent, score
from longhand.worksheets.spreadsheets import as_csv
from longhand.worksheets.workers import Progress, each_done

_CONTENTS = ".longhand.json"
"""Lists what was written, so that marking again replaces only that."""


def mark(
    pack: str | os.PathLike[str] | Upload | Pack,
    answers: object,
    *,
    output: str | os.PathLike[str] | None = None,
    format: str | None = None,
    overwrite: bool = False,
    sheet: str | None = None,
    separator: str | None = None,
    progress: Progress | None = None,
    processes: int | None = None,
    **policy: Any,
) -> Marks:
    """Mark `answers`, a table with a row for each student: a path, an Upload, a DataFrame or a mapping of columns.

    `pack` is a pack's folder, a zip of it, its pack.json, or what `worksheet` returned. `policy` changes the pack's
    own, as in follows=0.5 or reveal=True. The feedback sheets are in the pack's format unless `format` says otherwise.
    With no `output` folder, nothing is written and the result holds the files.
    """
    if isinstance(pack, Pack):
        pack = pack.folder or Upload("pack.json", pack.files[stored.PLACE])
    opened = stored.open_pack(pack)
    opened.policy = opened.policy.changed(policy)
    opened.format = format or opened.format
    if opened.format not in FORMATS:
        raise unknown("format", opened.format, FORMATS, "format")
    folder = None if output is None else folders.folder_named(output)
    replaceable = _earlier_marks(folder, overwrite, answers) if folder else []

    samples = [task.solve(stored.variant_of(each)) for task, each in zip(opened.tasks, opened.records[0], strict=True)]
    parts = {
        task.column(question.key): f"{part_number(task, number)} {name_of(quantity, solution.sentences)}"
        for task, solution in zip(opened.tasks, samples, strict=True)
        for number, (question, quantity) in enumerate(task.asked(solution), 1)
    }
    reading = ReadOptions(sheet=sheet, separator=separator, header=True)
    responses, notices = read_responses(answers, opened, Headings(opened.tasks, samples), reading)
    absent = {notice.student for notice in notices if notice.kind == "absent"}
    marks = Marks(opened.title, parts, [], [each for each in opened.students if each.id in absent], notices)
    marks.folder, names = folder, [_CONTENTS]
    if isinstance(answers, str | os.PathLike):
        marks.sources = [answers]

    with folders.writing(folder, replaceable) if folder else nullcontext(marks.files.update) as write:
        for student, own_notices, files in each_done(partial(_mark_one, opened), responses, processes, progress):
            marks.students.append(student)
            notices += own_notices
            names += files
            write(files)
        summary = marks.document(paper="letter" if opened.paper == "letter" else "a4")
        files = files_of(summary, opened.format, "", "summary")
        files["gradebook.csv"] = marks.gradebook(opened.decimal_comma)
        files["notices.csv"] = as_csv([Notice._fields, *notices], opened.decimal_comma)
        write(files | ({_CONTENTS: json.dumps([*names, *files]).encode()} if folder else {}))
    return marks


def _mark_one(pack: stored.StoredPack, response: Response) -> tuple[MarkedStudent, list[Notice], Files]:
    student, notices, feedback = score(response, pack)
    return student, notices, files_of(feedback, pack.format, "feedback/", response.student.file)


def usual_folder(pack: str, overwrite: bool) -> Path:
    """Inside the pack: marks, and after that marks-2, marks-3, ..., so that earlier marks are kept."""
    place = folders.folder_named(pack)
    if place.name == "pack.json" or (place / "pack.json").is_file():
        place = (place if place.is_dir() else place.parent).absolute().parent
    stem = place / "marks" if place.is_dir() else place.with_name(f"{place.stem}-marks")
    later = (stem.with_name(f"{stem.name}-{number}") for number in count(2))
    return stem if overwrite or not os.path.lexists(stem) else next(each for each in later if not os.path.lexists(each))


def _earlier_marks(folder: Path, overwrite: bool, answers: object) -> list[str]:
    if folders.is_free(folder):
        return []
    try:
        names = json.loads((folder / _CONTENTS).read_bytes())
    except (OSError, ValueError):
        names = None
    if not isinstance(names, list):
        raise InputError(
            f"{quoted(folder, 200)} already holds other files, so it is left alone. Name a new folder.", "output"
        )
    if not overwrite:
        raise InputError(
            f"There are already marks in {quoted(folder, 200)}. Name a new folder, or add --overwrite.", "output"
        )
    source = Path(answers).resolve() if isinstance(answers, str | os.PathLike) else None
    return [str(name) for name in names if (folder / str(name)).resolve() != source]
