import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longhand.core.errors import InputError
from longhand.data.typed import Bound, Items, Numeral, Word, as_typed, parse_pairs, single

seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def plain(typed):
    if isinstance(typed, Items):
        return [plain(item) for item in typed.items]
    if isinstance(typed, Bound):
        return typed.relation, plain(typed.limit)
    return typed.text if isinstance(typed, Word) else float(single(typed, "x", "given").value)


def pairs(text, names=()):
    return [(name, plain(typed)) for name, typed in parse_pairs(text, "given", names)]


def value(text):
    ((_, typed),) = parse_pairs(f"x={text}", "given")
    return typed


@pytest.mark.parametrize(
    "text",
    [
        "b=-0.02 a=79.77",
        " b = −0,02  a ≈ 79,77 ",
        "b=-0,02,a=79,77",
        "b=-.02, a=79.77,",
        "b=- 0.02;a=+79.77;",
        "b=-0.02\r\na=79.77\n",
        "b=-0.02\u00a0a=79.77",
        "b=-2 × 10^-2 a=7977/100",
        ["b=-0.02", "", "a=79.77"],
    ],
)
def test_pairs_are_read_however_they_are_spaced(text):
    assert pairs(text) == [("b", -0.02), ("a", 79.77)]


@pytest.mark.parametrize(
    "name",
    ["x̄", "ΣX²", "R^2", "SS_b", "X'X", "b'", "coefficient[log(Area)]", "fitted[3]", "F(1, 11)", "Health Spending"],
)
def test_a_name_is_kept_as_typed(name):
    assert pairs(f"{name}=1 n=2 {name} = 3") == [(name, 1), ("n", 2), (name, 3)]


def test_names_and_words_can_be_quoted():
    assert pairs("`a = b`='1' “c d”=\"e=f; g\"") == [("a = b", "1"), ("c d", "e=f; g")]


def test_expected_names_settle_where_a_word_ends():
    assert pairs("city=New York Health Spending=3", ["health spending"]) == [
        ("city", "New York"),
        ("Health Spending", 3),
    ]
    assert pairs("course=4 year age=30", ["age"]) == [("course", "4 year"), ("age", 30)]
    assert pairs("city=New York; Health Spending=3") == [("city", "New York"), ("Health Spending", 3)]


@pytest.mark.parametrize(
    "word",
    ["NA", "?", "do not reject", "1. Industrial", "1. < HS Grad", "2. >=Very Good", "(18,25] years", "18-24", "1+1"],
)
def test_anything_else_is_a_word(word):
    assert pairs(f"a={word} n=3") == [("a", word), ("n", 3)]


@pytest.mark.parametrize(
    ("text", "number", "decimals", "significant"),
    [
        ("79.03", "79.03", 2, 4),
        ("12", "12", 0, 2),
        ("-0,0130", "-0.013", 4, 3),
        ("0.00", "0", 2, 0),
        ("1,234.5", "1234.5", 1, 5),
        ("58%", "0.58", 2, 2),
        ("58,3 %", "0.583", 3, 3),
        ("4.4e-10", "4.4e-10", 11, 2),
        ("4.4×10^-10", "4.4e-10", 11, 2),
        ("4,4 x 10^(−10)", "4.4e-10", 11, 2),
        ("4.4·10⁻¹⁰", "4.4e-10", 11, 2),
        ("1.2E3", "1200", -2, 2),
        ("-47/3567", "-47/3567", None, 40),
        ("1.5 / 4", "3/8", None, 40),
    ],
)
def test_a_number_remembers_its_digits(text, number, decimals, significant):
    assert value(text) == Numeral(text, ((Fraction(number), decimals, significant),))


def test_a_doubtful_comma_has_two_readings_and_asks():
    numeral = value("108,555")
    assert {reading.value for reading in numeral.readings} == {Fraction("108.555"), 108555}
    with pytest.raises(InputError, match=re.escape("108.555 or 108555")):
        numeral.only("sum_xy", "given")


def test_bounds():
    assert pairs("p<.05 p > 0,1 p=<.001 p ≤ 5%") == [
        ("p", ("<", 0.05)),
        ("p", (">", 0.1)),
        ("p", ("<", 0.001)),
        ("p", ("<=", 0.05)),
    ]
    assert pairs("t=2.4, .01 < p < .05") == [("t", 2.4), ("p", (">", 0.01)), ("p", ("<", 0.05))]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        *((text, [1, 2, 3]) for text in ("[1, 2, 3]", "[1,2,3]", "[ 1 2 3 ]", "[1\n2\n3]", "c(1,2,3)", "1, 2, 3")),
        *((text, [1.5, 2.5]) for text in ("[1,5; 2,5]", "[1,5 2,5]", "[1,5, 2,5]", "{1.5,2.5}", "(1.5, 2.5)")),
        *((text, [[1, 2], [3, 4]]) for text in ("[[1, 2], [3, 4]]", "[[1,2],[3,4]]", "[[1 2] [3 4]]", "[1 2; 3 4]")),
        ("[100 200 300]", [100, 200, 300]),
        ("[1,2,3, 4,5,6]", [1, 2, 3, 4, 5, 6]),
        ("[1, , 3]", [1, "", 3]),
        ("[1,,3]", [1, "", 3]),
        ("[]", []),
        ("[a b]", ["a", "b"]),
        ("[New York,Boston]", ["New York", "Boston"]),
        ("['a, b', NA]", ["a, b", "NA"]),
    ],
)
def test_lists(text, items):
    assert pairs(f"x={text} n=3") == [("x", items), ("n", 3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("slope", "“slope” has no equals sign"),
        ("=3", "has no name"),
        ("a=1 b=", "“b” has no value"),
        ("a= b=3", "two equals signs"),
        ("x=[1, 2 y=3", "never closed"),
        ("x=[1, 2,3, 4]", "“2,3” could be one number or two"),
        ("x=[100, 200 300]", "“200 300” could be one number or two"),
        ("x=1/0", "divides by zero"),
        ("x=1e999999999", "too large"),
        pytest.param("x=0." + "1" * 5000, "too many digits", id="digits"),
        pytest.param("x=" + "[" * 5000, "Too many brackets", id="nesting"),
    ],
)
def test_bad_text_is_explained(text, message):
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        parse_pairs(text, "check")
    assert caught.value.field == "check"


@pytest.mark.parametrize("text", ["__import__('os').getpid()", "[1, 2]", "<.05"])
def test_single_refuses_what_is_not_one_number(text):
    with pytest.raises(InputError, match=f"“slope” must be one number, not .*“{re.escape(text)}”"):
        single(value(text), "slope", "check")


@pytest.mark.parametrize(
    ("passed", "number", "decimals"),
    [
        (12, "12", 0),
        (12.0, "12", 0),
        (np.int64(12), "12", 0),
        (0.1, "1/10", 1),
        (np.float32(0.1), "1/10", 1),
        (4.4e-10, "4.4e-10", 11),
        (Decimal("12.0"), "12", 1),
        (Fraction(1, 3), "1/3", None),
        ("79,77", "79.77", 2),
    ],
)
def test_python_numbers_are_read_as_if_typed(passed, number, decimals):
    assert single(as_typed(passed, "x", "given"), "x", "given")[:2] == (Fraction(number), decimals)


def test_python_blanks_and_collections():
    assert plain(as_typed([None, np.nan, pd.NA, "", True, np.inf], "x", "given")) == ["", "", "", "", "True", "inf"]
    assert plain(as_typed(np.array([[1, 2], [3, 4]]), "x", "given")) == [[1, 2], [3, 4]]
    assert plain(as_typed(pd.Series([0.1, None], index=[7, 3], dtype="float32"), "x", "given")) == [0.1, ""]


def test_python_values_past_a_limit_or_with_no_order_are_refused():
    endless = []
    endless.append(endless)
    for passed in (10**5000, 1e300, Fraction(1, 10**5000), endless, {1, 2}, {"a": 1}):
        with pytest.raises(InputError):
            as_typed(passed, "x", "given")


@seeded
@given(
    st.lists(st.tuples(st.sampled_from(["b", "SS_b", "F(1,11)", "x̄"]), st.integers(-(10**7), 10**7)), max_size=5),
    st.sampled_from(["=", " = ", "≈"]),
    st.sampled_from([" ", ",", ", ", ";", "\n"]),
    st.sampled_from(".,"),
)
def test_written_pairs_are_read_back(hundredths, sign, separator, mark):
    text = separator.join(name + sign + f"{count / 100:.2f}".replace(".", mark) for name, count in hundredths)
    assert pairs(text) == [(name, count / 100) for name, count in hundredths]


@seeded
@given(st.text("ab=≈<>[](){},; \n\"'`“”.-/%e×^0159\x1b", max_size=20).map("x={}".format) | st.text())
def test_any_text_is_read_or_refused_plainly(text):
    try:
        read = parse_pairs(text, "given")
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert all(name and isinstance(typed, Numeral | Bound | Word | Items) for name, typed in read)
