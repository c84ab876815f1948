"""A linear regression from raw data."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from longhand.calculations.settings import ALL_METHODS, Pairs, Settings, pairs_of
from longhand.core.columns import Column
from longhand.core.errors import InputError, listed, quoted
from longhand.core.numbers import as_float
from longhand.core.problem import Problem
from longhand.core.sheet import Sheet
from longhand.data.design import Design, Predictor, build_design
from longhand.data.model import Model, parse_model
from longhand.recipes.collinearity import require_enough_rows, require_independent
from longhand.recipes.linear_model import LinearModel
from longhand.recipes.prediction import predict
from longhand.recipes.regression import NewCase, Regression
from longhand.recipes.sums import METHODS


class Extras(NamedTuple):
    predict: Pairs | None = None
    diagnostics: bool = False
    standardize: bool = False
    against: str | None = None
    without: Iterable[int] | str | None = None


def read_design(data: object, model: Model, reference: Pairs | None, settings: Settings, *more: str) -> Design:
    """`more` are further number columns to read with the model's, such as the trials."""
    names, numbers = [*model.names, *more], [*model.numbers, *more]
    dataset = settings.read(data, names, categories=model.categories, numbers=numbers)
    return build_design(model, dataset, references_of(reference, model))


def references_of(reference: Pairs | None, model: Model) -> dict[str, str]:
    return {name: level.text for name, level in pairs_of(reference, "reference", model.names)}


def new_case_of(pairs: Pairs, design: Design) -> tuple[list[Fraction], str, list[str]]:
    """The predictors' values, the case in words, and the columns in which it lies outside the data."""
    typed = pairs_of(pairs, "predict", design.columns)
    case = dict(typed)
    if len(case) < len(typed):
        raise InputError("The prediction gives one name twice. Predict one case at a time.", "predict")
    row = design.row_for(case)
    named = {design.columns[0]: typed[0][1]} if len(design.columns) == 1 else case
    return row, listed(f"{name} = {value.text}" for name, value in named.items()), design.outside(case)


def choose_model(terms: Sequence[str], has_intercept: bool, settings: Settings) -> tuple[LinearModel, tuple[str, ...]]:
    """The way to the coefficients, and the routes to prefer along it."""
    method = settings.method(ALL_METHODS, "sums")
    fits = ALL_METHODS if len(terms) <= 1 else (*METHODS, "matrix") if len(terms) == 2 else ("matrix",)
    if not has_intercept or not terms:
        fits = ("matrix", "sums") if len(terms) <= 1 else ("matrix",)
    if method not in fits:
        if settings.asked_method:
            raise InputError(
                f"The method {quoted(method)} cannot work this model by hand. Use {listed(map(quoted, fits), 'or')}.",
                "method",
            )
        method = fits[0]
    one_predictor = len(terms) == 1 and has_intercept
    prefer = (*METHODS.get(method, ("sums",)), *(settings.notation.routes if one_predictor else ()))
    model: LinearModel
    if not terms:
        from longhand.recipes.mean_only import MeanOnly

        model = MeanOnly()
    elif method == "matrix" or not has_intercept:
        from longhand.recipes.by_matrices import ByMatrices

        model = ByMatrices(terms, has_intercept, prefer)
    elif len(terms) == 2:
        from longhand.recipes.two_predictors import TwoPredictors

        model = TwoPredictors(terms)
    elif method == "search":
        from longhand.recipes.search import Searched

        model = Searched(terms[0], prefer)
    elif method == "gradient":
        from longhand.recipes.gradient import Descended

        model = Descended(terms[0], prefer)
    else:
        from longhand.recipes.line import Line

        model = Line(terms[0], prefer)
    return model, (*prefer, *model.routes)


def regress_linear(data: object, text: str, reference: Pairs | None, extras: Extras, settings: Settings) -> Problem:
    design = read_design(data, parse_model(text), reference, settings)
    problem = linear_problem(design, extras, settings, references_of(reference, design.model))
    if design.dataset.left_out or len(design.predictors) > len(design.model.terms):
        from longhand.calculations.rivals import rivals_of

        from_design = partial(linear_problem, extras=extras._replace(against=None, without=None), settings=settings)
        return problem._replace(rivals=rivals_of(design, data, settings, from_design))
    return problem


def linear_problem(
    design: Design, extras: Extras, settings: Settings, references: Mapping[str, str] | None = None
) -> Problem:
    response = _numbers(design)
    terms, columns = [each.label for each in design.predictors], [each.values for each in design.predictors]
    fit = _Fit(terms, columns, response, design.has_intercept, settings)
    model, inputs = fit.model, fit.inputs
    checks: dict[str, Any] = {"diagnostics": extras.diagnostics}

    new_case, row = None, None
    if extras.predict:
        row, description, outside = new_case_of(extras.predict, design)
        new_case = NewCase(predict(model), description, outside)
        inputs |= {at.key: value for at, value in zip(new_case.prediction.at, row, strict=True)}
    if extras.standardize and not model.betas:
        raise InputError("Beta weights need a model with an intercept and at least one predictor.", "standardize")

    further: list[Callable[[Sheet], None]] = []
    if extras.against:
        from longhand.recipes.comparisons import against_smaller

        smaller = _nested(design, extras.against, references)
        kept = [terms.index(each.label) for each in smaller.predictors]
        reduced = _Fit([terms[j] for j in kept], [columns[j] for j in kept], response, smaller.has_intercept, settings)
        checks["reduced"] = kept, smaller.has_intercept
        further.append(lambda sheet: against_smaller(sheet, model, reduced.beside(sheet), smaller.model.text))
    if extras.diagnostics:
        from longhand.recipes.diagnostics import diagnostics

        further.append(lambda sheet: diagnostics(sheet, model))
    if extras.without:
        from longhand.recipes.comparisons import without_rows

        numbers = _row_numbers(extras.without, design.dataset.rows)
        dropped = set(numbers)
        positions = checks["kept"] = [p for p, number in enumerate(design.dataset.rows) if number not in dropped]
        try:
            rest = _Fit(
                terms, [c.take(positions) for c in columns], response.take(positions), design.has_intercept, settings
            )
        except InputError as error:
            raise InputError(f"Without those rows the model cannot be fitted. {error}", "without") from None
        further.append(lambda sheet: without_rows(sheet, model, rest.beside(sheet), numbers))

    def solver() -> partial[dict[str, Any]]:
        import numpy as np

        from longhand.solver.linear import solve

        x = np.array([column.floats() for column in columns]).reshape(len(columns), len(response)).T
        new = None if row is None else np.array([as_float(value) for value in row])
        y, alpha = np.array(response.floats()), float(settings.alpha)
        return partial(solve, x=x, y=y, alpha=alpha, intercept=design.has_intercept, new=new, **checks)

    regression = Regression(model, design, new_case, extras.standardize, further)
    names = {
        f"{column.key}_name": in_words(each) for column, each in zip(model.columns, design.predictors, strict=True)
    }
    on = listed(dict.fromkeys(each.term for each in design.predictors if len(each.parts) == 1 or len(terms) == 1))
    if not 0 < len(on) <= 80:
        on = f"{len(terms)} terms" if terms else "a constant"
    return Problem(
        f"Regression of {design.response.label} on {on}",
        regression.book(),
        inputs,
        regression.work,
        {"y_name": design.response.label, **names},
        design.dataset.rows,
        fit.prefer,
        solver,
    )


def in_words(predictor: Predictor) -> str:
    """A dummy reads better as "jobclass [Industrial]" than as R's "jobclassIndustrial"."""
    return " × ".join(each.label if level is None else f"{each.label} [{level}]" for each, level in predictor.parts)


class _Fit:
    """Columns that have been found to have one least squares answer, and the way to it."""

    def __init__(
        self, terms: Sequence[str], columns: Sequence[Column], response: Column, has_intercept: bool, settings: Settings
    ) -> None:
        require_enough_rows(len(response), len(terms) + has_intercept)
        require_independent(terms, columns, has_intercept)
        self.model, self.prefer = choose_model(terms, has_intercept, settings)
        self.inputs: dict[str, Any] = {"y": response, "k": Fraction(len(terms)), "alpha": settings.alpha}
        self.inputs |= {quantity.key: column for quantity, column in zip(self.model.columns, columns, strict=True)}

    def beside(self, sheet: Sheet) -> Sheet:
        """An empty sheet for this fit, rounded as `sheet` is."""
        problem = Problem("", Regression(self.model).book(), self.inputs, lambda _: None, {}, prefer=self.prefer)
        return problem.worked(sheet.working.decimals)


def _numbers(design: Design) -> Column:
    values = design.response.values
    if not isinstance(values, Column):
        family = "logistic" if len(values.levels) == 2 else "multinomial"
        raise InputError(
            f"The outcome {quoted(design.response.label)} holds categories, such as {quoted(values.levels[0])}, and "
            f"a linear regression needs numbers. Try --family {family}, or swap the two sides of the ~.",
            "model",
        )
    return values


def _nested(design: Design, text: str, references: Mapping[str, str] | None) -> Design:
    try:
        model = parse_model(text)
        spellings = {
            name.casefold(): asked for asked, spelt in design.dataset.spellings.items() for name in (asked, spelt)
        }
        extra = [name for name in model.names if name.casefold() not in spellings]
        smaller = (
            None
            if extra
            else build_design(model.respelled(lambda name: spellings[name.casefold()]), design.dataset, references)
        )
    except InputError as error:
        raise InputError(f"In the model to compare against: {error}", "against") from None
    if smaller is not None:
        own = {each.label for each in design.predictors}
        extra = [each.term for each in smaller.predictors if each.label not in own]
        if smaller.response.label != design.response.label:
            raise InputError(f"Both models must predict {quoted(design.response.label)}.", "against")
        if smaller.has_intercept != design.has_intercept:
            raise InputError("Both models must have an intercept, or neither.", "against")
        if not extra and len(smaller.predictors) < len(design.predictors):
            return smaller
    fault = f"it has {quoted(extra[0])}, which the main model lacks" if extra else "it is the same model"
    raise InputError(
        f"--against takes a smaller model within the main one, but {fault}. Put the larger model first.", "against"
    )


def _row_numbers(asked: Iterable[int] | str | int, rows: Sequence[int]) -> list[int]:
    words = (
        re.findall(r"[^\s,;\[\]]+", asked) if isinstance(asked, str) else [asked] if isinstance(asked, int) else asked
    )
    known, numbers = set(rows), set()
    for word in map(str, words):
        if not word.isdecimal() or len(word) > 9 or int(word) not in known:
            raise InputError(
                f"There is no row {quoted(word)} among the rows used, which run from {rows[0]} to {rows[-1]}.",
                "without",
            )
        numbers.add(int(word))
    return sorted(numbers)
