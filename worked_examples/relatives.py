"""A mean and SD, a correlation, a t test and a one-way ANOVA."""

from pathlib import Path

import longhand

HERE = Path(__file__).parent

solution = longhand.describe(HERE / "iq.csv", "IQ")
print(solution.to_markdown(depth="working"))

solution = longhand.correlate(HERE / "study.csv", "hours", "score")
print(solution.to_markdown(depth="working"))

solution = longhand.ttest(given="control=[4, 6, 5, 7] treated=[8, 7, 9, 10, 8]")
print(solution.to_markdown(depth="working"))

solution = longhand.anova(HERE / "study.csv", "score ~ revision")
print(solution.to_markdown(depth="working"))
