"""The calculations that the page offers: the fields of each, and the arguments that those fields stand for."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from longhand.browser.fields import Field, Json, NotYet, choice
from longhand.data.grammar import Name, written


class Summary(NamedTuple):
    """One way in which a problem may give summary figures in place of data."""

    name: str
    title: str
    figures: Mapping[str, str]
    """The key of each box, with its value in the example."""
    options: Sequence[Field] = ()
    hint: str = "Leave blank whatever is not given."
    lists: Mapping[str, str] = {}
    """The label of each box that takes a list."""
    fixed: Mapping[str, object] = {}
    """Keywords that always go with these figures."""
    example_choices: Mapping[str, str] = {}


class Calculation(NamedTuple):
    name: str
    title: str
    function: str
    """Its name in longhand."""
    fields: Sequence[Field]
    arguments: Callable[[Json], Json]
    """From the fields that are filled in to the function's keywords."""
    example: Mapping[str, str]
    """Columns, each written on one line."""
    summaries: Sequence[Summary]
    example_choices: Mapping[str, object] = {}


def _in_model(column: str) -> str:
    return written(Name(column))


def _regression(chosen: Json) -> Json:
    outcome, predictors = chosen.pop("outcome"), chosen.pop("predictors", [])
    joint = " * " if chosen.pop("interactions", False) else " + "
    if "model" not in chosen:
        if not predictors:
            raise NotYet("Tick at least one column to predict from.")
        chosen["model"] = f"{_in_model(outcome)} ~ {joint.join(map(_in_model, predictors))}"
    return chosen


def _by_group(chosen: Json) -> str:
    return f"{_in_model(chosen.pop('outcome'))} ~ {_in_model(chosen.pop('group'))}"


def _two_groups(chosen: Json) -> Json:
    return chosen if chosen.pop(ARRANGEMENT.name, None) else {"first": _by_group(chosen), **chosen}


def _one_sample(chosen: Json) -> Json:
    if "mu" not in chosen:
        raise NotYet("Enter the mean to test against, and the working will appear here.")
    return chosen


def _anova(chosen: Json) -> Json:
    model = chosen.pop("columns", []) if chosen.pop(ARRANGEMENT.name, None) else _by_group(chosen)
    if isinstance(model, list) and len(model) < 2:
        raise NotYet("Tick two or more columns to compare.")
    return {"model": model, **chosen}


_LINEAR = {"family": [""]}
_NO_COLUMN = [("", "None")]
_HAND_METHODS = {
    "": "As the textbook does",
    "sums": "Sums and means",
    "totals": "Totals only",
    "deviations": "Deviations from the means",
    "correlation": "Through the correlation",
}
_METHOD = choice("method", "Method", _HAND_METHODS, more=True)
_FAMILIES = {
    "": "A measurement (linear)",
    "logistic": "Yes or no (logistic)",
    "poisson": "A count (Poisson)",
    "negative-binomial": "A count that varies widely (negative binomial)",
    "multinomial": "One of several categories (multinomial)",
    "beta": "A proportion (beta)",
    "lognormal": "Positive and skewed (lognormal)",
}
_REFERENCE = Field("reference", "Reference category", example="group=control", more=True)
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
        _HAND_METHODS | {"matrix": "Matrices", "search": "Trial slopes", "gradient": "Gradient descent"},
        more=True,
        when=_LINEAR,
    ),
    Field("predict", "Predict where", "case", more=True, of="predictors"),
    Field("interactions", "Let the predictors interact", "flag", more=True),
    Field("standardize", "z scores and beta weights", "flag", more=True, when=_LINEAR),
    Field("diagnostics", "Leverage and Cook’s distance", "flag", more=True, when=_LINEAR),
    Field("without", "Also fit without these rows", example="4, 13", more=True, when=_LINEAR),
    _REFERENCE,
    Field(
        "model", "Your own model", example="y ~ x + I(x^2)", more=True, hint="Written as in R. It replaces the lists."
    ),
    Field("against", "Test against a smaller model", example="y ~ x", more=True, when=_LINEAR),
)
_AT_X = Field("predict", "Predict a new case", example="x=10", more=True)
_LINE = _METHOD, _AT_X


def _tails(greater: str, less: str) -> Field:
    return choice(
        "tails", "The test", {"": "Two-tailed", "greater": f"One-tailed: {greater}", "less": f"One-tailed: {less}"}
    )


_SIGN = _tails("positive", "negative")
_SIDE_OF_MU = _tails("above μ₀", "below μ₀")
_LARGER_GROUP = _tails("the second is larger", "the first is larger")
_LARGER_OF_PAIR = _tails("the first is larger", "the second is larger")
_WELCH = Field("welch", "Do not assume equal variances (Welch)", "flag")
_MU = Field("mu", "Mean to test against, μ₀")
_DIFFERENCE = Field("mu", "Difference to test against", example="0", more=True)
_SPREAD = choice(
    "method", "Method", {key: _HAND_METHODS[key] for key in ("", "sums", "totals", "deviations")}, more=True
)
ARRANGEMENT = choice(
    "arrangement", "The data have", {"": "A column that names the groups", "wide": "A column for each group"}
)
_LONG, _WIDE = {ARRANGEMENT.name: [""]}, {ARRANGEMENT.name: ["wide"]}
_BY_GROUP = (
    ARRANGEMENT,
    Field("outcome", "Scores", "column", when=_LONG),
    Field("group", "Groups", "column", groups=True, when=_LONG),
)
_GROUP_LISTS = {"means": "Means, with spaces between", "sds": "Standard deviations", "sizes": "Sizes"}

IQ = {
    "Performance": "85 84 87 69 81 71 76 77 76 90 74 74 65",
    "IQ": "109 106 125 84 89 109 121 102 111 106 107 97 133",
}
_STUDY = {"Hours": "2 3 5 6 7 8 9 12", "Mark": "48 55 52 64 61 73 70 81"}
_SUMS = {"n": "8", "sum_x": "52", "sum_y": "504", "sum_xy": "3524", "sum_x2": "412", "sum_y2": "32660"}

CALCULATIONS = (
    Calculation(
        "regress",
        "Regression",
        "regress",
        _REGRESSION,
        _regression,
        IQ,
        [
            Summary("sums", "Totals: ΣX, ΣY, ΣXY…", _SUMS, _LINE),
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
    ),
    Calculation(
        "correlate",
        "Correlation",
        "correlate",
        [Field("x", "First column (X)", "column"), Field("y", "Second column (Y)", "column"), _SIGN, _METHOD],
        dict,
        _STUDY,
        [
            Summary("r", "r and the number of cases", {"r": "0.45", "n": "30"}, [_SIGN]),
            Summary("sums", "Totals: ΣX, ΣY, ΣXY…", _SUMS, [_SIGN, _METHOD]),
            Summary(
                "squares", "Sums of squares and products", {"n": "8", "ss_x": "74", "ss_y": "908", "sp": "248"}, [_SIGN]
            ),
        ],
    ),
    Calculation(
        "describe",
        "Mean, spread and z scores",
        "describe",
        [Field("column", "Column", "column"), _SPREAD],
        dict,
        {"Mark": _STUDY["Mark"]},
        [
            Summary("sums", "Totals", {"n": "10", "sum_x": "52", "sum_x2": "310"}, [_SPREAD]),
            Summary("score", "A score, a mean and an SD", {"score": "130", "mean_x": "100", "sd_x": "15"}),
        ],
    ),
    Calculation(
        "two_groups",
        "t test: two groups",
        "ttest",
        [
            *_BY_GROUP,
            Field("first", "First group", "column", when=_WIDE),
            Field("second", "Second group", "column", when=_WIDE),
            _LARGER_GROUP,
            _WELCH,
            _REFERENCE._replace(when=_LONG),
            _DIFFERENCE,
            _SPREAD,
        ],
        _two_groups,
        {"Noise": "12 15 11 14 13 10", "Quiet": "16 14 18 15 19 17"},
        [
            Summary(
                "groups",
                "Means, SDs and sizes",
                {"mean_1": "20.1", "sd_1": "3.2", "n_1": "12", "mean_2": "23.4", "sd_2": "4.1", "n_2": "15"},
                [_LARGER_GROUP, _WELCH, _DIFFERENCE],
            )
        ],
    ),
    Calculation(
        "paired",
        "t test: pairs",
        "ttest",
        [
            Field("first", "First score", "column"),
            Field("second", "Second score", "column"),
            _LARGER_OF_PAIR,
            _DIFFERENCE,
            _SPREAD,
        ],
        lambda chosen: chosen | {"paired": True},
        {"Before": "24 19 27 22 25 21 23", "After": "20 18 22 23 21 17 19"},
        [
            Summary(
                "differences",
                "The mean and SD of the differences",
                {"n": "16", "mean_difference": "2.5", "sd_difference": "4"},
                [_LARGER_OF_PAIR, _DIFFERENCE],
                fixed={"paired": True},
            )
        ],
    ),
    Calculation(
        "one_sample",
        "t test: one sample",
        "ttest",
        [Field("first", "Scores", "column"), _MU, _SIDE_OF_MU, _SPREAD],
        _one_sample,
        {"IQ": IQ["IQ"]},
        [
            Summary(
                "mean",
                "A mean, an SD and a size",
                {"n": "25", "mean_x": "104", "sd_x": "12"},
                [_MU, _SIDE_OF_MU],
                example_choices={"mu": "100"},
            )
        ],
        {"mu": "100"},
    ),
    Calculation(
        "anova",
        "One-way ANOVA",
        "anova",
        [*_BY_GROUP, Field("columns", "Groups to compare", "columns", fewest=2, when=_WIDE), _SPREAD],
        _anova,
        {"Rereading": "4 6 5 3 7", "Notes": "6 8 7 5 9", "Testing": "9 10 8 11 7"},
        [
            Summary(
                "groups",
                "Means, SDs and sizes",
                {"means": "4.1 6.3 5.2", "sds": "1.2 1.5 1.1", "sizes": "10 12 9"},
                lists=_GROUP_LISTS,
            ),
            Summary(
                "table",
                "An ANOVA table with blanks",
                {"n": "40", "ss_between": "84", "ss_within": "", "ss_y": "300", "df_between": "3", "df_within": ""}
                | {"ms_between": "", "ms_within": "", "f": ""},
            ),
        ],
    ),
)
