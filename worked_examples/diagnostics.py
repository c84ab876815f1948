"""Leverage and influence, and the fit without the two rows that they flag."""

from pathlib import Path

import longhand

HERE = Path(__file__).parent

solution = longhand.regress(HERE / "iq.csv", "Performance ~ IQ", diagnostics=True, without=[4, 13])
print(solution.to_markdown(sections="diagnostics,without"))
