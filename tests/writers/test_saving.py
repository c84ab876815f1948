"""Saving loses nothing, and a narrow console still gets readable mathematics."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from longhand.core.errors import InputError
from longhand.documents.saving import for_stream, save
from longhand.documents.writers import Rendered, render
from tests.writers import samples

NEW = Rendered("new Σ\n", {"key-figures/a.svg": b"new figure"})
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and devices")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_the_file_and_its_companions_are_written(tmp_path):
    save(NEW, tmp_path / "key.md")
    expected = {"key.md": "new Σ\n".encode(), "key-figures": False, "key-figures/a.svg": b"new figure"}
    assert contents(tmp_path) == expected


@pytest.mark.parametrize(
    ("step", "error", "message"),
    [("replace", PermissionError(), "open in another program"), ("open", OSError(errno.ENOSPC, ""), "disk is full")],
)
@pytest.mark.parametrize("earlier", [{}, {"key-figures/a.svg": b"old figure"}])
def test_a_failed_save_changes_nothing(tmp_path, monkeypatch, step, error, message, earlier):
    save(Rendered("old", earlier), tmp_path / "key.md")
    before, real = contents(tmp_path), getattr(Path, step)

    def failing(path, *arguments):
        if path.parent == tmp_path:
            raise error
        return real(path, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Path, step, failing)
        with pytest.raises(InputError, match=message):
            save(NEW, tmp_path / "key.md")
    assert contents(tmp_path) == before


@posix
@pytest.mark.parametrize("name", ["data.txt", "folder/../data.txt", "soft.txt", "hard.txt", "key.md"])
def test_the_input_is_never_overwritten(tmp_path, name):
    data = tmp_path / "data.txt"
    data.write_text("x,y")
    (tmp_path / "folder").mkdir()
    (tmp_path / "key-figures").mkdir()
    (tmp_path / "soft.txt").symlink_to(data)
    (tmp_path / "key-figures/a.svg").symlink_to(data)
    (tmp_path / "hard.txt").hardlink_to(data)
    before = contents(tmp_path)
    with pytest.raises(InputError, match="your input"):
        save(NEW if name == "key.md" else Rendered("new", {}), tmp_path / name, protect=[data])
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "message"), [("none/key.md", "no folder"), ("", "names a folder"), ("x" * 300, "Cannot save")]
)
def test_a_bad_place_is_named(tmp_path, name, message):
    with pytest.raises(InputError, match=message) as caught:
        save(NEW, tmp_path / name)
    assert caught.value.field == "output"
    assert not contents(tmp_path)


@posix
def test_permissions_and_links_are_as_any_program_would_leave_them(tmp_path):
    usual, key, link = tmp_path / "usual", tmp_path / "key.md", tmp_path / "link.md"
    usual.touch()
    save(Rendered("old", {}), key)
    assert key.stat().st_mode == usual.stat().st_mode
    key.chmod(0o600)
    link.symlink_to(key)
    save(Rendered("new", {}), link)
    assert (link.is_symlink(), key.read_text(), key.stat().st_mode & 0o777) == (True, "new", 0o600)


@posix
def test_standard_output_is_written_to_and_not_replaced(tmp_path):
    code = "from longhand.documents.saving import *; save(Rendered('new', {}), '/dev/stdout')"
    log = tmp_path / "log"
    log.write_text("old ")
    with log.open("a") as stream:
        subprocess.run([sys.executable, "-c", code], stdout=stream, check=True)
    assert log.read_text() == "old new"


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("utf-8", "X̄ = ΣX / N ≈ −2 × 10⁻³, Ŷ², β₁ ≤ √2, é 身"),
        ("ascii", "Xbar = sum X / N ~= -2 * 10^-3, Yhat^2, beta1 <= sqrt(2), e <U+8EAB>"),
        ("cp1252", "Xbar = sum X / N ~= -2 × 10^-3, Yhat², beta1 <= sqrt(2), é <U+8EAB>"),
    ],
)
def test_spellings_for_a_narrow_stream(encoding, expected):
    assert for_stream("X̄ = ΣX / N ≈ −2 × 10⁻³, Ŷ², β₁ ≤ √2, é 身", encoding) == expected


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252", "cp932"])
def test_every_character_of_ours_has_a_spelling(encoding):
    text = for_stream("".join(render(d, "text").content for d in (samples.small(), samples.wide(3))), encoding)
    assert b"<U+" not in text.encode(encoding)
