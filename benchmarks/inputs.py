"""Made-up data for the benchmarks, drawn afresh from a seed so that nothing is tuned to one file."""

import math
from pathlib import Path
from random import Random


def pairs(rows: int, chance: Random) -> dict[str, list[int]]:
    x = [round(chance.gauss(100, 15)) for _ in range(rows)]
    return {"x": x, "y": [round(50 + 0.3 * each + chance.gauss(0, 8)) for each in x]}


def survey(folder: Path, rows: int, chance: Random) -> Path:
    """A file shaped like the Wage data of ISLR: a whole number, two categories and long decimals."""
    lines = ["age,hours,jobclass,education,insured,visits,wage"]
    for row in range(rows):
        age, hours, job, schooling = chance.randint(18, 80), chance.gauss(38, 6), row % 2, chance.randrange(5)
        wage = math.exp(4 + 0.006 * age + 0.1 * job + 0.12 * schooling + chance.gauss(0, 0.3))
        insured = int(chance.random() < 1 / (1 + math.exp(1 - 0.02 * age - 0.2 * schooling))) if row > 3 else row % 2
        visits = sum(chance.random() < age / 200 for _ in range(10))
        lines.append(f"{age},{hours:.1f},{'AB'[job]},level {schooling},{insured},{visits},{wage:.13f}")
    path = folder / f"survey-{rows}.csv"
    path.write_text("\n".join(lines) + "\n")
    return path


def two_columns(folder: Path, rows: int, chance: Random) -> Path:
    x = [chance.gauss(170, 10) for _ in range(rows)]
    path = folder / f"pairs-{rows}.csv"
    path.write_text("x,y\n" + "".join(f"{each:.1f},{0.8 * each - 60 + chance.gauss(0, 9):.2f}\n" for each in x))
    return path
