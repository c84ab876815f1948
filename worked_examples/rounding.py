"""The same problem as a student would work it, carrying two decimals."""

from pathlib import Path

import longhand

HERE = Path(__file__).parent

solution = longhand.regress(HERE / "iq.csv", "Performance ~ IQ", round=2)
print(solution.to_markdown(depth="working", sections="equation,anova,rounding"))
