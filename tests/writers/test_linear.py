"""One-line mathematics means what the two-dimensional layout means."""

import math
import random
import re

import pytest

from longhand.documents.blocks import Code, Document, Equation, Strong
from longhand.documents.maths import Binding, Grid, Letters, Number, Over, Root, Row, Scripts, Sign, Words, bracketed
from longhand.documents.writers import render
from longhand.documents.writers.linear import calculator, linear, plain
from tests.writers.samples import SS_X, X_BAR, Y_BAR, added, held, node, over, power, row, sub, times


@pytest.mark.parametrize(
    ("maths", "expected"),
    [
        (added(times("Σ", "X", "Y"), "−", times("N", "·", X_BAR, "·", Y_BAR)), "ΣXY − N·X̄·Ȳ"),
        (sub("SS", "error"), "SS_error"),
        (Scripts(node("R"), node("adj"), node("2")), "R²_adj"),
        (times(sub("b", "1"), sub("X", "1")), "b₁X₁"),
        (times(SS_X, sub("SS", "Y")), "SS_X SS_Y"),
        (times(sub("s", "X"), sub("s", "Y")), "s_X s_Y"),
        (Root(over("a", "b")), "√(a / b)"),
        (power(Root(node("a"))), "(√a)²"),
        (added("108555", "−", times("13", "×", held("-2.5"))), "108555 − 13 × (−2.5)"),
        (over("-28.923", "2195.08"), "−28.923 / 2195.08"),
        (added("1", "−", over("-2", "3")), "1 − (−2 / 3)"),
        (over("a", times("b", "c")), "a / (bc)"),
        (times(over("1", "N"), "Σ", "X"), "(1 / N)ΣX"),
        (times("13", "×", held(over("1399", "13"))), "13 × (1399/13)"),
        (row("b", "=", "−", "a"), "b = −a"),
        (Scripts(node("t"), over("α", "2"), Sign("*")), "t*_(α/2)"),
        (power("e", added("a", "+", "b")), "e^(a + b)"),
        (times("2", Words("body mass")), "2 body mass"),
        (Number("-2.9e-27"), "−2.9 × 10⁻²⁷"),
        (Grid([[Number("1"), Number("2"), Number("3")]], 2), "[[1, 2 | 3]]"),
    ],
)
def test_linear(maths, expected):
    assert linear(maths) == expected


def test_a_decimal_comma_makes_a_list_take_semicolons():
    assert linear(held(row("-0.5", ",", ".25"), "[]"), decimal_comma=True) == "[−0,5; ,25]"


def test_plain_joins_every_kind_of_run():
    assert plain(["a\x1b\n", Strong("b "), Code("--c "), power("X")]) == "a\ufffd b --c X²"


def test_calculator_functions():
    logs = added(Row([Letters("ln"), held("2")]), "−", Row([sub("log", "10"), held("1e-5")]), "+", held("-3", "||"))
    assert calculator(Root(logs)) == "sqrt(ln(2) - log10(1e-5) + abs(-3))"


def grown(seeded, depth):
    """Random arithmetic, bracketed only as a two-dimensional layout needs, and its value."""
    if depth == 0:
        text = f"{seeded.choice([-1, 1, 1]) * seeded.uniform(1, 9):.3f}"
        return Number(text), float(text)
    (left, a), (right, b) = grown(seeded, depth - 1), grown(seeded, seeded.randrange(depth))
    held_left, held_right = bracketed(left, Binding.PRODUCT), bracketed(right, Binding.PRODUCT)
    return seeded.choice(
        [
            (added(left, "+", held_right), a + b),
            (added(left, "−", held_right), a - b),
            (times(held_left, "×", held_right), a * b),
            (times(held_left, "/", bracketed(right, Binding.POWER)), a / b),
            (Over(left, right), a / b),
            (added("−", held_left), -a),
            (power(bracketed(left, Binding.ATOM)), a * a),
            (Root(held(left, "||")), math.sqrt(abs(a))) if "|" not in linear(left) else (left, a),
        ]
    )


def keyed_in(text):
    return eval(text.replace("^", "**"), {"sqrt": math.sqrt})


def test_the_calculator_line_has_the_value_of_the_layout():
    seeded = random.Random(1)
    for _ in range(400):
        maths, value = grown(seeded, 4)
        assert re.fullmatch(r"([-+*/^(). \d]|sqrt|abs)+", calculator(maths))
        assert keyed_in(calculator(maths)) == pytest.approx(value, rel=1e-9)


def test_printed_text_keeps_its_value_and_its_margin_however_it_is_broken():
    seeded = random.Random(2)
    broken = 0
    for _ in range(200):
        maths, value = grown(seeded, 8)
        lines = render(Document("", [Equation(Letters("x"), [("=", maths)])]), "text").content.splitlines()
        assert max(map(len, lines)) < 80
        broken += len(lines) > 1
        text = " ".join(lines).replace("x =", "").translate(str.maketrans("−×[]∣", "-*()|")).replace("²", "^2")
        text = re.sub(r"\|([^|]+)\|", r"(abs(\1))", text).replace("√", "sqrt")
        assert keyed_in(text.strip()) == pytest.approx(value, rel=1e-7)
    assert broken > 50
