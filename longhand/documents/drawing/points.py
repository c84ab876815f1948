"""Draws points so that none is hidden: repeats grow, and a crowd becomes a shaded cloud of bounded size."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from longhand.documents.charts import Shape
from longhand.documents.drawing import styles
from longhand.documents.drawing.paths import Floats, each, path

RADIUS = 2.5
_CROWD = 600
"""More points than this are gathered into cells."""
_CELL = 2.0
_STRAY_PATCH = 8.0
_FEW_PLACES = 150
_LARGEST = 7.5


class Drawn(NamedTuple):
    markup: str
    x: Floats
    y: Floats
    """The places that were inked."""
    repeats: int = 0
    """The count behind the largest marker, if markers differ in size."""
    cloud: bool = False
    strays: str = ""
    """Markup for a cloud's outlying points, which goes on top of everything so that no line hides them."""


def radius_for(count: int, room: float) -> float:
    """Markers shrink as `count` of them fill a plot `room` points wide."""
    crowding = count * 350 / room
    return RADIUS if crowding <= 45 else 2.1 if crowding <= 150 else 1.7 if crowding <= 1500 else 1.4


def draw(x: Floats, y: Floats, shape: Shape, radius: float) -> Drawn:
    known = np.isfinite(x + y)
    if not known.all():
        x, y = x[known], y[known]
    if shape in styles.EMPHASISED:
        return Drawn(_markers(x, y, shape, RADIUS), x, y)
    if len(x) <= _CROWD:
        places = Counter(zip(x.tolist(), y.tolist(), strict=True))
        if len(places) == len(x):
            return Drawn(_markers(x, y, shape, radius), x, y)
        x, y = np.array(list(places)).T
        return _bubbles(x, y, list(places.values()), shape, radius)
    at_x, at_y, counts = _gather(x, y)
    if len(counts) <= _FEW_PLACES and len(np.unique(x[:_CROWD] + 1j * y[:_CROWD])) <= _FEW_PLACES:
        return _bubbles(at_x, at_y, counts.tolist(), shape, radius)
    return _cloud(at_x, at_y, counts, styles.MUTED_CLOUD if shape == "muted" else styles.CLOUD)


def _markers(x: Floats, y: Floats, shape: Shape, radius: float) -> str:
    return path(each("M%.1f %.1f" + styles.outline(shape, radius), x, y), styles.paint(shape))


def _bubbles(x: Floats, y: Floats, counts: list[int], shape: Shape, radius: float) -> Drawn:
    """Area grows in proportion to the count, or more slowly if the largest marker would be too large."""
    most = max(counts)
    growth = min(radius**2, (_LARGEST**2 - radius**2) / max(most - 1, 1))
    by_size = defaultdict(list)
    for place, count in enumerate(counts):
        by_size[round((radius**2 + growth * (count - 1)) ** 0.5, 1)].append(place)
    markup = "".join(_markers(x[some], y[some], shape, size) for size, some in sorted(by_size.items(), reverse=True))
    return Drawn(markup, x, y, most)


def _cells(x: Floats, y: Floats, side: float) -> tuple[NDArray[np.intp], int]:
    """Each point's cell, numbered row by row in a grid with an empty border; and the cells in a row."""
    column, row = ((np.clip(values, 0, 1000) / side + 1).astype(np.intp) for values in (x, y))
    per_row = int(column.max()) + 2
    return row * per_row + column, per_row


def _gather(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """The centre of the points in each occupied cell, and their count. A lone point stays exactly where it was."""
    cells, _ = _cells(x, y, _CELL)
    counts = np.bincount(cells)
    used = np.flatnonzero(counts)
    held = counts[used].astype(float)
    return np.bincount(cells, x)[used] / held, np.bincount(cells, y)[used] / held, held


def _cloud(x: Floats, y: Floats, counts: Floats, greys: tuple[str, ...]) -> Drawn:
    levels = np.rint(np.log(counts) / np.log(max(counts.max(), 6)) * (len(greys) - 1))
    layers = (
        # A stroke of almost no length, with round ends, is the shortest way to write a dot.
        path(
            each("M%.1f %.1fh.01", x[levels == level], y[levels == level]),
            f'stroke="{grey}" stroke-width="{1.5 * _CELL}" stroke-linecap="round"',
        )
        for level, grey in enumerate(greys)
    )
    # A stray has at most one other point within a few marker widths.
    patches, per_row = _cells(x, y, _STRAY_PATCH)
    neighbours = np.add.outer([-per_row, 0, per_row], [-1, 0, 1]).ravel()
    held = np.bincount(patches, counts, patches.max() + per_row + 2)
    alone = held[patches[:, None] + neighbours].sum(axis=1) <= 2
    strays = path(
        each("M%.1f %.1f" + styles.outline("dot", 1.6), x[alone], y[alone]),
        f'fill="{greys[0]}" stroke="{styles.INK}" stroke-width="0.5"',
    )
    return Drawn("".join(layers), x, y, cloud=True, strays=strays)
