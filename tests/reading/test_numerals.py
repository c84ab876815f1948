from decimal import Decimal

import pytest

from longhand.core.errors import InputError
from longhand.data.reading.numerals import readings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("12", ["12"]),
        ("−0.5", ["-0.5"]),
        (" +.5 ", ["0.5"]),
        ("5.", ["5"]),
        ("1.234", ["1.234"]),
        ("79,77", ["79.77"]),
        ("108,555", ["108.555", "108555"]),
        ("0,555", ["0.555"]),
        ("1234,567", ["1234.567"]),
        ("1,234.5", ["1234.5"]),
        ("1.234,5", ["1234.5"]),
        ("1.234.567", ["1234567"]),
        ("1,234,567", ["1234567"]),
        ("12,34,567.5", ["1234567.5"]),
        ("1\u202f234,5", ["1234.5"]),
        ("1’234.5", ["1234.5"]),
        ("1,5E−3", ["0.0015"]),
        ("１２．５", ["12.5"]),
        ("0e999999999999", ["0"]),
        ("2." + "0" * 5000, ["2"]),
        ("1e50", ["1e50"]),
        ("1e-50", ["1e-50"]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_readings(text, expected):
    assert readings(text) == list(map(Decimal, expected))


@pytest.mark.parametrize("text", ["", ".", "-", "3O", "1_000", "nan", "inf", "1,2,3", "1 2", "5,", "1e", "²", "1.2.3"])
def test_what_is_not_a_number(text):
    assert readings(text) == []


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("1e999999999", r"10\^50"),
        ("2e50", r"10\^50"),
        ("1e-51", r"10\^-50"),
        ("1" * 41, "40"),
        ("1e" + "9" * 9000, "50"),
    ],
    ids=range(5),
)
def test_limits_are_named(text, named):
    with pytest.raises(InputError, match=named):
        readings(text)
