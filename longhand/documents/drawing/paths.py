"""SVG path data from coordinates on the page."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def each(template: str, x: Floats, y: Floats) -> str:
    """The template once for each point. One formatting call is several times quicker than a loop."""
    pairs = np.empty(2 * len(x))
    pairs[0::2], pairs[1::2] = x, y
    return (template * len(x)) % tuple(pairs.tolist())


def joined(x: Floats, y: Floats) -> str:
    """A line through the points, broken at each NaN."""
    data = each("%.1f %.1f ", x, y)
    if "n" not in data:
        return "M" + data if data else ""
    gaps = ~np.isfinite(x + y)
    data = each("%.1f %.1f ", np.where(gaps, np.nan, x), np.where(gaps, np.nan, y))
    return "".join("M" + run for run in data.split("nan nan ") if run)


def cut(x: Floats, y: Floats, top: float, bottom: float) -> tuple[Floats, Floats]:
    """The parts of a line between two heights. A clip path would need an id, and ids clash within a page."""
    inside = (y >= top) & (y <= bottom)
    if inside.all():
        return x, y
    run, rise = np.diff(x), np.diff(y)
    crossings = (np.array([[top], [bottom]]) - y[:-1]) / rise
    crossings.sort(axis=0)
    crossings[~((crossings > 0) & (crossings < 1))] = np.nan
    # Each point is followed by the places where the line to the next one crosses an edge.
    xs = np.append(np.vstack([x[:-1], x[:-1] + crossings * run]).T, x[-1])
    ys = np.append(np.vstack([np.where(inside, y, np.nan)[:-1], y[:-1] + crossings * rise]).T, y[-1])
    ys[-1] = y[-1] if inside[-1] else np.nan
    kept = ~np.isnan(xs)
    kept[::3] = True
    return xs[kept], ys[kept]


def path(data: str, attributes: str) -> str:
    return f'<path d="{data}" {attributes}/>' if data else ""
