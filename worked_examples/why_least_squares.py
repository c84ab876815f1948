"""The slope by search, by descent, and by calculus."""

from pathlib import Path

import longhand

HERE = Path(__file__).parent

solution = longhand.regress(HERE / "study.csv", "score ~ hours", method="search")
print(solution.to_markdown(sections="search"))

solution = longhand.regress(HERE / "study.csv", "score ~ hours", method="gradient")
print(solution.to_markdown(sections="descent"))

solution = longhand.derive()
print(solution.to_markdown())
