"""Figures of what a fitted model says about a predictor."""

from collections.abc import Sequence

import numpy as np

from longhand.documents.blocks import Figure
from longhand.documents.charts import SERIES, Axis, Line, Mark, Note, Points, Values
from longhand.illustrations.common import Floats, complete, counted, defined, ends, figure, spaced, trend
from longhand.illustrations.smoothing import smoother

_MOST_MARKERS = 300
"""Beyond this, one group's markers would bury another's."""
_MOST_DESCRIBED = 6


def fitted_curves(
    *,
    x: Floats | None,
    y: Floats | None,
    x_name: str,
    y_name: str,
    grid: Floats,
    curves: Sequence[tuple[str, Values]],
    codes: Floats | None = None,
    name: str = "fitted-curve",
    caption: str | None = None,
) -> list[Figure]:
    """`codes` gives each point's position in `curves`."""
    grid = np.asarray(grid, float)
    lines = [(str(label), np.asarray(values, float)) for label, values in curves]
    if not any(np.isfinite(values).any() for _, values in lines):
        return []
    keyed = 1 < len(lines) <= SERIES
    marks: list[Mark] = []
    remark = ""
    if x is not None and y is not None:
        if keyed and codes is not None:
            marks, remark = _grouped_points(x, y, codes, [label for label, _ in lines])
        else:
            marks = [Points(x, y, "dot" if len(lines) == 1 else "muted")]
    has_points = bool(marks)

    along = Axis(x_name)
    if len(lines) == 1:
        marks.append(Line(grid, lines[0][1], "main", lines[0][0] or "Fitted curve"))
    else:
        marks += [Line(grid, values, n, label if keyed else "") for n, (label, values) in enumerate(lines)]
    if len(lines) > SERIES:
        # There are more curves than patterns of dashes, so each is named at its end.
        marks += [Note(grid[-1], values[-1], label) for label, values in lines]
        along = Axis(x_name, high=grid[-1] + 0.25 * (grid[-1] - grid[0]))

    if len(lines) == 1:
        subject = f"{y_name} against {x_name}, with the fitted curve"
        shapes = f"The curve {_course(lines[0][1])}."
    else:
        subject = f"{y_name} against {x_name}, with a fitted curve for each of {len(lines)} groups"
        shapes = " ".join(f"The curve for {label} {_course(values)}." for label, values in lines[:_MOST_DESCRIBED])
    caption = caption or f"{subject}.{f' {shapes}' if len(lines) == 1 else ''}"
    alt = f"{'Scatter plot' if has_points else 'Plot'} of {subject}. {shapes}"
    return figure(name, along, Axis(y_name), marks, caption + remark, alt)


def _grouped_points(x: Floats, y: Floats, codes: Floats, labels: list[str]) -> tuple[list[Mark], str]:
    x, y, codes = complete(x, y, codes)
    crowded = len(x) > _MOST_MARKERS
    marks: list[Mark] = [Points(x, y, "muted")] if crowded else []
    for number, label in enumerate(labels):
        members = np.flatnonzero(codes == number)
        if crowded:
            members = members[spaced(len(members), _MOST_MARKERS // 3 // len(labels))]
        marks.append(Points(x[members], y[members], number, label))
    return marks, " A sample of each group has its own marker, and the other points are grey." if crowded else ""


def _course(values: Floats) -> str:
    """How a curve runs from left to right, in words."""
    values = values[np.isfinite(values)]
    if not len(values):
        return "cannot be drawn"
    steps = np.diff(values)
    rising = steps[np.abs(steps) > max(1e-9 * np.ptp(values), 1e-14 * np.abs(values).max())] > 0
    if not len(rising):
        return "is level"
    turns = int((rising[1:] != rising[:-1]).sum())
    first, second = ("rises", "falls") if rising[0] else ("falls", "rises")
    return {0: f"{first} throughout", 1: f"{first} and then {second}"}.get(turns, f"{first} and turns {turns} times")


def partial_residuals(
    *, x: Floats, partial: Floats, slope: float, x_name: str, y_name: str, number: int
) -> list[Figure]:
    """`partial` is each row's residual plus slope times x. `number` tells the predictors' figures apart."""
    x, partial = complete(x, partial)
    if not len(x) or not defined(slope):
        return []
    span = ends(x)
    marks: list[Mark] = [
        Points(x, partial),
        Line(span, slope * span, "main", "Fitted effect"),
        *(curve._replace(stroke=1) for curve in smoother(x, partial)),
    ]
    caption = (
        f"The effect of {x_name} on {y_name}, with the other predictors held fixed. The line {trend(slope)}, "
        "and each point is a row's residual added to it."
    )
    alt = f"Scatter plot of {counted(len(x), 'partial residual')} against {x_name}, about a line that {trend(slope)}."
    axes = Axis(x_name), Axis(f"Partial residual of {y_name}")
    return figure(f"partial-residuals-{int(number)}", *axes, marks, caption, alt, height=165)
