import json
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest

import longhand
from longhand.cli import main

EXAMPLES = Path(__file__).resolve().parent.parent / "worked_examples"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(scope="session")
def iq():
    return longhand.regress(EXAMPLES / "iq.csv", "Performance ~ IQ")


@pytest.fixture
def examples(tmp_path, monkeypatch):
    """Works in a scratch folder that holds the example data."""
    for file in EXAMPLES.glob("*.*"):
        (tmp_path / file.name).write_bytes(file.read_bytes())
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command(examples, capsys):
    def run(line):
        status = main(shlex.split(line))
        return Outcome(status, *capsys.readouterr())

    return run
