"""Categories, an interaction, logs, no intercept, and the intercept alone."""

from pathlib import Path

import longhand

HERE = Path(__file__).parent
STUDY = HERE / "study.csv"

solution = longhand.regress(STUDY, "score ~ revision", reference="revision=notes")
print(solution.to_markdown(sections="data,groups"))

solution = longhand.regress(STUDY, "score ~ hours * revision")
print(solution.to_markdown(depth="working", sections="equation,interaction"))

solution = longhand.regress(STUDY, "log(score) ~ log(hours)")
print(solution.to_markdown(depth="answers", sections="equation"))

solution = longhand.regress(STUDY, "score ~ 0 + hours")
print(solution.to_markdown(depth="working", sections="equation"))

solution = longhand.regress(STUDY, "score ~ 1")
print(solution.to_markdown(sections="equation,fit"))
