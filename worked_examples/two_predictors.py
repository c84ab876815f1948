"""Two predictors by sums of squares, with beta weights and a test against the smaller model."""

from pathlib import Path

import longhand

HERE = Path(__file__).parent

solution = longhand.regress(HERE / "study.csv", "score ~ hours + sleep", standardize=True, against="score ~ hours")
print(solution.to_markdown(depth="working"))
