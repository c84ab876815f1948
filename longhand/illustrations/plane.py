"""The fitted plane for two predictors."""

from collections.abc import Sequence

import numpy as np

from longhand.documents.blocks import Figure
from longhand.documents.charts import Area, Axis, Chart, Line, Mark, Panel, Points, Shape, Stroke
from longhand.illustrations.common import MOST_STICKS, Floats, complete, counted, defined, ends, pairs

_MOST_MARKERS = 400
_MESH = 7


def fitted_plane(
    *, x1: Floats, x2: Floats, y: Floats, names: Sequence[str], intercept: float, slopes: Sequence[float]
) -> list[Figure]:
    x1, x2, y = complete(x1, x2, y)
    if not len(y) or not defined(intercept, *slopes):
        return []

    def plane(first: Floats, second: Floats) -> Floats:
        return intercept + slopes[0] * first + slopes[1] * second

    span1, span2 = ends(x1), ends(x2)
    rim1, rim2 = span1[[0, 1, 1, 0, 0]], span2[[0, 0, 1, 1, 0]]
    steps1, steps2 = np.linspace(span1[0], span1[1], _MESH), np.linspace(span2[0], span2[1], _MESH)
    mesh1 = np.append(pairs(steps1, steps1), pairs(span1[0], np.full(_MESH, span1[1])))
    mesh2 = np.append(pairs(span2[0], np.full(_MESH, span2[1])), pairs(steps2, steps2))
    marks: list[Mark] = [Area(rim1, plane(rim1, rim2), "light", "Fitted plane", rim2)]
    wires = [Line(mesh1, plane(mesh1, mesh2), "mesh", depth=mesh2), Line(rim1, plane(rim1, rim2), "plain", depth=rim2)]

    fitted = plane(x1, x2)
    if len(y) > _MOST_MARKERS:
        marks += [Points(x1, y, depth=x2), *wires]
    else:
        marks += wires
        above = y >= fitted - 1e-9 * np.ptp(y)
        sides: tuple[tuple[Shape, Stroke, str], ...] = (
            ("open", "dotted", "Below it"),
            ("dot", "accent", "On or above it"),
        )
        for side, (shape, stroke, label) in zip((~above, above), sides, strict=True):
            if not side.any():
                continue
            first, second = x1[side], x2[side]
            if len(y) <= MOST_STICKS:
                marks.append(
                    Line(pairs(first, first), pairs(fitted[side], y[side]), stroke, depth=pairs(second, second))
                )
            marks.append(Points(first, y[side], shape, label, second))

    # Each axis runs the way that makes the plane rise away from the reader, so that it is never seen edge on.
    along, back = Axis(names[0], reverse=slopes[0] < 0), Axis(names[1], reverse=slopes[1] < 0)
    ways = ["rises" if slope > 0 else "falls" if slope < 0 else "stays level" for slope in slopes]
    finding = f"The fitted {names[2]} {ways[0]} as {names[0]} increases, and {ways[1]} as {names[1]} increases."
    caption = f"The fitted plane. {finding}"
    if len(y) <= MOST_STICKS:
        caption += " Each residual is the vertical distance from the plane to a point."
    alt = f"Three-dimensional plot of {counted(len(y))} about a plane. {finding}"
    return [Figure("fitted-plane", Chart(along, Axis(names[2]), [Panel(marks)], back, height=150), caption, alt)]
