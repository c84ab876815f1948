"""The check of a family's problem that has no raw data. What the givens leave unknown is NaN."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from longhand.solver import tails
from longhand.solver.families import solve
from longhand.solver.linear import coefficient_results


def _known(results: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in results.items() if np.isfinite(value)}


def from_coefficients(
    counts: bool,
    coefficients: np.ndarray,
    se: np.ndarray,
    alpha: float,
    ratios: Sequence[str],
    new: np.ndarray | None,
    eta: np.ndarray | None,
    exposure: float,
    means: Sequence[str],
    test: np.ndarray,
) -> dict[str, Any]:
    """`ratios` and `means` are the keys to answer under. `eta` is used only where the coefficients do not give it."""
    flat = coefficients.ravel()
    results = coefficient_results(flat, se, [tails.t_two_tails(z) for z in flat / se], tails.t_critical(alpha))
    results = {key: value for key, value in results.items() if not key.startswith(("estimate", "se"))}
    results |= dict(zip(ratios, np.exp(coefficients[:, 1:]).ravel(), strict=True))
    results["p"] = tails.f_tail(test[0] / test[1], test[1], tails.INFINITE_DF)
    if new is not None and eta is not None:
        line = coefficients @ np.append(1, new) + np.log(exposure)
        line = np.where(np.isfinite(line), line, eta)
        every = np.append(line, 0)
        results |= dict(zip(means, np.exp(line if counts else every - np.logaddexp.reduce(every)), strict=False))
    return _known(results)


def from_table(cells: np.ndarray, alpha: float, new: np.ndarray | None) -> dict[str, Any]:
    """As two rows of binomial counts. Their likelihood has other constants, so only its differences are kept."""
    table = cells.reshape(2, 2)
    results = solve("logistic", x=np.array([[1.0], [0.0]]), y=table.T[:1], alpha=alpha, size=table.sum(axis=1), new=new)
    grouped = "log_likelihood", "null_log_likelihood", "deviance", "null_deviance", "aic"
    return {key: value for key, value in results.items() if key not in grouped}


def from_logs(known: np.ndarray, new: np.ndarray) -> dict[str, Any]:
    """`known` is the coefficients and then the error variance."""
    line = known[:-1] @ np.append(1, new)
    return _known({"prediction_median": np.exp(line), "prediction": np.exp(line + known[-1] / 2)})
