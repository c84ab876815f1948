"""The search for the best slope."""

import numpy as np

from longhand.documents.blocks import Figure
from longhand.documents.charts import Axis, Line, Mark, Note, Points, Rule
from longhand.illustrations.common import Floats, complete, counted, defined, figure, spaced

_EARLY = 60
"""So many trials are all drawn. Later ones, which hardly move, are thinned."""
_MOST_NUMBERED = 8
_RUNAWAY = 1e200


def search_path(
    *, slopes: Floats, errors: Floats, best_slope: float, curve_slopes: Floats, curve_errors: Floats, error_name: str
) -> list[Figure]:
    slopes, errors = complete(slopes, errors)
    slopes, errors = slopes[errors < _RUNAWAY], errors[errors < _RUNAWAY]
    if not len(slopes):
        return []
    curve_slopes, curve_errors = complete(curve_slopes, curve_errors)
    shown = np.append(np.arange(min(len(slopes), _EARLY)), _EARLY + spaced(len(slopes) - _EARLY, _EARLY))
    marks: list[Mark] = [Line(curve_slopes, curve_errors, "main", "Error at each slope")]
    if defined(best_slope):
        marks.append(Rule("x", best_slope, "dashed", ("Best slope, ", float(best_slope))))
    marks += [
        Line(slopes[shown], errors[shown], "accent", "Trials"),
        Points(slopes[shown], errors[shown], "dot", "Trials"),
    ]

    # A trial is numbered only if it stands clear of those numbered already.
    width, height = np.ptp(np.append(slopes, curve_slopes)), np.ptp(np.append(errors, curve_errors))
    numbered: list[Note] = []
    for trial, x, y in zip(shown.tolist(), slopes[shown].tolist(), errors[shown].tolist(), strict=True):
        if all(abs(x - note.x) > 0.025 * width or abs(y - note.y) > 0.05 * height for note in numbered):
            numbered.append(Note(x, y, str(trial + 1)))
            if len(numbered) == _MOST_NUMBERED:
                break
    outcome = "lower than" if errors[-1] < errors[0] else "higher than" if errors[-1] > errors[0] else "the same as"
    finding = f" The error at the last trial is {outcome} at the first." if len(slopes) > 1 else ""
    caption = f"The error at each trial slope. The path joins the trials in the order in which they were made.{finding}"
    alt = (
        f"Curve of {error_name} against the trial slope, with a path through {counted(len(slopes), 'trial')}.{finding}"
    )
    axes = Axis("Trial slope"), Axis(error_name)
    return figure("search-path", *axes, [*marks, *numbered], caption, alt)
