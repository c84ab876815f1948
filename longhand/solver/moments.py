"""Checks a problem given as summary figures, by making up data that have those very figures and fitting them."""

from typing import Any

import numpy as np

from longhand.solver import linear


def solve(gram: np.ndarray, rows: int, **options: Any) -> dict[str, Any]:
    """`gram` holds the cross-products of a column of ones, the predictors and the outcome."""
    size = len(gram)
    lower = np.zeros_like(gram)
    for j in range(size):  # Cholesky's factor, allowing the last pivot to be zero, as it is for a perfect fit
        lower[j, j] = np.sqrt(max(gram[j, j] - lower[j, :j] @ lower[j, :j], 0))
        lower[j + 1 :, j] = (gram[j + 1 :, j] - lower[j + 1 :, :j] @ lower[j, :j]) / lower[j, j]
    waves = np.cos(np.pi * np.outer(np.arange(rows) + 0.5, np.arange(size)) / rows)
    data = waves / np.linalg.norm(waves, axis=0) @ lower.T
    results = linear.solve(data[:, 1:-1], data[:, -1], **options)
    return {key: value for key, value in results.items() if not key.startswith(("fitted", "residual"))}
