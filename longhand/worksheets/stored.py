"""instructor/pack.json: all that marking needs, so that nothing is ever drawn again."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

import longhand
from longhand.core import limits
from longhand.core.columns import Column
from longhand.core.digits import in_full
from longhand.core.errors import InputError, quoted
from longhand.data.dataset import Categories
from longhand.data.reading import Upload
from longhand.documents.notation import Notation
from longhand.worksheets.policy import SHARES, Policy
from longhand.worksheets.roster import Student
from longhand.worksheets.spec import CALCULATIONS
from longhand.worksheets.tasks import Question, Task, Variant, categories_of, cells_of

FORMAT = 1
PLACE = "instructor/pack.json"
Record = dict[str, Any]


@dataclass(slots=True)
class StoredPack:
    title: str
    seed: str
    format: str
    paper: str
    decimal_comma: bool
    policy: Policy
    tasks: list[Task]
    students: list[Student]
    records: list[list[Record]]
    """For each student, each problem's variant as `record_of` gives it."""
    files: Sequence[str]
    """What longhand wrote, so that making the pack again spares anything else in the folder."""

    def to_json(self) -> bytes:
        head = {
            "format": FORMAT,
            "made_by": f"longhand {longhand.__version__}",
            "title": self.title,
            "seed": self.seed,
            "documents": {"format": self.format, "paper": self.paper, "decimal_comma": self.decimal_comma},
            "marking": self.policy._asdict() | {name: float(getattr(self.policy, name)) for name in SHARES},
            "problems": [_task_record(task) for task in self.tasks],
        }
        students = ",\n".join(
            json.dumps(student._asdict() | {"problems": records})
            for student, records in zip(self.students, self.records, strict=True)
        )
        opening = json.dumps(head, indent=1).removesuffix("\n}")
        return f'{opening},\n "students": [\n{students}\n],\n "files": {json.dumps(sorted(self.files))}\n}}\n'.encode()


def _task_record(task: Task) -> Record:
    plain = {name: getattr(task, name) for name in ("label", "title", "calculation", "arguments", "options", "names")}
    questions = [question._asdict() | {"marks": str(question.marks)} for question in task.questions]
    return plain | {"notation": task.notation._asdict(), "questions": questions}


def record_of(variant: Variant) -> Record:
    data = {
        name: {"labels": cells_of(each)} if isinstance(each, Categories) else {"numbers": " ".join(map(in_full, each))}
        for name, each in variant.data.items()
    }
    return {"data": data} if data else {"given": variant.given}


def variant_of(record: Record) -> Variant:
    try:
        data = {
            name: categories_of(each["labels"])
            if "labels" in each
            else Column.of(map(_number, each["numbers"].split()))
            for name, each in record.get("data", {}).items()
        }
        return Variant(data, dict(record.get("given", {})))
    except (ArithmeticError, AttributeError, KeyError, TypeError, ValueError):
        raise _damaged() from None


def _number(text: str) -> Fraction | int:
    if "/" not in text and abs(Decimal(text).adjusted()) > 2 * limits.EXPONENT:
        raise ValueError(text)
    return int(text) if text.isdecimal() else Fraction(text)


def _damaged() -> InputError:
    return InputError(f"The pack's file {PLACE} is damaged. Put back a copy of it.", "pack")


def open_pack(source: str | os.PathLike[str] | Upload) -> StoredPack:
    """From a pack's folder, a zip of it, or its pack.json."""
    try:
        stored = json.loads(_contents(source))
        if stored["format"] != FORMAT:
            raise InputError(
                f"The pack's format is not {FORMAT}. It is from a newer longhand: update this one.", "pack"
            )
        documents = stored["documents"]
        pack = StoredPack(
            str(stored["title"]),
            str(stored["seed"]),
            str(documents["format"]),
            str(documents["paper"]),
            bool(documents["decimal_comma"]),
            Policy().changed(stored["marking"]),
            [_task(record) for record in stored["problems"]],
            [Student(*(str(each[name]) for name in Student._fields)) for each in stored["students"]],
            [each["problems"] for each in stored["students"]],
            list(map(str, stored["files"])),
        )
        complete = pack.tasks and all(len(records) == len(pack.tasks) for records in pack.records)
    except InputError:
        raise
    except (ArithmeticError, AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise _damaged() from None
    if not complete or any(set(student.file) & set("/\\:\0") for student in pack.students):
        raise _damaged()
    return pack


def _task(record: Record) -> Task:
    if record["calculation"] not in CALCULATIONS:
        raise _damaged()
    notation = Notation(**{name: each for name, each in record["notation"].items() if name in Notation._fields})
    questions = [Question(**each | {"marks": Decimal(each["marks"])}) for each in record["questions"]]
    plain = {name: record[name] for name in ("label", "title", "calculation", "arguments", "options", "names")}
    return Task(**plain, notation=notation, questions=questions)


def _contents(source: str | os.PathLike[str] | Upload) -> bytes:
    if isinstance(source, Upload):
        name, content = source.name, bytes(source.content)
    else:
        name, path = os.fspath(source), Path(os.path.expanduser(source))  # noqa: PTH111
        try:
            content = next(each for each in (path / PLACE, path / "pack.json", path) if each.is_file()).read_bytes()
        except (OSError, StopIteration):
            content = b""
    if content.startswith(b"PK"):
        content = _from_zip(content)
    if not content.lstrip().startswith(b"{"):
        raise InputError(f"{quoted(name, 200)} is not a pack. Name the folder that holds {PLACE}.", "pack")
    return content


def _from_zip(content: bytes) -> bytes:
    import io
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            found = [each for each in archive.infolist() if each.filename.endswith(PLACE)]
            return archive.read(found[0]) if len(found) == 1 and found[0].file_size < limits.FILE_BYTES else b""
    except (zipfile.BadZipFile, NotImplementedError, RuntimeError):
        return b""
