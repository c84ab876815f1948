"""A linear regression from summary figures. The names given decide which formula sheet the problem belongs to."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from longhand.calculations.givens import Figures, from_givens
from longhand.calculations.settings import ALL_METHODS, Pairs, Settings, pairs_of
from longhand.calculations.summary_check import solver_for
from longhand.core.errors import InputError, listed, quoted
from longhand.core.problem import Problem
from longhand.core.sheet import Sheet
from longhand.data.typed import Items, Typed, single
from longhand.documents.names import Names, plain_spelling
from longhand.recipes.by_correlations import ByCorrelations, Unspecified
from longhand.recipes.by_matrices import ByMatrices
from longhand.recipes.line import Line
from longhand.recipes.linear_model import LinearModel
from longhand.recipes.partition import k
from longhand.recipes.prediction import predict
from longhand.recipes.regression import NewCase, Regression
from longhand.recipes.sums import METHODS
from longhand.recipes.two_predictors import TwoPredictors

_MOST_PREDICTORS = 9
_LARGEST_MATRIX = 30
_ABOUT_THE_MEAN = {"ssa", "msa", "fa", "meany", "ybar", "sumy"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def regress_summary(
    figures: Figures, model_text: str | None, new_case: Pairs | None, standardize: bool, settings: Settings
) -> Problem:
    if model_text is not None:
        raise InputError("Summary figures take no model. Leave it out, or give the raw data as lists.", "model")
    method = settings.method(ALL_METHODS, "sums")
    if method in ("search", "gradient"):
        raise InputError(f"The method {quoted(method)} needs the raw data, not summary figures.", "method")
    spellings = {plain_spelling(name) for name, _ in figures}
    with_mean = settings.notation.total == "uncorrected" and bool(spellings & _ABOUT_THE_MEAN)
    if not with_mean:
        # With nothing said of the mean of Y, ΣY² would lead nowhere: the total meant is the one about the mean.
        figures = [("ss_y" if plain_spelling(name) == "sstotal" else name, typed) for name, typed in figures]
    with_mean = with_mean and bool(spellings & {"sumy2", "sstotal", "ssa", "msa", "fa"})
    routes = [route for route in settings.notation.routes if with_mean or route != "uncorrected"]
    prefer = (*METHODS.get(method, ()), "two_predictors")
    figures = coefficients_spread(figures)

    def problem_for(model: LinearModel, figures: Figures, note: str = "") -> Problem:
        betas = standardize or (len(model.columns) > 1 and any(spelling.startswith("ry") for spelling in spellings))
        own = (*prefer, *routes) if len(model.columns) == 1 else prefer
        return _problem(model, figures, new_case, betas and bool(model.betas), own, note, settings)

    if spellings & {"xtx", "xty"}:
        model, figures, note = _from_matrices(figures, routes)
        return problem_for(model, figures, note)
    line = Line("x", routes)
    if _knows_every_name(Unspecified(), figures, settings) and not new_case:
        unspecified = problem_for(Unspecified(), figures)
        count = Sheet(unspecified.working(), {}).value(k)
        if count not in (None, 1):
            return unspecified
        note = "One predictor is assumed. If there are more, give `df_regression`." if count is None else ""
        return problem_for(line, figures, note)
    told = [single(typed, name, "given").value for name, typed in figures if name in ("k", "df_regression")]
    for count in [int(told[0])] if told and 1 <= told[0] <= _MOST_PREDICTORS else range(1, _MOST_PREDICTORS + 1):
        terms = [f"x{number}" for number in range(1, count + 1)]
        candidate = line if count == 1 else TwoPredictors(terms) if count == 2 else ByCorrelations(terms)
        if _knows_every_name(candidate, figures, settings):
            return problem_for(candidate, figures)
    several = any(re.search(r"ry\d|r\d\d|b[2-9]", spelling) for spelling in spellings) or (told and told[0] > 1)
    return problem_for(TwoPredictors(["x1", "x2"]) if several else line, figures)  # which names the unknown figure


def _knows_every_name(model: LinearModel, figures: Figures, settings: Settings) -> bool:
    names = Names(Regression(model).book(), settings.notation)
    return all(next(names.meanings(name), None) for name, _ in figures)


def _problem(
    model: LinearModel,
    figures: Figures,
    pairs: Pairs | None,
    standardize: bool,
    prefer: Sequence[str],
    note: str,
    settings: Settings,
) -> Problem:
    x, y = settings.notation.lettered("X"), settings.notation.lettered("Y")
    names = {"y_name": y, "x_name": x} | {f"{q.key}_name": x + q.index.translate(_SUBSCRIPTS) for q in model.columns}
    inputs: dict[str, Any] = {"k": Fraction(len(model.columns))} if model.columns else {}
    new_case, row = None, None
    if pairs:
        row = new_row(pairs, len(model.columns))
        described = listed(
            f"{names[f'{q.key}_name']} = {typed.text}" for q, typed in zip(model.columns, row, strict=True)
        )
        new_case = NewCase(predict(model), described)
        inputs |= {
            at.key: single(typed, "x", "predict").value for at, typed in zip(new_case.prediction.at, row, strict=True)
        }
    regression = Regression(model, None, new_case, standardize)

    def recipe(sheet: Sheet) -> None:
        if note:
            sheet.conclude(note)
        regression.work(sheet)

    problem = Problem("Regression from summary figures", regression.book(), inputs, recipe, names, prefer=prefer)
    problem = from_givens(problem, figures, settings)
    at = new_case.prediction.at if new_case else None
    return problem._replace(solver=partial(solver_for, problem, model, at))


def new_row(pairs: Pairs, count: int) -> list[Typed]:
    given = pairs_of(pairs, "predict")
    if count == 1 == len(given):
        return [given[0][1]]
    wanted = [f"x{number}" for number in range(1, count + 1)]
    values = {plain_spelling(name): typed for name, typed in given}
    if len(given) != count or values.keys() != {*wanted}:
        example = " ".join(f"{name}=…" for name in wanted) if count > 1 else "x=…"
        raise InputError(
            f"This equation has {count} predictor{'s' * (count > 1)}. Predict with {quoted(example)}.", "predict"
        )
    return [values[name] for name in wanted]


def coefficients_spread(figures: Figures) -> Figures:
    """coefficients=[a, b1, b2] is three figures."""
    spread: list[tuple[str, Typed]] = []
    for name, typed in figures:
        if name.casefold() == "coefficients" and isinstance(typed, Items):
            spread += [(f"b{place}", item) for place, item in enumerate(typed.items)]
        else:
            spread.append((name, typed))
    return spread


def _from_matrices(figures: Figures, routes: Sequence[str]) -> tuple[LinearModel, Figures, str]:
    """The entries of X′X and X′Y are totals, so each becomes a given under its own key."""
    matrices = {plain_spelling(name): typed for name, typed in figures if plain_spelling(name) in ("xtx", "xty")}
    xtx = matrices.get("xtx")
    rows = [row.items if isinstance(row, Items) else [] for row in xtx.items] if isinstance(xtx, Items) else []
    if not 2 <= len(rows) <= _LARGEST_MATRIX or any(len(row) != len(rows) for row in rows):
        raise InputError(
            f"xtx must be a square matrix of 2 to {_LARGEST_MATRIX} rows, such as xtx=[[25, 1750], [1750, 142300]].",
            "given",
        )
    values = [[single(item, "xtx", "given").value for item in row] for row in rows]
    has_intercept = values[0][0].denominator == 1 and values[0][0] >= len(rows)
    count = len(rows) - has_intercept
    model = ByMatrices(["x"] if count == 1 else [f"x{number + 1}" for number in range(count)], has_intercept, routes)
    entries: list[tuple[str, Typed]] = []
    for i, row in enumerate(rows):
        for j in range(i, len(rows)):
            if values[i][j] != values[j][i]:
                raise InputError(
                    f"xtx must be symmetric, but row {i + 1}, column {j + 1} is {row[j].text} and row {j + 1}, "
                    f"column {i + 1} is {rows[j][i].text}.",
                    "given",
                )
            entries.append((model.square[i][j].key, row[j]))
    if xty := matrices.get("xty"):
        items = xty.items if isinstance(xty, Items) else []
        if len(items) != len(rows):
            raise InputError(f"xty must be a list of {len(rows)} numbers, one for each row of xtx.", "given")
        items = [item.items[0] if isinstance(item, Items) and len(item.items) == 1 else item for item in items]
        entries += zip((total.key for total in model.right), items, strict=True)
    note = (
        "The first column of $𝐗$ is taken to be the column of ones, so the first entry of $𝐗′𝐗$ is {n}."
        if has_intercept
        else "The first entry of $𝐗′𝐗$ cannot be a number of cases, so the model is taken to have no intercept."
    )
    return model, [*entries, *(figure for figure in figures if plain_spelling(figure[0]) not in matrices)], note
