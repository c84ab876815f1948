"""One writer for each format. Each module has `write(document, stem)`, and is imported only when it is asked for."""

import os
from importlib import import_module
from typing import NamedTuple

from longhand.core.errors import InputError, listed, quoted, unknown
from longhand.documents.blocks import Document

FORMATS = {"text": ".txt", "markdown": ".md", "html": ".html", "latex": ".tex", "pdf": ".pdf", "docx": ".docx"}
_ENDINGS = {ending: name for name, ending in FORMATS.items()} | {".json": "json"}
_OTHER_SPELLINGS = {".htm": "html", ".markdown": "markdown"}


class Rendered(NamedTuple):
    content: str | bytes
    files: dict[str, bytes]
    """What must be saved beside the content, by relative name."""


def format_for(path: str | os.PathLike[str]) -> str:
    """The format that a file's ending asks for."""
    name = os.fspath(path)
    for ending, format in (_ENDINGS | _OTHER_SPELLINGS).items():
        if name.lower().endswith(ending):
            return format
    endings = listed(_ENDINGS, "or")
    raise InputError(f"The name {quoted(name, 200)} does not say which format to write. End it in {endings}.", "output")


def asset(name: str) -> bytes:
    """A file that ships with the writers."""
    from pathlib import Path

    return (Path(__file__).parent / "assets" / name).read_bytes()


def render(document: Document, format: str, *, stem: str = "solution") -> Rendered:
    """`stem` is the name of the file to be written, less its ending. Companion files are named after it."""
    if format not in FORMATS:
        raise unknown("format", format, FORMATS, "format")
    rendered: Rendered = import_module(f"{__name__}.{format}").write(document, stem)
    return rendered
