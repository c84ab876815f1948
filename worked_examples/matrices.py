"""Three predictors by matrices, with the inverse by row operations."""

from pathlib import Path

import longhand

HERE = Path(__file__).parent

solution = longhand.regress(HERE / "study.csv", "score ~ hours + I(hours^2) + sleep")
print(solution.to_markdown(depth="working", sections="data,matrices,inverse,equation,curve"))
