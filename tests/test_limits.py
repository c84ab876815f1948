"""Input just past each limit is refused by name, input at it is worked, and junk never gives a traceback."""

import random
import shlex

import pytest

from longhand.core import limits

IQ = 'regress iq.csv "Performance ~ IQ"'
NUMBERS = ["0", "1", "2", "-1", ".5", "1/3", "2,5", "20", "100", "1e-50", "1e50", "0.999999999999", "9" * 40]
JUNK = ["", "[]", "[1, 2]", "[[1], [2, 3]]", "[a]", "1/0", "nan", "inf", '"', "1e999999", "1e+", "²", "{x}", "<.001"]


def write(folder, names, rows):
    (folder / "made.csv").write_text("\n".join(",".join(map(str, row)) for row in [names, *rows]), "utf-8")


def assert_refused(outcome, *words):
    assert (outcome.status, outcome.out) == (2, "")
    for word in words:
        assert word in outcome.err


def assert_orderly(command, line):
    outcome = command(line)
    assert outcome.status in (0, 1, 2), line
    assert outcome.err if outcome.status == 2 else outcome.out, line
    return outcome.status


def test_terms(command, examples):
    chance = random.Random(1)
    names = [f"x{place}" for place in range(limits.TERMS)]
    write(examples, ["y", *names], [[chance.randrange(99) for _ in range(limits.TERMS + 1)] for _ in range(120)])
    assert_refused(command(f"regress made.csv y~{'+'.join(names)}"), "terms", str(limits.TERMS))
    assert_refused(command(f"regress made.csv y~{'*'.join(names)}"), "terms", str(limits.TERMS))


def test_levels(command, examples):
    rows = [[row * row % 17, f"g{row % limits.LEVELS}", f"g{row % (limits.LEVELS + 1)}"] for row in range(303)]
    write(examples, ["y", "at", "past"], rows)
    assert command("anova made.csv y~at --format json").json["values"]["df_between"] == limits.LEVELS - 1
    for name in ("anova", "regress"):
        assert_refused(command(f"{name} made.csv y~past"), "past", str(limits.LEVELS))


@pytest.mark.parametrize(
    ("at", "past", "named"),
    [
        ("1" * limits.DIGITS, "1" * (limits.DIGITS + 1), str(limits.DIGITS)),
        (f"1e{limits.EXPONENT}", f"1e{limits.EXPONENT + 1}", str(limits.EXPONENT)),
        (f"1e-{limits.EXPONENT}", f"1e-{limits.EXPONENT + 1}", str(limits.EXPONENT)),
    ],
)
def test_size_of_a_number(command, examples, at, past, named):
    def outcomes(number):
        write(examples, ["x"], [[0], [number], [0], [0]])
        typed = f'--given "x=[0, {number}, 0, 0]"'
        return [command(f"describe {source} --format json") for source in ("made.csv x", typed)]

    for outcome in outcomes(at):
        assert outcome.json["values"]["mean_x"] == pytest.approx(float(at) / 4, rel=1e-12, abs=0)
    for outcome in outcomes(past):
        assert_refused(outcome, named)


@pytest.mark.parametrize(
    ("line", "limit", "named"),
    [
        (lambda power: f'regress iq.csv "Performance ~ I(IQ^{power})"', limits.POWER, "power"),
        (lambda depth: f'regress iq.csv "Performance ~ {"(" * depth}IQ{")" * depth}"', limits.NESTING, "nesting"),
        (lambda length: f'regress iq.csv "{"Performance ~".ljust(length - 2)}IQ"', limits.MODEL_LENGTH, "characters"),
        (lambda decimals: f"{IQ} --round {decimals}", limits.DECIMALS, "decimals"),
    ],
    ids=["power", "nesting", "length", "round"],
)
def test_at_and_past(command, line, limit, named):
    assert command(f"{line(limit)} --format json").json["verified"] is True
    assert_refused(command(line(limit + 1)), named, f"{limit:,}")


def test_figures_to_check(command):
    figures = " ".join(f"fitted[{row + 1}]=1" for row in range(limits.FIGURES + 1))
    assert_refused(command(f'{IQ} --check "{figures}"'), "figures", f"{limits.FIGURES:,}")


def test_columns(command, examples):
    places = range(limits.COLUMNS + 1)
    write(examples, [f"x{place}" for place in places], [places] * 3)
    assert_refused(command("describe made.csv x1"), "columns", f"{limits.COLUMNS:,}")


@pytest.mark.parametrize("alpha", ["0", "1e-50", "0.9999", "1", "nan"])
def test_extreme_alpha(command, alpha):
    assert_refused(command(f"{IQ} --alpha {alpha}"), "alpha")


def test_a_huge_sample_gives_the_normal_curve(command):
    values = command('correlate --given "n=1e8 r=1e-4" --format json').json["values"]
    assert values["p"] == pytest.approx(0.31731050786291415)  # R: 2 * pnorm(-1)
    assert "1,000,000,000" in command('correlate --given "n=1e30 r=1e-15"').err


def test_random_givens(command):
    chance = random.Random(2)
    names = ["n", "sum_x", "mean_x", "mean_y", "sp", "ss_x", "sd_x", "sd_y", "r", "slope", "se_slope", "xtx", "x", "y"]
    statuses = set()
    for _ in range(80):
        pairs = [f"{name}={chance.choice(NUMBERS * 4 + JUNK)}" for name in chance.sample(names, chance.randint(1, 4))]
        statuses.add(assert_orderly(command, f"regress --given {shlex.quote(' '.join(pairs))}"))
    assert statuses == {0, 2}


@pytest.mark.parametrize(
    "option",
    ["--check=b=", "--check=fitted=", "--check=decision=", "--predict=IQ=", "--alpha=", "--round=", "--against="],
)
def test_junk_in_options(command, option):
    for value in JUNK + NUMBERS[-4:]:
        assert_orderly(command, f"{IQ} {shlex.quote(option + value)}")


def test_random_notation_files(command, examples):
    chance = random.Random(3)
    settings = ["format", "based_on", "method", "total", "symbols", "symbols.slope", "words.residual", "letters.X"]
    values = ["1", "[]", "{}", '""', '"m"', '"{"', '"a_"', '"{x}"', '"#"', '"$"', '"kutner"', '"ours.toml"', "[["]
    statuses = set()
    for _ in range(40):
        (examples / "ours.toml").write_text(f"{chance.choice(settings)} = {chance.choice(values)}", "utf-8")
        statuses.add(assert_orderly(command, f"{IQ} --notation ours.toml"))
    assert statuses == {0, 2}
