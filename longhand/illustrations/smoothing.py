"""The smooth curve that guides the eye through a scatter."""

import numpy as np

from longhand.documents.charts import Line
from longhand.illustrations.common import Floats, complete, spaced

SPAN = 0.75
"""The share of the points that each local line uses."""
_FEWEST = 8
_BINS = 400
_PLACES = 40
_FEW_VALUES = 5


def smoother(x: Floats, y: Floats) -> list[Line]:
    """The curve as a mark, or nothing if the points are too few to have a shape."""
    x, y = complete(x, y)
    if len(x) < _FEWEST or x.min() == x.max():
        return []
    return [Line(*lowess(x, y), "main", "Smoother", clipped=True)]


def lowess(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Local straight lines with tricube weights. Where x takes only a few values, the mean at each."""
    start, reach = x.min(), x.max() - x.min()
    shares = (x - start) / reach
    # Points that nearly coincide are pooled, so the work below does not grow with the rows.
    if len(x) > _BINS:
        # Half of the bins' edges follow the data, in case an outlier leaves the rest huddled together.
        sample = shares[:: max(1, len(x) // (_BINS // 2))]
        bins = np.searchsorted(np.sort(np.append(sample, np.linspace(0, 1, _BINS // 2))), shares.round(9) + 5e-10)
    else:
        bins = np.unique(shares.round(9), return_inverse=True)[1]
    counts = np.bincount(bins)
    used = counts > 0
    counts = counts[used]
    u, v = np.bincount(bins, shares)[used] / counts, np.bincount(bins, y)[used] / counts
    if len(u) <= _FEW_VALUES:
        return start + reach * u, v

    places = u[spaced(len(u), _PLACES)]
    offsets = u - places[:, None]
    distances = np.abs(offsets)
    order = distances.argsort(axis=1)
    farthest = (counts[order].cumsum(axis=1) >= int(SPAN * len(x))).argmax(axis=1)
    each = np.arange(len(places))
    radius = np.maximum(distances[each, order[each, farthest]], 1e-12)[:, None]
    weights = counts * (1 - np.minimum(distances / radius, 1) ** 3) ** 3
    weights /= weights.sum(axis=1, keepdims=True)
    centre = (weights * offsets).sum(axis=1)
    offsets -= centre[:, None]
    slopes = (weights * offsets) @ v / np.maximum((weights * offsets**2).sum(axis=1), 1e-18)
    return start + reach * places, weights @ v - slopes * centre
