"""Finds clear space for each note."""

import numpy as np

from longhand.documents.drawing import lettering, styles
from longhand.documents.drawing.lettering import SMALL
from longhand.documents.drawing.paths import Floats, path

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_DIRECTIONS = ((0, -1), (1, 0), (-1, 0), (1, -1), (-1, -1), (0, 1), (1, 1), (-1, 1))
_GAPS = (6.0, 13.0, 22.0, 36.0)
_HALF_HEIGHT = 0.45 * SMALL
_CLEARANCE = 2.5


def along(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Points a short way apart on a line, to stand for it as an obstacle."""
    lengths = np.hypot(x[1:] - x[:-1], y[1:] - y[:-1])
    if not len(lengths):
        return x, y
    lengths[~(lengths < 1000)] = 0
    travelled = np.concatenate(([0], lengths.cumsum()))
    stops = np.arange(0, travelled[-1], 4.0)
    return np.interp(stops, travelled, x), np.interp(stops, travelled, y)


def place(notes: list[tuple[float, float, str, float]], ink_x: Floats, ink_y: Floats, plot: Box) -> str:
    """Each note (x, y, markup, width) goes in the nearest place that touches no ink and no earlier note."""
    left, top, right, bottom = plot
    taken: list[Box] = []
    out = []
    for x, y, markup, width in notes:
        half = width / 2
        best = None
        for gap, (east, south) in ((gap, direction) for gap in _GAPS for direction in _DIRECTIONS):
            reach = gap * (0.75 if east and south else 1)
            tip_x, tip_y = x + east * reach, y + south * reach
            mid_x, mid_y = tip_x + east * half, tip_y + south * _HALF_HEIGHT
            if not east:
                mid_x = min(max(mid_x, left + half + 2), right - half)
            box = (mid_x - half, mid_y - _HALF_HEIGHT, mid_x + half, mid_y + _HALF_HEIGHT)
            if box[0] < left + 1 or box[2] > right + 1 or box[1] < top - 4 or box[3] > bottom - 1:
                continue
            if any(_touch(box, other) for other in taken):
                continue
            beside = np.abs(ink_x - mid_x) < half + _CLEARANCE
            covered = np.count_nonzero(np.abs(ink_y[beside] - mid_y) < _HALF_HEIGHT + _CLEARANCE)
            if best is None or covered < best[0]:
                best = covered, box, tip_x, tip_y, gap
            if not covered:
                break
        if best is None:
            continue
        covered, box, tip_x, tip_y, gap = best
        taken.append(box)
        if gap > _GAPS[0]:
            start = 3.5 / gap
            leader = f"M{x + (tip_x - x) * start:.1f} {y + (tip_y - y) * start:.1f}L{tip_x:.1f} {tip_y:.1f}"
            out.append(path(leader, 'stroke="#ffffff" stroke-width="1.4" stroke-opacity="0.8"'))
            out.append(path(leader, f'stroke="{styles.INK}" stroke-width="0.4"'))
        if covered:
            out.append(
                path(
                    f"M{box[0] - 1:.1f} {box[1]:.1f}H{box[2] + 1:.1f}V{box[3]:.1f}H{box[0] - 1:.1f}z", 'fill="#ffffff"'
                )
            )
        out.append(lettering.text((box[0] + box[2]) / 2, box[3] - 1.2, markup))
    return "".join(out)


def _touch(a: Box, b: Box) -> bool:
    return a[0] < b[2] + 4 and b[0] < a[2] + 4 and a[1] < b[3] + 1 and b[1] < a[3] + 1
