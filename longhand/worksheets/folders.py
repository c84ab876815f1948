"""Writes many files into a folder, all or none, and never at the cost of a file that longhand did not write."""

import io
import os
import shutil
import zipfile
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from longhand.core.errors import InputError, quoted
from longhand.documents.blocks import Document
from longhand.documents.writers import FORMATS, render

Files = dict[str, bytes]
Write = Callable[[Mapping[str, bytes]], None]
_DRAFT = ".longhand-"
_CLUTTER = (_DRAFT, ".DS_Store", "Thumbs.db", "desktop.ini")


def files_of(document: Document, format: str, folder: str, stem: str) -> Files:
    content, companions = render(document, format, stem=stem)
    files = {stem + FORMATS[format]: content.encode() if isinstance(content, str) else content, **companions}
    return {f"{folder}{name}": data for name, data in files.items()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # with no date, so that the same files give the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, 1)
    return buffer.getvalue()


def in_memory(files: Files, folder: Path | None) -> Files:
    if folder is not None:
        raise InputError(f"These files were written to the folder {quoted(folder, 200)}. Use them there.", "output")
    return files


def folder_named(name: str | os.PathLike[str]) -> Path:
    if not os.fspath(name) or "\0" in os.fspath(name):
        raise InputError("Give the folder a name, such as week3.", "output")
    return Path(os.path.expanduser(name))  # noqa: PTH111


def is_free(folder: Path) -> bool:
    """Whether there is nothing there to lose."""
    try:
        return not os.path.lexists(folder) or all(each.name.startswith(_CLUTTER) for each in folder.iterdir())
    except OSError:
        return False


@contextmanager
def writing(folder: Path, replaceable: Collection[str] = ()) -> Iterator[Write]:
    """Files go to a hidden draft, which takes its place only at the end. Only `replaceable` files are ever lost."""
    existed = os.path.isdir(folder)  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
    draft = (folder if existed else folder.parent) / f"{_DRAFT}{os.urandom(6).hex()}"
    fresh, made = draft / "new", set[Path]()

    def write(files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            path = fresh / name
            if path.parent not in made:
                path.parent.mkdir(parents=True, exist_ok=True)
                made.add(path.parent)
            with path.open("xb") as file:
                file.write(data)

    try:
        fresh.mkdir(parents=True)
        yield write
        if existed:
            _swap(folder, fresh, draft / "old", set(replaceable))
        else:
            fresh.rename(folder)
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = str(error.strerror or error).lower()
        raise InputError(
            f"Cannot write the folder {quoted(folder, 200)}: {cause}. Close any of its files, or choose another place.",
            "output",
        ) from None
    finally:
        if not (draft / "old").exists():  # if it could not be put back, it is the only copy
            shutil.rmtree(draft, ignore_errors=True)


def _swap(folder: Path, fresh: Path, old: Path, replaceable: set[str]) -> None:
    names = sorted({each.name for each in fresh.iterdir()} | {name.partition("/")[0] for name in replaceable})
    present = [name for name in names if name in {each.name for each in folder.iterdir()}]
    for name in present:
        for path in [folder / name, *(folder / name).rglob("*")]:
            place = path.relative_to(folder)
            if (path.is_symlink() or not path.is_dir()) and place.as_posix() not in replaceable:
                if os.path.lexists(fresh / place):
                    raise InputError(f"Your own file {quoted(path, 200)} is in the way. Move it first.", "output")
                (fresh / place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, fresh / place, follow_symlinks=False)
    old.mkdir()
    moves = [(folder / name, old / name) for name in present]
    moves += [(each, folder / each.name) for each in fresh.iterdir()]
    started = []
    try:
        for source, target in moves:
            started.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(started):
            if not os.path.lexists(source):
                target.rename(source)
        with suppress(OSError):
            old.rmdir()
        raise
    shutil.rmtree(old, ignore_errors=True)
