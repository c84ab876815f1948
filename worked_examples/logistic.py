"""A logistic regression, with its first iteration in full."""

from pathlib import Path

import longhand

HERE = Path(__file__).parent

solution = longhand.regress(HERE / "driving_test.csv", "passed ~ lessons", family="logistic", predict="lessons=30")
print(solution.to_markdown())
