"""Builds every figure from two columns, as the recipes would."""

import numpy as np
import pytest

from longhand import illustrations


def every_figure(x, y, x_name="Hours", y_name="Score"):
    """The calls that draw each kind of figure, by the function's name."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    n, mean_x, mean_y = len(x), x.mean(), y.mean()
    ss_x = np.sum((x - mean_x) ** 2) or 1.0
    slope = np.sum((x - mean_x) * (y - mean_y)) / ss_x
    intercept, fitted = mean_y - slope * mean_x, mean_y + slope * (x - mean_x)
    residuals, hat = y - fitted, 1 / n + (x - mean_x) ** 2 / ss_x
    with np.errstate(all="ignore"):
        sd = np.sqrt(np.sum(residuals**2) / np.float64(n - 2))
        standardised = residuals / (sd * np.sqrt(1 - hat))
    grid = np.linspace(x.min(), x.max(), 40)
    line, leverage = mean_y + slope * (grid - mean_x), 1 / n + (grid - mean_x) ** 2 / ss_x
    inner, outer = 2.2 * sd * np.sqrt(leverage), 2.2 * sd * np.sqrt(1 + leverage)
    codes = np.arange(n) % min(n, 3)
    levels = [x_name, y_name, "Control"][: min(n, 3)]
    reach = abs(slope) or 1.0
    trials, curve = slope + reach * (-0.7) ** np.arange(12), slope + reach * np.linspace(-1.1, 1.1, 40)
    data, names = {"x": x, "y": y}, {"x_name": x_name, "y_name": y_name}
    means, fit = {"mean_x": mean_x, "mean_y": mean_y}, {"slope": slope, "intercept": intercept}
    limits = {"ci_low": line - inner, "ci_high": line + inner, "pi_low": line - outer, "pi_high": line + outer}
    other = np.random.default_rng(0).normal(size=n)
    return {
        "scatter": data | names | means,
        "scatter_with_line": data | names | means | fit,
        "bands": data | names | limits | {"grid": grid, "fitted": line, "level": 0.95, "at": (grid[28], line[28])},
        "partition": data | names | {"fitted": fitted, "mean_y": mean_y},
        "conditional_distributions": data | names | fit | {"sd": sd},
        "null_distribution": {"kind": "F", "df": (1, n - 2), "observed": 2.5, "critical": 4.844, "alpha": 0.05},
        "diagnostics": {
            "fitted": fitted,
            "residuals": residuals,
            "std_residuals": standardised,
            "hat": hat,
            "rows": np.arange(1, n + 1),
            "flagged": np.flatnonzero((np.abs(standardised) > 2) | (hat > 4 / n)),
            "hat_cutoff": 4 / n,
            "cooks_cutoff": 4 / n,
            "parameters": 2,
        },
        "search_path": {
            "slopes": trials,
            "errors": np.sum(residuals**2) + ss_x * (trials - slope) ** 2,
            "best_slope": slope,
            "curve_slopes": curve,
            "curve_errors": np.sum(residuals**2) + ss_x * (curve - slope) ** 2,
            "error_name": "Sum of squared errors",
        },
        "group_means": {
            "codes": codes,
            "y": y,
            "levels": levels,
            "means": np.bincount(codes, y) / np.bincount(codes),
            "group_name": x_name,
            "y_name": y_name,
            "grand_mean": mean_y,
        },
        "fitted_curves": data
        | names
        | {"grid": grid, "codes": codes, "curves": [(v, line + k * y.std() / 2) for k, v in enumerate(levels)]},
        "partial_residuals": names | {"x": x, "partial": residuals + slope * x, "slope": slope, "number": 1},
        "fitted_plane": {
            "x1": x,
            "x2": other,
            "y": y + y.std() * other,
            "names": (x_name, x_name, y_name),
            "intercept": intercept,
            "slopes": (slope, y.std()),
        },
        "histogram": {"values": y, "name": y_name, "mean": mean_y, "sd": y.std(), "reference": y.min()},
    }


@pytest.fixture
def calls():
    return every_figure


@pytest.fixture
def gallery():
    def build(*arguments):
        return [f for name, given in every_figure(*arguments).items() for f in getattr(illustrations, name)(**given)]

    return build
