"""Regression as the page offers it: its fields, its summary figures, and the call that they stand for."""

from longhand.browser.fields import Field, Json, NotYet, choice
from longhand.browser.offers import HAND_METHODS, IQ, METHOD, REFERENCE, STUDY, SUMS, Calculation, Summary, in_model


def _regression(chosen: Json) -> Json:
    outcome, predictors = chosen.pop("outcome"), chosen.pop("predictors", [])
    joint = " * " if chosen.pop("interactions", False) else " + "
    coded = chosen.pop("categories", [])
    if "model" not in chosen:
        if not predictors:
            raise NotYet("Tick at least one column to predict from.")
        terms = [f"factor({in_model(name)})" if name in coded else in_model(name) for name in predictors]
        chosen["model"] = f"{in_model(outcome)} ~ {joint.join(terms)}"
    return chosen


_LINEAR = {"family": [""]}
_NO_COLUMN = [("", "None")]
_FAMILIES = {
    "": "A measurement (linear)",
    "logistic": "Yes or no (logistic)",
    "poisson": "A count (Poisson)",
    "negative-binomial": "A count that varies widely (negative binomial)",
    "multinomial": "One of several categories (multinomial)",
    "beta": "A proportion (beta)",
    "lognormal": "Positive and skewed (lognormal)",
}
_REGRESSION = (
    Field("outcome", "Outcome to predict (Y)", "column"),
    Field("predictors", "Predict it from (X)", "columns", of="outcome"),
    choice("family", "The outcome is", _FAMILIES, more=True),
    Field("trials", "Number of tries in each row", "column", _NO_COLUMN, more=True, when={"family": ["logistic"]}),
    Field(
        "exposure",
        "Time or size that each row covers",
        "column",
        _NO_COLUMN,
        more=True,
        when={"family": ["poisson", "negative-binomial"]},
    ),
    choice(
        "method",
        "Method",
        HAND_METHODS | {"matrix": "Matrices", "search": "Trial slopes", "gradient": "Gradient descent"},
        more=True,
        when=_LINEAR,
    ),
    Field("predict", "Predict where", "case", more=True, of="predictors"),
    Field("categories", "Numbers that only stand for groups", "columns", _NO_COLUMN, more=True, of="outcome"),
    Field("interactions", "Let the predictors interact", "flag", more=True),
    Field("standardize", "z scores and beta weights", "flag", more=True, when=_LINEAR),
    Field("diagnostics", "Leverage and Cook’s distance", "flag", more=True, when=_LINEAR),
    Field("without", "Also fit without these rows", example="4, 13", more=True, when=_LINEAR),
    REFERENCE,
    Field(
        "model", "Your own model", example="y ~ x + I(x^2)", more=True, hint="Written as in R. It replaces the lists."
    ),
    Field("against", "Test against a smaller model", example="y ~ x", more=True, when=_LINEAR),
)
_AT_X = Field("predict", "Predict a new case", example="x=10", more=True)
_LINE = METHOD, _AT_X


_TWO_PREDICTORS = {"Sleep": "6 8 5 7 6 9 5 8", **STUDY}
_PASSING = {"Hours": "1 2 2 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 12", "Passed": "0 0 0 0 0 1 0 0 1 0 1 0 1 1 0 1 1 1 1 1"}

REGRESSION = Calculation(
    "regress",
    "Regression",
    "regress",
    _REGRESSION,
    _regression,
    IQ,
    [
        Summary("sums", "Totals: ΣX, ΣY, ΣXY…", SUMS, _LINE),
        Summary(
            "squares",
            "Sums of squares and products",
            {"n": "8", "mean_x": "6.5", "mean_y": "63", "ss_x": "74", "ss_y": "908", "sp": "248"},
            _LINE,
        ),
        Summary(
            "correlation",
            "r, means and standard deviations",
            {"r": "0.6", "mean_x": "20", "mean_y": "65", "sd_x": "4", "sd_y": "10", "n": "30"},
            _LINE,
        ),
        Summary("slope", "A slope and its standard error", {"slope": "1.5", "se_slope": "0.38", "n": "30"}),
        Summary(
            "equation",
            "An equation",
            {"intercept": "35", "slope": "1.5"},
            [_AT_X._replace(more=False)],
            example_choices={"predict": "x=10"},
        ),
        Summary(
            "table",
            "An ANOVA table with blanks",
            {"n": "24", "ss_regression": "", "ss_error": "", "ss_y": "630", "df_regression": "2", "df_error": ""}
            | {"ms_regression": "", "ms_error": "12", "f": "", "r_squared": ""},
        ),
        Summary(
            "two",
            "Correlations, with two predictors",
            {"r_y1": "0.5", "r_y2": "0.4", "r_12": "0.3", "n": "40"},
            drawn_from=_TWO_PREDICTORS,
        ),
        Summary(
            "matrices",
            "The matrices X′X and X′Y",
            {"xtx": "8 52\n52 412", "xty": "504 3524", "sum_y2": "32660"},
            lists={"xtx": "X′X, a row on each line", "xty": "X′Y"},
        ),
        Summary(
            "logit",
            "A logistic equation",
            {"intercept": "-4", "slope": "0.5"},
            [_AT_X._replace(more=False)],
            fixed={"family": "logistic"},
            drawn_from=_PASSING,
            example_choices={"predict": "x=10"},
        ),
        Summary(
            "counts",
            "A 2 × 2 table of counts",
            {"table": "30 20\n15 35"},
            hint="Each row is a group: its successes, and then its failures.",
            lists={"table": "The counts, a row on each line"},
            fixed={"family": "logistic"},
        ),
    ],
    {"outcome": "Performance", "predictors": ["IQ"]},
    drawn_from=STUDY,
)
