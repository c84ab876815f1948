"""The main job: a simple regression, with a prediction."""

from pathlib import Path

import longhand

HERE = Path(__file__).parent

solution = longhand.regress(HERE / "iq.csv", "Performance ~ IQ", predict="IQ=110")
print(solution.to_markdown())
