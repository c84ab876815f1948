"""Seeded: random tables come back exactly, and random damage gives an InputError or a result, never a traceback."""

import csv
import io
import random
from decimal import Decimal
from fractions import Fraction

from longhand.core.errors import InputError
from longhand.data.reading import ReadOptions, Upload, read_dataset, read_table

PIECES = [
    *'xyxy112305,,,;;\t\t  \n\n\n\n\r""#.-+*|%$()e\0\u00a0−²٣Σ',
    *[
        "x,y\n",
        "x  y\n",
        "1,2\n",
        "1  2\n",
        "Total",
        "Mean",
        "SD",
        "NA",
        "sep=",
        "1,234",
        "1.234",
        "1e99",
        "---",
        "cm",
        "V1",
    ],
]


def test_random_tables_come_back_exactly():
    generator = random.Random(1)
    for _ in range(300):
        digits, places = generator.randint(1, 24), generator.choice([0, 1, 2, 4, 7, 12, 15, 20])
        numbers = [
            [Decimal(generator.randint(-(10**digits), 10**digits)).scaleb(-generator.choice([0, places])) for _ in "xy"]
            for _ in range(generator.randint(1, 30))
        ]
        mark, style = generator.choice(".,"), generator.choice("ffe")
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=generator.choice(",;\t| "), quoting=generator.choice([0, 1]))
        writer.writerow(["who", "x", "y"])
        writer.writerows(["Bo, Li", *(format(n, style).replace(".", mark) for n in row)] for row in numbers)
        upload = Upload("", stream.getvalue().encode(generator.choice(["utf-8", "utf-16"])))
        assert read_dataset(upload, ["x", "y"]).variables == {
            "x": [Fraction(x) for x, _ in numbers],
            "y": [Fraction(y) for _, y in numbers],
        }


def test_long_columns_are_exact_on_both_sides_of_what_a_double_holds():
    generator = random.Random(3)
    for largest, places in [(2**50 - 1, 1), (2**50 - 1, 7), (2**50 - 1, 15), (2**54, 3), (999, 25)]:
        numerators = [generator.randint(-largest, largest) for _ in range(6000)]
        cells = [f"{Decimal(numerator).scaleb(-places):f}" for numerator in numerators]
        column = read_dataset({"x": cells}, ["x"]).variables["x"]
        assert (column.numerators, column.denominator) == (numerators, 10**places)


def damaged(generator):
    parts = generator.choices(PIECES, k=generator.randint(0, 40))
    if generator.random() < 0.6:
        table = list(
            "who,x,y\nAl,1,2.5\nBo,2,-3\nCy,4,6\nTotal,7,5.5\n".replace(",", generator.choice([",", ";", "  "]))
        )
        for part in parts[: generator.randint(1, 5)]:
            place = generator.randrange(len(table))
            table[place : place + generator.randint(0, 3)] = [part]
        parts = table
    return "".join(parts).encode(generator.choice(["utf-8"] * 20 + ["utf-16", "cp1252"]), "replace")


def try_damaged(generator):
    """How many of two attempts gave a result."""
    upload = Upload("", damaged(generator))
    options = ReadOptions(
        separator=generator.choice([None] * 6 + [",", "space", "none", "x"]),
        decimal=generator.choice([None, None, "point", "comma"]),
        header=generator.choice([None, None, None, True, False]),
    )
    wanted = generator.choice([["x", "y"], ["x"], ["who", "y"], ["V1"], ["V1", "V2"]])
    results = 0
    for read in (read_dataset, read_table):
        try:
            result = read(upload, wanted, options)
        except InputError:
            continue
        columns = result.columns if read is read_table else result.variables.values()
        assert all(len(getattr(column, "codes", column)) == len(result.rows) for column in columns)
        results += 1
    return results


def test_damage_never_gives_a_traceback():
    generator = random.Random(2)
    assert sum(try_damaged(generator) for _ in range(1500)) > 1000
