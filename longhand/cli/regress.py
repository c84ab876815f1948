from argparse import ArgumentParser, Namespace

from longhand.calculations.regress import regress
from longhand.cli.calculating import DATA_HELP, add_shared_arguments, calculate

EXAMPLES = """\
  longhand regress iq.csv "Performance ~ IQ" -o solution.pdf
  longhand regress iq.csv "Performance ~ IQ" --predict IQ=110 --round 2
  longhand regress iq.csv "Performance ~ IQ" --check "b=-0.044 a=82.35"
  longhand regress --given "x=[1, 2, 3, 4, 5] y=[2, 4, 5, 4, 5]"
  longhand regress --given "r=.764 sd_x=1.31 sd_y=1.66 n=20"
  longhand regress marks.xlsx "mark ~ hours * group" --diagnostics
  longhand regress marks.xlsx "passed ~ hours" --family logistic"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", nargs="?", metavar="DATA", help=DATA_HELP)
    parser.add_argument("model", nargs="?", metavar="MODEL", help='as in R: "outcome ~ predictor + predictor"')
    more = parser.add_argument_group("further sections")
    more.add_argument("--predict", action="append", metavar="PAIRS", help='predict a new case, such as "IQ=110"')
    more.add_argument("--diagnostics", action="store_true", help="leverage, Cook's distance and VIF")
    more.add_argument("--standardize", "--standardise", action="store_true", help="z scores and beta weights")
    more.add_argument("--against", metavar="MODEL", help="test against a smaller model")
    more.add_argument("--without", metavar="ROWS", help='also fit without these rows, such as "4,13"')
    more.add_argument("--reference", action="append", metavar="NAME=LEVEL", help="a category's reference level")
    other = parser.add_argument_group("other kinds of outcome")
    other.add_argument(
        "--family", metavar="NAME", help="logistic, poisson, negative-binomial, multinomial, beta, lognormal"
    )
    other.add_argument("--trials", metavar="COLUMN", help="for logistic counts: the number of tries in each row")
    other.add_argument("--exposure", metavar="COLUMN", help="for counts: the time or size that each row covers")
    add_shared_arguments(parser, "sums, totals, deviations, correlation, matrix, search or gradient")


def run(arguments: Namespace) -> int:
    sections = "predict", "diagnostics", "standardize", "against", "without", "reference"
    return calculate(regress, arguments, "data", "model", *sections, "family", "trials", "exposure")
