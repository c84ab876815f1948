import math
import re
from fractions import Fraction

import pytest

from longhand.core import limits
from longhand.core.columns import Column
from longhand.core.errors import InputError
from longhand.data.dataset import Categories, Dataset
from longhand.data.design import build_design
from longhand.data.model import parse_model
from longhand.data.typed import parse_pairs

DATA = {
    "y": [3, 1, 4, 1, 5, 9],
    "x": [1, 2, 4, 8, 5, 10],
    "z": [0.5, 1.5, 2, 3, 2.5, 1],
    "a": ["p", "q", "p", "q", "p", "q"],
    "b": ["l", "l", "m", "m", "n", "n"],
    "k": [10, 2, 3, 10, 2, 3],
}

# What model.matrix() prints in R for DATA, to seven digits.
FROM_R = {
    "y ~ x + b": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "x": [1, 2, 4, 8, 5, 10],
        "bm": [0, 0, 1, 1, 0, 0],
        "bn": [0, 0, 0, 0, 1, 1],
    },
    "y ~ x * a": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "x": [1, 2, 4, 8, 5, 10],
        "aq": [0, 1, 0, 1, 0, 1],
        "x:aq": [0, 2, 0, 8, 0, 10],
    },
    "y ~ a * b": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "aq": [0, 1, 0, 1, 0, 1],
        "bm": [0, 0, 1, 1, 0, 0],
        "bn": [0, 0, 0, 0, 1, 1],
        "aq:bm": [0, 0, 0, 1, 0, 0],
        "aq:bn": [0, 0, 0, 0, 0, 1],
    },
    "y ~ b:x + z": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "z": [0.5, 1.5, 2, 3, 2.5, 1],
        "bl:x": [1, 2, 0, 0, 0, 0],
        "bm:x": [0, 0, 4, 8, 0, 0],
        "bn:x": [0, 0, 0, 0, 5, 10],
    },
    "y ~ a:b": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "ap:bl": [1, 0, 0, 0, 0, 0],
        "aq:bl": [0, 1, 0, 0, 0, 0],
        "ap:bm": [0, 0, 1, 0, 0, 0],
        "aq:bm": [0, 0, 0, 1, 0, 0],
        "ap:bn": [0, 0, 0, 0, 1, 0],
        "aq:bn": [0, 0, 0, 0, 0, 1],
    },
    "y ~ a + a:b": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "aq": [0, 1, 0, 1, 0, 1],
        "ap:bm": [0, 0, 1, 0, 0, 0],
        "aq:bm": [0, 0, 0, 1, 0, 0],
        "ap:bn": [0, 0, 0, 0, 1, 0],
        "aq:bn": [0, 0, 0, 0, 0, 1],
    },
    "y ~ 0 + x + b + a": {
        "x": [1, 2, 4, 8, 5, 10],
        "bl": [1, 1, 0, 0, 0, 0],
        "bm": [0, 0, 1, 1, 0, 0],
        "bn": [0, 0, 0, 0, 1, 1],
        "aq": [0, 1, 0, 1, 0, 1],
    },
    "y ~ a * x - 1": {
        "ap": [1, 0, 1, 0, 1, 0],
        "aq": [0, 1, 0, 1, 0, 1],
        "x": [1, 2, 4, 8, 5, 10],
        "aq:x": [0, 2, 0, 8, 0, 10],
    },
    "y ~ x:a + x:b": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "x:ap": [1, 0, 4, 0, 5, 0],
        "x:aq": [0, 2, 0, 8, 0, 10],
        "x:bm": [0, 0, 4, 8, 0, 0],
        "x:bn": [0, 0, 0, 0, 5, 10],
    },
    "y ~ b:a + a + b": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "aq": [0, 1, 0, 1, 0, 1],
        "bm": [0, 0, 1, 1, 0, 0],
        "bn": [0, 0, 0, 0, 1, 1],
        "bm:aq": [0, 0, 0, 1, 0, 0],
        "bn:aq": [0, 0, 0, 0, 0, 1],
    },
    "y ~ (x + z + a)^2 - x:z": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "x": [1, 2, 4, 8, 5, 10],
        "z": [0.5, 1.5, 2, 3, 2.5, 1],
        "aq": [0, 1, 0, 1, 0, 1],
        "x:aq": [0, 2, 0, 8, 0, 10],
        "z:aq": [0, 1.5, 0, 3, 0, 1],
    },
    "y ~ factor(k)": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "factor(k)3": [0, 0, 1, 0, 0, 1],
        "factor(k)10": [1, 0, 0, 1, 0, 0],
    },
    "y ~ factor(k/2)": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "factor(k/2)1.5": [0, 0, 1, 0, 0, 1],
        "factor(k/2)5": [1, 0, 0, 1, 0, 0],
    },
    "y ~ log(x) + log10(x) + log2(x) + sqrt(z) + exp(-z)": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "log(x)": [0, 0.6931472, 1.386294, 2.079442, 1.609438, 2.302585],
        "log10(x)": [0, 0.30103, 0.60206, 0.90309, 0.69897, 1],
        "log2(x)": [0, 1, 2, 3, 2.321928, 3.321928],
        "sqrt(z)": [0.7071068, 1.224745, 1.414214, 1.732051, 1.581139, 1],
        "exp(-z)": [0.6065307, 0.2231302, 0.1353353, 0.04978707, 0.082085, 0.3678794],
    },
    "y ~ scale(x) * scale(log(z))": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "scale(x)": [-1.154701, -0.8660254, -0.2886751, 0.8660254, 0, 1.443376],
        "scale(log(z))": [-1.654799, 0.003124486, 0.4372675, 1.049158, 0.7740151, -0.6087658],
        "scale(x):scale(log(z))": [1.910797, -0.002705884, -0.1262283, 0.9085973, 0, -0.8786777],
    },
    "y ~ I(x^2) + I(1/x) + I(-x^2 + 2*z) + I((x - mean(x))^2)": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "I(x^2)": [1, 4, 16, 64, 25, 100],
        "I(1/x)": [1, 0.5, 0.25, 0.125, 0.2, 0.1],
        "I(-x^2 + 2 * z)": [0, -1, -12, -58, -20, -98],
        "I((x - mean(x))^2)": [16, 9, 1, 9, 0, 25],
    },
    "y ~ I(x^0.5) + I(x^-2) + I(x^(1/3)) + I(2^z) + I(x^z)": {
        "(Intercept)": [1, 1, 1, 1, 1, 1],
        "I(x^0.5)": [1, 1.414214, 2, 2.828427, 2.236068, 3.162278],
        "I(x^-2)": [1, 0.25, 0.0625, 0.015625, 0.04, 0.01],
        "I(x^(1/3))": [1, 1.259921, 1.587401, 2, 1.709976, 2.154435],
        "I(2^z)": [1.414214, 2.828427, 4, 8, 5.656854, 2],
        "I(x^z)": [1, 2.828427, 16, 512, 55.9017, 10],
    },
}


def values_of(cells):
    if isinstance(cells[0], str):
        levels = sorted(set(cells), key=str.casefold)
        return Categories(levels, [levels.index(cell) for cell in cells])
    return Column.of(Fraction(str(cell)) for cell in cells)


def design(text, references=None, **changes):
    """The rows are numbered from 11, so that a position cannot pass for a row's number."""
    model, data = parse_model(text), DATA | changes
    spellings = {name: name if name in data else name.swapcase() for name in model.names}
    variables = {name: values_of(data[spelling]) for name, spelling in spellings.items()}
    return build_design(model, Dataset("", variables, spellings, range(11, 11 + len(data["y"]))), references)


def labels(built):
    return [predictor.label for predictor in built.predictors]


@pytest.mark.parametrize("text", FROM_R)
def test_the_matrix_is_the_one_r_makes(text):
    built = design(text)
    assert ["(Intercept)"] * built.has_intercept + labels(built) == list(FROM_R[text])
    for predictor in built.predictors:
        assert predictor.values.floats() == pytest.approx(FROM_R[text][predictor.label], rel=1e-6)


@pytest.mark.parametrize("text", FROM_R)
def test_a_new_case_that_repeats_a_row_gets_that_row(text):
    built = design(text)
    for row in range(6):
        case = {name: DATA[name][row] for name in built.columns}
        expected = [FROM_R[text][label][row] for label in labels(built)]
        assert [float(cell) for cell in built.row_for(case)] == pytest.approx(expected, rel=1e-6)
        assert built.outside(case) == []


def test_rational_arithmetic_stays_exact():
    (predictor,) = design("y ~ I(x^3/3 - 0.1/z)").predictors
    assert not predictor.values.approximate
    assert predictor.values[1] == Fraction(8, 3) - Fraction(1, 15)


def test_z_scores_sum_to_exactly_zero():
    (predictor,) = design("y ~ scale(z)").predictors
    assert sum(predictor.values.numerators) == 0
    assert abs(predictor.values.dot(predictor.values) - 5) < 1e-45


def test_tiny_exponentials_keep_their_digits():
    (predictor,) = design("y ~ exp(-x - 200)").predictors
    assert predictor.values.floats() == pytest.approx([math.exp(-x - 200) for x in DATA["x"]], rel=1e-14, abs=0)


def test_zero_has_fractional_powers():
    (predictor,) = design("y ~ I((x - 1)^0.3)").predictors
    assert predictor.values.floats() == pytest.approx([(x - 1) ** 0.3 for x in DATA["x"]])


def test_powers_of_powers_do_not_multiply_the_digits():
    (predictor,) = design("y ~ I((((((1 + x/1e9)^20)^20)^20)^20)^20)").predictors
    assert predictor.values.denominator.bit_length() < 5000
    assert predictor.values.floats() == pytest.approx([math.exp(20**5 * math.log1p(x / 1e9)) for x in DATA["x"]])


def test_variables_describe_themselves():
    built = design("log(y) ~ x + I(x^3) + ln(x + z) + as.factor(k) + I(x^0.5) + a")
    described = [(v.label, v.function, v.power, v.is_plain_function, v.columns) for v in built.variables]
    assert described == [
        ("x", None, 1, False, ("x",)),
        ("I(x^3)", "I", 3, False, ("x",)),
        ("ln(x + z)", "log", None, False, ("x", "z")),
        ("as.factor(k)", "factor", None, True, ("k",)),
        ("I(x^0.5)", "I", None, False, ("x",)),
        ("a", None, None, False, ("a",)),
    ]
    assert (built.response.function, built.response.is_plain_function) == ("log", True)


def test_a_predictor_knows_its_term_and_its_parts():
    built = design("y ~ x * b")
    x, b = built.variables
    assert (built.predictors[-1].term, built.predictors[-1].parts) == ("x:b", ((x, None), (b, "n")))


def test_two_spellings_of_a_column_are_one_variable():
    assert labels(design("Y ~ X * a + x + log(X) - A:x")) == ["x", "aq", "log(x)"]


def test_coefficients_never_share_a_name():
    assert labels(design("y ~ a + aq", aq=DATA["z"])) == ["a[q]", "aq"]


def test_the_outcome_may_be_categories_or_arithmetic():
    assert design("b ~ x", {"b": "n"}).response.values == Categories(["n", "l", "m"], [1, 1, 2, 2, 0, 0])
    assert design("y - x ~ x").response.values == [2, -1, 0, -7, 0, -1]


def test_a_reference_goes_first_and_loses_its_dummy():
    built = design("y ~ b + factor(k)", {"B": "M", "k": "10.0"})
    assert labels(built) == ["bl", "bn", "factor(k)2", "factor(k)3"]
    assert built.predictors[0].values == [1, 1, 0, 0, 0, 0]
    assert built.row_for({"b": "n", "k": 10}) == [0, 1, 0, 0]


def test_a_smaller_model_ignores_a_reference_for_the_larger_one():
    dataset = design("y ~ x + b").dataset
    assert labels(build_design(parse_model("y ~ x"), dataset, {"b": "m"})) == ["x"]
    assert dataset.variables["b"].levels == ["l", "m", "n"]


@pytest.mark.parametrize(
    ("references", "message"),
    [
        ({"job": "Industrial"}, "no level “Industrial” in the data. Did you mean “1. Industrial”?"),
        ({"jobs": "1. Industrial"}, "Did you mean “job”?"),
        ({"x": "1"}, "write “factor(x)”"),
    ],
)
def test_a_bad_reference_is_explained(references, message):
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        design("y ~ x + job", references, job=["1. Industrial", "2. Information"] * 3)
    assert caught.value.field == "reference"


@pytest.mark.parametrize(
    ("text", "changes", "message"),
    [
        ("y ~ log(x)", {"x": [1, 0, 2, 0, 3, 4]}, "“log(x)” has no value in row 12, where “x” is 0"),
        ("y ~ log(x)", {"x": [1, 0, 2, 0, 3, 4]}, "1 more row. If zeros belong"),
        ("y ~ sqrt(z - 1)", {}, "row 11, where “z” is 0.5: a negative number has no square root"),
        ("y ~ I(z/(x - 4))", {}, "row 13, where “z” is 2 and “x” is 4: it divides by zero"),
        ("y ~ I((x - 4)^-1)", {}, "row 13, where “x” is 4: it divides by zero"),
        ("y ~ I((x - 4)^0.5)", {}, "a negative number can be raised only to a fixed whole power"),
        ("y ~ I(x^(5 * 5))", {}, "too high a power"),
        ("y ~ exp(30 * x)", {}, "row 14, where “x” is 8: the result is beyond the limit of 1e100"),
        ("y ~ I((x^20)^20)", {}, "beyond the limit of 1e100"),
        ("y ~ I((x/1e40)^3)", {}, "below the limit of 1e-100"),
        ("y ~ I(1e40 * x):I(1e40 * z):I(1e40 * k)", {}, "beyond the limit of 1e100"),
        ("y ~ scale(x)", {"x": [2] * 6}, "“x” is the same in every row"),
        ("y ~ a", {"a": ["p"] * 6}, "“a” has only one level, “p”"),
        ("y ~ factor(x)", {"x": [2] * 6}, "only one level, “2”"),
        ("y ~ log(a)", {}, "“log(a)” needs numbers, but “a” holds categories"),
        ("y ~ x + Y", {}, "The outcome “y” is also on the right"),
        ("y ~ factor(x)", {"y": range(101), "x": range(101)}, "Too many levels in “factor(x)”"),
        ("y ~ factor(x) * factor(z)", dict.fromkeys("xyz", range(11)), "Too many terms"),
    ],
)
def test_data_that_cannot_fill_the_model_are_explained(text, changes, message):
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        design(text, **changes)
    assert caught.value.field == "model"


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 17)
    with pytest.raises(InputError, match="Too many cells"):
        design("y ~ b")


def test_a_prediction_takes_typed_values_and_names_in_any_case():
    built = design("y ~ I(x^2) * a + factor(k)")
    assert built.row_for(dict(parse_pairs("X=1,5 A=Q k=3", "predict"))) == [2.25, 1, 1, 0, 2.25]


def test_a_lone_predictor_may_be_called_x():
    assert design("y ~ z").row_for({"x": Fraction(7, 3)}) == [Fraction(7, 3)]


def test_a_case_outside_the_data_is_named():
    assert design("y ~ log(x) + z + a").outside({"X": Fraction(11), "z": "3", "a": "p"}) == ["x"]


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ({"x": 2}, "needs a value for “b”"),
        ({"x": 2, "b": "l", "w": 1}, "no predictor called “w”"),
        ({"x": 2, "X": 3, "b": "l"}, "gives “x” twice"),
        ({"x": 2, "b": "l", "y": 1}, "“y” is what the model predicts"),
        ({"log(x)": 2, "b": "l"}, "Give “x” in the data's own units"),
        ({"x": 2, "b": "o"}, "“b” has no level “o” in the data. Its levels are “l”, “m”, “n”."),
        ({"x": 0, "b": "l"}, "“log(x)” has no value for the prediction, where “x” is 0"),
        ({"x": "many", "b": "l"}, "“x” must be one number, not “many”"),
        ({"x": "1,500", "b": "l"}, "1.500 or 1500"),
        ({"x": "58%", "b": "l"}, "either 58 or 0.58"),
    ],
)
def test_a_bad_prediction_is_explained(case, message):
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        design("y ~ log(x) + b").row_for(case)
    assert caught.value.field == "predict"
