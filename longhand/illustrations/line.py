"""Figures of one straight line through a scatter."""

import numpy as np

from longhand.documents.blocks import Figure
from longhand.documents.charts import Axis, Line, Mark, Points
from longhand.illustrations.common import MOST_STICKS, Floats, complete, counted, defined, ends, figure, pairs, trend


def scatter_with_line(
    *, x: Floats, y: Floats, x_name: str, y_name: str, slope: float, intercept: float, mean_x: float, mean_y: float
) -> list[Figure]:
    x, y = complete(x, y)
    if not len(x) or not defined(slope, intercept):
        return []
    fitted, span = intercept + slope * x, ends(x)
    line = Line(span, intercept + slope * span, "main", "Fitted line")
    marks: list[Mark] = [Points(x, y), line]
    caption = f"{y_name} against {x_name}, with the fitted line, which {trend(slope)}."
    if np.abs(y - fitted).max() <= 1e-9 * (y.max() - y.min()):
        marks.reverse()
        caption += " Every point lies on the line."
    elif len(x) <= MOST_STICKS:
        marks = [line, Line(pairs(x, x), pairs(fitted, y), "accent", "Residuals"), Points(x, y)]
        caption += " Each residual is the vertical distance from the line to a point."
    alt = f"Scatter plot of {y_name} against {x_name}, with {counted(len(x))}. The fitted line {trend(slope)}."
    if defined(mean_x, mean_y):
        marks.append(Points([mean_x], [mean_y], "cross", "Point of averages"))
        alt += " A cross marks the point of averages."
    return figure("scatter-with-line", Axis(x_name), Axis(y_name), marks, caption, alt)
