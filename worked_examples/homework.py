"""Feedback on a homework with one mistake in it, which is then carried forward."""

from pathlib import Path

import longhand

HERE = Path(__file__).parent

feedback = longhand.regress(HERE / "iq.csv", "Performance ~ IQ").check("xbar=107.62 b=-0.0440 a=82.35 df_error=11")
print(feedback.to_markdown())
