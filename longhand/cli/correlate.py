from argparse import ArgumentParser, Namespace

from longhand.calculations.correlate import correlate
from longhand.cli.calculating import DATA_HELP, add_shared_arguments, calculate

EXAMPLES = """\
  longhand correlate iq.csv IQ Performance
  longhand correlate --given "x=[1, 2, 3, 4, 5] y=[2, 4, 5, 4, 5]" --check "r=.77 t=2.12"
  longhand correlate --given "r=.45 n=30" --tails greater"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", nargs="?", metavar="DATA", help=DATA_HELP)
    parser.add_argument("x", nargs="?", metavar="X", help="the name of one column")
    parser.add_argument("y", nargs="?", metavar="Y", help="the name of the other")
    parser.add_argument("--tails", metavar="WHICH", help="two (the default), or one tail: less or greater than zero")
    add_shared_arguments(parser, "sums, totals, deviations or correlation")


def run(arguments: Namespace) -> int:
    return calculate(correlate, arguments, "data", "x", "y", "tails")
