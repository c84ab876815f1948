import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longhand.core.errors import InputError
from longhand.data.grammar import written
from longhand.data.model import parse_model


def term_labels(text):
    return [":".join(map(written, term)) for term in parse_model(text).terms]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("y ~ 1", ""),
        ("y ~ a + b + a", "a b"),
        ("y ~ a * b * c", "a b c a:b a:c b:c a:b:c"),
        ("y ~ a * b + c", "a b c a:b"),
        ("y ~ b:a + a + b", "a b b:a"),
        ("y ~ (a + b):(c + d)", "a:c a:d b:c b:d"),
        ("y ~ (a + b + c)^2 - a:b", "a b c a:c b:c"),
        ("y ~ a * b - a", "b a:b"),
        ("y ~ x + I(x ** 2) + I((x))", "x I(x^2) I((x))"),
    ],
)
def test_terms_come_in_rs_order(text, terms):
    assert term_labels(text) == terms.split()


@pytest.mark.parametrize("right", ["0 + x", "x + 0", "x - 1", "-1 + x", "x + -1", "1 + x − 1", "(x - 1) * z"])
def test_the_intercept_can_be_dropped(right):
    assert not parse_model(f"y ~ {right}").has_intercept


@pytest.mark.parametrize("right", ["x", "1", "1 + x", "0 + x + 1", "x - 0", "I(x - 1)"])
def test_the_intercept_is_otherwise_kept(right):
    assert parse_model(f"y ~ {right}").has_intercept


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Leisure Spending ~ Health  Spending", ("Leisure Spending", "Health Spending")),
        ("Weight (kg) ~ Height (cm) + Price ($/kg)", ("Weight (kg)", "Height (cm)", "Price ($/kg)")),
        ("`self-esteem` ~ “a + b” + 'c:d'", ("self-esteem", "a + b", "c:d")),
        ("2019 sales ~ 1st + Test 1 + % fat", ("2019 sales", "1st", "Test 1", "% fat")),
        ("mother's age ~ father's age", ("mother's age", "father's age")),
        ("Größe ∼ log (体重) × Sepal.Length", ("Größe", "体重", "Sepal.Length")),
        ("log ~ scale + I", ("log", "scale", "I")),
    ],
)
def test_names_are_read_as_people_type_them(text, names):
    assert parse_model(text).names == names


def test_the_text_is_tidied():
    assert parse_model("Test 1~LOG(x+.50)*g-1+I(a/b^-2)").text == "`Test 1` ~ log(x + 0.5) * g - 1 + I(a/b^-2)"


def test_the_model_says_how_its_columns_must_be_read():
    model = parse_model("log(y) ~ x + factor(x) + factor(g) + I(u * v) + factor(w/2) + plain")
    assert model.categories == ("g",)
    assert model.numbers == ("y", "u", "v", "w")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "The model is empty"),
        (None, "must be text"),
        ("y", "has no ~"),
        ("~ x", "has no outcome"),
        ("y = x", "has ~ where an equation has ="),
        ("y ~ x ~ z", "only one ~"),
        ("y ~ x +", "should follow “+”"),
        ("y ~ x, z", "Join predictors with +"),
        ("y ~ (x", "never closed"),
        ("y ~ x)", "never opened"),
        ("y ~ `x", "one at each end"),
        ("y ~ ``", "empty name"),
        ("y ~ log()", "needs a column's name"),
        ("y ~ .", "Name each predictor"),
        ("y ~ 0", "nothing to work out"),
        ("y ~ y + x", "also on the right"),
        ("y ~ x^2", "“I(x^2)”"),
        ("y ~ log(x)^2", "“I(log(x)^2)”"),
        ("y ~ x * x", "“I(x * x)”"),
        ("y ~ a/b", "“I(a/b)”"),
        ("y ~ after - before", "“I(after - before)”"),
        ("y ~ 2 * x", "“2” cannot be a term"),
        ("y ~ 1:x", "needs a column on each side"),
        ("y ~ I(2)", "one number, not a column"),
        ("y ~ mean(x)", "one number, not a column"),
        ("y ~ I(a:b)", "write * to multiply"),
        ("y ~ log(factor(x))", "arithmetic on categories"),
        ("y ~ I(x > 3)", "cannot compare"),
        ("y ~ poly(x, 2)", "I(x^2)"),
        ("y ~ log(x, 10)", "log10(x)"),
        ("y ~ scale(x, scale = FALSE)", "I(x - mean(x))"),
        ("y ~ sqr(x)", "Did you mean “sqrt”?"),
        ("y ~ x + (1 | school)", "random effects"),
        ("cbind(yes, no) ~ x", "--trials"),
        ("lm(y ~ x)", "only what is inside"),
        ("y ~ __import__('os').getpid()", "no function called “__import__”"),
        ("y ~ I(x^21)", "too high a power"),
        ("y ~ I(x * 1e999999999999999999999)", "must lie between"),
        pytest.param("y ~ " + "(" * 3000 + "x", "nesting", id="brackets"),
        pytest.param("y ~ " + "-" * 3000 + "x", "nesting", id="minus signs"),
        pytest.param("y ~ I(x" + "^x" * 3000 + ")", "nesting", id="powers"),
        pytest.param("y ~ " + "*".join(f"x{i}" for i in range(60)), "Too many terms", id="crossing"),
        pytest.param("y ~ (" + "+".join(f"x{i}" for i in range(60)) + ")^20", "Too many terms", id="all orders"),
        pytest.param("y ~ " + "x" * 10_000, "Too many characters", id="length"),
    ],
)
def test_a_bad_model_is_explained(text, message):
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        parse_model(text)
    assert caught.value.field == "model"


def test_an_error_points_at_its_cause():
    with pytest.raises(InputError) as caught:
        parse_model("y ~ x + sin(x)")
    assert str(caught.value).splitlines()[1:] == ["    y ~ x + sin(x)", "            ^^^"]


def test_a_long_flat_model_needs_no_deep_recursion():
    assert parse_model("y ~ I(x" + "+x" * 4000 + ")").names == ("y", "x")


PIECES = [*"abx+-*/:^()~`'\", .012\n\x1b", "log(", "I(", "factor(", "mean(", "1e5", "a b", "^2", "+a", "*b", "(a+b)"]


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map(lambda parts: "y ~ " + "".join(parts)) | st.text())
def test_any_text_is_refused_plainly_or_survives_tidying(text):
    try:
        model = parse_model(text)
    except InputError as error:
        assert str(error).replace("\n", "").isprintable()
    else:
        assert parse_model(model.text) == model
