"""Lays out a box in space, seen from above its nearest corner.

The x axis runs back to the right, the depth axis back to the left, and the y axis upwards.
"""

import math

import numpy as np

from longhand.documents.charts import Chart, Values
from longhand.documents.drawing import lettering, marks, styles
from longhand.documents.drawing.lettering import LEADING, SIZE, SMALL, text
from longhand.documents.drawing.marks import Plot
from longhand.documents.drawing.paths import Floats, path
from longhand.documents.drawing.scales import Share, name_lines, scale

_X_SHARE = 0.58
"""Of the box's width on the page. Unequal sides keep the nearest and farthest corners apart."""
_X_RISE = 36.0
_DEPTH_RISE = 50.0
_TOP = 8.0


def frame(chart: Chart, width: float, decimal_comma: bool) -> tuple[str, list[Plot], float]:
    """The box's markup, its one plot, and the height used."""
    assert chart.depth is not None
    shown = chart.panels[0].marks
    y = scale(chart.y, marks.extent(shown, "y"), chart.height, False, decimal_comma)
    y_name = name_lines(chart.y, y.unit, chart.height, decimal_comma)
    left = max(16 + len(y_name) * SIZE * LEADING + y.widest(), 48)
    right = width - 36
    x_run, depth_run = (right - left) * _X_SHARE, (right - left) * (1 - _X_SHARE)
    x = scale(chart.x, marks.extent(shown, "x"), x_run, True, decimal_comma)
    depth = scale(chart.depth, marks.extent(shown, "depth"), depth_run, True, decimal_comma)
    bottom = _TOP + chart.height + _X_RISE + _DEPTH_RISE

    def corner(along: Share, up: Share, back: Share) -> tuple[Share, Share]:
        """The page's place for shares of the three sides."""
        return (
            left + along * x_run + (1 - back) * depth_run,
            bottom - along * _X_RISE - back * _DEPTH_RISE - up * chart.height,
        )

    def route(*stops: tuple[float, float, float]) -> str:
        return "M" + " ".join("{:.1f} {:.1f}".format(*corner(*stop)) for stop in stops)

    def project(xs: Values, ys: Values, depths: Values | None) -> tuple[Floats, Floats]:
        shares = (axis.share(np.asarray(values, float)) for axis, values in ((x, xs), (y, ys), (depth, depths)))
        return corner(*shares)

    grid = [route((0, 1, 1), (1, 1, 1), (1, 1, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)), route((1, 0, 1), (1, 1, 1))]
    edges = [route((0, 1, 1), (0, 0, 1), (0, 0, 0), (1, 0, 0))]
    out = []
    for share, label in zip(map(y.share, y.ticks), y.labels, strict=True):
        grid.append(route((0, share, 1), (1, share, 1), (1, share, 0)))
        edges.append(route((0, share, 1)) + "h-3")
        out.append(text(left - 5.5, corner(0, share, 1)[1] + 3, label, "end"))
    for number, line in enumerate(y_name):
        at = left - y.widest() - 1 - (len(y_name) - number) * SIZE * LEADING
        out.append(text(at, corner(0, 0.5, 1)[1], line, size=SIZE, angle=-90))

    height = bottom
    for axis, side, (along, back) in ((chart.x, x, (1, 0)), (chart.depth, depth, (0, 1))):
        run, rise = (x_run, _X_RISE) if along else (-depth_run, _DEPTH_RISE)
        angle = -math.atan(rise / run)
        for share, label in zip(map(side.share, side.ticks), side.labels, strict=True):
            foot = (share * along, 0, share * back)
            grid.append(route(foot, (share, 0, 1) if along else (1, 0, share)))
            edges.append(route(foot) + f"l{-3 * math.sin(angle):.1f} {3 * math.cos(angle):.1f}")
            # A label that reached the nearest corner would meet the other axis's.
            if share * abs(run) > lettering.width(label, SMALL) / 2 - 2:
                out.append(_beside(corner(*foot), angle, 13, label, SMALL))
        lines = name_lines(axis, side.unit, abs(run), decimal_comma)
        middle = corner(along / 2, 0, back / 2)
        out += [_beside(middle, angle, 15 + n * SIZE * LEADING, line, SIZE) for n, line in enumerate(lines, 1)]
        height = max(height, bottom + 19 + (len(lines) - 1) * (SIZE * LEADING + 3))
    out.append(path("".join(grid), 'fill="none" stroke="#d4d4d4" stroke-width="0.4"'))
    out.append(path("".join(edges), styles.AXIS))
    return "".join(out), [Plot((left, _TOP, right, bottom), project)], height


def _beside(place: tuple[float, float], angle: float, gap: float, markup: str, size: float) -> str:
    """Text that runs along a sloping edge, `gap` below it."""
    x, y = place
    return text(x - gap * math.sin(angle), y + gap * math.cos(angle), markup, size=size, angle=math.degrees(angle))
