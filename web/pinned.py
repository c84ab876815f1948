"""Fetches what pins.toml names, through npm and pip, into a cache outside the checkout."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PINS = tomllib.loads((Path(__file__).parent / "pins.toml").read_text("utf-8"))
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "longhand-web"


class BuildError(Exception):
    """Says what went wrong, and what to do."""


def run(program: str, *arguments: object) -> None:
    found = shutil.which(program)
    if found is None:
        raise BuildError(f"Building the page needs {program}, which comes with Node.js 18 or later. Install that.")
    result = subprocess.run([found, *map(str, arguments)], capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise BuildError(f"{Path(program).name} failed:\n{result.stderr[-3000:]}")


def npm_package(name: str) -> Path:
    """The package's .tgz file."""
    pin = PINS["npm"][name]
    return _fetched(name, pin, ["npm", "pack", f"{name}@{pin['version']}", "--ignore-scripts", "--pack-destination"])


def wheel(name: str) -> Path:
    pin = PINS["wheels"][name]
    target = "--platform", PINS["platform"], "--python-version", PINS["python"]
    pip = sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"
    return _fetched(name, pin, [*pip, *target, f"{name}=={pin['version']}", "--dest"])


def _fetched(name: str, pin: dict[str, str], command: list[str]) -> Path:
    """`command` ends with the option that takes the folder to download into."""
    cached = CACHE / "downloads" / f"{name}-{pin['version']}"
    if cached.exists() and _sha256(cached) == pin["sha256"]:
        return cached
    print(f"Fetching {name} {pin['version']}", file=sys.stderr)
    cached.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        run(*command, folder)
        (download,) = Path(folder).iterdir()
        if (found := _sha256(download)) != pin["sha256"]:
            raise BuildError(f"{download.name} has the SHA-256 {found}, which is not the one in web/pins.toml.")
        return download.replace(cached)


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
