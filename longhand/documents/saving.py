"""Getting a rendered document out: into files, whole or not at all, or to a stream that may not take Unicode."""

import codecs
import errno
import os
import stat
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from longhand.core.errors import InputError, quoted
from longhand.documents.writers import Rendered


def save(rendered: Rendered, path: str | os.PathLike[str], *, protect: Iterable[str | os.PathLike[str]] = ()) -> None:
    """Write the content and its companions. No file changes until all are written, and none in `protect` ever does."""
    main = Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for a name such as ~draft.md)
    content = rendered.content.encode() if isinstance(rendered.content, str) else rendered.content
    drafts: dict[Path, Path] = {}
    made: list[Path] = []
    target = main
    try:
        if main.is_dir() or os.fspath(path).endswith(("/", os.sep)):
            raise _refusal(main, "it names a folder. Give the name of a file")
        if not main.parent.is_dir():
            raise _refusal(main, f"there is no folder {quoted(main.parent, 200)}. Create it, or choose another")
        inputs = [Path(source) for source in protect]
        if _is_stream(main):
            _check(main, inputs if main.is_file() else [])
            with main.open("ab") as stream:
                stream.write(content)
            return
        files = {main.parent / name: data for name, data in rendered.files.items()} | {main: content}
        for target in files:
            _check(target, inputs)
        for target, data in files.items():
            if not target.parent.is_dir():
                target.parent.mkdir()
                made.append(target.parent)
            real = Path(os.path.realpath(target))  # A link stays a link: the file that it points to is replaced.
            drafts[real] = draft = real.with_name(f".longhand-{os.urandom(6).hex()}.tmp")
            with draft.open("xb") as file:
                file.write(data)
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(real.stat().st_mode))
        # The main file goes first: it is the one that may be locked, and then its earlier figures still match it.
        for target, draft in reversed(drafts.items()):
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _refusal(target, _cause(error)) from error
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        for folder in made:
            with suppress(OSError):
                folder.rmdir()  # Only an empty one goes.


def _is_stream(path: Path) -> bool:
    """Whether `path` is a device, a pipe, or a name for an open file such as /dev/stdout. None may be replaced."""
    name = os.path.abspath(path)  # noqa: PTH100 (resolving would follow /dev/stdout to the file behind it)
    return name.startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/")) or (path.exists() and not path.is_file())


def _check(target: Path, inputs: list[Path]) -> None:
    if not target.exists():
        return
    if any(source.exists() and target.samefile(source) for source in inputs):
        raise _refusal(target, "that is your input, which would be lost. Choose another name")
    if target.is_dir():
        raise _refusal(target, "a folder has that name. Move it, or choose another name")
    if not os.access(target, os.W_OK):
        raise _refusal(target, "it is read-only. Choose another name")


def _cause(error: OSError) -> str:
    if isinstance(error, PermissionError):
        return "it is open in another program, or you may not write there. Close it, or choose another place"
    if isinstance(error, FileExistsError):
        return f"a file is in the way of the folder {quoted(error.filename, 200)}. Move it, or choose another name"
    if error.errno == errno.ENOSPC:
        return "the disk is full. Make room, or choose another place"
    return f"{(error.strerror or str(error)).lower()}. Choose another name or place"


def _refusal(path: Path, why: str) -> InputError:
    return InputError(f"Cannot save {quoted(path, 200)}: {why}.", "output")


_SPELLINGS = {
    **dict(zip("−–‐×·∼′‘’“”⎡⎣⎢⎤⎦⎥∣⋮⋱•", "---**~'''\"\"[[[]]]|:\\*", strict=True)),
    **{"≈": "~=", "≠": "!=", "≤": "<=", "≥": ">=", "±": "+/-", "→": "->", "←": "<-", "—": "--", "…": "..."},
    **{"√": "sqrt", "∂": "d", "∞": "infinity", "Σ": "sum ", "÷": "/", "ℓ": "l", "ß": "ss", "✓": "ok", "✗": "x"},
}
_ACCENTS = {"\u0304": "bar", "\u0302": "hat"}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"


def for_stream(text: str, encoding: str | None) -> str:
    """`text` with a readable spelling (Xbar, sum, ~=) for each character that `encoding` does not have."""
    encoding = codecs.lookup(encoding or "utf-8").name
    if _fits(text, encoding):
        return text
    import re

    text = re.sub(r"Σ(?=[ (]|$)", "sum", text) if not _fits("Σ", encoding) else text
    text = re.sub(r"√([\w.]+)", r"√(\1)", text) if not _fits("√", encoding) else text
    text = re.sub(
        f"[{_RAISED}]+", lambda power: power[0] if _fits(power[0], encoding) else f"^{_unraised(power[0])}", text
    )
    return text.translate({ord(c): _spelt(c) for c in set(text) if not _fits(c, encoding)})


def _fits(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True


def _unraised(power: str) -> str:
    return power.translate(str.maketrans(_RAISED, "0123456789-"))


def _spelt(character: str) -> str:
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    name = unicodedata.name(character, "").split()
    if name[:1] == ["GREEK"] and len(name) == 4:
        letter = name[3].lower().replace("lamda", "lambda")
        return letter.title() if name[1] == "CAPITAL" else letter
    parts = unicodedata.normalize("NFKD", character)
    if parts != character:
        return "".join(part if part.isascii() else _spelt(part) for part in parts)
    if unicodedata.combining(character):
        return _ACCENTS.get(character, "")
    return f"<U+{ord(character):04X}>"
