from argparse import ArgumentParser, Namespace

from longhand.calculations.describe import describe
from longhand.cli.calculating import DATA_HELP, add_shared_arguments, calculate

EXAMPLES = """\
  longhand describe iq.csv IQ
  longhand describe iq.csv IQ --check "mean=107.6 sd=13.0"
  longhand describe --given "x=[4, 8, 6, 5, 3]" --method deviations
  longhand describe --given "n=10 sum_x=52 sum_x2=310"
  longhand describe --given "mean=100 sd=15 score=130\""""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", nargs="?", metavar="DATA", help=DATA_HELP)
    parser.add_argument("column", nargs="?", metavar="COLUMN", help="the name of a column of numbers")
    add_shared_arguments(parser, "sums, totals or deviations")


def run(arguments: Namespace) -> int:
    return calculate(describe, arguments, "data", "column")
