from argparse import ArgumentParser, Namespace

from longhand.calculations.anova import anova
from longhand.cli.calculating import DATA_HELP, add_shared_arguments, calculate

EXAMPLES = """\
  longhand anova marks.csv "mark ~ group"
  longhand anova yields.csv north south east
  longhand anova --given "a=[4, 6, 5] b=[8, 7, 9, 10] c=[5, 7, 6]" --check "F=9.5"
  longhand anova --given "means=[4.1, 6.3, 5.2] sds=[1.2, 1.5, 1.1] sizes=[10, 12, 9]"
  longhand anova --given "ss_between=84 ss_total=300 df_between=3 n=40\""""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", nargs="?", metavar="DATA", help=DATA_HELP)
    parser.add_argument("model", nargs="*", metavar="MODEL", help='"score ~ group", or columns that each hold a group')
    add_shared_arguments(parser, "sums, totals or deviations")


def run(arguments: Namespace) -> int:
    return calculate(anova, arguments, "data", "model")
